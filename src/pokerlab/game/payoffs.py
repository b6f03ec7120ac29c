"""What a game pays, and its heads-up betting tree. The engine and every solver ask here."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from pokerlab.deals.streets import Street
from pokerlab.game.rules import Game
from pokerlab.runtime.arrays import Flags, Integers

SHOWDOWN = len(Street)
_BOTH_CHECK_OR_BOTH_BET = np.array([[False, True], [False, True]])
Amounts = Any
"""A number, or an array with one for each game."""


def matched_bets(game: Game, street: Street, bets: Flags) -> Integers:
    """What `bets` (seats, games) put into the pot: the stake each, but a lone bet is returned."""
    return np.int32(game.stakes[street]) * (bets & (bets.sum(axis=0) > 1))


def winnings(game: Game, pot: Amounts, paid: Amounts, wins: Amounts, sharers: Amounts) -> Amounts:
    """The net result of a player who `paid` into `pot`, and is or is not one of its `sharers`.

    The rake comes out of the pot before it is shared, so the results may sum to less than zero.
    """
    if game.rake:
        pot = pot - np.minimum(game.rake * pot, np.inf if game.rake_cap is None else game.rake_cap)
    return (wins * pot - sharers * paid) / sharers


class Outcomes(NamedTuple):
    """A player's winnings from a heads-up pot, of which each has paid half."""

    won: Amounts
    split: Amounts
    lost: Amounts


def heads_up_outcomes(game: Game, pot: Amounts) -> Outcomes:
    endings = ((1, 1), (1, 2), (0, 1))
    return Outcomes(*(winnings(game, pot, pot // 2, wins, sharers) for wins, sharers in endings))


class BettingTree(NamedTuple):
    """The heads-up game. A lone bettor takes the pot, so play goes on only while both do the same.

    A *history* is such a run of matched actions. After history k, two checks lead to history 2k of
    the next street, and two bets to 2k + 1. Both fields are by street, with the showdown last, and
    then by history.
    """

    pots: list[Integers]
    outcomes: list[Outcomes]

    def after(self, bets: bool) -> "BettingTree":
        """The half that follows two bets before the flop, or two checks."""
        halves = [np.split(pots, 2)[bets] for pots in self.pots[1:]]
        ends = [Outcomes(*np.hsplit(np.array(each), 2)[bets]) for each in self.outcomes[1:]]
        return BettingTree([self.pots[0], *halves], [self.outcomes[0], *ends])


def betting_tree(game: Game) -> BettingTree:
    pots: list[Integers] = [np.zeros(1, np.int64)]
    for street in Street:
        added = matched_bets(game, street, _BOTH_CHECK_OR_BOTH_BET).sum(axis=0)
        pots.append((pots[-1][:, None] + added).ravel())
    return BettingTree(pots, [heads_up_outcomes(game, each) for each in pots])


def heads_up_endings(
    game: Game, bets: Sequence[Amounts], chances: Sequence[Amounts], showdown: Sequence[Amounts]
) -> Iterator[tuple[Amounts, Amounts, Amounts]]:
    """Every way in which a heads-up game can end: what Alice wins, its odds, and what she paid.

    By street, `bets` says whether she bets, and `chances` how often Bob does. `showdown` is the
    mass of these deals, of those that she would win, and of those that she would tie.
    """
    mass, win, tie = showdown
    tree, history, matched = betting_tree(game), 0, 1.0
    for street, (bet, chance) in enumerate(zip(bets, chances, strict=True)):
        won, _, lost = (amounts[history] for amounts in tree.outcomes[street])
        differs, follows = np.where(bet, 1 - chance, chance), np.where(bet, chance, 1 - chance)
        yield np.where(bet, won, lost), mass * matched * differs, -lost
        history, matched = 2 * history + bet, matched * follows
    shown, shares = tree.outcomes[SHOWDOWN], (win, tie, np.maximum(0, mass - win - tie))
    for amounts, share in zip(shown, shares, strict=True):
        yield amounts[history], matched * share, -shown.lost[history]
