"""What each job was given, read and wrote, and whether that still holds.

The records travel with the results.
"""

import json
import os
import shutil
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from pokerlab.runtime.cache import digest
from pokerlab.runtime.files import remove_with_leftovers, write_text
from pokerlab.runtime.opened import content_hash

FOLDER = Path("results/records")
EDITED = Path("results/edited")
LARGE = 32 << 20
_STAND_INS = FOLDER / "stand_ins"
_CHUNK = 1 << 20
_ADDED_LATER: Any = {"wildcards": {}, "params": [], "packages": {}, "opened": {}, "within": {}}


class Record(NamedTuple):
    """How one job was run. `inputs` and `outputs` map each file to its checksum."""

    wildcards: dict[str, str]
    params: list[str]
    inputs: dict[str, str]
    outputs: dict[str, str]
    packages: dict[str, str]
    """The versions that made the outputs."""
    opened: dict[str, str]
    """The files that a user's strategy read, each with its `content_hash`."""
    within: dict[str, str]
    """The checksum of each file in an output that is a folder."""

    def save(self) -> None:
        for file in records_of(self.outputs):
            file.unlink(missing_ok=True)
        name = next(iter(self.outputs)).removeprefix("results/").replace("/", ".").lstrip(".")
        saved = {"format_version": 3, **self._asdict()}
        write_text(FOLDER / f"{name}.json", json.dumps(saved, indent=2) + "\n")


class Plan(NamedTuple):
    """A job as its rule would run it today."""

    params: list[str]
    inputs: list[str]
    outputs: list[str]


def load_records(folder: Path = FOLDER) -> dict[Path, Record]:
    """Every readable record, by its file. Fields that an earlier format lacks are empty."""
    records = {}
    for file in sorted(folder.glob("[!.]*.json")):
        with suppress(OSError, ValueError, KeyError, TypeError):
            saved = _ADDED_LATER | json.loads(file.read_bytes())
            records[file] = Record(*(saved[field] for field in Record._fields))
    return records


def records_of(outputs: Iterable[str]) -> dict[Path, Record]:
    """The records of the jobs that made any of `outputs`."""
    return {file: each for file, each in load_records().items() if each.outputs.keys() & outputs}


def set_aside(edited: Path) -> Path | None:
    """Copy a result that someone has edited to `results/edited/`, unless it is empty."""
    if not edited.stat().st_size and edited.is_file():
        return None
    copy = EDITED / f"{edited.stem}.{checksum(edited, 'crc32')[-8:]}{edited.suffix}"
    EDITED.mkdir(exist_ok=True)
    if edited.is_dir():
        return shutil.copytree(edited, copy, dirs_exist_ok=True)
    return shutil.copyfile(edited, copy)


def clear(outputs: list[str]) -> None:
    """Remove a job's old outputs, even those no longer made, and set aside any that were edited."""
    records = records_of(outputs).values()
    recorded = {path: mark for record in records for path, mark in record.outputs.items()}
    for path in {*outputs, *recorded}:
        if Path(path).exists() and not matches(path, recorded.get(path, "")):
            set_aside(Path(path))
        remove_with_leftovers(Path(path))
    # If the job fails, Snakemake puts the old notebook back: out of date, but no edit.
    for record in records:
        own = {path: mark for path, mark in record.outputs.items() if path in outputs}
        record._replace(params=[], outputs=own).save()


def as_input(path: str) -> str:
    """The input to give Snakemake for a user's file: the file itself, or a stand-in for it.

    Snakemake fails a job whose input is dated in the future, and the date is not ours to change.
    So we give it a small file that holds the path, and keep to that: other inputs mean a rerun.
    """
    stand_in = _STAND_INS / digest(os.fsencode(path))
    if (stand_in if stand_in.exists() else Path(path)).lstat().st_mtime > time.time():
        write_text(stand_in, json.dumps(path))
    return str(stand_in) if stand_in.exists() else path


def real_path(path: str) -> str:
    """The reverse of `as_input`."""
    return json.loads(Path(path).read_bytes()) if Path(path).parent == _STAND_INS else path


def unlisted_files() -> list[str]:
    """The user's files that no job has as an input: those stood in for, or read by a strategy."""
    opened = {path for record in load_records().values() for path in record.opened}
    named = {real_path(str(stand_in)) for stand_in in _STAND_INS.glob("[!.]*")}
    return sorted(path for path in opened | named if Path(path).exists())


def checksum(path: Path, method: str = "") -> str:
    """A file's or folder's CRC as `method:digits`.

    By default only a notebook's cells count, and only the two ends of a large table.
    """
    if not method:
        large = path.suffix in (".npz", ".parquet") and path.stat().st_size > LARGE
        method = "cells" if path.suffix == ".ipynb" else "ends" if large else "crc32"
    crc = 0
    for chunk in _content(path, method):
        crc = zlib.crc32(chunk, crc)
    return f"{method}:{crc:08x}"


def checksums_within(outputs: Iterable[str]) -> dict[str, str]:
    files = (file for path in outputs for file in sorted(Path(path).glob("[!.]*")))
    return {str(file): checksum(file) for file in files}


def matches(path: str, recorded: str) -> bool:
    """Whether the file still has the checksum that a record gives for it."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        return checksum(Path(path), recorded.partition(":")[0]) == recorded
    return False


def _content(path: Path, method: str) -> Iterator[bytes]:
    if path.is_dir():
        for entry in sorted(path.glob("[!.]*")):
            if entry.exists():
                yield f"{entry.name} {checksum(entry, 'crc32')}".encode(errors="replace")
    elif method == "cells":  # Jupyter saves a notebook that was only opened, which harms nothing.
        cells = json.loads(path.read_bytes())["cells"]
        yield json.dumps(["".join(cell["source"]) for cell in cells]).encode()
    else:
        with path.open("rb") as file:
            if method == "ends":
                yield file.read(_CHUNK) + b"%d" % file.seek(-_CHUNK, 2)
            yield from iter(lambda: file.read(_CHUNK), b"")


def plan_of(rule: Any, wildcards: dict[str, str]) -> Plan:
    """Fill the wildcards into one of Snakemake's `rules`, leaving out our `step_...` helpers."""

    def files(item: Any) -> list[str]:
        if callable(item):
            return files(item(given))
        if isinstance(item, dict):
            return files(item.values())
        return [str(item)] if isinstance(item, str | Path) else [f for i in item for f in files(i)]

    def filled(items: Any) -> list[str]:
        return files([item if callable(item) else item.format(**wildcards) for item in items])

    given = SimpleNamespace(**wildcards)
    ours = [rule.input.step_check, *rule.input.get("step_source", [])]
    params = (p for p in rule.params if callable(p) and p is not rule.params.step_call)
    inputs = (item for item in rule.input if item not in ours)
    read = [real_path(path) for path in filled(inputs)]
    return Plan([param(given) for param in params], read, filled(rule.output))


class Results:
    """The results on disk at one moment, compared with their records."""

    def __init__(self) -> None:
        self.records = {path: r for r in load_records().values() for path in r.outputs}
        self._matches, self._hash = cache(matches), cache(content_hash)

    def edited(self) -> list[str]:
        return [p for p, made in self.records.items() if not self._intact(p, made.outputs[p])]

    def up_to_date(self, plan: Plan, *, by_settings: bool = True) -> bool:
        """Whether the job was run as planned, and no file has changed since."""
        record = self.records.get(plan.outputs[0])
        if not record or not record.outputs.keys() >= set(plan.outputs):
            return False
        if any(self._hash(path) != then for path, then in record.opened.items()):
            return False
        same = set(plan.params) == set(record.params) and set(plan.inputs) == set(record.inputs)
        files = record.inputs | record.outputs
        return (same or not by_settings) and all(map(self._intact, files, files.values()))

    def change_of_params(self, plan: Plan) -> str:
        before = self.records[plan.outputs[0]].params if plan.outputs[0] in self.records else []
        old = ", ".join(repr(param) for param in before if param not in plan.params)
        new = ", ".join(repr(param) for param in plan.params if param not in before)
        return f"before: {old} now: {new}" if old else ""

    def outdated(self, rules: list[Any]) -> list[str]:
        """The files that were made with other settings or code, or from inputs that were."""

        @cache
        def is_valid(path: str) -> bool:
            record = self.records[path]
            for rule in rules:
                # The rule has other wildcards, or this value has left the config.
                with suppress(KeyError, AttributeError):
                    if rule.output[0].format(**record.wildcards) in record.outputs:
                        made = record.inputs.keys() & self.records.keys()
                        plan = plan_of(rule, record.wildcards)
                        return self.up_to_date(plan) and all(map(is_valid, made))
            return False

        return sorted(path for path in self.records if Path(path).exists() and not is_valid(path))

    def put_dates_in_order(self, now: int) -> None:
        """Redate outputs that a copy left in the future, or older than their own inputs."""

        @cache
        def date(path: str) -> int:
            read = self.records[path].inputs
            made = [p for p in read.keys() & self.records.keys() if self._matches(p, read[p])]
            latest = max(map(date, made), default=0)
            for file in [Path(path), *Path(path).glob("*")]:
                dated = file.stat().st_mtime_ns
                if (due := min(max(dated, latest), now)) != dated:
                    os.utime(file, ns=(due, due))
            return Path(path).stat().st_mtime_ns

        for path in self.records:
            with suppress(OSError):
                date(path)

    def accept(self, plan: Plan, wildcards: dict[str, str]) -> None:
        """Record the files as they are, for `--touch`. The versions that made them stay."""
        read = {path: self._checksum(path) for path in plan.inputs}
        made = {path: self._checksum(path) for path in plan.outputs}
        old = self.records.get(plan.outputs[0])
        opened = {path: content_hash(path) for path in old.opened} if old else {}
        if any(made.values()):
            packages, within = old.packages if old else {}, checksums_within(plan.outputs)
            Record(wildcards, plan.params, read, made, packages, opened, within).save()

    def _intact(self, path: str, recorded: str) -> bool:
        if Path(path).exists():
            return self._matches(path, recorded)
        return self._checksum(path) == recorded

    def _checksum(self, path: str) -> str:
        """A file that is gone, such as a temporary one, counts as it was last made."""
        if Path(path).exists():
            return checksum(Path(path))
        return self.records[path].outputs[path] if path in self.records else ""
