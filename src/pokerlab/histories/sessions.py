"""The sessions of several files together: each once, and a ledger's sittings joined into nights."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import PurePath
from typing import NamedTuple

from pokerlab.histories.cells import date_in
from pokerlab.histories.hands.pokernow import latest_names
from pokerlab.histories.skips import Reason, Skipped

SOLE_PLAYER = "Hero"
LEDGER = "playerid", "sessionstartat", "sessionendat", "playernickname"
"""The headings of PokerNow's ledger, which has a row for each time that someone sat down."""
_NEW_NIGHT, _DAY = 8 * 3600, 24 * 3600


@dataclass(slots=True)
class Session:
    line: int
    when: int
    """As `Hand.when`."""
    player: str
    currency: str
    net: Decimal
    hours: float
    """NaN if they are not given."""
    kind: str
    stake: str
    count: int
    """Of the sessions that the row sums up, or of its hands."""


class Log(NamedTuple):
    """What one file or sheet holds."""

    name: str
    sessions: list[Session]
    dates: list[str]
    """Empty if there are none."""
    details: Mapping[str, Iterable[object]]
    """By heading, what else tells sessions apart: their place, game or buy-in."""
    ids: Sequence[str]
    """Rows with one id are one session. Empty if they have none."""
    hands: bool
    """Whether the counts are of hands."""


Found = Iterator[tuple[str, Session | Skipped]]


def each_session_once(logs: list[Log]) -> Found:
    yield from _nights([log for log in logs if {*LEDGER} <= log.details.keys()])
    logs = [log for log in logs if not {*LEDGER} <= log.details.keys()]
    holders: defaultdict[object, set[int]] = defaultdict(set)
    for number, log in enumerate(logs):
        if _sums_up(log, logs):
            yield log.name, Skipped(Reason.TOTAL, log.name, 1, "it sums up the other tables")
            continue
        keys = _keys(log, []) if len(logs) > 1 else []
        earlier = {other for key in keys for other in holders[key]}
        copies = {n for other in earlier for n in _copies(log, logs[other])}
        for key in keys:
            holders[key].add(number)
        joined: dict[object, Session] = {}
        for n, session in enumerate(log.sessions):
            key = (log.ids[n], session.player, session.currency) if log.ids and log.ids[n] else n
            if n in copies:
                yield log.name, Skipped(Reason.SEEN_BEFORE, log.name, session.line)
            elif (first := joined.setdefault(key, session)) is session:
                yield log.name, session
            else:
                first.net, first.hours = first.net + session.net, first.hours + session.hours
                first.count += session.count * log.hands


def _keys(log: Log, headings: list[str]) -> list[object]:
    """A key for each session, which is equal for its copy however that was saved."""
    results = [(session.player.casefold(), session.net) for session in log.sessions]
    details = (log.details[heading] for heading in headings)
    days = [min(date_in(cell, True).values(), default=0) or cell for cell in log.dates]
    return list(zip(results, days or results, *details, strict=True))


def _copies(log: Log, other: Log) -> list[int]:
    """The rows that the other has too, unless they are so few that they may match by chance."""
    shared = sorted(log.details.keys() & other.details.keys())
    theirs, rows = Counter(_keys(other, shared)), []
    for n, key in enumerate(_keys(log, shared)):
        rows += [n] * (theirs[key] > 0)
        theirs[key] -= 1
    if log.dates:
        ours, others = ([session.when for session in each.sessions] for each in (log, other))
        start, end = max(min(ours), min(others)), min(max(ours), max(others))
        within = min(sum(start <= when <= end for when in own) for own in (ours, others))
        return rows if 2 * len(rows) > within else []
    sizes = len(log.sessions), len(other.sessions)
    whole = len(rows) == min(sizes) and (len(rows) > 2 or sizes[0] == sizes[1])
    one_night = len({session.player for session in log.sessions}) == sizes[0] > 1
    return rows if whole and not (one_night and _number(log) != _number(other)) else []


def _number(log: Log) -> list[str]:
    """What tells `week1.csv` from `week2.csv`, but neither from its copy."""
    return re.findall(r"\d+", re.sub(r"(?i)\(\d+\)|copy\W*\d+", "", PurePath(log.name).stem))


def _sums_up(log: Log, logs: list[Log]) -> bool:
    """Whether it has no dates, and gives each player's total of those that have."""
    dated = [] if log.dates else [other for other in logs if other.dates]
    nets: defaultdict[str, Decimal] = defaultdict(Decimal)
    for other in (log, *dated) if dated else ():
        for session in other.sessions:
            nets[session.player.casefold()] += session.net if other is log else -session.net
    return bool(nets) and not any(nets.values())


class _Sitting(NamedTuple):
    start: int
    end: int
    """In seconds, or 0 if not given."""
    file: str
    label: str
    session: Session


def _nights(ledgers: list[Log]) -> Found:
    """One session for each person and night. A row without a date joins its file's last night."""
    sittings: dict[object, _Sitting] = {}
    for key, sitting in (each for ledger in ledgers for each in _sittings(ledger)):
        if old := sittings.get(key):  # One copy may have been saved before the game ended.
            sitting, copy = (sitting, old) if sitting.end and not old.end else (old, sitting)
            yield copy.file, Skipped(Reason.SEEN_BEFORE, copy.file, copy.session.line)
            sitting = sitting._replace(file=old.file)
        sittings[key] = sitting
    seated: dict[str, set[int]] = {}
    for n, (start, end, _, label, _) in enumerate(sittings.values()):
        minutes = range(start - start % 60 + 60, min(end, start + _DAY), 60) if start else ()
        seated.setdefault(label, set()).update(minutes, [start or max(end - 1, n)])
    names, night_of = latest_names(seated, {}), dict[str, tuple[int, dict[str, Session]]]()
    holders: dict[str, str] = {}  # Of two people with one nickname, the first to sit keeps it.
    in_order = sorted(sittings.values(), key=lambda sitting: sitting.start or math.inf)
    for start, end, file, label, session in in_order:
        name = names[label]
        nickname = name.rpartition(" @ ")[0] if name in seated else ""
        keeps_it = nickname and holders.setdefault(nickname, name) == name
        session.player = nickname if keeps_it else name
        busy, people = night_of.get(file, (start, {}))
        people = {} if start - busy > _NEW_NIGHT else people
        night_of[file] = max(busy, end, start), people
        if (first := people.setdefault(session.player, session)) is session:
            yield file, session
        else:
            first.net += session.net


def _sittings(ledger: Log) -> Iterator[tuple[object, _Sitting]]:
    """Each with a key that is the same for its copy."""
    ids, starts, ends = (list(map(str, ledger.details[heading])) for heading in LEDGER[:3])
    game = min(filter(None, starts), default=None) or (
        *(re.findall(r"pgl[\w-]{20,22}", ledger.name)[-1:] or _number(ledger)),
        *sorted(zip(ids, (session.net for session in ledger.sessions), strict=True)),
    )
    last_day, copies = max(session.when for session in ledger.sessions), Counter[object]()
    for own, start, end, session in zip(ids, starts, ends, ledger.sessions, strict=True):
        copies[key := (own, start or game, bool(start))] += 1
        session.when = session.when or last_day
        label = f"{session.player} @ {own or session.player}"
        sitting = _Sitting(_seconds(start), _seconds(end), ledger.name, label, session)
        yield (key, copies[key]), sitting


def _seconds(cell: str) -> int:
    try:
        return int(datetime.fromisoformat(cell).replace(tzinfo=UTC).timestamp())
    except ValueError:
        return 0
