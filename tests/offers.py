"""Runs `pokerlab skill` as a user would, pasting each command that a question offers."""

import io
import json
import shlex
from contextlib import redirect_stdout

from commands import app
from typer.main import get_command

from pokerlab import InputError

COMMAND = get_command(app)


def answer(*words):
    with redirect_stdout(io.StringIO()) as printed:
        COMMAND.main(["skill", *map(str, words), "--json"], standalone_mode=False)
    return json.loads(printed.getvalue())


def readings(*words):
    """The question, or empty text, and the answers. A pasted command must ask nothing further."""
    try:
        return "", [answer(*words)]
    except InputError as error:
        offered = [line for line in str(error).splitlines() if line.startswith("  pokerlab skill ")]
        assert len(offered) <= 3
        return str(error), [answer(*shlex.split(line)[2:]) for line in offered]


def totals(analysis):
    return {player["name"]: (player["count"], player["net"]) for player in analysis["players"]}
