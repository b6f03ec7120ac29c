"""The river: every holding of mine against the opponent's whole range, in linear time.

See Johanson, Waugh, Bowling and Zinkevich, "Accelerating best response calculation in large
extensive games" (2011). The eight lanes are the four histories, under each order of a run-out's two
cards. Arrays by turn are (turns, holdings, histories). A pair of rows is for checks and for bets.
"""

from typing import Any, NamedTuple

import numpy as np

from pokerlab.game.flop import CARDS, ON_A_RIVER, PAIRS, Ranking
from pokerlab.game.lanes import LANES, larger, load, load_halves, store, store_halves
from pokerlab.runtime.arrays import Integers, Singles
from pokerlab.runtime.jit import Integer, inlined_kernel, kernel

Lanes = Any
HOLDINGS = len(PAIRS)


class Rivers(NamedTuple):
    runouts: Integers
    weights: Singles
    """By run-out: how many it stands for, over the 44 rivers that two players can see."""
    payoffs: Singles
    """(6, lanes). What I win if the opponent alone bets, and if I alone do; from a split pot after
    two checks, and after two bets; and how much more by winning each of those showdowns."""


class RiverPlay(NamedTuple):
    """One seat's strategy on the rivers of a flop."""

    ranking: Ranking
    chances: Singles
    """(rows, lanes): probabilities of betting."""
    rows: Integers
    """By place, the row of `chances`."""


class Sums(NamedTuple):
    """The opponent's checks and bets on one run-out, each weighted by her reach."""

    by_holding: Singles
    by_card: Singles
    """Over the holdings with each card, and last over all."""
    below: Singles
    """By my place in the run-out: over her weaker holdings that share no card with mine."""
    no_higher: Singles
    """The same, with those that tie."""


def empty_sums() -> Sums:
    """For one opponent only: the rows of holdings outside her range must stay 0."""
    rows = HOLDINGS, CARDS + 1, ON_A_RIVER, ON_A_RIVER
    return Sums(*(np.zeros((2 * count, LANES), np.float32) for count in rows))


@inlined_kernel
def places(ranking: Ranking, runout: Integer) -> tuple[Any, Any]:
    """Where a run-out's holdings begin and end in the `ranking`."""
    tiers = ranking.first_tiers[runout], ranking.first_tiers[runout + 1]
    return np.uint64(ranking.first_places[tiers[0]]), np.uint64(ranking.first_places[tiers[1]])


@inlined_kernel
def turn_rows(rivers: Rivers, runout: Integer) -> tuple[Any, Any]:
    """Where each of the run-out's cards begins in an array by turn."""
    return rivers.runouts[runout, 0] * HOLDINGS, rivers.runouts[runout, 1] * HOLDINGS


@inlined_kernel
def _unblocked(total: Lanes, by_card: Singles, held: Integer, action: int) -> Lanes:
    """The total, less what holds either card. That takes off the holding itself twice."""
    a, b = 2 * PAIRS[held, 0] + action, 2 * PAIRS[held, 1] + action
    return total - load(by_card, a) - load(by_card, b)


@kernel
def sweep(runout: int, mine: Ranking, theirs: Ranking, sums: Sums) -> None:
    """Fill the rest of `sums` from its `by_holding`, by running totals from the weakest tier up.

    Totals by card take off the holdings that mine blocks, so no two holdings are ever compared.
    """
    by_holding, by_card, below, no_higher = sums
    by_card[:] = 0
    checks = bets = load(by_card, 0)
    first, _ = places(mine, runout)
    for tier in range(np.uint64(mine.first_tiers[runout]), np.uint64(mine.first_tiers[runout + 1])):
        above = tier + np.uint64(1)
        start, end = np.uint64(mine.first_places[tier]), np.uint64(mine.first_places[above])
        for place in range(start, end):
            held, row = mine.holdings[place], 2 * (place - first)
            store(below, row, _unblocked(checks, by_card, held, 0))
            store(below, row + 1, _unblocked(bets, by_card, held, 1))
        for place in range(np.uint64(theirs.first_places[tier]), theirs.first_places[above]):
            held = theirs.holdings[place]
            check, bet = load(by_holding, 2 * held), load(by_holding, 2 * held + 1)
            checks, bets = checks + check, bets + bet
            for card in (2 * PAIRS[held, 0], 2 * PAIRS[held, 1]):
                store(by_card, card, load(by_card, card) + check)
                store(by_card, card + 1, load(by_card, card + 1) + bet)
        for place in range(start, end):
            held, row = mine.holdings[place], 2 * (place - first)
            store(no_higher, row, _unblocked(checks, by_card, held, 0))
            store(no_higher, row + 1, _unblocked(bets, by_card, held, 1))
    store(by_card, 2 * CARDS, checks)
    store(by_card, 2 * CARDS + 1, bets)


@inlined_kernel
def _showdowns(sums: Sums, held: Integer, place: Integer, action: int) -> tuple[Lanes, ...]:
    """Of the opponent's holdings that take `action`: all that mine faces, beats and loses to."""
    others = _unblocked(load(sums.by_card, 2 * CARDS + action), sums.by_card, held, action)
    faced = others + load(sums.by_holding, 2 * held + action)
    row = 2 * place + action
    return faced, load(sums.below, row), others - load(sums.no_higher, row)


@inlined_kernel
def action_values(sums: Sums, payoffs: Singles, held: Integer, place: Integer) -> tuple[Lanes, ...]:
    """What one holding of mine wins by checking and by betting."""
    checks, won_checked, lost_checked = _showdowns(sums, held, place, 0)
    bets, won_bet, lost_bet = _showdowns(sums, held, place, 1)
    checking = bets * load(payoffs, 0) + checks * load(payoffs, 2)
    betting = checks * load(payoffs, 1) + bets * load(payoffs, 3)
    return (
        checking + (won_checked - lost_checked) * load(payoffs, 4),
        betting + (won_bet - lost_bet) * load(payoffs, 5),
    )


@inlined_kernel
def act(sums: Sums, held: Integer, reach: Lanes, chance: Lanes) -> None:
    """Split the opponent's reach with one holding into her checks and her bets."""
    bet = reach * chance
    store(sums.by_holding, 2 * held, reach - bet)
    store(sums.by_holding, 2 * held + 1, bet)


@kernel
def _play(runout: int, rivers: Rivers, play: RiverPlay, reach: Singles, sums: Sums) -> None:
    """Fill `sums.by_holding` for one run-out, from her `reach` by turn and her strategy."""
    one, other = turn_rows(rivers, runout)
    for place in range(*places(play.ranking, runout)):
        held, chance = play.ranking.holdings[place], load(play.chances, play.rows[place])
        act(sums, held, load_halves(reach, one + held, other + held), chance)


@kernel
def best_on_rivers(
    rivers: Rivers, mine: Ranking, theirs: RiverPlay, reach: Singles, sums: Sums, values: Singles
) -> None:
    """The best response on every river: add what each holding wins to `values`, by turn."""
    for runout in range(len(rivers.runouts)):
        _play(runout, rivers, theirs, reach, sums)
        sweep(runout, mine, theirs.ranking, sums)
        (one, other), (first, end) = turn_rows(rivers, runout), places(mine, runout)
        for place in range(first, end):
            held = mine.holdings[place]
            checking, betting = action_values(sums, rivers.payoffs, held, place - first)
            won = larger(betting, checking) * load(rivers.weights, runout)
            rows = one + held, other + held
            store_halves(values, rows[0], rows[1], load_halves(values, rows[0], rows[1]) + won)


@kernel
def tally_rivers(
    rivers: Rivers,
    mine: RiverPlay,
    theirs: RiverPlay,
    reaches: tuple[Singles, Singles],
    sums: Sums,
    masses: Singles,
) -> None:
    """Add up how games end. `masses` is (run-outs, my action, 4, lanes).

    The four are the games in which the opponent does otherwise; those in which she does the same;
    and of these, the showdowns that I win and that I lose.
    """
    for runout in range(len(rivers.runouts)):
        _play(runout, rivers, theirs, reaches[1], sums)
        sweep(runout, mine.ranking, theirs.ranking, sums)
        (one, other), (first, end) = turn_rows(rivers, runout), places(mine.ranking, runout)
        for place in range(first, end):
            held = mine.ranking.holdings[place]
            reach = load_halves(reaches[0], one + held, other + held)
            bet = reach * load(mine.chances, mine.rows[place])
            met = _showdowns(sums, held, place - first, 0), _showdowns(sums, held, place - first, 1)
            for action, share in enumerate((reach - bet, bet)):
                faced, won, lost = met[action]
                for ending, mass in enumerate((met[1 - action][0], faced, won, lost)):
                    row = 8 * runout + 4 * action + ending
                    store(masses, row, load(masses, row) + share * mass)
