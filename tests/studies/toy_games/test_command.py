import json
import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from pokerlab.cli.ncard import ncard
from pokerlab.runtime import InputError

app = typer.Typer()
app.command()(ncard)


def run(line):
    return CliRunner().invoke(app, line.split(), catch_exceptions=False).output


def test_words():
    said = run("4 --pot 5")
    assert "gains 1/8 (0.125) bets a hand" in said
    assert "bluffs the bottom 4.17%: J (1/6 of the time)" in said
    assert "calls with the top 62.5%: K to A, and Q (1/2 of the time)" in said
    assert run("3 --pot 0.5") == run("3 --pot 1/2")
    assert "cards 5 to 8, and card 4 (2/3 of the time)" in run("8 --pot 2")
    assert "never bluffs" in run("3 --pot 1/2")


def test_json_covers_a_million_cards_in_a_few_runs():
    answer = json.loads(run("1e6 --pot 2 --json"))
    assert answer["value"] == pytest.approx(0.1)
    assert answer["exploitability"] == 0
    for runs in (answer["bet"], answer["call"]):
        assert len(runs) <= 5
        assert [r["first"] for r in runs] + [10**6 + 1] == [1] + [r["last"] + 1 for r in runs]


def test_own_strategies():
    line = "3 --pot 2 --bet A --call K-A"
    answer = json.loads(run(f"{line} --json"))
    assert (answer["bet_loss"], answer["call_loss"]) == (1 / 18, 1 / 9)
    assert "Your calling strategy loses 1/9" in run(line)


def test_a_loss_too_large_to_print_is_refused():
    with pytest.raises(InputError, match="at most"):
        run("3 --pot 1e400 --call none")


def test_loads_no_heavy_library():
    code = "import sys, pokerlab.cli.ncard; print({'numba', 'numpy', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
