"""The formulas of §4, against what the game pays when every opponent always bets."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import product
from operator import or_

from pokerlab.deals.streets import Street
from pokerlab.game.payoffs import winnings
from pokerlab.game.rules import Game
from pokerlab.ledger.notation import Formula, Point

Exact = Fraction | int

_STAKES = ("m_P", "m_F", "m_T", "m_R")
_EVENTS = " FTR"
"""The paper's letter for Alice betting on each street."""
_FOLDS: list[Point] = [
    {"P[F]": Fraction(9, 10), "P[T]": Fraction(3, 4), "P[R]": Fraction(1, 2)}
    | {"P[F∩T]": Fraction(7, 10), "P[T∩R]": Fraction(2, 5), "P[F∩T∩R]": Fraction(3, 8)}
]
"""Her chances of betting later. Any will do that can hold together, if no two are equal."""
_TABLES: list[Point] = [{"n": opponents} for opponents in (3, 2, 1)]
_RAISED: list[Point] = [dict(zip(_STAKES, m, strict=True)) for m in ((1, 2, 4, 8), (7, 3, 5, 2))]
_AT_ANY_STAKES = {
    Street.FLOP: "(m_F + m_T P[T] + m_R P[T∩R])/(P + 2(m_F + m_T + m_R))",
    Street.PREFLOP: "(m_P + m_F P[F] + m_T P[F∩T] + m_R P[F∩T∩R])/(P + 2(m_P + m_F + m_T + m_R))",
}


def gain(street: Street, wins: Exact, at: Point) -> float:
    """What betting on `street` gains over folding.

    `wins` is the chance that she bets to the end and wins. Where `at` does not say otherwise, the
    pot is empty, the stakes are one chip, she has one opponent and she never folds later.
    """
    game, pot, players = Game(), at.get("P", 0), at.get("n", 1) + 1
    paid: Exact = 0
    still_in: Exact = 1
    total = 0.0
    for now in list(Street)[street:]:
        betting = at.get(f"P[{'∩'.join(_EVENTS[street + 1 : now + 1])}]", 1)
        total += (still_in - betting) * winnings(game, pot + players * paid, paid, 0, 1)
        paid, still_in = paid + at.get(_STAKES[now], 1), betting
    lost, won = (winnings(game, pot + players * paid, paid, result, 1) for result in (0, 1))
    return total + (still_in - wins) * lost + wins * won


def break_even(street: Street, **at: Exact) -> float:
    never, always = (gain(street, wins, at) for wins in (0, 1))
    return never / (never - always)


def formulas() -> dict[str, Formula]:
    _, flop, turn, river = Street
    found = {
        "optimal.river_gain": _gain(river, "X"),
        "optimal.turn_gain": _gain(turn, "E[X1_R]"),
        "optimal.flop_gain": _gain(flop, "E[X1_{T∩R}]"),
        "optimal.turn_then_river": Formula(lambda P: break_even(river, P=P + 2), _points(turn)),
        "optimal.turn": _threshold(turn, _FOLDS),
        "optimal.flop": _threshold(flop, _FOLDS, correction="(1 + P[T] + P[T∩R])/(P+6)"),
        "optimal.preflop": _threshold(
            Street.PREFLOP, _FOLDS, correction="(1 + P[F] + P[F∩T] + P[F∩T∩R])/8"
        ),
        "rules.river_again": _threshold(river, correction="1/(P+2)"),
        "rules.opponents.one_chip": _threshold(river, _TABLES),
        "rules.four_players_preflop": _threshold(Street.PREFLOP, _TABLES, correction="1/(n+1)"),
    }
    for street in Street:
        found |= {
            f"rules.{street}": _threshold(street),
            f"rules.stakes.{street}": _threshold(street, _RAISED),
            f"rules.opponents.{street}": _threshold(street, _RAISED, _TABLES),
            f"optimal.stakes.{street}": _threshold(
                street, _RAISED, _FOLDS, correction=_AT_ANY_STAKES.get(street, "")
            ),
        }
    return found


def _threshold(street: Street, *varying: Sequence[Point], correction: str = "") -> Formula:
    return Formula(partial(break_even, street), _points(street, *varying), correction)


def _gain(street: Street, wins: str) -> Formula:
    chances = [{wins: Fraction(1, 3)}, {wins: Fraction(1, 7)}]
    return Formula(lambda **at: gain(street, at[wins], at), _points(street, chances, _FOLDS))


def _points(street: Street, *varying: Sequence[Point]) -> list[Point]:
    """Every combination, at the pot that one chip a street builds and at two larger ones."""
    pots = [{"P": times * street} for times in (2, 6, 22)]
    return [reduce(or_, parts) for parts in product(pots, *varying)]
