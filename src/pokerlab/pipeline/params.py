"""Turns a job's settings, code and libraries into `params:`, so that a change reruns the job."""

import ast
import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from pokerlab.pipeline.records import checksum, real_path
from pokerlab.pipeline.versions import versions_behind
from pokerlab.runtime import InputError
from pokerlab.runtime.cache import fingerprint, imported_modules, source_file


def step(
    *functions: str,
    reads: Sequence[Path] = (),
    untracked: Mapping[str, Any] | None = None,
    **settings: Any,
) -> dict[str, Callable[..., str]]:
    """The params of a rule that calls `functions` (`"module:name"` under pokerlab) in turn.

    A setting may be a function of the job's wildcards. `reads` lists files that count as code, such
    as a notebook, and `untracked` gives arguments that rerun nothing.
    """
    parameters = [parameter for function in functions for parameter in _parameters(function)]
    arguments = {**settings, **(untracked or {})}
    for key in arguments:
        annotations = [parameter.annotation for parameter in parameters if parameter.arg == key]
        if not annotations:
            raise InputError(f"the step {' or '.join(functions)} has no parameter {key!r}")
        if not all(annotations):
            raise InputError(f"{key!r} needs a type annotation in {' or '.join(functions)}")

    # Snakemake compares params as a set of values, so each value must carry its name.
    def setting(key: str, wildcards: Any) -> str:
        return f"{key}={json.dumps(_value(settings[key], wildcards), ensure_ascii=False)}"

    tracked: dict[str, Callable[..., str]] = {key: partial(setting, key) for key in settings}
    versions = partial(_versions, functions, tuple(reads))
    tracked["step_code"] = lambda wildcards: versions()[0]
    tracked["step_packages"] = lambda wildcards: " ".join(map("=".join, versions()[1].items()))

    # A param that depends on `input` or `output` reruns nothing.
    def call(wildcards: Any, input: Any, output: Any) -> str:
        job = {
            "steps": functions,
            "settings": {key: _value(value, wildcards) for key, value in arguments.items()},
            "wildcards": dict(wildcards),
            "params": [param(wildcards) for param in tracked.values()],
            "packages": versions()[1],
            "inputs": _by_name(input),
            "outputs": _by_name(output),
        }
        return json.dumps(job)

    return {**tracked, "step_call": call}


def _parameters(function: str) -> list[ast.arg]:
    """Read a step's parameters from its source, since importing every step would take seconds."""
    module, _, name = f"pokerlab.{function}".partition(":")
    file = source_file(module)
    for node in ast.parse(file.read_bytes()).body if file.is_file() else []:
        if isinstance(node, ast.FunctionDef) and node.name == name:
            return node.args.args + node.args.kwonlyargs
    raise InputError(f"there is no step {name!r} in {module}")


def _value(setting: Any, wildcards: Any) -> Any:
    return to_jsonable_python(setting(wildcards) if callable(setting) else setting)


@cache
def _versions(functions: tuple[str, ...], files: tuple[Path, ...]) -> tuple[str, dict[str, str]]:
    """A hash of the code behind the steps and the notebooks in `files`, and their libraries."""
    notebooks = (json.loads(file.read_bytes()) for file in files if file.suffix == ".ipynb")
    cells = (cell for each in notebooks for cell in each["cells"] if cell["cell_type"] == "code")
    modules = imported_modules("\n".join("".join(cell["source"]) for cell in cells))
    modules |= {f"pokerlab.{f.partition(':')[0]}" for f in (*functions, "pipeline.step")}
    contents = (f"{file.name}={checksum(file, 'crc32')}" for file in files)
    code = " ".join([f"{'+'.join(functions)}={fingerprint(*modules)}", *contents])
    return code, versions_behind(modules)


def _by_name(files: Any) -> dict[str, str | list[str]]:
    """A job's inputs or outputs as a dict. Files without a name go under the empty one."""
    named = {name: f if isinstance(f, str) else [*f] for name, f in files.items()}
    rest = set(files).difference(*([f] if isinstance(f, str) else f for f in named.values()))
    return {
        name: real_path(f) if isinstance(f, str) else [*map(real_path, f)]
        for name, f in (named | {"": sorted(rest)}).items()
        if not name.startswith("step_")
    }
