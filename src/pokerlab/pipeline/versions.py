"""Which versions of Python, pokerlab and its libraries a job depends on, and a run was made by."""

import json
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Literal

from pokerlab.pipeline import PACKAGE, WORKFLOW
from pokerlab.pipeline.config import Config
from pokerlab.runtime.cache import digest, reached_by
from pokerlab.runtime.files import write_text

Status = Literal["unfinished", "finished", "failed"]
"""A run is `unfinished` from its start, which stays true if it is killed."""

# Where an import stands for other packages than the one of its name. Some shape no result.
_PACKAGES: dict[str, tuple[str, ...]] = {
    "fontTools": ("fonttools",),
    "markdown_it": ("markdown-it-py",),
    "matplotlib": ("matplotlib", "fonttools", "pillow"),
    "numba": ("numba", "llvmlite"),
    **dict.fromkeys(["platformdirs", "pooch", "pydantic", "pydantic_core"], ()),
    **dict.fromkeys(["snakemake", "tqdm", "traitlets", "typer", "yaml"], ()),
}


def record_run(file: Path, config: Config, status: Status, outdated: list[str]) -> None:
    """Write `run.json`: the run's config and versions, and the results that it left outdated."""
    record = {
        "format_version": 1,
        "status": status,
        "time": datetime.now(UTC).isoformat(timespec="seconds"),
        "seed": config.seed,
        "code": {"version": _version("pokerlab"), "commit": commit(), "sources": _sources()},
        "packages": _package_versions(),
        "config": config.as_file(),
        "outdated": outdated,
    }
    write_text(file, json.dumps(record, indent=2) + "\n")


def is_by_other_code(results: Path) -> bool:
    """Whether the last run there was by another version of pokerlab, or an edited one."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        return json.loads((results / "run.json").read_bytes())["code"]["sources"] != _sources()
    return False


def _sources() -> str:
    return digest(b"".join(path.read_bytes() for path in sorted(PACKAGE.rglob("*.py"))))


def commit() -> str | None:
    """Of a checkout. An installed package is known by its version alone."""
    if not ((WORKFLOW / ".git").exists() and shutil.which("git")):
        return None
    command = ["git", "describe", "--always", "--dirty", "--abbrev=12"]
    described = subprocess.run(command, cwd=WORKFLOW, capture_output=True, text=True)
    return described.stdout.strip() or None


def _package_versions() -> dict[str, str]:
    required = (line for line in metadata.requires("pokerlab") or [] if "extra ==" not in line)
    names = (re.split(r"[^\w.-]", line)[0] for line in required)
    return {"python": platform.python_version()} | installed(names)


def versions_behind(modules: Iterable[str]) -> dict[str, str]:
    """The versions of Python and of each library that the modules import, or reach through ours."""
    imported = (name for name in reached_by(modules) if name.partition(".")[0] != "pokerlab")
    packages = {package for name in imported for package in _PACKAGES.get(name, [name])}
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    return {"python": python} | installed(sorted(packages))


def installed(packages: Iterable[str]) -> dict[str, str]:
    """The version of each of the packages that is installed."""
    return {package: version for package in packages if (version := _version(package))}


@cache
def _version(package: str) -> str | None:
    with suppress(metadata.PackageNotFoundError):
        return metadata.version(package)
    return None
