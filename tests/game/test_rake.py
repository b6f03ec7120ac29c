import json
import subprocess
import sys

import numpy as np
import pytest
from commands import app
from typer.testing import CliRunner

from pokerlab.game.break_even import SampledBreakEven, exact_break_even, sampled_break_even
from pokerlab.game.duplicate import DuplicateMatch, seen_deals
from pokerlab.game.engine import Deals, play, sampled_law
from pokerlab.game.exact import exact_law
from pokerlab.game.induction import solve
from pokerlab.game.payoffs import betting_tree, heads_up_outcomes
from pokerlab.game.players import seat_strategies
from pokerlab.game.rules import Game


@pytest.mark.parametrize(
    ("settings", "mean", "break_even"),
    [
        ({}, 0.221805, 0.15143),
        ({"blind": True}, 0.151833, 0.10546),
        ({"stakes": (1, 2, 4, 8)}, 1.195828, 0.23521),
    ],
)
def test_the_papers_alice_under_rake(sequences_of, settings, mean, break_even):
    sequences = sequences_of(**settings)
    assert round(exact_law(sequences, Game(**settings, rake=0.05), 1).mean, 6) == mean
    share = exact_break_even(sequences, Game(**settings, rake=0.3, rake_cap=1), 1).share
    assert round(share, 5) == break_even
    assert exact_law(sequences, Game(**settings, rake=share), 1).mean == pytest.approx(0, abs=1e-12)


def test_the_pot_grows_by_both_stakes_where_both_bet():
    pots = betting_tree(Game(stakes=(1, 10, 100, 1000))).pots
    assert [each.tolist() for each in pots[:3]] == [[0], [0, 2], [0, 20, 2, 22]]
    assert pots[-1][[0b0001, 0b1010, 0b1111]].tolist() == [2000, 202, 2222]


def test_a_split_pot_splits_the_rake_and_the_cap_limits_it():
    assert heads_up_outcomes(Game(rake=0.25), 8) == (2, -1, -4)
    assert heads_up_outcomes(Game(rake=0.25, rake_cap=1), 8) == (3, -0.5, -4)
    assert heads_up_outcomes(Game(rake=0.25, rake_cap="none"), 0) == (0, 0, 0)


def test_the_house_takes_its_share_of_matched_bets_only(tables):
    game = Game(opponents=3, rake=0.1, rake_cap=0.75, preflop_threshold="pot_odds")
    rng = np.random.default_rng(1)
    deals = Deals.shuffled(rng, 4, 0, 3000)
    played = play(game, seat_strategies(game, 0.6, tables), deals, tables, rng)
    bettors = (played.actions == 2).sum(axis=1)
    assert (bettors == 1).any()
    pots = np.where(bettors > 1, bettors, 0).sum(axis=0)
    assert played.winnings.sum(axis=0) == pytest.approx(-np.minimum(0.1 * pots, 0.75))


def test_a_pool_agrees_with_the_exact_law(tables, sequences_of):
    game = Game(rake=0.2, rake_cap=1)
    strategies = seat_strategies(game, 0.8, tables)
    exact = exact_law(sequences_of(), game, 0.8)
    pool = sampled_law(game, strategies, tables, 50_000, 1, "rake")
    assert set(pool.winnings) <= set(exact.winnings)
    assert abs(pool.mean - exact.mean) < 4 * pool.std_error
    share, error = sampled_break_even(game, strategies, tables, 50_000, 1, "rake")
    assert abs(share - exact_break_even(sequences_of(), game, 0.8).share) < 4 * error


def test_the_error_of_a_sampled_break_even_is_its_spread():
    rng, found = np.random.default_rng(1), []
    for _ in range(400):
        sample, paid = SampledBreakEven(), rng.integers(1, 5, 2000)
        sample.add(paid * rng.choice([1, -1], 2000, p=[0.6, 0.4]), paid)
        found.append(sample.result())
    shares, errors = np.transpose(found)
    assert shares.mean() == pytest.approx(1 / 6, abs=4 * errors.mean() / 20)
    assert shares.std() == pytest.approx(errors.mean(), rel=4 / np.sqrt(800))


def test_bob_breaks_even_where_his_own_results_say():
    hers, his = SampledBreakEven(), SampledBreakEven()
    winnings, paid = np.array([-3.0, 1, -2, 2, 0]), np.array([3, 1, 2, 2, 4])
    hers.add(winnings, paid)
    his.add(-winnings, paid)
    assert hers.result(opponent=True) == his.result()
    assert his.result().share == 2 / 14


def test_the_induction_allows_for_the_rake(tables, sequences_of):
    game = Game(rake=0.2, rake_cap=1.5)
    best = solve(tables, game, (1.0,) * 4).value
    replayed = sequences_of(strategy="optimal", rake=0.2, rake_cap=1.5)
    assert exact_law(replayed, game, 1).mean == pytest.approx(best)
    assert best > exact_law(sequences_of(), game, 1).mean + 0.02


def duplicate_match(tables, **settings):
    game = Game(opponent_strategy="paper", **settings)
    match = DuplicateMatch(game, seat_strategies(game, 1, tables))
    match.play(seen_deals(np.random.default_rng(1), 2000, tables, "half"))
    return match


def test_equals_both_lose_to_the_house(tables):
    law = duplicate_match(tables, rake=0.1).law
    assert law.std_error > 0
    assert law.mean < -10 * law.std_error


def test_the_same_deals_come_out_level_at_their_break_even_rake(tables):
    share = duplicate_match(tables, opponent_noise=0.5).break_even.result().share
    assert share > 0
    raked = duplicate_match(tables, opponent_noise=0.5, rake=share)
    assert raked.law.mean == pytest.approx(0, abs=1e-12)


def test_the_command_takes_a_rake():
    # Two who always bet each pay half of what the house takes from a pot of 8.
    options = ["game", "--strategy", "always", "--rake", "0.25", "--rake-cap", "1", "--stacks", "5"]
    fields = json.loads(CliRunner().invoke(app, [*options, "--json"]).stdout)
    assert fields["mean"] == pytest.approx(-0.5)
    assert "before winning as much again" in CliRunner().invoke(app, options).stdout


def test_the_command_keeps_its_narrow_matrices_on_one_thread():
    """Several BLAS threads make an odd rake, with its fine lattice, several times slower."""
    code = (
        "import atexit, os, sys; from pokerlab.cli.app import main;"
        "assert 'numpy' not in sys.modules;"  # BLAS reads the variable when it is loaded.
        "atexit.register(lambda: print(os.environ['OPENBLAS_NUM_THREADS'])); main()"
    )
    shown = subprocess.check_output([sys.executable, "-c", code, "game", "-h"], env={}, text=True)
    assert shown.split()[-1] == "1"
