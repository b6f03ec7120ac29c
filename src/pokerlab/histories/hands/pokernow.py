"""PokerNow's hands: a CSV log with a sentence a row, or JSON with a number for each event."""

import json
import re
import time
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any, NamedTuple

from pokerlab.histories.files import TextFile, split_rows
from pokerlab.histories.hands.hand import Found, Hand, SeatedPlayer, known_cards, tried
from pokerlab.histories.money import AMOUNT, ZERO, amount_in
from pokerlab.histories.skips import Reason, SkipError
from pokerlab.runtime import InputError

SIGNATURE = re.compile(
    r'\A\s*"?entry"?[,;\t]"?at"?[,;\t]"?order|^"?-- (starting|ending) hand #\d', re.MULTILINE
)
_MARK = re.compile(r"-- (starting|ending) hand #(\d+) *(?:\(id: (\w+)\))?(.*)")
_STACK = re.compile(rf'#\d+ "(.+? @ [\w-]+)" \({AMOUNT}\)')
_ACTION = re.compile(r'"(.+? @ [\w-]+)" (\w+) ?(.*)')
_STREET = re.compile(r"(?:flop|turn|river)( \(.*?\))?:.*\[(.*)\]", re.IGNORECASE)
_DEAD_POST = re.compile(r"an? (\w+ blind )?(ante|miss\w+ small)")
_RETURNED = re.compile(r'Uncalled bet of (\S+) returned to "(.+)"')
_BOUNTY = re.compile(r'"(.+?)" paid (\S+) for the \S+ bounty to "(.+)"')
_NEW_BLIND = re.compile(r"The game's big blind was changed from \S+ to (\d{1,12}(\.\d{1,4})?)")
_ORDER = re.compile(r"[0-9]{1,20}")
_OLD_LABEL = re.compile(r' # (?=[\w-]{10}")')
# A spreadsheet that opens the log in the wrong encoding, and saves it, garbles the suits.
_SUITS = {
    suit.encode().decode(encoding).replace("\xa0", space): suit
    for suit in "♣♦♥♠"
    for encoding in ("cp1252", "latin_1", "mac_roman", "cp1251", "cp437")
    for space in ("\xa0", " ", "")
}
_GARBLED = re.compile("|".join(map(re.escape, sorted(_SUITS, key=len, reverse=True))))
_NEW_ID = re.compile(r"changed the ID from ([\w-]+) to ([\w-]+)")
JSON_SIGNATURE = re.compile(r'\s*\{(?=.*?"hands"\s*:\s*\[)(?=.*?"(gameId|handVersion)")', re.DOTALL)
MAX_CHARACTERS = 100_000_000
# The site documents no event's number. They are those under which real exports balance.
_CHECK, _BOARD, _WIN, _FOLD, _SHOW, _RETURN, _BOUNTIES = 0, 9, 10, 11, 12, 16, 18
_DEAD_POSTS, _LIVE_POSTS, _BETS = (1, 5), (2, 3, 4, 6), (7, 8)


class _Entry(NamedTuple):
    line: int
    text: str
    at: str
    order: str


class PokerNow:
    """Reads logs, and names their players once it has seen them all."""

    def __init__(self) -> None:
        self.new_ids: dict[str, str] = {}
        self.big_blind = ZERO
        self.notes: list[str] = []

    def read(self, file: TextFile) -> Found:
        entries, self.big_blind = _oldest_first(file), ZERO
        flops = (found[2] for entry in entries if (found := _STREET.match(entry.text)))
        if not known_cards(next(flops, "2c")):
            self.notes.append(f"The suits in {file.name} are garbled, so its cards are not used.")
        starts = [n for n, entry in enumerate(entries) if entry.text.startswith("-- starting hand")]
        for start, end in pairwise([0, *starts, len(entries)]):
            part = entries[start:end]
            if marks := [(entry.line, mark) for entry in part if (mark := _MARK.match(entry.text))]:
                yield file.name, marks[0][0], tried(self._hand, part, [mark for _, mark in marks])
            for change in (entry.text for entry in part if "changed" in entry.text):
                if found := _NEW_BLIND.match(change):
                    self.big_blind = amount_in(found[1])
                elif found := _NEW_ID.search(change):
                    self.new_ids[found[1]] = found[2]

    def _hand(self, entries: list[_Entry], marks: list[re.Match[str]]) -> Hand:
        _, number, identity, title = marks[0].groups()
        if [mark.group(1, 2) for mark in marks] != [("starting", number), ("ending", number)]:
            raise SkipError(Reason.CUT_SHORT, f"hand #{number} lacks its start or its end")
        game = re.split(r"\(dealer|\(dead button|--", title)[0].strip(" ()")
        if game and not re.fullmatch(r"((\w+ )?Limit )?(Texas )?Hold\W{0,3}em", game):
            raise SkipError(Reason.ANOTHER_GAME, game[:40])
        at = entries[0].at
        when = int(re.sub(r"[^0-9]+", "", at)[:14].ljust(14, "0"))
        hand = Hand(f"PokerNow {identity or (number, at)}", when, "chips", ZERO)
        seats: dict[str, SeatedPlayer] = {}

        def seat_of(name: str) -> SeatedPlayer:
            if name not in seats:
                hand.seats.append(seats.setdefault(name, SeatedPlayer(name)))
            return seats[name]

        for text in (entry.text[:2000] for entry in entries):
            if "bounty" in text and (found := _BOUNTY.match(text)):
                seat_of(found[1]).bounty -= amount_in(found[2])
                seat_of(found[3]).bounty += amount_in(found[2])
            elif found := _ACTION.match(text):
                self._act(hand, seat_of(found[1]), found[2], found[3])
            elif found := _STREET.match(text):
                if found[1] and "first" not in found[1]:
                    hand.second_board = True
                else:
                    hand.deal(found[2])
            elif found := _RETURNED.match(text):
                seat_of(found[2]).pay(-amount_in(found[1]))
            elif text.startswith(("Player stacks", "Players stacks")):
                for name in _STACK.findall(text):
                    seat_of(name)
        if len(seats) > 1 and hand.pot != hand.winnings:  # Old logs return a bet without a word.
            hand.return_uncalled()
        hand.big_blind = hand.big_blind or self.big_blind
        hand.settle()
        return hand

    def _act(self, hand: Hand, seat: SeatedPlayer, verb: str, rest: str) -> None:
        match verb:
            case "folds" | "checks":
                hand.act(seat)
                seat.folded |= verb == "folds"
            case "calls" | "bets" | "raises":  # Each gives the street's total.
                hand.act(seat)
                seat.pay_up_to(amount_in(rest))
            case "posts":
                self._post(hand, seat, rest, amount_in(rest))
            case "shows":
                seat.show(rest.removeprefix("a ").removesuffix("."))
            case "collected" | "gained" | "wins" if "bounty" not in rest:
                seat.won += amount_in(rest)
                seat.show(rest.partition("(hand: ")[2].removesuffix(")"))

    def _post(self, hand: Hand, seat: SeatedPlayer, what: str, amount: Decimal) -> None:
        seat.dealt_in = True
        if _DEAD_POST.match(what):
            seat.dead += amount
        else:
            seat.pay_up_to(amount)
        if what.startswith("a big blind"):
            short = "all in" in what
            hand.big_blind = self.big_blind = max(amount, self.big_blind) if short else amount

    def name_players(self, hands: Sequence[Hand]) -> None:
        played: dict[str, set[int]] = {}
        for number, hand in enumerate(sorted(hands, key=lambda hand: hand.when)):
            for seat in hand.seats:
                played.setdefault(seat.name, set()).add(number)
        names = latest_names(played, self.new_ids)
        for hand in hands:
            for seat in hand.seats:
                seat.name = names[seat.name]


def latest_names(played: dict[str, set[int]], new_ids: dict[str, str]) -> dict[str, str]:
    """Each label's person, from when it played. Either half of `name @ id` can change, so those
    who share a half are one person, unless they have played at the same time."""

    def identity(label: str) -> str:
        own = label.rpartition(" @ ")[2]
        for _ in new_ids:
            own = new_ids.get(own, own)
        return own

    person = {label: [label] for label in played}
    for half in (identity, lambda label: _name(label).casefold()):
        sharing: dict[str, list[str]] = {}
        for label in played:
            for other in sharing.setdefault(half(label), []):
                ours, theirs = person[label], person[other]
                if all(played[a].isdisjoint(played[b]) for a in ours for b in theirs):
                    person.update(dict.fromkeys(ours + theirs, ours + theirs))
            sharing[half(label)].append(label)
    latest = {label: max(same, key=lambda a: max(played[a])) for label, same in person.items()}
    names = Counter(map(_name, set(latest.values())))
    return {old: _name(new) if names[_name(new)] == 1 else new for old, new in latest.items()}


def _name(label: str) -> str:
    return label.rpartition(" @ ")[0]


def _mended(text: str) -> str:
    text = text if text.isascii() else _GARBLED.sub(lambda found: _SUITS[found[0]], text)
    return _OLD_LABEL.sub(" @ ", text) if " # " in text else text


def _oldest_first(file: TextFile) -> list[_Entry]:
    separator = re.search(r'entry"?([,;\t])', file.head)
    entries = [
        _Entry(line, _mended(cells[0]), *[*cells, "", ""][1:3])
        for line, cells in split_rows(file.name, file.lines, separator[1] if separator else ",")
        if cells[0] != "entry"
    ]
    by_order = {int(entry.order): entry for entry in entries if _ORDER.fullmatch(entry.order)}
    if len(by_order) == len(entries):
        return [by_order[order] for order in sorted(by_order)]
    # A spreadsheet rounds the column of order, but keeps the rows as they were.
    marks = [mark for entry in entries if (mark := _MARK.match(entry.text))]
    forwards = any(a[2] == b[2] and a[1] == "starting" != b[1] for a, b in pairwise(marks))
    return entries if forwards else entries[::-1]


def read_json(file: TextFile) -> Found:
    """A hand's place in the list stands for its line."""
    text = ""
    for piece in file.pieces:
        if len(text := text + piece) > MAX_CHARACTERS:
            raise InputError(f"{file.name} has more than {MAX_CHARACTERS:,} characters")
    try:
        hands = list(json.loads(text)["hands"])
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        hands = []
        yield file.name, 1, SkipError(Reason.UNREADABLE, f"its JSON is broken: {error}")
    for place, fields in enumerate(hands, start=1):
        try:
            yield file.name, place, tried(_json_hand, fields)
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
            yield file.name, place, SkipError(Reason.UNREADABLE, f"{error!r:.80}")


def _json_hand(fields: dict[str, Any]) -> Hand:
    def amount(value: object) -> Decimal:
        return amount_in(str(value)) / (100 if fields.get("cents") else 1)

    if fields["gameType"] != "th":
        raise SkipError(Reason.ANOTHER_GAME, str(fields["gameType"])[:40])
    when = int(time.strftime("%Y%m%d%H%M%S", time.gmtime(fields["startedAt"] / 1000)))
    hand = Hand(f"PokerNow {fields['id']}", when, "chips", amount(fields["bigBlind"]))
    seats = {p["seat"]: SeatedPlayer(f"{p['name']} @ {p['id']}") for p in fields["players"]}
    hand.seats += seats.values()
    for event in (event["payload"] for event in fields["events"]):
        kind = event["type"]
        if kind == _BOARD and event.get("run", 1) == 1:
            hand.deal(" ".join(event["cards"]))
        elif kind == _BOARD:
            hand.second_board = True
        elif kind == _BOUNTIES:
            for sign, name in ((1, "receivedBounties"), (-1, "paidBounties")):
                for number, value in event[name]:
                    seats[number].bounty += sign * amount(value)
        elif "seat" in event:
            _apply_event(hand, seats[event["seat"]], kind, amount(event.get("value") or 0))
            if kind in (_SHOW, _WIN):
                seats[event["seat"]].show(" ".join(filter(None, event.get("cards") or ())))
    if not hand.winnings and hand.pot:
        raise SkipError(Reason.CUT_SHORT, "nobody wins it")
    hand.settle()
    return hand


def _apply_event(hand: Hand, seat: SeatedPlayer, kind: int, amount: Decimal) -> None:
    if kind in (_CHECK, _FOLD, *_BETS):
        hand.act(seat)
    seat.dealt_in |= kind in (*_DEAD_POSTS, *_LIVE_POSTS)
    seat.folded |= kind == _FOLD
    if kind in (*_LIVE_POSTS, *_BETS):  # Each gives the street's total.
        seat.pay_up_to(amount)
    elif kind in _DEAD_POSTS:
        seat.dead += amount
    elif kind == _RETURN:
        seat.pay(-amount)
    elif kind == _WIN:
        seat.won += amount
