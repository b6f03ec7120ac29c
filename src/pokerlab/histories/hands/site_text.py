"""The hand histories of PokerStars, and of GGPoker, whose dialect differs in a few lines."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache

from pokerlab.histories.files import MAX_HAND_LINES, TextFile
from pokerlab.histories.hands.hand import Found, Hand, SeatedPlayer
from pokerlab.histories.money import AMOUNT, ZERO, amount_in, currency_named
from pokerlab.histories.skips import Reason, SkipError

MAX_CHARACTERS = 1_000
# A copy that was cut short leaves the next header in the middle of a line. Chat is no header, and
# neither is the action of a player with such a name.
HEADER = re.compile(
    r'^(?:(?!said, ").)*?(?P<site>(?i:PokerStars)[\w .-]{0,30}?|(?<!\w )(?<![\w.-])Poker'
    r"|(?<!\w )Poker(?= Hand #[A-Z]{2}\d))"
    r" (?i:Hand|Game) #(?P<number>\w+):(?! [a-z]+( |$))",
    re.MULTILINE,
)
FOREIGN_HEADER = re.compile(
    r"^ *(?P<site>\w[\w .-]{0,30}?) (?:Hand|Game) #[\w-]+.* \d{4}[/-]\d\d?[/-]\d", re.MULTILINE
)
_HOLE_CARDS = "*** HOLE CARDS ***"
_GAME = re.compile(r"(?:^|[(}])\s*Hold['’]?em (No |Pot |Fixed )?Limit", re.IGNORECASE)
_STAKES = re.compile(rf"([^\d\s(,]*) ?({AMOUNT}) ?([^\d\s/]*)/\D*({AMOUNT})[^)]*?([A-Z]{{3}})?\)")
_TIME = re.compile(r"(\d{4})/(\d\d?)/(\d\d?)\D+(\d\d?):(\d\d):?(\d\d)?")
_SEAT = re.compile(r"Seat \d+: (.+) \(\D{0,4}\d[^()]* in chips")
_STREET = re.compile(r"\*\*\* (FIRST |\w+ )?(?:FLOP|TURN|RIVER) \*\*\*.*\[(.*)\]")
_RETURNED = re.compile(r"Uncalled bet \((.+?)\) returned to (.+)")
_CASHED_OUT = re.compile(r"(.+) cashed out the hand for (.+)")
_CARDS = re.compile(
    r"Seat \d+: (.+?)(?: \((?:button|small blind|big blind)\))* (?:mucked|showed) \[(.*?)\]"
)
_INSURANCE = re.compile(
    r"(?i)(pay|receive|get)s? (cashout|premium|(\w+ )?compensation|all-in insurance)"
)
_UNSEATED = re.compile(r"([^\"]+): (posts|calls|bets|raises) ")
_WON = re.compile(r" won \((.+?)\)")


def read_site_text(file: TextFile) -> Found:
    for line, header, body in _split(file):
        try:
            yield file.name, line, _Reader(header).read(body)
        except SkipError as skip:
            yield file.name, line, skip


def _split(file: TextFile) -> Iterator[tuple[int, re.Match[str] | None, list[str]]]:
    """Each hand's line number, header and other lines. Blank lines mean nothing."""
    start, header, has_cards = 1, None, False
    body: list[str] = []
    for number, line in enumerate(map(str.strip, file.lines), start=1):
        if not line:
            continue
        if "#" in line or line == _HOLE_CARDS:
            text = "" if line.endswith(("button", "***")) else line[:MAX_CHARACTERS]
            found = HEADER.match(text) or FOREIGN_HEADER.match(text)
            if found or (has_cards and line == _HOLE_CARDS):
                if header or has_cards:
                    yield start, header, body
                start, header, body, has_cards = number, found, [], False
            has_cards |= line == _HOLE_CARDS
            if found or line.startswith(("Table '", _HOLE_CARDS)):
                continue
        if len(body) <= MAX_HAND_LINES:
            body.append(line)
    if header or has_cards:
        yield start, header, body


@lru_cache(256)
def _stakes(title: str) -> tuple[str, Decimal]:
    """The currency and the big blind, from a header without its number and its time."""
    if "tournament #" in title.lower():
        raise SkipError(Reason.TOURNAMENT)
    if not (game := _GAME.search(title)):
        raise SkipError(Reason.ANOTHER_GAME, title.partition(" (")[0].strip(" -"))
    if not (stakes := _STAKES.search(title, game.end())):
        raise SkipError(Reason.UNREADABLE, "its first line names no stakes")
    # The stakes of a limit game are its two bets, of which the smaller is the big blind.
    fixed = (game[1] or "fixed").strip().lower() == "fixed"
    currency = currency_named(stakes[5] or stakes[1] or stakes[3]) or "play money"
    return currency, amount_in(stakes[2] if fixed else stakes[4])


@lru_cache(1 << 14)
def _totals(line: str) -> tuple[Decimal, Decimal, Decimal]:
    """The pot, all its fees, and the tax among them."""
    pot, *parts = filter(str.strip, line.split("|"))
    fees = {part.split()[0]: amount_in(part) for part in parts}
    taken = (fee for name, fee in fees.items() if name not in ("Main", "Side"))
    return amount_in(pot), sum(taken, ZERO), fees.get("Tax", ZERO)


class _Reader:
    def __init__(self, header: re.Match[str] | None) -> None:
        if header is None:
            raise SkipError(Reason.CUT_SHORT, "its first line is missing")
        if header.re is FOREIGN_HEADER:
            raise SkipError(Reason.UNKNOWN_SITE, header["site"])
        title, *times = _TIME.split(header.string[header.end() :])
        if not times and ")" not in title:
            raise SkipError(Reason.CUT_SHORT, "its first line names no game and stakes")
        when = 0
        for part in times[-7:-1]:  # The last time is in the site's own zone.
            when = 100 * when + int(part or 0)
        is_gg = header["site"] == "Poker"
        key = f"{'GGPoker' if is_gg else 'PokerStars'} {header['number']}"
        self.hand = Hand(key, when, *_stakes(title.strip()), aliased=is_gg)
        self.seats: dict[str, SeatedPlayer] = {}
        self.shown_at_deal: list[SeatedPlayer] = []
        self.blinds_posted = 0
        self.any_returned = False

    def read(self, body: list[str]) -> Hand:
        if len(body) > MAX_HAND_LINES or max(map(len, body), default=0) > MAX_CHARACTERS:
            limit = f"{MAX_HAND_LINES:,} lines of {MAX_CHARACTERS:,} characters"
            raise SkipError(Reason.UNREADABLE, f"it is past a hand's limit of {limit}")
        hand, lines, seats = self.hand, iter(body), self.seats
        for line in lines:
            name, _, action = line.rpartition(": ")
            if seat := seats.get(name):
                if action in ("folds", "checks"):
                    hand.act(seat)
                    seat.folded |= action == "folds"
                else:
                    self._action(seat, action)
            elif "in chips" in line and (found := _SEAT.match(line)):
                if found[1] in seats:
                    raise SkipError(Reason.UNREADABLE, f"{found[1]} has two seats")
                seat = seats[found[1]] = SeatedPlayer(found[1])
                hand.seats.append(seat)
            elif line[:4] != "*** " or " collected " in line:
                self._event(line)
            elif found := _STREET.match(line):
                if found[1] in (None, "FIRST "):
                    hand.deal(found[2])
                else:
                    hand.second_board = True
            elif line.startswith("*** SUMMARY"):
                return self._summary(list(lines))
        raise SkipError(Reason.CUT_SHORT, "it has no summary")

    def _action(self, seat: SeatedPlayer, action: str) -> None:
        match action.partition(" ")[0]:
            case "posts" | "straddle" | "straddles":
                self._post(seat, action)
            case "calls" | "bets":
                self.hand.act(seat)
                seat.pay(amount_in(action))
            case "raises":
                self.hand.act(seat)
                seat.pay_up_to(amount_in(action.partition(" to ")[2]))
            case "folds":  # and shows the cards
                self.hand.act(seat)
                seat.folded = True
            case "shows":
                seat.show(action.partition("[")[2].partition("]")[0])
            case _ if found := _INSURANCE.match(action):
                seat.insured += amount_in(action) * (-1 if found[1][0] in "Pp" else 1)

    def _post(self, seat: SeatedPlayer, action: str) -> None:
        amount, seat.dealt_in = amount_in(action), True
        if "small & big" in action:
            live = min(amount, self.hand.big_blind)
        elif "straddle" in action:
            live = amount = max(amount - seat.street, ZERO)
        elif "small blind" in action:  # Out of turn, it makes up for one that was missed.
            live = ZERO if self.blinds_posted and len(self.seats) > 2 else amount
        else:
            live = ZERO if "ante" in action or "missed" in action or "dead" in action else amount
        self.blinds_posted += bool(live)
        seat.pay(live)
        seat.dead += amount - live

    def _event(self, line: str) -> None:
        hand, seats = self.hand, self.seats
        name, _, amount = line.rpartition(" collected ")
        if name in seats:
            seats[name].won += amount_in(amount)
        elif line.startswith("Dealt to "):
            name, _, cards = line.removeprefix("Dealt to ").rpartition(" [")
            if name in seats:
                seats[name].show(cards.removesuffix("]"))
                self.shown_at_deal.append(seats[name])
                hand.face_up = len(self.shown_at_deal) == len(seats)
        elif (found := _RETURNED.match(line)) and found[2] in seats:
            seats[found[2]].pay(-amount_in(found[1]))
            self.any_returned = True
        elif (found := _CASHED_OUT.match(line)) and found[1] in seats:
            seats[found[1]].insured += amount_in(found[2])
            seats[found[1]].insurance_fee += amount_in(found[2].partition("Fee")[2] or "0")
        elif found := _UNSEATED.match(line):
            raise SkipError(Reason.UNBALANCED, f"{found[1]} bets without a seat")
        elif line.startswith("Cash Drop to Pot"):
            hand.house += amount_in(line)
        elif line.lower().startswith(("hand cancel", "hand was cancel")):
            raise SkipError(Reason.CANCELLED)

    def _summary(self, lines: list[str]) -> Hand:
        hand, totals, kept = self.hand, "", ZERO
        for line in lines:
            if "[" in line and (found := _CARDS.match(line)) and found[1] in self.seats:
                self.seats[found[1]].show(found[2])
                if "pot not awarded" in line:  # It stays with the house, which cashed them out.
                    kept += sum(map(amount_in, _WON.findall(line, found.end())))
            elif not totals and line.startswith("Total pot"):
                totals = line
        old_gg = hand.aliased and totals and totals != lines[-1]  # In 2020 it stated no rake.
        if not ("Rake" in totals or old_gg) or len(hand.seats) < 2:
            raise SkipError(Reason.CUT_SHORT, "its seats, or its pot and rake, are missing")
        if len(self.shown_at_deal) == 1:
            hand.owner = self.shown_at_deal[0]
        if hand.aliased:
            hand.owner = self.seats.get("Hero", hand.owner)
            hand.aliased = hand.owner is not None

        stated, hand.fees, tax = _totals(totals)
        if not self.any_returned and hand.pot != stated:  # Old histories leave the line out.
            hand.return_uncalled()
        if "Rake" not in totals:
            hand.infer_rake()
        if tax and hand.pot == hand.winnings + hand.fees - tax:  # listed, but not taken
            hand.fees -= tax
        pot = hand.settle(kept)
        if stated not in (pot, pot - hand.fees):  # Some trackers export it after rake.
            raise SkipError(Reason.UNBALANCED, f"{pot} went into a pot of {stated}")
        return hand
