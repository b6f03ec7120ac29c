"""`pokerlab game` gives the long run of its own distribution, and claims no more than it knows."""

import json
import math
import re

import pytest
from commands import app
from typer.testing import CliRunner

from pokerlab import analyse_game
from pokerlab.present.numbers import count_between
from pokerlab.studies.strategy.laws import summarise


def printed(options):
    return CliRunner().invoke(app, ["game", *options.split()]).stdout


def test_split_pots_do_not_change_the_method():
    game = analyse_game(opponents=3, p=0.7, horizons=[1], games=100_000)
    assert any(chips % 1 for chips in game.distribution)
    own = sum(odds for chips, odds in game.distribution.items() if chips <= 0)
    assert game.deficit[1] == pytest.approx(own)
    assert own == pytest.approx(0.978, abs=0.003)


def test_four_players_need_the_games_that_their_law_says(paper_results):
    laws = paper_results.query("variant == 'four_players' and reading == 'as_written'")
    needed = summarise(laws, (50,))["needed"].query("probability == 0.75").set_index("p")
    assert set(needed["long_run_method"]) == {"convolution"}
    for p, games, normal in ((0.9, 124, 68), (0.7, 76, 42), (0.5, 31, 17)):
        # Both figures come from pools of this size, hence twice the interval.
        found, low, high = needed.loc[p].filter(like="games")
        assert abs(found - games) <= high - low
        assert normal < low


def test_a_level_that_needs_many_games_leaves_the_others_exact():
    answer = printed("--strategy always --p 0.1 --stakes 1,1,1,1000")
    assert re.findall(r"\d\d% +([\d,]+) +convolution", answer) == ["14", "26,619", "45,402"]


def test_a_sampled_number_of_games_has_an_interval():
    options = "--opponent-strategy optimal --games 1e5"
    fields = json.loads(printed(options + " --json"))
    low, high = fields["games_needed_interval"]["0.95"]
    assert low < fields["games_needed"]["0.95"] / 2 < fields["games_needed"]["0.95"] * 2 < high
    assert fields["long_run_methods"]["games_needed"]["0.95"] == "convolution"
    assert re.search(r"95% +\d0,000 \(\d\d,000 to \d\d0,000\)", printed(options))


@pytest.mark.parametrize("seed", range(12))
def test_two_games_prove_nothing(seed):
    game = analyse_game(games=2, seed=seed)
    assert game.std_error >= 2
    assert all(math.isnan(games) for games in game.games_needed.values())
    assert game.deficit[50] != 0
    assert game.deficit_interval[50][0] < 0.01 < 0.99 < game.deficit_interval[50][1]


@pytest.mark.parametrize(
    ("found", "words"),
    [
        ((28_520, 11_300, 215_000), "30,000 (11,000 to 220,000)"),
        ((157_321, 135_700, 184_200), "160,000 (130,000 to 190,000)"),
        ((124, 110, 141), "124 (110 to 141)"),
        ((26_619, 26_619, 26_619), "26,619"),
        ((math.nan, 12_345, math.inf), "at least 12,000"),
        ((math.inf, math.inf, math.inf), "never"),
    ],
)
def test_counts_have_the_digits_that_they_earn(found, words):
    assert count_between(*found) == words
