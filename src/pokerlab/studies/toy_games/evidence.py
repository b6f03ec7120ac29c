"""Verdicts and findings on "From the AKQ Game to the [0, 1] Game". None depends on the config."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from pokerlab.ledger.evidence import AnyEvidence, Band, Evidence, NotComparable
from pokerlab.ledger.findings import Judged, Standing, report
from pokerlab.ledger.notation import Formula, Point
from pokerlab.ledger.printed import printed_rows
from pokerlab.ledger.verdicts import MISSES, judge
from pokerlab.studies.toy_games.matrix_games import AKQ, AKQJ, MatrixGame, full_game, threshold_game
from pokerlab.studies.toy_games.ncard import ncard_exploitability, solve_limit, solve_ncard

PRINTED = Path(__file__).with_name("printed.csv")
_WORDING = Path(__file__).with_name("findings.toml")

# The source solves its small games for P ≥ 1. Some of its slips vanish at P = 2.
POTS = tuple(map(Fraction, ("3", "1", "3/2", "2", "5", "17/2", "40")))
SMALL_POTS = tuple(map(Fraction, ("1/2", "1/10", "99/100")))
DECKS = (8, 3, 4, 5, 6, 7)
_SOLUTIONS = r"akq_(bluff|call)|akqj_(bet|call)_\w+|akqj_profit|thresholds_suffice|ranges_converge"
_SLIPS = {
    "split_of_calls": "appendix_any_split",
    "second_condition": "akqj_condition_2",
    "weak_dominance": "strict_dominance",
}


def ledger() -> dict[str, pd.DataFrame]:
    evidence: dict[str, AnyEvidence] = {
        **_akq_formulas() | _akqj_formulas() | _matrix_entries() | _strategy_counts(),
        **{item: Evidence(Band.exact(float(number))) for item, number in _numbers().items()},
        **{item: Evidence(Band.claim(holds, certain=True)) for item, holds in _claims().items()},
        "minutes_for_100_cards": NotComparable("a timing depends on the author's computer"),
        "win_rate_smoother": NotComparable("our copy lacks the figures and their pot sizes"),
        "eight_cards_suffice": NotComparable("our copy lacks half of a sentence on the figures"),
    }
    table = judge("toy_games", printed_rows(PRINTED), evidence)
    judged = Judged(table, _WORDING)
    findings = (judged.finding(name, judged.rows(item, *MISSES)) for name, item in _SLIPS.items())
    standing = Standing.STANDS if judged.rows(_SOLUTIONS, *MISSES).empty else Standing.IN_DOUBT
    results = judged.rows(rf"{_SOLUTIONS}|akqj?_matrix_\w+")
    return report(table, findings, judged.conclusion(standing, results))


def caller_payoff(
    bet: Sequence[Fraction | int], call: Sequence[Fraction | int], pot: Fraction
) -> Fraction:
    """The caller's exact expectation for one pair of mixed strategies."""
    return MatrixGame(np.array([call], object), np.array([bet], object)).payoffs(pot).item()


def _of_pot(ours: Callable[[Fraction], Fraction]) -> Formula:
    return Formula(ours, [{"P": pot} for pot in POTS])


def _akq(P: Fraction, b: Fraction | int, c: Fraction | int) -> Fraction:
    return caller_payoff([b, 0, 1], [0, c, 1], P)


def _akqj(P: Fraction, **frequencies: Fraction | int) -> Fraction:
    """The caller's expectation. A frequency that is not given is 0."""
    bet = [frequencies.get(name, 0) for name in ("b_J", "b_Q", "b_K")]
    call = [frequencies.get(name, 0) for name in ("c_J", "c_Q", "c_K")]
    return caller_payoff([*bet, 1], [*call, 1], P)


def _gain_from(action: str, P: Fraction, **others: Fraction | int) -> Fraction:
    return _akqj(P, **others, **{action: 1}) - _akqj(P, **others)


def _indifference(action: str, varying: str, **fixed: int) -> Formula:
    """The value of the frequency `varying` at which `action` neither gains nor loses."""

    def root(P: Fraction) -> Fraction:
        never, always = (_gain_from(action, P, **fixed, **{varying: x}) for x in (0, 1))
        return never / (never - always)

    return _of_pot(root)


def _grid(*frequencies: str) -> list[Point]:
    """Expectations are linear in each variable, so two values of each prove an identity."""
    values = [(POTS[0], SMALL_POTS[0])] + [(Fraction(1, 3), Fraction(3, 4))] * len(frequencies)
    return [dict(zip(("P", *frequencies), point, strict=True)) for point in product(*values)]


def _akq_formulas() -> dict[str, Formula]:
    def bluff(P: Fraction) -> Fraction:
        return solve_ncard(3, P).bet.probability(1)

    return {
        **{f"akq_expectation_{form}": Formula(_akq, _grid("b", "c")) for form in (1, 2, 3)},
        "akq_bluff": _of_pot(bluff),
        "akq_bluff_at_2": Formula(bluff, [{"P": 2}]),
        "akq_bluff_at_half": Formula(bluff, [{"P": Fraction(1, 2)}]),
        "akq_call": _of_pot(lambda P: solve_ncard(3, P).call.probability(2)),
        "akq_line_call": Formula(partial(_akq, c=1), _grid("b")),
        "akq_line_fold": Formula(partial(_akq, c=0), _grid("b")),
        "akq_line_owner": Formula(partial(_akq, c=1), _grid("b")),
    }


def _akqj_formulas() -> dict[str, Formula]:
    expectation = Formula(_akqj, _grid("b_J", "b_Q", "b_K", "c_Q", "c_K"))
    # These are printed twice: in the text and in the appendix.
    repeated = {
        "condition_1": _indifference("b_J", "c_K"),
        "condition_2": replace(_indifference("b_Q", "c_K"), correction="(P-1)/(P+1)"),
        "condition_3": _indifference("b_K", "c_Q"),
        "condition_4": Formula(
            lambda **at: AKQJ.deals * _gain_from("c_Q", **at), _grid("b_J", "b_K")
        ),
        "condition_5": _indifference("c_K", "b_J"),
        "bet_jack": _of_pot(lambda P: solve_ncard(4, P).bet.probability(1)),
        "bet_queen": _of_pot(lambda P: solve_ncard(4, P).bet.probability(2)),
        "bet_king": _of_pot(lambda P: solve_ncard(4, P).bet.probability(3)),
        "call_queen": _of_pot(lambda P: solve_ncard(4, P).call.probability(2)),
        "call_king": _of_pot(lambda P: solve_ncard(4, P).call.probability(3)),
    }
    return {
        **{f"akqj_expectation_{form}": expectation for form in (1, 2)},
        **{
            f"{place}_{item}": repeated[item] for place in ("akqj", "appendix") for item in repeated
        },
        "akqj_profit": _of_pot(lambda P: solve_ncard(4, P).value),
        "akqj_extra_profit": _of_pot(lambda P: solve_ncard(4, P).value - solve_ncard(3, P).value),
        "appendix_ii_bet_queen": _indifference("c_K", "b_Q"),
        "appendix_ii_call_king": _indifference("b_Q", "c_K"),
        "appendix_iii_a_call_king": _indifference("b_J", "c_K", c_Q=1),
        "appendix_iii_b_call_king": _indifference("b_J", "c_K", c_Q=0),
        "appendix_total_calls": _of_pot(_calls_below_the_ace),
    }


def _calls_below_the_ace(P: Fraction) -> Fraction:
    return 4 * solve_ncard(4, P).call_range - 1


def _matrix_entries() -> dict[str, Formula]:
    """Items carry the source's labels: `akqj_matrix_01_100` is row (0,1), column (1,0,0)."""

    def entry(bet: list[int], call: list[int]) -> Formula:
        return _of_pot(lambda P: caller_payoff(bet, call, P))

    def label(plan: Iterable[int]) -> str:
        return "".join(map(str, plan))

    return {
        f"akq_matrix_{call}_{bet}": entry([bet, 0, 1], [0, call, 1])
        for call, bet in product((0, 1), repeat=2)
    } | {
        f"akqj_matrix_{label(call[1:-1])}_{label(bet[:-1])}": entry(bet, call)
        for call, bet in product(AKQJ.calls.tolist(), AKQJ.bets.tolist())
    }


def _strategy_counts() -> dict[str, Formula]:
    decks = [{"N": cards} for cards in DECKS]
    return {
        "bettor_strategies": Formula(lambda N: len(full_game(N).bets), decks),
        "caller_strategies": Formula(lambda N: len(full_game(N).calls), decks),
        "bettor_thresholds": Formula(lambda N: len(threshold_game(N).bets), decks),
        "caller_thresholds": Formula(lambda N: len(threshold_game(N).calls), decks),
        "threshold_entries": Formula(lambda N: threshold_game(N).entries, decks),
    }


def _numbers() -> dict[str, Fraction | float]:
    def power_of_ten(free_cards: int) -> float:
        return free_cards * math.log10(2)

    return {
        "queen_dealt": Fraction(1, AKQ.bets.shape[1]),
        "akq_unknowns": math.log2(AKQ.entries),
        "akqj_unknowns": math.log2(AKQJ.entries),
        "akqj_bettor_strategies": len(AKQJ.bets),
        "akqj_caller_strategies": len(AKQJ.calls),
        "akqj_entries_ratio": Fraction(AKQJ.entries, AKQ.entries),
        "bettor_strategies_100": power_of_ten(100 - 1),
        "caller_strategies_100": power_of_ten(100 - 2),
        "entries_100": power_of_ten(2 * 100 - 3),
        "entries_133": power_of_ten(2 * 133 - 3),
        "threshold_growth": threshold_game(100).entries / 100**3,
    }


def _claims() -> dict[str, bool]:
    king_over_queen = [
        _akqj(pot, c_K=1, **bets) - _akqj(pot, c_Q=1, **bets)
        for pot in POTS
        for bets in ({"b_J": j, "b_Q": q, "b_K": k} for j, q, k in product((0, 1), repeat=3))
    ]
    return {
        "akq_no_pure_equilibrium": all(
            (payoffs := AKQ.payoffs(pot)).min(axis=1).max() < payoffs.max(axis=0).min()
            for pot in POTS
            if pot > 1
        ),
        "akq_slopes_at_half": all(
            _akq(Fraction(1, 2), 1, c) > _akq(Fraction(1, 2), 0, c) for c in (0, 1)
        ),
        "akq_never_bluff": not any(solve_ncard(3, pot).bluff_range for pot in SMALL_POTS),
        "akqj_queens_call_above_2": all(
            (solve_ncard(4, pot).call_range > Fraction(1, 2)) == (pot > 2) for pot in POTS
        ),
        "strict_dominance": min(king_over_queen) > 0,
        "weak_dominance": min(king_over_queen) >= 0,
        "akqj_minimax": all(_finds_the_value(AKQJ, 4, pot) for pot in POTS),
        "thresholds_suffice": all(
            _finds_the_value(threshold_game(cards), cards, pot)
            for cards, pot in product(DECKS, (*POTS[:2], *SMALL_POTS[:1]))
        ),
        "ranges_converge": all(_gap_to_limit(10**9, pot) < 1e-6 for pot in POTS + SMALL_POTS),
        "appendix_any_split": all(_queens_first_loses(pot) == 0 for pot in POTS),
        "appendix_indeterminacy": all(
            _calls_can_move(cards, pot) for cards, pot in product((20, 50), POTS)
        ),
    }


def _finds_the_value(game: MatrixGame, cards: int, pot: Fraction) -> bool:
    return math.isclose(game.solve(pot).value, solve_ncard(cards, pot).value, abs_tol=1e-9)


def _gap_to_limit(cards: int, pot: Fraction) -> Fraction:
    game, limit = solve_ncard(cards, pot), solve_limit(pot)
    return max(abs(getattr(game, name) - share) for name, share in vars(limit).items())


def _queens_first_loses(pot: Fraction) -> Fraction:
    total = _calls_below_the_ace(pot)
    queen = min(Fraction(1), total)
    return ncard_exploitability(4, pot, call=[0, queen, total - queen, 1])


def _calls_can_move(cards: int, pot: Fraction) -> bool:
    """Can the worst card that always calls pass a few calls to the next card down, at no loss?"""
    optimal = solve_ncard(cards, pot).call
    call = [optimal.probability(card) for card in range(1, cards + 1)]
    worst = call.index(Fraction(1))
    passed = (1 - call[worst - 1]) / 10
    call[worst] -= passed
    call[worst - 1] += passed
    return ncard_exploitability(cards, pot, call=call) == 0
