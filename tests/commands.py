"""The `pokerlab` command with all its subcommands, for Typer's `CliRunner`."""

from pokerlab.cli.app import COMMANDS, application

app = application(COMMANDS)
