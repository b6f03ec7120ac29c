"""The `pokerlab` command. Each subcommand imports what it needs only when it runs."""

import io
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

from pokerlab.runtime import InputError, tune_process

COMMANDS = {
    "equity": "calculator:equity",
    "draw": "calculator:draw",
    "range": "calculator:show_range",
    "game": "game:game",
    "solve": "solve:solve",
    "ncard": "ncard:ncard",
    "skill": "skill:skill",
    "variance": "variance:variance",
    "run": "run:run",
    "compare": "compare:compare",
}
"""Each one's module in this package, and its function there."""


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"pokerlab {version('pokerlab')}")
        raise typer.Exit


def pokerlab(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version and exit.", callback=_show_version)
    ] = False,
) -> None:
    """Is poker skill or chance? Calculators, solvers, and the workflow behind the answer."""


def application(names: Iterable[str]) -> typer.Typer:
    # Without Rich's markup, help starts sooner and a user's brackets stay brackets.
    app = typer.Typer(
        callback=pokerlab,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in names:
        home, function = COMMANDS[name].split(":")
        module = import_module(f"pokerlab.cli.{home}")
        settings = getattr(module, "PASS_THROUGH", None)
        app.command(name, context_settings=settings)(getattr(module, function))
    return app


def main() -> None:
    tune_process()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal can show a user's ♥.
    try:
        application(COMMANDS.keys() & sys.argv[1:2] or COMMANDS)(prog_name="pokerlab")
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
