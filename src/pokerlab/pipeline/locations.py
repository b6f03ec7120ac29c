"""Where the workflow's own files are, in a checkout or in an installed package."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_PACKAGED = _PACKAGE / "_workflow"

WORKFLOW = _PACKAGED if _PACKAGED.is_dir() else _PACKAGE.parents[1]
"""The folder with the Snakefile, `config/`, `notebooks/`, `profiles/` and `workflow/`."""
PAGE_STYLE = _PACKAGE / "pipeline" / "page.css"
PRINTED = _PACKAGE / "replication" / "printed"
