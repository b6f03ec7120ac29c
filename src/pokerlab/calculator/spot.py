"""A question about equity, checked and turned into arrays, and its suit isomorphisms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import comb
from typing import Self

import numpy as np

from pokerlab.cards.deck import BOARD_SIZE, DECK_SIZE, RENAMINGS, card_name
from pokerlab.cards.parsing import Cards, parse_cards, quoted, refuse_repeats
from pokerlab.cards.ranges import Range, parse_range
from pokerlab.runtime import InputError
from pokerlab.runtime.arrays import Floats, Integers

NO_LEGAL_DEAL = "there is no legal deal: these players cannot all hold their ranges at once"


@dataclass(frozen=True)
class Seat:
    """One player's possible holdings, without those that use a known card."""

    player: int
    """Position among the players as they were given."""
    label: str
    cards: Integers
    """Two ids a holding."""
    weights: Floats
    """The greatest is 1."""
    random: bool
    """Any two cards of the deck, all equally likely."""

    def __len__(self) -> int:
        return len(self.cards)


@dataclass(frozen=True)
class Spot:
    seats: tuple[Seat, ...]
    """Narrowest first and random hands last, in whatever order the players were given."""
    board: list[int]
    dead: list[int]
    deck: list[int]
    """The cards that are not on the board, dead, or in a known hand."""
    broken_down: bool = False
    """Whether to tally the first player's outcomes by holding and by card as well."""

    @property
    def to_come(self) -> int:
        return BOARD_SIZE - len(self.board)

    @property
    def first_seat(self) -> int:
        """Where the first player sits."""
        return [seat.player for seat in self.seats].index(0)

    def with_breakdown(self) -> Self:
        """Seats the first player first, and not as random, so that every method deals her cards."""
        first = self.seats[self.first_seat]
        others = (seat for seat in self.seats if seat is not first)
        return replace(self, seats=(replace(first, random=False), *others), broken_down=True)

    def symmetries(self) -> Integers:
        """The `RENAMINGS` that leave the board, the deck and every range as they are."""
        weights = np.zeros((len(self.seats) + 1, DECK_SIZE, DECK_SIZE))
        for table, seat in zip(weights, self.seats, strict=False):
            high, low = seat.cards.T
            table[high, low] = table[low, high] = seat.weights
        weights[-1, self.board, self.board] = 1
        weights[-1, self.dead, self.dead] = 2
        return RENAMINGS[[np.array_equal(weights[:, d][:, :, d], weights) for d in RENAMINGS]]

    @classmethod
    def checked(cls, players: Sequence[Cards], board: Cards, dead: Cards) -> Self:
        board_cards = parse_cards(board, "the board")
        dead_cards = parse_cards(dead, "the dead cards")
        if len(board_cards) not in (0, 3, 4, 5):
            raise InputError(f"the board should have 0, 3, 4 or 5 cards, not {len(board_cards)}")
        labels = [_label(player) for player in players]
        ranges = [parse_range(label) for label in labels]

        hands = {f"player {n + 1}'s hand": [*min(r)] for n, r in enumerate(ranges) if len(r) == 1}
        places = {**hands, "the board": board_cards, "the dead cards": dead_cards}
        refuse_repeats(places)
        needed = 2 * len(players) + BOARD_SIZE
        if needed + len(dead_cards) > DECK_SIZE:
            raise InputError(
                f"{len(dead_cards)} dead cards are too many: the deal needs {needed} of {DECK_SIZE}"
            )
        known = {card for cards in places.values() for card in cards}
        seats = [_seat(n, labels[n], ranges[n], known) for n in range(len(players))]
        seats.sort(key=lambda s: (s.random, len(s), s.cards.tobytes(), s.weights.tobytes()))
        return cls(tuple(seats), board_cards, dead_cards, sorted(set(range(DECK_SIZE)) - known))


def _label(player: Cards) -> str:
    if isinstance(player, str):
        return " ".join(player.split())
    cards = parse_cards(player, "a hand")
    if len(cards) != 2:
        raise InputError(
            f"a hand has two cards, not {len(cards)}: give each player as a separate argument"
        )
    return "".join(map(card_name, cards))


def _seat(player: int, label: str, holdings: Range, known: set[int]) -> Seat:
    if known and len(holdings) > 1:
        holdings = {cards: weight for cards, weight in holdings.items() if known.isdisjoint(cards)}
    if not holdings:
        raise InputError(
            f"player {player + 1}'s range {quoted(label)} is empty: each of its holdings "
            "has a card that is on the board, dead or in another hand"
        )
    weights = np.array(list(holdings.values())) / max(holdings.values())
    random = len(holdings) == comb(DECK_SIZE - len(known), 2) > 1 and weights.min() == 1
    return Seat(player, label, np.array(list(holdings), np.int64), weights, bool(random))
