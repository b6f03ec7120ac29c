import json
from functools import partial

import pytest
from commands import app
from typer.testing import CliRunner

from pokerlab import InputError, analyse_game

briefly = partial(analyse_game, horizons=1, stacks=1)


def agrees_with_a_pool(**game):
    exact, pool = briefly(**game), briefly(**game, games=300_000, seed=1)
    assert (exact.method, pool.method) == ("exact", "monte_carlo")
    assert abs(pool.mean - exact.mean) < 4 * pool.std_error
    return exact


@pytest.mark.parametrize(("stakes", "value"), [("1,1,1,1", 0.336599), ("1,2,4,8", 2.098800)])
def test_the_optimal_strategy_is_worth_its_known_value(stakes, value):
    assert round(agrees_with_a_pool(stakes=stakes, strategy="optimal").mean, 6) == value


def test_the_best_reply_allows_for_a_blind():
    best = agrees_with_a_pool(strategy="best_reply", p=0.95, blind=True).mean
    assert best > max(briefly(strategy=s, p=0.95, blind=True).mean for s in ("optimal", "always"))


@pytest.mark.parametrize(
    "game",
    [
        {"strategy": "paper", "opponent_strategy": "paper", "noise": 0.2, "opponent_noise": 0.2},
        {"strategy": "paper", "opponent_strategy": "paper", "opponents": 3, "blind": True},
        {"strategy": "optimal", "opponent_strategy": "optimal"},
        {"strategy": "random", "p": 0.7},
    ],
)
def test_equal_players_have_no_edge(game):
    analysis = briefly(**game, games=200_000)
    assert analysis.variance > 0
    assert abs(analysis.mean) < 4 * analysis.std_error


def test_a_strategy_plays_the_same_from_bobs_seat():
    bob = briefly(strategy="always", opponent_strategy="optimal", games=300_000)
    assert abs(bob.mean + 0.336599) < 4 * bob.std_error


def the_papers_rule(street, equity, pot, opponents):
    to_come = 4 - ("preflop", "flop", "turn", "river").index(street)
    return equity >= to_come / (pot + (opponents + 1) * to_come)


def test_a_users_function_plays_like_the_built_in_rule():
    assert round(analyse_game(strategy=the_papers_rule, p=0.5).mean, 6) == 0.383455
    table = {"opponents": 3, "p": 0.8, "noise": 0.1, "games": 5000, "preflop_threshold": "pot_odds"}
    assert analyse_game(strategy=the_papers_rule, **table) == analyse_game(**table)


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ({"strategy": "optimal", "opponents": 2}, "solved for one opponent"),
        ({"strategy": "best_reply", "opponent_strategy": "paper"}, "answers a random"),
        ({"strategy": "always", "noise": 0.1}, "has none"),
        ({"strategy": "bluffer"}, "strategy = 'bluffer'"),
        ({"strategy": lambda equity: True}, "must take"),
        ({"strategy": lambda *spot: "yes"}, "returned 'yes'"),
        ({"strategy": lambda *spot: float("nan")}, "returned nan"),
        ({"stakes": "1,2,4"}, "stakes"),
        ({"stakes": (1, 1, 0, 1)}, "stakes = 0"),
        ({"stakes": {8, 4, 2, 1}}, "no order"),
        ({"p": 1.5}, "p = 1.5"),
        ({"p": "0,5"}, "comma"),
        ({"noise": float("nan")}, "noise"),
        ({"opponents": 10}, "opponents = 10"),
        ({"games": 10**12}, "games"),
    ],
)
def test_what_cannot_be_answered_is_refused(question, cause):
    with pytest.raises(InputError, match=cause):
        analyse_game(**question)


def test_the_command_prints_json_and_tables():
    answer = CliRunner().invoke(app, ["game", "--strategy", "always", "--json"])
    fields = json.loads(answer.stdout)
    assert (fields["method"], fields["mean"], fields["games_needed"]["0.95"]) == ("exact", 0, None)
    assert fields["knockout"]["10"] == pytest.approx(0.5)
    answer = CliRunner().invoke(app, ["game", "--opponents", "3", "--games", "2e3"])
    assert "Sampled: 2,000 games" in answer.stdout
