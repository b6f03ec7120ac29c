"""PHH, the Poker Hand History format: TOML with one hand, or as PHHS with a table for each."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from decimal import ROUND_DOWN, Decimal
from functools import lru_cache
from itertools import zip_longest
from typing import Any
from zoneinfo import ZoneInfo

import rtoml

from pokerlab.cards.deck import BOARD_SIZE
from pokerlab.cards.evaluator import evaluate
from pokerlab.histories.files import MAX_HAND_LINES, TextFile
from pokerlab.histories.hands.hand import MAX_SEATS, Found, Hand, SeatedPlayer, known_cards
from pokerlab.histories.money import LARGEST, ZERO, currency_named
from pokerlab.histories.skips import Reason, SkipError

SIGNATURE = re.compile(r"""^\s*["']?variant["']?\s*=\s*["']""", re.MULTILINE)
_SECTION = re.compile(r"""\s*\[\s*([\w.-]+|"[^"]*"|'[^']*')\s*\]\s*(#.*)?$""")
_TOURNAMENT = re.compile(r"tournament|event #", re.IGNORECASE)
_CENT, _ENDLESS = Decimal("0.01"), Decimal("inf")
_DIGITS = "%Y%m%d%H%M%S"
_IDENTITY = ("venue", "table", "hand", "year", "month", "day", "time", "players", "actions")


def read_phh(file: TextFile) -> Found:
    so_far = ""
    for line, lines in _split(file):
        try:
            fields = _fields(lines)
            if not fields and line == 1:  # only comments above the first table
                continue
            # Two hands without a number or a time can be alike, but hardly two files of them.
            identity = [fields.get(name) for name in _IDENTITY]
            named = "hand" in fields or "time" in fields
            text = f"{'' if named else so_far}{identity}"
            so_far = hashlib.blake2b(text.encode(), digest_size=10).hexdigest()
            yield file.name, line, _hand(fields, so_far)
        except SkipError as skip:
            yield file.name, line, skip


def _hand(fields: dict[str, Any], key: str) -> Hand:
    """In PHH every blind is live. But histories converted from sites write a missed small blind
    with a minus sign, and their winnings show that it was dead."""
    if "-" not in str(fields.get("blinds_or_straddles")):
        return _Replay(fields, key, dead_posts=False).play()
    hands, failures = [], []
    for dead_posts in (False, True):
        try:
            hands.append(_Replay(fields, key, dead_posts).play())
        except SkipError as skip:
            failures.append(skip)
    if not hands:
        raise failures[0]
    return hands[-1] if hands[0].fees else hands[0]


def _split(file: TextFile) -> Iterator[tuple[int, list[str]]]:
    """One table at a time, so that a broken hand costs only itself."""
    start = 1
    lines: list[str] = []
    for number, line in enumerate(file.lines, start=1):
        if "[" in line[:8] and _SECTION.match(line):
            if number > 1:
                yield start, lines
            start, lines = number, []
        elif len(lines) <= MAX_HAND_LINES:
            lines.append(line)
    yield start, lines


def _fields(lines: list[str]) -> dict[str, Any]:
    if len(lines) > MAX_HAND_LINES:
        raise SkipError(Reason.UNREADABLE, f"it has more than {MAX_HAND_LINES:,} lines")
    try:
        return rtoml.loads("\n".join(lines))  # several times as fast as tomllib
    except ValueError as error:
        at_the_end = f"line {len(lines)}," in str(error)
        cause = f"its TOML is broken: {str(error).strip().splitlines()[-1][:80]}"
        raise SkipError(Reason.CUT_SHORT if at_the_end else Reason.UNREADABLE, cause) from None


@lru_cache(4096)
def _amount(given: str, what: str) -> Decimal:
    """A float's text is the decimal that was written, up to 15 digits."""
    try:
        amount = Decimal(given)
        if 0 <= amount < LARGEST and amount == round(amount, 12):
            return amount
        if 0 < amount < LARGEST:  # the tail of a binary fraction
            return round(amount, 12).normalize()
        if what.endswith("stacks") and amount == _ENDLESS:
            return amount
    except ArithmeticError:
        pass
    cause = f"{given[:40]!r} in {what} is no amount below {LARGEST:,.0f}"
    raise SkipError(Reason.UNREADABLE, cause)


@lru_cache(4096)
def _amounts(given: tuple[str, ...], what: str) -> tuple[Decimal, ...]:
    sign = "-" if what == "blinds_or_straddles" else ""  # It marks a blind posted out of turn.
    return tuple(_amount(each.removeprefix(sign), what) for each in given)


def _shares(amount: Decimal, count: int) -> list[Decimal]:
    """The first takes the odd cents."""
    share = (amount / count).quantize(_CENT, ROUND_DOWN)
    return [amount - share * (count - 1), *[share] * (count - 1)]


class _Replay:
    def __init__(self, fields: dict[str, Any], key: str, dead_posts: bool) -> None:
        self.fields = fields
        for name in ("variant", "starting_stacks", "actions"):
            if name not in fields:
                raise SkipError(Reason.CUT_SHORT, f"it has no {name}")
        if fields["variant"] not in ("NT", "FT"):
            raise SkipError(Reason.ANOTHER_GAME, f"variant {str(fields['variant'])[:20]}")
        if "level" in fields or _TOURNAMENT.search(str(fields.get("event"))):
            raise SkipError(Reason.TOURNAMENT)
        self.size = len(self._list("starting_stacks"))
        names = [str(name).strip() for name in self._list("players")]
        if not (named := [name for name in names if name]):
            raise SkipError(Reason.NAMELESS, "it lists no names under `players`")
        if len(set(named)) < len(named) or not 2 <= len(names) == self.size <= MAX_SEATS:
            raise SkipError(Reason.UNREADABLE, "its players and stacks do not match")
        seats = [SeatedPlayer(name, dealt_in=True) for name in names]
        self.seats = {f"p{n}": seat for n, seat in enumerate(seats, start=1)}
        self.stacks = dict(zip(seats, self._amounts("starting_stacks"), strict=True))
        self.face_up: set[str] = set()
        self.mucked: set[SeatedPlayer] = set()
        self.showed: set[SeatedPlayer] = set()
        self.further_runs = ""

        antes, blinds = self._amounts("antes"), self._amounts("blinds_or_straddles")
        least_bet = _amount(str(fields.get("min_bet", fields.get("small_bet", 0))), "min_bet")
        currency = currency_named(str(fields.get("currency", fields.get("currency_symbol", ""))))
        big_blind = max(blinds[:2]) or least_bet
        self.hand = Hand(key, self._when(), currency or "chips", big_blind, seats)
        order = seats[::-1] if self.size == 2 else seats  # Heads-up, the button is the small blind.
        posts = [str(blind).startswith("-") for blind in self._list("blinds_or_straddles")]
        antes = [min(ante, self.stacks[seat]) for seat, ante in zip(order, antes, strict=True)]
        for seat, ante, blind, out_of_turn in zip_longest(order, antes, blinds, posts):
            if not ante and not blind:
                continue
            if fields.get("ante_trimming_status") is True:  # An ante wins only what it matches.
                seat.bet = min(ante, sorted(antes)[-2])
            else:
                seat.dead = ante
            if dead_posts and out_of_turn and blind < 2 * self.hand.big_blind:
                seat.dead += (dead := min(blind % self.hand.big_blind, self._left(seat)))
                blind -= dead
            seat.pay(min(blind, self._left(seat)))

    def _list(self, name: str) -> list[Any]:
        if not isinstance(found := self.fields.get(name, []), list):
            raise SkipError(Reason.UNREADABLE, f"{name} is no list")
        return found

    def _amounts(self, name: str) -> list[Decimal]:
        if not (given := self._list(name)):
            return [ZERO] * self.size
        if len(given) > self.size:
            raise SkipError(Reason.UNREADABLE, f"{name} has more entries than there are players")
        return [*_amounts(tuple(map(str, given)), name), *[ZERO] * (self.size - len(given))]

    def _when(self) -> int:
        parts = [str(self.fields.get(name, 0)).zfill(2) for name in ("year", "month", "day")]
        digits = "".join(parts) + str(self.fields.get("time", "000000")).replace(":", "")[:6]
        if "year" not in self.fields or not re.fullmatch(r"[0-9]{14}", digits):
            return 0
        if "time" in self.fields and (zone := self.fields.get("time_zone")):
            with suppress(ValueError, LookupError, OSError, OverflowError):  # It only orders hands.
                local = datetime.strptime(digits, _DIGITS).replace(tzinfo=ZoneInfo(str(zone)))
                digits = local.astimezone(UTC).strftime(_DIGITS)
        return int(digits)

    def _left(self, seat: SeatedPlayer) -> Decimal:
        return self.stacks[seat] - seat.bet - seat.dead

    def play(self) -> Hand:
        hand = self.hand
        for action in self._list("actions"):
            self._act(str(action).partition("#")[0].split())
        live = hand.live
        if len(live) > 1:
            able = [seat for seat in live if self._left(seat)]
            owing = any(seat.street < max(other.street for other in live) for seat in able)
            shown = self.showed or self.mucked
            stated = "finishing_stacks" in self.fields or any(self._amounts("winnings"))
            if hand.dealt < BOARD_SIZE or owing or (len(able) > 1 and not (shown or stated)):
                raise SkipError(Reason.CUT_SHORT, "its actions stop before the end")
        bettor, uncalled = hand.uncalled()
        hand.return_uncalled()
        self._award(bettor, uncalled)
        hand.infer_rake()
        hand.settle()
        return hand

    def _act(self, words: list[str]) -> None:
        hand, seats = self.hand, self.seats
        match words:
            case [player, "f" | "cc" as verb] if player in seats and not seats[player].folded:
                hand.act(seat := seats[player])
                if verb == "f":
                    seat.folded = True
                else:
                    owed = max([other.street for other in hand.seats]) - seat.street
                    seat.pay(min(owed, self._left(seat)))
            case ["d", "dh", player, cards] if player in seats:
                if len(hole := known_cards(cards)) == 2:
                    seats[player].hole = hole
                    self.face_up.add(player)
                    hand.face_up = len(self.face_up) == self.size
            case [player, "cbr", total] if player in seats and not seats[player].folded:
                hand.act(seat := seats[player])
                seat.pay_up_to(_amount(total, "actions"))
                if self._left(seat) < 0:
                    raise SkipError(Reason.UNBALANCED, f"{seat.name} bets more than the stack")
            case ["d", "db", cards]:
                while cards:  # An all-in's board may come in one piece.
                    size = 2 if hand.dealt else 6
                    self.further_runs += cards[:size] if hand.dealt == BOARD_SIZE else ""
                    hand.deal(cards[:size])
                    cards = cards[size:]
            case [player, "sm"] if player in seats:
                self.mucked.add(seats[player])
            case [player, "sm", cards] if player in seats:
                seats[player].show(cards)
                self.showed.add(seats[player])
            case [_, *_]:
                raise SkipError(Reason.UNREADABLE, f"the action {' '.join(words)[:40]!r}")

    def _award(self, bettor: SeatedPlayer, uncalled: Decimal) -> None:
        """By the finishing stacks, or else by the winnings, or else by the cards."""
        hand, finals = self.hand, self._amounts("finishing_stacks")
        if any(finals) and _ENDLESS not in (*finals, *self.stacks.values()):
            for seat, final in zip(hand.seats, finals, strict=True):
                seat.won = final - self._left(seat)
        elif any(winnings := self._amounts("winnings")):
            for seat, won in zip(hand.seats, winnings, strict=True):
                seat.won = won
            if hand.winnings > hand.pot:  # Some sites count an uncalled bet as won.
                bettor.won -= uncalled
        else:
            hand.replayed = True
            boards = self._boards()
            for amount, contenders in hand.pots():
                for board, part in zip(boards, _shares(amount, len(boards)), strict=True):
                    winners = self._winners(contenders, board)
                    for seat, share in zip(winners, _shares(part, len(winners)), strict=True):
                        seat.won += share

    def _boards(self) -> list[tuple[int, ...]]:
        """Each further run deals again what came after the last action."""
        hand, cards = self.hand, self.further_runs
        size = 2 * (BOARD_SIZE - hand.last_action) or len(cards) + 1
        runs = (known_cards(cards[n : n + size]) for n in range(0, len(cards), size))
        return [hand.board, *(hand.board[: hand.last_action] + run for run in runs)]

    def _winners(
        self, contenders: tuple[SeatedPlayer, ...], board: tuple[int, ...]
    ) -> list[SeatedPlayer]:
        left = [seat for seat in contenders if seat not in self.mucked]
        if len(contenders) == 1 or len(left) == 1:
            return left or list(contenders)
        # `sm ????` is how the public histories write a loser who mucks.
        known = [seat for seat in left if seat.hole]
        cards = [*board, *(card for seat in known for card in seat.hole)]
        if (
            not known
            or self.hand.bet_on_two_boards
            or len(set(cards)) != BOARD_SIZE + 2 * len(known)
            or any(not seat.hole and seat not in self.showed for seat in left)
        ):
            raise SkipError(Reason.WINNER_UNKNOWN, "neither its winnings nor its cards are given")
        strengths = evaluate([board + seat.hole for seat in known])
        return [seat for seat, own in zip(known, strengths, strict=True) if own == strengths.min()]
