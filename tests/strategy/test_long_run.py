import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from pokerlab.strategy.deficit import deficit_curve, games_needed, normal_deficit
from pokerlab.strategy.knockout import knockout
from pokerlab.strategy.law import Law

LOPSIDED = Law.from_masses({-4: 0.12, -1: 0.1, 0: 0.45, 1: 0.13, 4: 0.2})
laws = st.dictionaries(st.integers(-9, 9), st.integers(1, 1000), min_size=1).map(Law.from_masses)


def convolved_directly(law, games):
    one = np.bincount((law.winnings + 9).astype(int), law.probabilities)
    total, odds = np.ones(1), []
    for n in range(1, games + 1):
        total = np.convolve(total, one)
        odds.append(total[: 9 * n + 1].sum())
    return np.array(odds)


@given(laws)
def test_deficit_odds_agree_with_direct_convolution(law):
    np.testing.assert_allclose(deficit_curve(law, 60), convolved_directly(law, 60), rtol=1e-8)


def test_the_far_tail_keeps_its_digits():
    odds = deficit_curve(Law.from_masses({-3: 0.3, 3: 0.7}), 5000)
    n = np.arange(1, 5001)
    assert odds[-1] < 1e-180
    np.testing.assert_allclose(odds, binom.cdf(n // 2, n, 0.7), rtol=1e-9)


def test_games_needed_is_where_the_lead_becomes_lasting():
    ahead = 1 - convolved_directly(LOPSIDED, 900)
    for level, games in zip((0.75, 0.95, 0.99), games_needed(LOPSIDED), strict=True):
        assert ahead[int(games) - 2] < level <= ahead[int(games) - 1 :].min()


def test_games_needed_at_the_extremes():
    assert games_needed(Law.from_masses({-1: 0.5, 1: 0.5})) == [math.inf] * 3
    assert games_needed(LOPSIDED.negated()) == [math.inf] * 3
    assert games_needed(Law.from_masses({2: 1})) == [1, 1, 1]
    assert games_needed(Law.from_masses({0: 0.4, 1: 0.6})) == [2, 4, 6]
    slight = games_needed(Law.from_masses({-1: 0.49999, 1: 0.50001}), [0.95])
    assert slight == pytest.approx([1.6448536**2 / 2e-5**2], rel=1e-6)
    assert normal_deficit(0, 0, 10) == 1


def test_knockout_is_the_gamblers_ruin():
    ruin = (0.4 / 0.6) ** 200
    assert knockout(Law.from_masses({-1: 0.4, 1: 0.6}), 200).probability == pytest.approx(
        ruin, 1e-9, 0
    )
    assert knockout(Law.from_masses({-1: 0.25, 0: 0.5, 1: 0.25}), 7) == pytest.approx((0.5, 98))
    assert knockout(Law.from_masses({0: 1}), 7) == (0, math.inf)


@pytest.mark.parametrize("chips", [1, 3, 10, 25])
def test_knockout_agrees_with_simulated_matches(chips):
    rng, matches = np.random.default_rng(chips), 40_000
    stacks, games = np.full(matches, float(chips)), np.zeros(matches)
    while (playing := (stacks > 0) & (stacks < 2 * chips)).any():
        stacks[playing] += rng.choice(LOPSIDED.winnings, playing.sum(), p=LOPSIDED.probabilities)
        games += playing
    for solved, simulated in zip(knockout(LOPSIDED, chips), (stacks <= 0, games), strict=True):
        assert abs(solved - simulated.mean()) < 4 * simulated.std() / matches**0.5
