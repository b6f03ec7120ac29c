"""One record at a time, on simulated players whose edges are known."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy.stats import ttest_ind
from simulated_players import hands, judge, sessions, slack, tournaments

from pokerlab.skill.estimates import Estimate, Spread, ratio_of_sums
from pokerlab.skill.judging import holm, odds_of_differing
from pokerlab.skill.plots import plot_winnings
from pokerlab.skill.records import HANDS, SESSIONS


def alone(results, scale=SESSIONS):
    own, [record] = judge([results], scale)
    return own.player(record, (), None, None)


def test_intervals_cover_about_95_percent():
    players = [alone(row + 0.1, HANDS) for row in hands(np.random.default_rng(1), (1_000, 2_000))]
    covered = np.mean([player.low < 10 < player.high for player in players])
    assert covered == pytest.approx(0.95, abs=slack(0.95, len(players)))


def test_a_short_steady_record_proves_nothing():
    result = alone(np.tile([1.5, 0.5], 60), HANDS)
    assert (result.verdict, result.hands_needed) == ("too few", 196)


PRIZES = {
    "a ladder": np.append(1 / np.arange(1, 151), np.zeros(850)),
    "the winner takes all": np.append(1, np.zeros(999)),
    "a jackpot above small prizes": np.array([700] + [2] * 150 + [0] * 849),
    "one table": np.array([5, 3, 2] + [0] * 6),
}


@pytest.mark.parametrize("prizes", PRIZES)
@pytest.mark.parametrize("count", [20, 200, 2_000])
def test_a_break_even_tournament_player_is_seldom_behind(prizes, count):
    records = tournaments(np.random.default_rng(count), (200, count), PRIZES[prizes])
    behind = np.mean([alone(record).verdict == "behind" for record in records])
    assert behind <= 0.025 + slack(0.025, len(records))


def test_losers_are_still_found():
    rng = np.random.default_rng(2)
    assert alone(sessions(rng, 40) - 1).verdict == "behind"
    record = (tournaments(rng, 10_000, PRIZES["a ladder"]) - 1) / 2  # Half of each prize.
    assert alone(record).verdict == "behind"
    own, [start] = judge([record[:100]])
    early = own.player(start, (10,), 50, None)
    assert "prizes may be yet to come" in early.sentence
    assert (early.deficit, early.risk_of_ruin) == ({}, None)


def test_a_heads_up_match_is_one_test():
    matches, apart = sessions(np.random.default_rng(3), (600, 40)), 0
    for won in matches:
        own, records = judge([won, -won])
        first, second = (own.player(record, (), None, None) for record in records)
        assert first.p_value_among_all == second.p_value_among_all == first.p_value
        apart += first.verdict != "too few"
    assert apart / len(matches) == pytest.approx(0.05, abs=slack(0.05, len(matches)))


def test_holm():
    p_values = np.array([0.04, 0.01, 0.03, 0.9])
    assert holm(p_values, np.ones(4)) == pytest.approx([0.09, 0.04, 0.09, 0.9])


def test_the_hourly_error_is_that_of_the_rate():
    rng = np.random.default_rng(8)
    hours = rng.uniform(1, 9, (1_000, 80))
    rates, errors = np.array([ratio_of_sums(rng.normal(20 * h, 90 * h**0.5), h) for h in hours]).T
    assert errors.mean() == pytest.approx(rates.std(), rel=4 / 2_000**0.5)


def differing(groups):
    return odds_of_differing([Estimate.of(group, Spread(0, 0), 0, 0, None) for group in groups])


def test_groups_differ_by_welchs_test():
    rng, runs = np.random.default_rng(9), 2_000
    two = rng.normal(0, 1, 8), rng.normal(2, 5, 30)
    assert differing(two) == pytest.approx(ttest_ind(*two, equal_var=False).pvalue)
    shapes = (1, 10), (9, 12), (3, 60), (1, 30)
    found = [differing([rng.normal(1, *shape) for shape in shapes]) < 0.05 for _ in range(runs)]
    assert np.mean(found) == pytest.approx(0.05, abs=slack(0.05, runs))


def test_the_band_holds_95_percent_of_break_even_players():
    own, [record] = judge([hands(np.random.default_rng(4), 5_000)], HANDS)
    player, axis = own.player(record, (), None, None), Figure().subplots()
    keys = pd.Series({key: getattr(player, key) for key in ("name", "count", "rate", "high")})
    plot_winnings(axis, pd.DataFrame(record.curve()), keys, "hands", "big blinds")
    played, edge = axis.collections[0].get_paths()[0].vertices.T
    raw = record.series["raw"]
    assert abs(edge) == pytest.approx(1.96 * raw.std() * played**0.5, rel=1e-3)
    assert axis.lines[0].get_xydata()[-1] == pytest.approx([5_000, raw.sum()])
