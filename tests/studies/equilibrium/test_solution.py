import json
import shutil

import numpy as np
import pandas as pd
import pytest
from commands import app
from typer.testing import CliRunner

from pokerlab import InputError, solve_game
from pokerlab.deals.tables import stored_arrays
from pokerlab.game import solver
from pokerlab.runtime.sampling import Shard
from pokerlab.studies.equilibrium import stored_solution
from pokerlab.studies.equilibrium.examples import example_flops
from pokerlab.studies.equilibrium.flops import solve_flops
from pokerlab.studies.equilibrium.summary import summarise

LEVEL = (1, 1, 1, 1)


@pytest.fixture
def known():
    return stored_solution.stored_tables(LEVEL, gap=1)


def test_the_stored_bounds_are_tight_and_overlap_those_of_another_solver(known):
    found = solve_game()
    assert (found.method, found.flops, found.gap_reached) == ("stored", 1755, True)
    assert 0 < found.value_high - found.value_low < 0.002
    assert max(found.value_low, 0.108937) < min(found.value_high, 0.109727)
    flops = known["by_flop"]
    assert (flops["flop"].nunique(), flops["weight"].sum()) == (1755, 22_100)
    assert (flops["value_low"] < flops["value_high"]).all()


def test_no_opponent_loses_more_than_to_its_best_response(known):
    opponents = known["opponents"].set_index("opponent")
    assert (opponents["mean"] > 0).all()
    assert (opponents["mean"] < opponents["exploitability"]).all()
    assert round(opponents["exploitability"]["paper"], 6) == 0.075165


def test_level_stakes_are_one_game_in_larger_chips(known):
    tripled = stored_solution.stored_tables((3, 3, 3, 3), gap=1)["opponents"]
    opponents = known["opponents"]
    assert solve_game(stakes="3,3,3,3").value_low == pytest.approx(3 * solve_game().value_low)
    assert np.allclose(tripled["variance"], 9 * opponents["variance"])
    assert tripled["games_95"].equals(opponents["games_95"])


def test_a_stored_row_that_this_run_excludes_fails_it(known):
    flops = known["by_flop"]
    flops.loc[flops["flop"] == "Ks9h4d", ["value_low", "value_high"]] += 0.05
    with pytest.raises(InputError, match="Ks9h4d was solved afresh"):
        example_flops(stored_arrays(), known["opening"], flops, LEVEL, iterations=8)


def test_stored_bounds_must_follow_from_their_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(
        stored_solution, "FOLDER", shutil.copytree(stored_solution.FOLDER, tmp_path / "stored")
    )
    summary = pd.read_csv(path := stored_solution.FOLDER / "summary.csv")
    summary.assign(value_low=summary["value_high"]).to_csv(path, index=False)
    with pytest.raises(InputError, match="damaged"):
        solve_game()


def test_a_sample_is_the_same_in_any_shards_and_agrees_with_all_flops(known):
    asked = {"opening": known["opening"][["hand", "opens"]], "stakes": LEVEL}
    asked |= {"flops": 4, "gap": 0.1}

    def solved(shard, threads=1):
        job = {"shard": shard, "threads": threads, "names": ("coin_flipper",)}
        return solve_flops(stored_arrays(), **asked, **job)["solved"]

    whole = summarise(solved(Shard(1), threads=2), **asked, seed=1)
    joined = summarise(solved(Shard(1, 1, 2)) | solved(Shard(1, 0, 2)), **asked, seed=1)
    assert all(whole[name].equals(joined[name]) for name in whole)
    assert whole["summary"]["method"][0] == "sampled"
    sampled, exact = whole["opponents"].iloc[0], known["opponents"].iloc[0]
    assert abs(sampled["mean"] - exact["mean"]) < 4 * sampled["std_error"] < exact["mean"]


def test_the_command_states_the_gap_at_which_the_limit_stopped_it(monkeypatch):
    monkeypatch.setattr(solver, "ITERATION_LIMIT", 10)
    printed = CliRunner().invoke(app, ["solve", "Qh", "8h", "3h", "--range", "paper"]).output
    assert "The limit on iterations ended the solve, at a gap of 0.0" in printed
    assert "On the flop, the forced seat bets" in printed


def test_the_command_answers_from_the_stored_solution():
    found = json.loads(CliRunner().invoke(app, ["solve", "--json"]).output)
    assert (found["method"], found["opens"]["AA"], found["opens"]["72o"]) == ("stored", 1, 0)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"rake": 0.05}, "not zero-sum"),
        ({"flop": "Ks9h"}, "three cards, not 2"),
        ({"flop": "KsKs4d"}, "Ks"),
        ({"flop": "Ks9h4d", "range": ""}, "range"),
        ({"flop": "Ks9h4d", "range": "AsKs"}, "range is empty on this flop"),
        ({"flop": "Ks9h4d", "gap": 1e-9}, "single precision"),
        ({"flop": "Ks9h4d", "flops": 8}, "not both"),
        ({"range": "AA"}, "goes with a flop"),
        ({"gap": 1e-5}, "set flops as well"),
    ],
)
def test_an_impossible_question_names_its_cause(asked, cause):
    with pytest.raises(InputError, match=cause):
        solve_game(**asked)
