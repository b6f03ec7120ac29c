import pandas as pd
import pytest
from notebook_cells import shown_by

from pokerlab.deals.tables import Tables, stored_arrays
from pokerlab.game.rules import Game
from pokerlab.longrun.law import Law
from pokerlab.runtime.sampling import Shard
from pokerlab.studies.beyond.edges import edge_of_the_better
from pokerlab.studies.beyond.measures import (
    break_even_table,
    predominance,
    relative_skill,
    response_shard,
    skill_measures,
    study_variant,
)

WIN, TIE = 0.479663, 0.040674  # of one random hand against another


def measures(**settings):
    return skill_measures(Tables(stored_arrays()), "game", Game(**settings), 1.0, 2000, 1).iloc[0]


@pytest.mark.parametrize(("stakes", "skill"), [((1, 1, 1, 1), 0.175), ((1, 2, 4, 8), 0.292)])
def test_relative_skill(stakes, skill):
    found = measures(stakes=stakes, strategy="always")
    assert found["fictive"] == pytest.approx(sum(stakes) * WIN, rel=1e-6)
    assert round(found["relative_skill"], 3) == skill
    assert found["critical_repetitions"] == found["games_75"] == float("inf")


def test_relative_skill_is_undefined_where_knowing_the_showdown_gains_nothing():
    found = relative_skill(Game(), Tables(stored_arrays()), p=0.5)
    assert found["fictive"] == pytest.approx(found["beginner"])
    assert pd.isna(found["relative_skill"])


def test_the_fictive_player_pays_blinds_and_rake():
    found = measures(blind=True, rake=0.1, strategy="always")
    # Forced in, she gives up a loser for 1 chip, and plays a tie out for half the rake of 0.8.
    assert found["fictive"] == pytest.approx(3.2 * WIN - (WIN + 0.4 * TIE) / 2, rel=1e-5)
    assert found["beginner"] == pytest.approx(-0.4)


def test_the_critical_repetitions_balance_skill_and_chance():
    found = measures()
    games = found["critical_repetitions"]
    assert games * 0.331141 == pytest.approx(2 * (games * found["variance"]) ** 0.5, rel=1e-5)


def test_the_four_measures_follow_the_runs_stakes(tmp_path):
    rung = edge_of_the_better(Law.from_counts({1: 600_000, -1: 400_000}, 1))
    ladder = pd.DataFrame([{"opponent_strategy": "paper", "opponent_noise": 0.2} | rung])
    table = predominance(stored_arrays(), (1, 2, 4, 8), ladder)["table"]
    assert set(table["stakes"]) == {"1-2-4-8"}
    assert table["mean"].round(6)[[0, 1, 3]].tolist() == [1.518665, 1.195828, 0.584814]
    assert round(table["relative_skill"][0], 3) == 0.292
    assert pd.isna(table["relative_skill"][3])

    settings, cells = {"stakes": [[1, 2, 4, 8]]}, "def chips|matches"
    shown = shown_by(tmp_path, "beyond", settings, {"predominance": table}, only=cells)
    assert "Always bets,0%,1.519," in shown["predominance"]
    curves = {line.get_label(): line for line in shown["beyond_skill_share"].axes[0].lines}
    # In one game of ±1 chip, the edge of 0.2 is 0.2² of the mean square, which is 1.
    assert curves["Her rule, σ = 0.2"].get_xydata()[0] == pytest.approx([1, 0.04], rel=1e-4)


def test_one_without_an_edge_has_no_break_even_rake():
    tables = Tables(stored_arrays())
    table = break_even_table(tables, "game", Game(strategy="always"), (0.5, 1.0), 2, 1)
    assert table["break_even_rake"].isna().tolist() == [False, True]


def test_shards_and_threads_do_not_change_exploitability():
    arrays, question = stored_arrays(), {"game": Game(), "p": (1.0,), "flops": 9}
    shards = {}
    for shard in range(10):
        shards |= response_shard(arrays, **question, shard=Shard(1, shard, 10))["responses"]
    merged = study_variant(arrays, "game", **question, games=0, seed=1, shards=shards)
    whole = study_variant(arrays, "game", **question, games=0, seed=1, shards={}, threads=2)
    assert all(merged[name].equals(table) for name, table in whole.items())
    assert round(whole["exploitability"]["mean_against_always"][0], 6) == 0.331141

    # Her threshold is 1/2 with an empty pot, and he wins by being choosier.
    hers = whole["flop"].query("player == 'alice' and opening == 'both_check'")
    assert hers["bets"].tolist() == (hers["equity"] > 0.5).tolist()
    bets = whole["flop"].eval("bet = share * bets").groupby(["player", "opening"])["bet"].sum()
    assert (bets["bob"] < bets["alice"]).all()
    assert whole["preflop"].set_index("hand")["gain"].idxmax() == "AA"
