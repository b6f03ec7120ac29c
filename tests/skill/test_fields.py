"""Whole fields of simulated players, who play on or who quit when they have lost enough."""

import math

import numpy as np
import pytest
from simulated_players import HAND_VARIANCE, hands, judge, sessions, slack, tournaments, until_down

from pokerlab.skill.records import HANDS, SESSIONS

RUNS = 150


def at_one_table(rng):
    pots = hands(rng, 1_000)
    return rng.permuted([pots, -pots, 0 * pots, 0 * pots], axis=0)


def a_match_and_strangers(rng):
    won = sessions(rng, 200)
    return [won, -won, *sessions(rng, (4, 6))]


def many_matches(rng):
    won = sessions(rng, (10, 20))
    return [*won, *-won]


EQUAL = {
    "sessions": (SESSIONS, lambda rng: sessions(rng, (20, 30))),
    "quitters": (SESSIONS, lambda rng: until_down(sessions(rng, (50, 40)), 2)),
    "quitters at hands": (HANDS, lambda rng: until_down(hands(rng, (30, 600)), 100)),
    "quitters at tournaments": (SESSIONS, lambda rng: until_down(tournaments(rng, (30, 80)), 25)),
    "unequal stakes": (SESSIONS, lambda rng: sessions(rng, (12, 30)) * np.c_[[1] * 10 + [30] * 2]),
    "one table": (HANDS, at_one_table),
    "a match and strangers": (SESSIONS, a_match_and_strangers),
    "many matches": (SESSIONS, many_matches),
}


@pytest.mark.parametrize("case", EQUAL)
def test_equal_players_are_not_told_apart(case):
    (scale, draw), rng = EQUAL[case], np.random.default_rng(5)
    fields = [judge(draw(rng), scale, dated=True)[0].field() for _ in range(RUNS)]
    assert np.mean([field.told_apart > 0 for field in fields]) < 0.05 + slack(0.05, RUNS)
    assert np.mean([field.p_value < 0.05 for field in fields]) < 0.05 + slack(0.05, RUNS)
    assert np.mean([field.skill_share_low > 0 for field in fields]) < 0.025 + slack(0.025, RUNS)
    assert np.mean([(f.halves_p_value or 1) < 0.05 for f in fields]) < 0.05 + slack(0.05, RUNS)


def test_without_dates_quitters_are_not_told_apart_and_less_is_claimed():
    rng = np.random.default_rng(6)
    fields = [judge(EQUAL["quitters"][1](rng))[0].field() for _ in range(RUNS)]
    assert np.mean([field.p_value < 0.05 for field in fields]) < 0.05 + slack(0.05, RUNS)
    assert {(f.basis, f.halves_correlation, f.halves_p_value) for f in fields} == {
        ("whole records", None, None)
    }


@pytest.mark.parametrize(("loss", "dated"), [(math.inf, True), (3, True), (3, False)])
def test_a_true_spread_is_covered_and_found(loss, dated):
    rng, fields = np.random.default_rng(7), []
    for _ in range(RUNS):
        players = sessions(rng, (50, 40)) + rng.normal(0, 0.4, (50, 1))
        fields.append(judge(until_down(players, loss), dated=dated)[0].field())
    covered = [field.skill_deviation_low <= 0.4 <= field.skill_deviation_high for field in fields]
    assert np.mean(covered) > 0.95 - slack(0.95, RUNS)
    assert np.mean([field.p_value < 0.05 for field in fields]) > 0.9
    estimates = [field.skill_deviation for field in fields]
    assert np.mean(estimates) == pytest.approx(0.4, abs=3 * np.std(estimates) / RUNS**0.5)


def test_real_differences_are_found_and_shrinking_helps():
    rng = np.random.default_rng(7)
    edges = rng.normal(0, 0.3, 400)
    own, records = judge(hands(rng, (400, 1_000)) + edges[:, None], HANDS, dated=True)
    field, results = own.field(), [own.player(record, (), None, None) for record in records]
    assert field.crossover_low < HAND_VARIANCE / 0.3**2 < field.crossover_high
    assert field.skill_share_low < 0.09 / (0.09 + HAND_VARIANCE / 1_000) < field.skill_share_high
    assert (field.basis, field.came_back) == ("two periods", 400)
    assert "differ by more than chance" in field.sentence
    raw, shrunk = np.array([(r.rate, r.shrunk_rate) for r in results]).T - 100 * edges
    assert shrunk @ shrunk < 0.7 * raw @ raw


def test_form_that_does_not_last_is_not_counted_as_skill():
    rng = np.random.default_rng(8)
    players = sessions(rng, (400, 40)) + rng.normal(0, 0.5, (400, 2)).repeat(20, axis=1)
    assert judge(players)[0].field().skill_deviation_low > 0.25
    assert judge(players, dated=True)[0].field().skill_deviation_high < 0.2


@pytest.mark.parametrize("loss", [math.inf, 5])
def test_the_best_looking_players_risk_what_they_are_told(loss):
    rng, bankroll, gaps, unshrunk = np.random.default_rng(9), 15, [], []
    for _ in range(40):
        edges = rng.normal(0, 0.1, 120)
        players = until_down(sessions(rng, (120, 50)) + edges[:, None], loss)
        own, records = judge(players, dated=True)
        best = np.argsort([-row.sum() for row in players])[:3]
        true = np.exp(-2 * edges[best].clip(0) * bankroll).mean()
        gaps.append(np.mean([own.outlook(records[n]).ruin(bankroll) for n in best]) - true)
        lone, [record] = judge([players[best[0]]])
        unshrunk.append(lone.outlook(record).ruin(bankroll) - true)
    tolerance = 3 * np.std(gaps) / len(gaps) ** 0.5
    assert abs(np.mean(gaps)) < tolerance < -np.mean(unshrunk)


def test_fifths_are_ranked_on_the_first_period_and_weighted_by_the_second():
    # Player n wins n a session at first, and then 2n. The worst leaves, and the best stops early.
    players = [np.repeat([n, 2.0 * n], 4) + np.tile([1, -1], 4) for n in range(10)]
    players[0], players[9] = players[0][:4], players[9][:6]
    own, _ = judge(players, dated=True)
    bottom, *_, top, gap = own.fifths(least=4)
    assert bottom[:5] == ("1", 2, 1, 0.5, 2)
    assert top[:5] == ("5", 2, 2, 8.5, pytest.approx((4 * 16 + 2 * 18) / 6))
    assert gap[:5] == ("top less bottom", 4, 3, 8, pytest.approx(top.second_rate - 2))
    assert own.fifths(least=5) == judge(players)[0].fifths(least=4) == []


def test_the_fifths_of_equals_who_quit_fare_alike():
    rng, covered = np.random.default_rng(10), []
    for _ in range(RUNS):
        own, _ = judge(until_down(sessions(rng, (100, 30)), 4), dated=True)
        gap = own.fifths(least=5)[-1]
        covered.append(not (gap.low > 0 or gap.high < 0))
    assert np.mean(covered) > 0.95 - slack(0.95, RUNS)
