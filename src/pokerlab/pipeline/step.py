"""Runs one job: `python -m pokerlab.pipeline.step THREADS < CALL`.

A job calls one or more steps in turn. A step is a plain function, whose parameters are filled by
name: the rule's settings, validated against their annotations; its inputs and what earlier steps
made, loaded; `threads`; and a scratch path, for an output that it writes itself. It returns a dict
of its other outputs by name. A job without a step joins each input's tables into that output.
"""

import inspect
import json
import logging
import os
import resource
import sys
import time
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, get_type_hints
from zipfile import BadZipFile

from pydantic import TypeAdapter

from pokerlab.pipeline.records import Record, checksum, checksums_within, clear, set_aside
from pokerlab.runtime import InputError, opened, tune_process
from pokerlab.runtime.files import atomically

log = logging.getLogger("pokerlab")
_BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class Job(NamedTuple):
    steps: list[str]
    settings: dict[str, Any]
    wildcards: dict[str, str]
    params: list[str]
    packages: dict[str, str]
    inputs: dict[str, str | list[str]]
    outputs: dict[str, str | list[str]]

    def run(self, threads: int) -> None:
        inputs, outputs = _paths(*self.inputs.values()), _paths(*self.outputs.values())
        clear(outputs)
        read = {path: checksum(Path(path)) for path in inputs}
        with ExitStack() as renames:
            scratch = {path: renames.enter_context(atomically(Path(path))) for path in outputs}
            try:
                for step in self.steps:
                    self._call(step, scratch, threads)
                for name in filter(None, () if self.steps else self.outputs):
                    save(scratch[str(self.outputs[name])], self._input(name))
                for path in (path for path in outputs if not scratch[path].exists()):
                    raise InputError(f"the job did not make {path}")
                made = {path: checksum(scratch[path]) for path in outputs}
            finally:
                for saved_meanwhile in filter(Path.exists, map(Path, outputs)):
                    set_aside(saved_meanwhile)
        within = checksums_within(outputs)
        Record(self.wildcards, self.params, read, made, self.packages, opened.READ, within).save()

    def _input(self, name: str) -> Any:
        return load([Path(path) for path in _paths(self.inputs[name])])

    def _call(self, call: str, scratch: dict[str, Path], threads: int) -> None:
        module, function = call.split(":")
        step = getattr(import_module(f"pokerlab.{module}"), function)
        hints, arguments = get_type_hints(step, include_extras=True), {}
        for name in inspect.signature(step).parameters:
            if name in self.settings:
                arguments[name] = TypeAdapter(hints[name]).validate_python(self.settings[name])
            elif name in self.inputs:
                arguments[name] = self._input(name)
            elif files := [scratch[path] for path in _paths(self.outputs.get(name, []))]:
                arguments[name] = load(files) if files[0].exists() else files[0]
            elif name == "threads":
                arguments[name] = threads
        made = step(**arguments)
        if not isinstance(made, dict | None):
            raise InputError(f"the step {call} must return its outputs by name, in a dict")
        for name, value in (made or {}).items():
            for path, content in _contents(self.outputs.get(name, []), value).items():
                save(scratch[path], content)


def _contents(files: str | list[str], value: Any) -> dict[str, Any]:
    """What to save in each file of an output. Several come as a list, or a dict by file name."""
    if isinstance(files, str):
        return {files: value}
    if isinstance(value, dict):
        return {path: value[Path(path).name] for path in files if Path(path).name in value}
    return dict(zip(files, value if isinstance(value, list) else [value], strict=False))


def _paths(*files: str | list[str]) -> list[str]:
    return [path for each in files for path in ([each] if isinstance(each, str) else each)]


def load(paths: list[Path]) -> Any:
    """CSV files become one table, and an `.npz` its arrays. Anything else stays a list of paths."""
    suffixes = {path.suffix for path in paths}
    if suffixes <= {".csv"}:
        import pandas as pd  # Here, so that a step starts with only the libraries that it needs.

        from pokerlab.runtime.csv_files import read_table

        tables = [read_table(path) for path in paths]
        filled = [table for table in tables if len(table)] or tables[:1]
        return pd.concat(filled, ignore_index=True) if filled else pd.DataFrame()
    if suffixes != {".npz"}:
        return paths
    from pokerlab.runtime.arrays import load_arrays

    arrays: dict[str, Any] = {}
    for path in paths:
        try:
            arrays |= load_arrays(path)
        except (BadZipFile, ValueError):
            raise InputError(f"{path} is damaged or was edited: delete it and run again") from None
    return arrays


def save(path: Path, value: Any) -> None:
    """Write text, bytes, a table (`.csv`), arrays (`.npz`), or a folder of them by name."""
    if isinstance(value, str):
        path.write_text(value, encoding="utf-8")
    elif isinstance(value, bytes):
        path.write_bytes(value)
    elif isinstance(value, dict) and path.suffix != ".npz":
        path.mkdir()
        for name, content in value.items():
            save(path / name, content)
    elif path.suffix == ".csv":
        from pokerlab.runtime.csv_files import write_table

        write_table(path, value)
    else:
        from pokerlab.runtime.arrays import save_arrays

        save_arrays(path, value)


def main(call: str, threads: int) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S", stream=sys.stdout)
    log.setLevel(logging.INFO)
    # Snakemake sets these to the job's threads, and a matrix product's rounding depends on them.
    os.environ.update(dict.fromkeys(_BLAS_THREADS, "1"))
    tune_process()
    started, job = time.perf_counter(), Job(**json.loads(call))
    log.info("%s on %s thread(s)", ", ".join(job.steps), threads)
    try:
        job.run(threads)
    except InputError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: could not make {', '.join(_paths(*job.outputs.values()))}: {error}")
    log.info("finished in %.1f s (%s)", time.perf_counter() - started, _usage())


def _usage() -> str:
    """The time and memory used by this process and its children, such as a notebook's kernel."""
    used = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    megabytes = max(each.ru_maxrss for each in used) >> (20 if sys.platform == "darwin" else 10)
    seconds = sum(each.ru_utime + each.ru_stime for each in used)
    return f"{seconds:.1f} s of processor time, {megabytes} MB at peak"


if __name__ == "__main__":
    main(sys.stdin.read(), int(sys.argv[1]))
