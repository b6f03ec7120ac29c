"""The executed front page as Markdown under docs/, for someone who has not run the workflow."""

import json
import re
from pathlib import Path

_MADE_BY = (
    "`make snapshot` writes this page from the overview. After `make`, each source's notebook has "
    "its findings in full, and the verdict on every printed value."
)
_HEADLINE = "![The games that perfect play needs, by opponent](figures/skill_or_chance.png)"
_MEANS = "![Elie & Elie's printed means, under both readings](figures/strategy_means.png)"


def snapshot(notebook: list[Path], headline: list[Path], means: list[Path]) -> dict[str, object]:
    """Cells tagged `details` are left out, and links lead to the manual."""
    parts = []
    for cell in json.loads(notebook[0].read_bytes())["cells"]:
        tags = cell["metadata"].get("tags", [])
        if "details" in tags:
            continue
        if cell["cell_type"] == "markdown":
            parts.append("".join(cell["source"]))
        shown = (output["data"] for output in cell.get("outputs", []) if "data" in output)
        parts += ["".join(forms.get("text/markdown", _HEADLINE)) for forms in shown]
        if "findings" in tags:
            parts.append(_MEANS)
    page = "\n\n".join([*parts, _MADE_BY]) + "\n"
    page = re.sub(r"\[([^]]*)\]\(#[^)]*\)", r"\1", page)
    page = re.sub(r"\((\w+)\.ipynb[^)]*\)", lambda m: f"({m[1].replace('_', '-')}.md)", page)
    return {"page": page, "headline": headline[0].read_bytes(), "means": means[0].read_bytes()}
