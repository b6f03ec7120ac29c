from dataclasses import replace
from fractions import Fraction as F
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from pokerlab.runtime import InputError
from pokerlab.studies.toy_games.evidence import caller_payoff
from pokerlab.studies.toy_games.matrix_games import full_game, threshold_game
from pokerlab.studies.toy_games.ncard import (
    least_with,
    most_against,
    ncard_exploitability,
    solve_limit,
    solve_ncard,
)
from pokerlab.studies.toy_games.strategies import read_strategy
from pokerlab.studies.toy_games.tables import mean_gain

POTS = [F(1, 10), F(1, 3), F(1, 2), F(9, 10), F(1), F(3, 2), F(2), F(7, 3), F(5), F(40)]
pots = st.fractions(F(1, 50), 50, max_denominator=60)


def gain_by_dealing(bet, call, pot):
    """The bettor's gain over checking down, deal by deal."""
    deals = list(permutations(range(len(bet)), 2))
    total = 0
    for mine, theirs in deals:
        called = pot + 1 if mine > theirs else -1
        checked = pot if mine > theirs else 0
        total += bet[mine] * (call[theirs] * called + (1 - call[theirs]) * pot - checked)
    return F(total, len(deals))


@pytest.mark.parametrize(
    ("cards", "values"),
    [
        (3, "0 0 1/18 1/9"),
        (4, "0 1/24 1/12 1/8"),
        (8, "1/42 3/56 2/21 17/112"),
        (50, "61/2450 68/1225 1/10 596/3675"),
    ],
)
def test_known_values(cards, values):
    assert [str(solve_ncard(cards, pot).value) for pot in ("1/2", 1, 2, 5)] == values.split()


@pytest.mark.parametrize("pot", POTS)
def test_limit_matches_its_closed_form_and_a_large_deck(pot):
    limit, d = solve_limit(pot), (pot + 2) * (2 * pot + 1)
    assert limit.value == pot**2 / (2 * d)
    assert (limit.bluff_range, limit.call_range) == (pot / d, 2 * pot * (pot + 1) / d)
    large = solve_ncard(10**6, pot)
    assert abs(large.value - limit.value) < 1e-10
    for name in ("bluff_range", "value_range", "call_range"):
        assert abs(getattr(large, name) - getattr(limit, name)) < 1e-5


@pytest.mark.parametrize("pot", POTS)
def test_three_methods_agree(pot):
    for cards in (3, 4, 5, 6, 7, 8, 13, 21, 30):
        exact = solve_ncard(cards, pot)
        assert exact.exploitability == 0
        for game in [threshold_game(cards)] + ([full_game(cards)] if cards <= 7 else []):
            found = game.solve(pot)
            assert found.value == pytest.approx(exact.value, abs=1e-10)
            bet, call = found.bet.clip(0, 1), found.call.clip(0, 1)
            assert ncard_exploitability(cards, pot, bet=bet, call=call) < 1e-9


@given(st.integers(3, 60) | st.integers(3, 10**15), pots)
def test_any_game_is_solved_with_no_gap(cards, pot):
    game = solve_ncard(cards, pot)
    assert game.exploitability == 0
    assert game.bet.probability(cards) == game.call.probability(cards) == 1
    assert len(game.bet.runs) <= 5


@pytest.mark.parametrize("pot", ["1e-300", "1e300"])
def test_extreme_pots(pot):
    assert solve_ncard(1000, pot).exploitability == 0


@pytest.mark.parametrize("cards", [3, 4, 9, 1000])
def test_bluffing_pays_only_above_a_pot_of_one_over_n_less_two(cards):
    edge, step = F(1, cards - 2), F(1, 10**9)
    assert solve_ncard(cards, edge - step).bluff_range == 0
    assert solve_ncard(cards, edge).value == 0 < solve_ncard(cards, edge + step).value


@pytest.mark.parametrize(("cards", "pot"), list(product((3, 4, 7, 10, 16), POTS[1::2])))
def test_no_optimal_strategy_calls_less_or_bets_more(cards, pot):
    exact, game = solve_ncard(cards, pot), threshold_game(cards)
    payoffs = game.payoffs(float(pot))

    def extreme_total(plans, guarantees, bound, sign):
        limits = np.full(len(guarantees), float(bound) + 1e-12)
        mix = linprog(sign * plans.sum(axis=1), guarantees, limits, [np.ones(len(plans))], [1])
        return sign * mix.fun / cards

    assert extreme_total(game.calls, -payoffs.T, exact.value, 1) == pytest.approx(exact.call_range)
    most_bets = extreme_total(game.bets, payoffs, -exact.value, -1)
    assert most_bets == pytest.approx(exact.bluff_range + exact.value_range)


@given(st.data(), st.integers(3, 6), pots)
def test_best_replies_match_brute_force(data, cards, pot):
    # Few distinct values, so that runs of several cards are common.
    own = data.draw(st.lists(st.sampled_from([0, F(2, 7), 1]), min_size=cards, max_size=cards))
    replies = list(product((0, 1), repeat=cards))
    strategy = read_strategy(own, cards)
    assert most_against(strategy, pot) == max(gain_by_dealing(r, own, pot) for r in replies)
    assert least_with(strategy, pot) == min(gain_by_dealing(own, r, pot) for r in replies)
    assert caller_payoff(own, own[::-1], pot) == -gain_by_dealing(own, own[::-1], pot)


def test_what_a_strategy_loses():
    # With no bluffs, only the ace calls and the bettor gains nothing.
    assert ncard_exploitability(3, 2, bet="A") == F(1, 18)
    # Against a king that always calls, the ace alone gains 1/6.
    assert ncard_exploitability(3, 2, call=[0, 1, 1]) == F(1, 6) - F(1, 18)
    assert ncard_exploitability(3, 2, bet="A", call="K-A") == F(1, 6)
    with pytest.raises(InputError, match="give a strategy"):
        ncard_exploitability(3, 2)


@pytest.mark.parametrize(("cards", "pot"), [(3, 2), (4, 5), (8, "1/2"), (50, "7/3")])
def test_simulated_equilibrium_earns_its_value(cards, pot):
    game = solve_ncard(cards, pot)
    mean, std_error = mean_gain(game, 600_000, seed=1)
    assert abs(mean - game.value) < 4 * std_error < game.value / 5


def test_simulation_notices_a_caller_who_never_calls():
    game = replace(solve_ncard(3, 2), call=read_strategy("none", 3))
    mean, std_error = mean_gain(game, 100_000, seed=1)
    # Each bluff, in one hand of nine, now steals the pot of 2.
    assert abs(mean - 2 / 9) < 4 * std_error
    assert std_error == pytest.approx(2 * (1 / 9 * 8 / 9 / 100_000) ** 0.5, rel=0.05)
