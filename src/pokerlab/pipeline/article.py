"""The job that typesets `workflow/article/` with a run's results."""

import json
import re
import shutil
import tempfile
from importlib import metadata
from pathlib import Path
from typing import Any

import pandas as pd
import typst

from pokerlab.ledger.views import finding_in_full
from pokerlab.pipeline.versions import commit
from pokerlab.present.origin import NOTICE, Origin
from pokerlab.present.references import BIBLIOGRAPHY
from pokerlab.present.text import as_text
from pokerlab.runtime import InputError
from pokerlab.studies import STUDIES, title

_RESULT = re.compile(r"(?:.*/)?((?:results|figures)/.*\.(?:csv|json|txt|pdf))")
"""A file that the text can read, and its name there: without the prefix that a module adds."""


def typeset(
    text: list[Path],
    results: list[Path],
    findings: pd.DataFrame,
    conclusions: pd.DataFrame,
    config: dict[str, Any],
    changed: dict[str, Any],
    studies: list[str],
) -> dict[str, bytes]:
    """Typst reads only below one folder, so the text and the results are copied into one."""
    origin = Origin(metadata.version("pokerlab"), config, changed)
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        for source in (*text, BIBLIOGRAPHY):
            shutil.copyfile(source, root / source.name)
        files = {
            found[1]: file
            for path in results
            for file in (path, *sorted(path.glob("*")))
            if (found := _RESULT.fullmatch(file.as_posix()))
        }
        for name, file in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, root / name)
        texts = [finding_in_full(row) for row in findings.to_dict("records")]
        run = {
            "stamp": " · commit ".join(filter(None, [origin.stamp, commit()])),
            "notice": f"{NOTICE} {origin.changes}." if changed else None,
            "config": config,
            "studies": {study: title(study) for study in studies},
            "off": [study for study in STUDIES if study not in studies],
            "files": list(files),
            "conclusions": _as_text(conclusions),
            "findings": _as_text(findings.assign(text=texts)),
        }
        (root / "run.json").write_text(json.dumps(run))
        try:
            return {"article": typst.compile(root / "article.typ", ignore_system_fonts=True)}
        except typst.TypstError as error:
            raise InputError(f"the article does not compile:\n{error.diagnostic}") from None


def _as_text(table: pd.DataFrame) -> list[dict[Any, str]]:
    return [
        {key: as_text(cell, maths="{}") for key, cell in row.items() if isinstance(cell, str)}
        for row in table.to_dict("records")
    ]
