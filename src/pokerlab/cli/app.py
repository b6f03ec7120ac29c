"""The `pokerlab` command. Each subcommand imports what it needs only when it runs."""

import sys

import typer

from pokerlab.base.errors import InputError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def pokerlab() -> None:
    """Is poker skill or chance? Calculators, solvers, and the workflow behind the answer."""


def main() -> None:
    try:
        app(prog_name="pokerlab")
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
