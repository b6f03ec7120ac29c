"""The equity of hands and ranges: looked up or enumerated where that is quick, or else sampled."""

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from pokerlab.calculator.matchups import Matchups
from pokerlab.calculator.results import EquityResult, Piece, summarise, summed
from pokerlab.calculator.spot import NO_LEGAL_DEAL, Spot
from pokerlab.cards.deck import MAX_PLAYERS
from pokerlab.cards.parsing import Cards, quoted
from pokerlab.runtime import InputError
from pokerlab.runtime.reading import Number, read_number, read_whole

if TYPE_CHECKING:
    from pokerlab.calculator.enumeration import Enumeration

DEFAULT_TRIALS, FEWEST_DEFAULT_TRIALS, MAX_TRIALS = 1_000_000, 10_000, 10**11
MAX_SEED, MAX_THREADS = 2**63 - 1, 1024
# Estimated seconds on one core. Even a few trials cost an instant.
INSTANT, QUICK, LONGEST = 0.005, 1.0, 3600.0


def calculate_equity(
    *players: Cards,
    board: Cards = "",
    dead: Cards = "",
    opponents: int | None = None,
    exact: bool = False,
    trials: int | None = None,
    precision: float | None = None,
    seed: int = 0,
    threads: int = 1,
    progress: Callable[[float], object] | None = None,
    by_holding: bool = False,
    by_card: bool = False,
) -> EquityResult:
    """Each player's chance to win and to tie, and share of the pot, if all stay to the showdown.

    >>> round(calculate_equity("AhAd", board="Ac2d9s", opponents=2).players[0].win, 6)
    0.950795

    A player is a hand (`"AhKd"`, `["Ah", "Kd"]`), a range (`"QQ+,AKs:0.5"`) or `"random"`. Every
    deal without a repeated card counts in proportion to the product of its holdings' weights.
    The answer is exact if that takes about a second or less, and otherwise sampled. The keywords
    are the options in docs/calculator.md. Bad input raises `InputError`.
    """
    if exact not in (True, False):
        raise InputError(f"exact should be True or False, not {quoted(exact)}")
    precision = None if precision is None else _precision(precision)
    trials = None if trials is None else _whole(trials, "trials", 1, MAX_TRIALS)
    seed, threads = _whole(seed, "seed", 0, MAX_SEED), _whole(threads, "threads", 1, MAX_THREADS)
    ways = {"exact": exact, "trials": trials, "precision": precision}
    if len(asked := [name for name, given in ways.items() if given]) > 1:
        raise InputError(f"{' and '.join(asked)} cannot be asked for together")

    if not players:
        raise InputError("give at least one hand or range")
    randoms = int(len(players) == 1) if opponents is None else read_whole(opponents, "opponents")
    if randoms < 0:
        raise InputError(f"opponents should be 0 or more, not {randoms}")
    if not 2 <= (count := len(players) + randoms) <= MAX_PLAYERS:
        raise InputError(f"there should be 2 to {MAX_PLAYERS} players, not {count}")
    spot = Spot.checked([*players, *["random"] * randoms], board, dead)
    if by_card and len(spot.board) not in (3, 4):
        raise InputError("a breakdown by the next card needs a board of 3 or 4 cards")
    if by_holding or by_card:
        spot = spot.with_breakdown()

    pieces, trials = _plan(spot, exact, trials, precision, seed, threads)
    tally = summed(spot, pieces, progress or (lambda done: None))
    if not tally.by_winners.any():
        raise InputError(NO_LEGAL_DEAL)
    return summarise(spot, tally, trials, seed, by_holding=by_holding, by_card=by_card)


def _plan(
    spot: Spot, exact: bool, trials: int | None, precision: float | None, seed: int, threads: int
) -> tuple[Iterator[Piece], int | None]:
    """Choose the method. Returns its work, not yet begun, and its trials if it samples."""
    counter = None if trials else _exact_method(spot)
    if counter and counter.seconds <= (INSTANT if precision else QUICK):
        return counter.pieces(threads), None

    from pokerlab.calculator.sampling import Sampler  # Numba is slow to import.

    sampler = Sampler(spot)  # Even for an exact request: it finds out if there is no legal deal.
    trials = trials or _trials_for(precision, sampler.seconds_a_trial)
    seconds = trials * sampler.seconds_a_trial
    if counter and (exact or counter.seconds <= min(seconds, LONGEST)):
        if not isinstance(counter, Matchups) and counter.seconds > LONGEST:
            raise InputError(
                f"an exact answer covers about {counter.showdowns:.1e} showdowns and would take "
                f"about {math.ceil(counter.seconds / 3600):,} hours; the limit is an hour, "
                "so sample instead"
            )
        return counter.pieces(threads), None
    if seconds > LONGEST:
        asked = f"a precision of {precision:g}" if precision else f"{trials:,} trials"
        raise InputError(f"{asked} would take more than an hour, which is the limit")
    return sampler.pieces(trials, seed, threads), trials


def _exact_method(spot: Spot) -> "Matchups | Enumeration":
    if Matchups.covers(spot):
        return Matchups(spot)
    from pokerlab.calculator.enumeration import Enumeration

    return Enumeration(spot)


def _trials_for(precision: float | None, seconds_a_trial: float) -> int:
    if precision:
        # A share of the pot has a standard deviation of at most a half. Fixing the count in advance
        # avoids the bias of stopping as soon as the estimate looks good.
        return math.ceil(min(0.5 / precision, 1e9) ** 2)
    affordable = int(round(QUICK / seconds_a_trial, -4))
    return max(FEWEST_DEFAULT_TRIALS, min(DEFAULT_TRIALS, affordable))


def _precision(given: Number) -> float:
    if not 0 < (number := read_number(given, "precision")) <= 0.5:
        raise InputError(f"precision should be above 0 and at most 0.5, not {quoted(given)}")
    return max(float(number), math.ulp(0))


def _whole(given: Number, what: str, least: int, most: int) -> int:
    if not least <= (number := read_whole(given, what)) <= most:
        raise InputError(f"{what} should be from {least} to {most:,}, not {quoted(given)}")
    return number
