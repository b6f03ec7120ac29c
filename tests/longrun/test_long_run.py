import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.stats import binom

from pokerlab.longrun.deficit import deficit, deficit_interval, games_needed, normal_deficit
from pokerlab.longrun.knockout import knockout
from pokerlab.longrun.law import Law

LOPSIDED = Law.from_masses({-4: 0.12, -1: 0.1, 0: 0.45, 1: 0.13, 4: 0.2})
FURTHEST = 150
# Amounts in steps, with now and then a rare large one; and how many steps make a chip.
common = st.dictionaries(st.integers(-9, 9), st.integers(1, 1000), min_size=1)
rare = st.dictionaries(st.integers(-FURTHEST, FURTHEST), st.integers(1, 10), max_size=1)
steps = st.builds(lambda a, b: Law.from_masses(a | b), common, rare)
parts = st.sampled_from([1, 2, 3, 12, 20])


def in_chips(law, parts):
    return Law(law.winnings / parts, law.probabilities)


def convolved_directly(law, games):
    lowest = min(0, int(law.winnings[0]))
    one = np.bincount((law.winnings - lowest).astype(int), law.probabilities)
    total, odds = np.ones(1), []
    for n in range(1, games + 1):
        total = np.convolve(total, one)
        odds.append(total[: -lowest * n + 1].sum())
    return np.array(odds)


def solved_densely(law, stack):
    stacks = np.arange(1, 2 * stack)
    moves, ruin = np.zeros((len(stacks), len(stacks))), np.zeros(len(stacks))
    for move, chance in zip(law.winnings, law.probabilities, strict=True):
        moves += chance * (stacks[:, None] + move == stacks)
        ruin += chance * (stacks + move <= 0)
    known = np.column_stack([ruin, np.ones(len(stacks))])
    return np.linalg.solve(np.eye(len(stacks)) - moves, known)[stack - 1]


def counts(law, *levels):
    return [found.games for found in games_needed(law, *levels).values()]


@given(steps, parts)
def test_deficit_odds_agree_with_direct_convolution(law, parts):
    found = deficit(in_chips(law, parts), range(1, 81))
    np.testing.assert_allclose(found.odds, convolved_directly(law, 80), rtol=1e-8)
    assert set(found.method) == {"convolution"}
    assert not found.error.any()


@given(steps, parts)
def test_games_needed_is_where_the_lead_becomes_lasting(law, parts):
    assume(law.mean > 0 and law.variance < 40 * law.mean**2)
    behind = np.append(1, convolved_directly(law, 600))
    expected = [np.flatnonzero(behind > 1 - p + 1e-12)[-1] + 1 for p in (0.75, 0.95, 0.99)]
    assume(max(expected) < 400)
    assert counts(in_chips(law, parts)) == expected


@given(steps, parts, st.integers(1, 12))
def test_knockout_agrees_with_a_dense_solve(law, parts, chips):
    assume(law.winnings.any())
    found = knockout(in_chips(law, parts), chips)
    assert found[:2] == pytest.approx(solved_densely(law, chips * parts), rel=1e-7, abs=1e-12)
    assert (found.method, found.error) == ("markov_chain", 0)


@settings(max_examples=8)
@given(st.integers(0, 1000))
def test_amounts_without_a_common_unit_keep_to_the_stated_error(seed):
    rng = np.random.default_rng(seed)
    amounts = [-rng.uniform(1, 3), 0, rng.uniform(0.1, 1), rng.uniform(2, 30)]
    law = Law.from_weights(amounts, rng.dirichlet([4, 4, 4, 1]))
    one = dict(zip(map(Fraction, law.winnings), law.probabilities, strict=True))
    totals, truth = {0: 1.0}, []
    for _ in range(16):
        following = Counter()
        for total, chance in totals.items():
            following.update({total + amount: chance * p for amount, p in one.items()})
        totals = following
        truth.append(sum(chance for total, chance in totals.items() if total <= 0))
    found = deficit(law, range(1, 17))
    assert set(found.method) == {"rounded_convolution"}
    assert (np.abs(found.odds - truth) <= found.error).all()
    assert np.median(found.error) < 1e-3


@pytest.mark.parametrize("win", [0.5 / 1.0001, 0.4])
def test_the_long_run_of_a_law_without_a_unit_is_binomial(win):
    gain = math.sqrt(2) if win == 0.4 else math.pi / 3
    law, n = Law.from_masses({-1: 1 - win, gain: win}), np.array([1, 50, 3000, 10**5, 10**7])
    found = deficit(law, n)
    truth = binom.cdf(np.floor(n / (1 + gain)), n, win)
    assert (np.abs(found.odds - truth) <= found.error + 1e-12).all()
    assert found.error[-1] < 1e-3
    assert found.method[-1] == "saddlepoint"


def test_games_needed_without_a_unit_keeps_to_its_interval():
    law, n = Law.from_masses({-1: 0.5, math.pi / 3: 0.5}), np.arange(1, 50_000)
    behind = binom.cdf(np.floor(n / (1 + math.pi / 3)), n, 0.5)
    for level, found in games_needed(law).items():
        truth = np.flatnonzero(behind > 1 - level)[-1] + 2
        assert found.low <= truth <= found.high < 1.25 * found.low
        assert found.games == pytest.approx(truth, rel=0.02)
        assert found.method == "rounded_convolution"


def test_the_saddlepoint_allows_for_skew():
    law, n = Law.from_masses({-1: 1 - 1.01e-4, 9999: 1.01e-4}), 2_005_000
    truth = binom.cdf(n // 10_000, n, 1.01e-4)
    found = deficit(law, n)
    assert abs(found.odds[0] - truth) <= found.error[0]
    smooth = Law.from_masses({-1: 0.99899, 999: 0.00101})
    n = np.arange(2_000_000, 2_001_000)
    truth = binom.cdf(n // 1000, n, 0.00101).mean()
    normal = normal_deficit(smooth.mean, smooth.variance, n).mean()
    assert abs(deficit(smooth, n).odds.mean() - truth) < abs(normal - truth) / 3


def test_the_far_tail_keeps_its_digits():
    n = np.arange(1, 5001)
    odds = deficit(Law.from_masses({-3: 0.3, 3: 0.7}), n).odds
    assert odds[-1] < 1e-180
    np.testing.assert_allclose(odds, binom.cdf(n // 2, n, 0.7), rtol=1e-9)


def test_games_needed_at_the_extremes():
    assert counts(Law.from_masses({-1: 0.5, 1: 0.5})) == [math.inf] * 3
    assert counts(LOPSIDED.negated()) == [math.inf] * 3
    assert counts(Law.from_masses({2: 1})) == [1, 1, 1]
    assert counts(Law.from_masses({0: 0.4, 1: 0.6})) == [2, 4, 6]
    slight = games_needed(Law.from_masses({-1: 0.49999, 1: 0.50001}), [0.95])[0.95]
    assert slight.games == pytest.approx(1.6448536**2 / 2e-5**2, rel=1e-4)
    assert slight.low < slight.games < slight.high
    assert slight.method == "saddlepoint"
    assert normal_deficit(0, 0, 10) == 1


def test_an_edge_within_its_error_needs_no_stated_number_of_games():
    assert np.isnan(counts(Law.from_counts({-1: 490, 1: 510}))).all()
    assert np.isfinite(counts(Law.from_counts({-1: 450, 1: 550}))).all()


def test_the_intervals_of_a_pool_cover_the_truth():
    rng, pools = np.random.default_rng(1), 150
    (games,), odds = counts(LOPSIDED, [0.95]), deficit(LOPSIDED, 100).odds[0]
    covered = np.zeros(2)
    for counted in rng.multinomial(4000, LOPSIDED.probabilities, pools):
        pool = Law.from_counts(dict(zip(LOPSIDED.winnings, counted, strict=True)), 4)
        needed, (low, high) = games_needed(pool, [0.95])[0.95], deficit_interval(pool, 100)
        covered += needed.low <= games <= needed.high, low[0] <= odds <= high[0]
    assert (np.abs(covered / pools - 0.95) < 2.7 * math.sqrt(0.95 * 0.05 / pools)).all()


def test_knockout_is_the_gamblers_ruin():
    ruin = knockout(Law.from_masses({-1: 0.4, 1: 0.6}), 200).probability
    assert ruin == pytest.approx((0.4 / 0.6) ** 200, rel=1e-9, abs=0)
    assert knockout(Law.from_masses({-1: 0.25, 0: 0.5, 1: 0.25}), 7)[:2] == pytest.approx((0.5, 98))
    assert knockout(Law.from_masses({0: 1}), 7)[:2] == (0, math.inf)


@pytest.mark.parametrize("chips", [1, 3, 10, 25])
@pytest.mark.parametrize("kept", [1, math.e / 3])
def test_knockout_agrees_with_simulated_matches(chips, kept):
    law = Law(
        np.minimum(LOPSIDED.winnings, kept * LOPSIDED.winnings.clip(0)), LOPSIDED.probabilities
    )
    rng, matches = np.random.default_rng(chips), 40_000
    stacks, games = np.full(matches, float(chips)), np.zeros(matches)
    while (playing := (stacks > 0) & (stacks < 2 * chips)).any():
        stacks[playing] += rng.choice(law.winnings, playing.sum(), p=law.probabilities)
        games += playing
    found = knockout(law, chips)
    for solved, simulated in zip(found[:2], (stacks <= 0, games), strict=True):
        assert abs(solved - simulated.mean()) < 4 * simulated.std() / matches**0.5
    assert (found.method == "rounded_markov_chain") == (kept != 1)
    assert found.error < 0.02
