"""One hand of hold'em, whatever site it came from. A reader drives it, and then settles it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from pokerlab.cards.deck import BOARD_SIZE, DECK_SIZE, card_name
from pokerlab.cards.parsing import parse_cards
from pokerlab.histories.money import SMALLEST, ZERO
from pokerlab.histories.skips import Reason, SkipError
from pokerlab.runtime import InputError

MAX_SEATS = (DECK_SIZE - BOARD_SIZE) // 2
_MAX_RAKE = Decimal("0.25")
_IDS = {card_name(card): card for card in range(DECK_SIZE)}


@lru_cache(4096)
def known_cards(text: str) -> tuple[int, ...]:
    """Card ids, or none if any is hidden or garbled: a hand's money counts without its cards."""
    plain = [_IDS.get(text[n : n + 2], -1) for n in range(0, len(text), 3 if " " in text else 2)]
    if -1 not in plain and len(text) <= 8:  # the usual spelling, at a tenth of the cost
        return tuple(plain)
    try:
        return tuple(parse_cards(text))
    except InputError:
        return ()


@dataclass(slots=True, eq=False)
class SeatedPlayer:
    name: str
    """Empty if the file gives none. Such a seat is nobody's record."""
    bet: Decimal = ZERO
    """Live money over all streets, less what came back uncalled."""
    street: Decimal = ZERO
    dead: Decimal = ZERO
    """Antes and dead blinds."""
    won: Decimal = ZERO
    """From the pot, after fees."""
    insured: Decimal = ZERO
    """Cash-outs and insurance: the house's side of a bet on the board."""
    insurance_fee: Decimal = ZERO
    bounty: Decimal = ZERO
    hole: tuple[int, ...] = ()
    exposed: tuple[int, ...] = ()
    folded: bool = False
    dealt_in: bool = False

    @property
    def net(self) -> Decimal:
        return self.won + self.insured + self.bounty - self.bet - self.dead

    def pay(self, amount: Decimal) -> None:
        self.bet += amount
        self.street += amount

    def pay_up_to(self, total: Decimal) -> None:
        if total > self.street:
            self.pay(total - self.street)

    def show(self, cards: str) -> None:
        """Both at once, or one after the other."""
        if len(hole := known_cards(cards)) == 2:
            self.hole = hole
        elif len(hole) == 1:
            if self.exposed and self.exposed != hole:
                self.hole = self.exposed + hole
            self.exposed = hole


class Pot(NamedTuple):
    amount: Decimal
    contenders: tuple[SeatedPlayer, ...]


@dataclass(slots=True)
class Hand:
    key: str
    """The same for two copies of one hand."""
    when: int
    """The digits of the date and time, for putting hands in order; 0 if unknown."""
    currency: str
    big_blind: Decimal
    seats: list[SeatedPlayer] = field(default_factory=list)
    owner: SeatedPlayer | None = None
    """Whose history this is."""
    aliased: bool = False
    """Whether the others' names last for one hand only."""
    fees: Decimal = ZERO
    house: Decimal = ZERO
    """What the house added to the pot."""
    replayed: bool = False
    """Whether the file gave no winnings, so that any rake is unknown."""
    board: tuple[int, ...] = ()
    """The first run, as far as it could be read."""
    dealt: int = 0
    """How many cards the board should have."""
    last_action: int = 0
    """`dealt`, when someone last acted."""
    second_board: bool = False
    bet_on_two_boards: bool = False
    face_up: bool = False
    """Whether the deal itself shows every hole card, and not only a showdown."""
    pots_at_deals: dict[int, list[Pot]] = field(default_factory=dict)
    """For a face-up hand, by the size of the board before the deal."""

    def act(self, seat: SeatedPlayer) -> None:
        seat.dealt_in = True
        self.last_action = self.dealt
        self.bet_on_two_boards |= self.second_board

    def deal(self, cards: str) -> None:
        """Start the next street."""
        if self.dealt == BOARD_SIZE:
            self.second_board = True
            return
        if self.face_up:
            self.pots_at_deals[self.dealt] = self.pots()
        new, size = known_cards(cards), 1 if self.dealt else 3
        if len(self.board) == self.dealt and len(new) == size:
            self.board += new
        self.dealt += size
        for seat in self.seats:
            seat.street = ZERO

    @property
    def live(self) -> list[SeatedPlayer]:
        return [seat for seat in self.seats if seat.dealt_in and not seat.folded]

    @property
    def pot(self) -> Decimal:
        return sum([seat.bet + seat.dead for seat in self.seats], self.house)

    @property
    def winnings(self) -> Decimal:
        return sum([seat.won for seat in self.seats], ZERO)

    def pots(self) -> list[Pot]:
        """The main pot, which takes the dead money, and then the side pots."""
        live, whole, pots, below = self.live, self.pot, [], ZERO
        levels = sorted({seat.bet for seat in live})
        for level in levels:
            above = sum(seat.bet - level for seat in self.seats if seat.bet > level)
            up_to = whole if level == levels[-1] else whole - above
            pots.append(Pot(up_to - below, tuple(seat for seat in live if seat.bet >= level)))
            below = up_to
        return pots

    def uncalled(self) -> tuple[SeatedPlayer, Decimal]:
        """Who bet the most, and the part that nobody matched."""
        *_, second, first = sorted(self.seats, key=lambda seat: seat.bet)
        return first, first.bet - second.bet

    def return_uncalled(self) -> None:
        seat, excess = self.uncalled()
        seat.bet -= excess

    def infer_rake(self) -> None:
        """Where none is stated, it is what the winnings leave of the pot, up to a share."""
        if 0 < (left := self.pot - self.winnings) <= _MAX_RAKE * self.pot:
            self.fees = left

    def settle(self, kept_by_house: Decimal = ZERO) -> Decimal:
        """Keep those who were dealt in, and return the pot if the money balances."""
        self.seats, seated = [seat for seat in self.seats if seat.dealt_in], self.seats
        pot, paid_out, anyone_live = self.house, self.fees + kept_by_house, False
        for seat in seated:
            live = seat.dealt_in and not seat.folded
            if seat.bet or seat.dead or seat.won:
                if seat.bet < ZERO or seat.won < ZERO or (seat.won and not live):
                    raise SkipError(Reason.UNBALANCED, f"{seat.name} takes money without a claim")
                pot += seat.bet + seat.dead
                paid_out += seat.won
            anyone_live |= live
        if pot != paid_out:
            raise SkipError(Reason.UNBALANCED, f"{pot} went in and {paid_out} came out")
        if len(self.seats) > MAX_SEATS:
            raise SkipError(Reason.UNREADABLE, "it has more players than a deck allows")
        # A walk behind a dead small blind leaves no pot.
        if len(self.seats) < 2 or not anyone_live or (not pot and len(self.live) > 1):
            raise SkipError(Reason.CUT_SHORT, "nothing was played")
        if self.big_blind < SMALLEST:
            raise SkipError(Reason.UNREADABLE, "there is no big blind")
        return pot


Found = Iterator[tuple[str, int, Hand | SkipError]]
"""What each reader gives: a file, a line, and the hand there or why it does not count."""


def tried(read: Callable[..., Hand], *given: object) -> Hand | SkipError:
    try:
        return read(*given)
    except SkipError as skip:
        return skip
