"""`pokerlab run`."""

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import platformdirs
from typer import Argument

from pokerlab.pipeline import WORKFLOW
from pokerlab.runtime import InputError

# Whatever follows the folder is Snakemake's, even `--help`.
PASS_THROUGH = {"allow_interspersed_args": False}
_FILES, _VALUES = ("--configfile", "--configfiles"), ("--config", "-C")


def run(
    folder: Annotated[Path, Argument(metavar="DIR", help="Where results/ and figures/ go.")],
    arguments: Annotated[list[str] | None, Argument(metavar="SNAKEMAKE_ARGS")] = None,
) -> None:
    """Run the whole workflow, or part of it, in any folder.

    What follows DIR is Snakemake's targets and options. It uses every core unless you name a
    number. Run it again after changing a setting, and only what depends on that is made again.

    \b
    Examples:
      pokerlab run study
      pokerlab run study tutorial --cores 2
      pokerlab run study --configfile mine.yaml --dry-run
      pokerlab run study --config seed=7
      pokerlab run study --profile slurm
      pokerlab run study --unlock
    """
    from snakemake.cli import main

    words = snakemake_arguments(folder, arguments or [])
    try:
        folder.expanduser().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot use {str(folder)!r} as a folder: {error.strerror}") from None
    _ensure_a_cache(folder.expanduser().absolute() / ".cache")
    main(words)


def _ensure_a_cache(fallback: Path) -> None:
    """Snakemake stops if it cannot write to the user's cache folder."""
    cache = platformdirs.user_cache_path("snakemake")
    with suppress(OSError):
        cache.mkdir(parents=True, exist_ok=True)
    if not os.access(cache, os.W_OK):
        os.environ["XDG_CACHE_HOME"] = str(fallback)
        os.environ.setdefault("MPLCONFIGDIR", str(fallback / "matplotlib"))


def snakemake_arguments(folder: Path, arguments: Sequence[str]) -> list[str]:
    """Paths in `arguments` stay relative to where the user is, as Snakemake itself reads them."""
    from snakemake.cli import get_argument_parser

    fixed = {"snakefile": WORKFLOW / "Snakefile", "directory": folder.expanduser().absolute()}
    words = [
        # Otherwise Snakemake takes any `default` or `profiles/default` in the current folder.
        f"--workflow-profile={WORKFLOW / 'profiles' / 'default'}",
        *(f"--{name}={path}" for name, path in fixed.items()),
        *_rearranged(arguments),
    ]
    given = get_argument_parser().parse_args(words)
    for name, path in fixed.items():
        if Path(getattr(given, name)) != path:
            raise InputError(f"--{name} cannot be used: `pokerlab run DIR` sets it")
    # A profile or an executor brings its own idea of how many cores there are.
    decided = given.cores or given.jobs or given.profile or given.executor
    return words if decided else ["--cores=all", *words]


def _rearranged(arguments: Sequence[str]) -> list[str]:
    """Gather the config options, since Snakemake keeps the last, and rescue swallowed targets."""
    from pokerlab.pipeline.config import read_config_file

    others: list[str] = []
    targets: list[str] = []
    files: list[Path] = []
    values: list[str] = []
    option, taken = "", list[str]()
    for word in arguments:
        if word.startswith("-") and option != "--":
            (option, equals, attached), taken = word.partition("="), []
            if option not in (*_FILES, *_VALUES, "--profile", "--"):
                others.append(word)
                continue
            if not equals:
                continue
            word = attached
        if option in _FILES and (not taken or word.endswith((".yaml", ".yml", ".json"))):
            files.append(Path(word).expanduser().absolute())
        elif option in _VALUES and (not taken or "=" in word):
            values.append(_nested(word))
        elif option == "--profile" and not taken:
            others.append(f"--profile={_profile(word)}")
        elif option in ("", "--", "--profile", *_FILES) or _ends_list(option, taken, word):
            targets.append(word)
        else:
            others.append(word)
        taken.append(word)

    # Snakemake refuses a file that is empty or all comments, though it only changes nothing.
    if files := [file for file in files if read_config_file(file)]:
        others += ["--configfile", *map(str, files)]
    return [*targets, *others, *(["--config", *values] if values else [])]


def _ends_list(option: str, taken: list[str], word: str) -> bool:
    """Whether `word` cannot continue the KEY=VALUE pairs or the quiet levels before it."""
    if re.fullmatch("--quiet|-[a-zA-Z]*q", option):
        return word not in ("all", "host", "progress", "reason", "rules")
    return bool(taken) and "=" in taken[0] and "=" not in word


def _profile(name: str) -> str:
    """The user's own profile of that name, or else the packaged one."""
    from snakemake.cli import get_profile_dir

    packaged = WORKFLOW / "profiles" / name.removeprefix("profiles/")
    return str(packaged) if packaged.is_dir() and not get_profile_dir(name) else name


def _nested(setting: str) -> str:
    """`draws.hands=9` as Snakemake wants it: `draws={hands: 9}`."""
    key, equals, value = setting.partition("=")
    if not (equals and re.fullmatch(r"[A-Za-z_][\w-]*\w(\.[\w-]+)*", key)):
        raise InputError(f"--config takes KEY=VALUE, such as draws.hands=5e6, not {setting!r}")
    section, *inner = key.split(".")
    if inner and not value.startswith(("[", "{", '"', "'")):
        value = json.dumps(value)  # A comma must not end the value.
    for name in reversed(inner):
        value = f"{{{name}: {value}}}"
    return f"{section}={value}"
