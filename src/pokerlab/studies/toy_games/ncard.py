"""The N-card game, solved in exact fractions in O(log N) steps.

Each player gets one of N cards and the pot holds P. The bettor checks or bets 1, and the caller
calls or folds. Suppose that the caller calls with the top z cards. A card with m cards above it is
then worth a value bet if z > 2m + 1, and worth a bluff if z < Pm / (P + 1). Calling a little more
pays off each value bet by 1 and takes P + 1 from each bluff. So the best z is the first at which
the value bets number P + 1 times the bluffs, and it is one of those two kinds of breakpoint.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from pokerlab.runtime import InputError
from pokerlab.runtime.reading import Number, read_number, read_whole
from pokerlab.studies.toy_games.strategies import CardStrategy, StrategyLike, read_strategy

MIN_CARDS = 3
MAX_CARDS = 10**15
"""Card numbers stay exact in any program that reads them as JSON."""
MAX_POT = 10**300
"""What a strategy loses still fits in a float."""
Gain = Callable[[int, Fraction, Fraction], Fraction]
"""An action's gain, linear in a card and in how many cards below and above it are played."""


@dataclass(frozen=True)
class Solution:
    """What an equilibrium has even in the [0, 1] game, which has no cards to count."""

    value: Fraction
    """What the bettor gains a hand over checking every hand down, in bets."""
    bluff_range: Fraction
    """The share of the deck, from the bottom, that is bluffed."""
    value_range: Fraction
    """The share of the deck, from the top, that is bet for value."""
    call_range: Fraction
    """The share of the deck, from the top, that calls."""


@dataclass(frozen=True)
class Equilibrium(Solution):
    cards: int
    pot: Fraction
    bet: CardStrategy
    call: CardStrategy
    exploitability: Fraction
    """What the two best responses would gain together. Zero proves that this is an equilibrium."""


def read_cards(given: Number) -> int:
    cards = read_whole(given, "the number of cards")
    if cards > MAX_CARDS:
        raise InputError(f"the deck can have at most {MAX_CARDS:,} cards")
    if cards < MIN_CARDS:
        raise InputError(f"the deck needs at least {MIN_CARDS} cards, not {given}")
    return cards


def read_pot(given: Number) -> Fraction:
    pot = read_number(given, "the pot")
    if pot <= 0:
        raise InputError(f"the pot should be more than 0, not {given}")
    if pot > MAX_POT:
        raise InputError(f"the pot can be at most {MAX_POT:.0e}")
    return pot


def solve_ncard(cards: Number, pot: Number) -> Equilibrium:
    """The canonical equilibrium with `cards` cards and a pot of `pot` bets, such as 2 or `"1/2"`.

    The game has many equilibria. In this one the ace always bets and calls, calls fill from the
    top with the smallest optimal total, and value bets from the top and bluffs from the bottom
    with the largest.
    """
    cards, pot = read_cards(cards), read_pot(pot)
    calls = _fewest_calls(cards, pot)

    # Of the bets that lose nothing against those calls, as many as leave the caller indifferent.
    may_bluff = Fraction(max(0, cards - math.ceil(calls * (pot + 1) / pot)))
    bluffs = min(may_bluff, _may_value_bet(calls) / (pot + 1))
    value_bets = max(Fraction(1), bluffs * (pot + 1))

    bet = CardStrategy.from_ends(cards, top=value_bets, bottom=bluffs)
    call = CardStrategy.from_ends(cards, top=calls)
    value, ranges = least_with(bet, pot), (bluffs / cards, value_bets / cards, calls / cards)
    return Equilibrium(value, *ranges, cards, pot, bet, call, most_against(call, pot) - value)


def ncard_exploitability(
    cards: Number, pot: Number, *, bet: StrategyLike | None = None, call: StrategyLike | None = None
) -> Fraction:
    """What a strategy loses a hand to the best response, in bets, compared with optimal play.

    Give `bet`, `call`, or both for the sum. Each is a list of probabilities from the worst card
    up, or text that names the cards played, such as `"1:1/3, 7-8"`.
    """
    if bet is None and call is None:
        raise InputError("give a strategy to judge: bet, call or both")
    game = solve_ncard(cards, pot)
    bet = game.bet if bet is None else read_strategy(bet, game.cards)
    call = game.call if call is None else read_strategy(call, game.cards)
    return most_against(call, game.pot) - least_with(bet, game.pot)


def _may_value_bet(calls: Fraction) -> int:
    return (calls + 1) // 2


def _fewest_calls(cards: int, pot: Fraction) -> Fraction:
    def enough(calls: Fraction) -> bool:
        must_bluff = max(0, cards - 1 - calls * (pot + 1) // pot)
        return _may_value_bet(calls) >= (pot + 1) * must_bluff

    def first_enough(calls_at: Callable[[int], Fraction]) -> Fraction:
        return calls_at(bisect_left(range(cards), True, key=lambda above: enough(calls_at(above))))

    starts_a_value_bet = first_enough(lambda above: Fraction(2 * above + 1))
    stops_a_bluff = first_enough(lambda above: pot * above / (pot + 1))
    return max(Fraction(1), min(starts_a_value_bet, stops_a_bluff))


def most_against(call: CardStrategy, pot: Fraction) -> Fraction:
    """The most that any bettor gains against this caller."""

    def betting(card: int, calls_below: Fraction, calls_above: Fraction) -> Fraction:
        folds_above = call.cards - card - calls_above
        return calls_below - calls_above + pot * folds_above

    return _taken_where_positive(betting, call)


def least_with(bet: CardStrategy, pot: Fraction) -> Fraction:
    """The least that this bettor gains against any caller."""

    def stolen_pots(card: int, bets_below: Fraction, bets_above: Fraction) -> Fraction:
        return pot * bets_below

    def calling(card: int, bets_below: Fraction, bets_above: Fraction) -> Fraction:
        return (pot + 1) * bets_below - bets_above

    # What a caller who always folds gives up, less what the profitable calls win back.
    return _taken_where_positive(stolen_pots, bet) - _taken_where_positive(calling, bet)


def _taken_where_positive(gain: Gain, opponent: CardStrategy) -> Fraction:
    """The mean over all deals. Along a run the gain is linear in the card: its ends suffice."""
    played = sum(run.size * run.probability for run in opponent.runs)
    total = below_run = Fraction(0)
    for run in opponent.runs:
        ends = []
        for card in (run.first, run.last):
            below = below_run + (card - run.first) * run.probability
            ends.append(gain(card, below, played - below - run.probability))
        total += _sum_of_positive_terms(min(ends), max(ends), run.size)
        below_run += run.size * run.probability
    return total / (opponent.cards * (opponent.cards - 1))


def _sum_of_positive_terms(low: Fraction, high: Fraction, terms: int) -> Fraction:
    """Sum the positive terms of the arithmetic progression from `low` to `high`."""
    if high <= 0:
        return Fraction(0)
    if low < 0:
        step = (high - low) / (terms - 1)
        terms, low = high // step + 1, high % step
    return terms * (low + high) / 2


def solve_limit(pot: Fraction) -> Solution:
    """Solve the three conditions under which the hand at the edge of each range is indifferent.

    The last value bet beats half of the calls: value_range = call_range / 2. The last call breaks
    even: value_range = (P + 1) bluff_range. So does the last bluff, which gives up the pots that
    it would have won by checking: (P + 1) call_range = P (1 − bluff_range).
    """
    bluff_range = pot / ((pot + 2) * (2 * pot + 1))
    value_range = (pot + 1) * bluff_range
    # Two triangles: a bet gains nothing at the edge of its range, and most at the end of the deck.
    value = value_range**2 + pot * bluff_range**2 / 2
    return Solution(value, bluff_range, value_range, call_range=2 * value_range)
