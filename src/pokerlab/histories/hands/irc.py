"""The IRC poker database, in which one hand is spread over the files of a channel's month.

`hdb` has a line for each hand, with its board. `pdb/` has a file for each player, with a line for
each of their hands: the actions on each street, what they put in and what they won. The second at
which a hand began joins them. `hroster` repeats who sat in, and is not needed.
"""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from pathlib import PurePath

from pokerlab.cards.deck import BOARD_SIZE
from pokerlab.histories.files import TextFile
from pokerlab.histories.hands.hand import Found, Hand, SeatedPlayer, known_cards, tried
from pokerlab.histories.skips import Reason, SkipError

NOTE = "The IRC poker database is Michael Maurer's record of games for play money, 1995 to 2001."
_HAND = r"\d{9,10}(?: +\d+){3}(?: +\d+/\d+){4}"
_SEAT = r"\S+ +\d{9,10} +\d+ +\d+(?: +[-BfkbcrAQK]+){4}"
_ROSTER = r"\d{9,10} +\d\d?(?: +[^\s,;]+){2,} *$"
SIGNATURE = re.compile(rf"\s*(?:(?P<hands>{_HAND})|(?P<seats>{_SEAT})|{_ROSTER})", re.MULTILINE)

_BOARD_SIZES = (0, 3, 4, 5)
_STEADY_SHARE = 0.9
"""Of a month's big blinds. With fewer alike, they were rising."""
_LISTED_BLINDS = {
    **dict.fromkeys(["holdem", "holdem1", "holdemii", "botsonly", "h1-nobots"], "10"),
    **{"holdem2": "20", "holdem3": "50"},
}
"""From the database's own list of channels, for a month too short to show its big blind."""
_BLIND_ALONE = re.compile(r" 2 B[-fkQK ]+\d+ +(\d+) ")
_MORE_CARDS = re.compile(r"[cdhs] [2-9TJQKA][cdhs] [2-9TJQKA][cdhs]")
_SAMPLE = 8_000
"""Characters. The start of each player's file is enough to tell the game and the big blind."""


class IrcDatabase:
    """Holds a month's files until they make whole hands, in whatever order they come."""

    def __init__(self) -> None:
        self.months: dict[PurePath, _Month] = {}

    def read(self, file: TextFile) -> Found:
        """Take this file in. If it begins a month, let go of the hands of the one before."""
        folder = PurePath(file.name).parent
        folder = folder.parent if folder.name == "pdb" else folder
        if folder not in self.months:
            for earlier in list(self.months.values())[-1:]:
                yield from earlier.whole_hands()
            self.months[folder] = _Month(folder)
        yield from self.months[folder].add(file)

    def finish(self) -> Found:
        for month in self.months.values():
            yield from month.whole_hands()
            yield from month.leftovers()


class _Month:
    def __init__(self, folder: PurePath) -> None:
        self.folder, self.channel = str(folder), folder.parent.name.lower()
        self.hands: dict[str, tuple[str, int, str]] = {}
        self.seats: defaultdict[str, list[str]] = defaultdict(list)
        """The players' lines, by the hand's second. Split, they would take ten times the memory."""
        self.blinds: Counter[str] = Counter()
        self.any_seats = False
        self.is_holdem = not re.fullmatch(r"7stud(hi)?|omaha(hi|pot)?|ohlpot", self.channel)

    def add(self, file: TextFile) -> Found:
        kind = found.lastgroup if (found := SIGNATURE.match(file.head)) else None
        if kind == "seats":
            self.any_seats = True
            self.is_holdem &= not _MORE_CARDS.search(file.head, 0, _SAMPLE)
            self.blinds.update(_BLIND_ALONE.findall(file.head, 0, _SAMPLE))
        for number, written in enumerate(file.lines if kind and self.is_holdem else (), start=1):
            # Some published files have gaps of zero bytes.
            line = written.rpartition("\0")[2] if "\0" in written else written
            words = line.split(None, 2)
            if len(words) < 3:
                if words:
                    yield file.name, number, SkipError(Reason.CUT_SHORT)
            elif kind == "seats":
                self.seats[words[1]].append(line)
            elif words[0] in self.hands:
                yield file.name, number, SkipError(Reason.SEEN_BEFORE)
            else:
                self.hands[words[0]] = file.name, number, line

    def whole_hands(self) -> Found:
        try:
            big_blind = self._big_blind()
        except SkipError:
            return
        for second in [second for second in self.hands if second in self.seats]:
            file, line, text = self.hands[second]
            words, rows = text.split(), dict.fromkeys(self.seats[second])  # A file may have a copy.
            if words[3:4] == [str(len(rows))]:
                del self.hands[second], self.seats[second]
                yield file, line, tried(_hand, words, rows, big_blind)

    def leftovers(self) -> Found:
        """A month that cannot be read at all is one skip, and not one for each hand."""
        try:
            self._big_blind()
        except SkipError as skip:
            yield self.folder, 1, skip
            return
        for second, (file, line, _) in self.hands.items():
            detail = f"{len(self.seats.pop(second, ()))} players' files have it"
            yield file, line, SkipError(Reason.CUT_SHORT, detail)
        if self.seats:
            detail = f"hdb lacks {len(self.seats):,} hand(s) of the players' files"
            yield self.folder, 1, SkipError(Reason.CUT_SHORT, detail)

    def _big_blind(self) -> Decimal:
        """No line states it, but those who posted it and put in nothing more show it."""
        if not self.is_holdem:
            raise SkipError(Reason.ANOTHER_GAME, "the whole month")
        if self.channel.endswith("tourney"):
            raise SkipError(Reason.TOURNAMENT, "the whole month")
        if not self.any_seats:
            raise SkipError(Reason.CUT_SHORT, "the month has no players' files (pdb)")
        if not self.blinds and self.channel not in _LISTED_BLINDS:
            raise SkipError(Reason.UNREADABLE, "no hand of the month shows the big blind")
        if not self.blinds:
            return Decimal(_LISTED_BLINDS[self.channel])
        usual, count = self.blinds.most_common(1)[0]
        if count < _STEADY_SHARE * self.blinds.total():
            raise SkipError(Reason.TOURNAMENT, "the blinds change within the month")
        return Decimal(usual)


def _hand(words: list[str], rows: Iterable[str], big_blind: Decimal) -> Hand:
    seats, last_action = [], 0
    try:
        when = int(time.strftime("%Y%m%d%H%M%S", time.gmtime(int(words[0]))))
        for row in rows:
            name, _, _, _, preflop, flop, turn, river, _, rest = row.split(None, 9)
            bet, won, hole, folded, acted = _play(preflop, flop, turn, river, rest)
            seats.append(SeatedPlayer(name, bet, won=won, hole=hole, folded=folded, dealt_in=True))
            last_action = max(last_action, acted)
    except (ValueError, OverflowError, OSError):
        raise SkipError(Reason.UNREADABLE, "a line of it is malformed") from None
    hand = Hand(" ".join(["irc", *words[:3]]), when, "play money", big_blind, seats)
    hand.last_action = last_action
    if last_action < BOARD_SIZE and len(hand.live) > 1:  # Only an all-in needs the board.
        hand.board = tuple(card for word in words[8:] for card in known_cards(word))
    hand.settle()
    return hand


@lru_cache(1 << 12)
def _play(*row: str) -> tuple[Decimal, Decimal, tuple[int, ...], bool, int]:
    """From the actions on each street and the line's end: what a player put in and won, their
    cards, whether they gave up, and the size of the board when they last acted."""
    paid, won, *cards = row[4].split()
    if max(len(paid), len(won)) > 15:
        raise ValueError(row)
    letters, hole = "".join(row[:4]), known_cards(" ".join(cards)) if len(cards) == 2 else ()
    # The pot still goes to one who left the channel last, or who left when already all-in.
    left = ("Q" in letters or "K" in letters) and won == "0" and not cards
    street = 3
    while street and not row[street].strip("-QK"):
        street -= 1
    return Decimal(int(paid)), Decimal(int(won)), hole, left or "f" in letters, _BOARD_SIZES[street]
