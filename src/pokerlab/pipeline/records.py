"""What each job made, and from what. Records live with the results and outlast `.snakemake/`."""

import json
import zlib
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from pokerlab.base.files import remove_with_leftovers, write_text
from pokerlab.base.fingerprint import digest

FORMAT_VERSION = 1
FOLDER = Path("results/records")


@dataclass(frozen=True)
class Recipe:
    """All that decides a job's outputs, apart from its input files."""

    rule: str
    wildcards: dict[str, str]
    step: str
    settings: dict[str, Any]
    code: str
    format_version: int = FORMAT_VERSION

    @property
    def job(self) -> str:
        return ".".join([self.rule, *self.wildcards.values()])

    @property
    def text(self) -> str:
        return json.dumps(asdict(self), indent=2) + "\n"

    @property
    def digest(self) -> str:
        return digest(self.text.encode())


@dataclass(frozen=True)
class Record:
    """A recipe that was carried out, with a checksum for every file that it read and wrote."""

    recipe: Recipe
    inputs: dict[str, str]
    outputs: dict[str, str]

    def save(self) -> None:
        write_text(_path(self.recipe.job), json.dumps(asdict(self), indent=2) + "\n")


def load_record(job: str) -> Record | None:
    """A record that is missing or unreadable vouches for nothing."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        saved = json.loads(_path(job).read_text(encoding="utf-8"))
        return Record(Recipe(**saved["recipe"]), saved["inputs"], saved["outputs"])
    return None


def load_records() -> list[Record]:
    jobs = sorted(path.stem for path in FOLDER.glob("[!.]*.json"))
    return [record for job in jobs if (record := load_record(job))]


def forget(job: str) -> None:
    remove_with_leftovers(_path(job))


def checksum(path: Path) -> str:
    crc = 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 20):
            crc = zlib.crc32(chunk, crc)
    return f"crc32:{crc:08x}"


def _path(job: str) -> Path:
    return FOLDER / f"{job}.json"
