"""Every player's results, gathered from files in the order of play."""

import math
import unicodedata
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from pokerlab.histories.files import natural_order
from pokerlab.histories.hands.hand import Hand
from pokerlab.histories.money import ZERO
from pokerlab.histories.reader import Reader
from pokerlab.histories.sessions import Session
from pokerlab.histories.skips import Skipped
from pokerlab.histories.tables.options import TableOptions
from pokerlab.runtime.arrays import Floats, Integers
from pokerlab.skill.luck import results_of

Measure = Literal["raw", "all_in", "adjusted"]
FACE_UP_SHARE = 0.99
"""Below it, the hands that show every card may have been picked by how they ended."""
_CURVE_POINTS = 1_000
_NOTES = {
    "aliased": "In {:,} hand(s) the opponents have throwaway names, so only the owner is rated.",
    "replayed": "{:,} hand(s) state no winnings. They were replayed, and any rake is left in.",
    "hidden": "{:,} all-in(s) lack a live player's cards, and stay as they fell.",
}


class Scale(NamedTuple):
    """What differs between hands and the rows of a table."""

    noun: str
    per: int
    """A rate is for this many."""
    enough: int
    """With fewer, nothing is inferred."""
    horizons: tuple[int, ...]
    unit: str


HANDS = Scale("hands", 100, 100, (1_000, 10_000, 100_000), "bb/100")
HANDS_IN_ROWS = HANDS._replace(unit="per 100 hands")
SESSIONS = Scale("sessions", 1, 5, (10, 100, 1_000), "per session")


class Stake(NamedTuple):
    name: str
    """Empty if the files do not say."""
    unit: float
    """What a result of 1 is worth in money."""


@dataclass(frozen=True, slots=True)
class Record:
    """One player in one currency."""

    name: str
    currency: str
    net: Decimal
    rake: float | None
    series: dict[Measure, Floats]
    """From the most luck to the least: in big blinds for hands, and else in money."""
    hours: Floats | None = None
    is_owner: bool = False
    """Whether the histories are this player's own, who was then not picked for the results."""
    when: Floats | None = None
    """For each result the digits of its date and time, rising; 0 if unknown."""
    stakes: Integers | None = None
    """For each result its place in `Records.stakes`."""
    sizes: Floats | None = None
    """How many hands or sessions each result sums up, unless that is always one."""

    @property
    def rows(self) -> int:
        return len(self.series["raw"])

    @property
    def count(self) -> int:
        return self.rows if self.sizes is None else int(self.sizes.sum())

    def is_enough(self, scale: Scale) -> bool:
        return self.count >= scale.enough and self.rows >= SESSIONS.enough

    def singles(self, measure: Measure) -> Floats:
        """The results, or for sums of several their gaps from the rate, scaled down to one's."""
        if self.sizes is None:
            return self.series[measure]
        rate = self.series[measure].sum() / self.count
        return rate + (self.series[measure] - rate * self.sizes) / np.sqrt(self.sizes)

    @property
    def measure(self) -> Measure:
        """The one with the least luck in it."""
        return list(self.series)[-1]

    def curve(self) -> dict[str, Floats | Integers]:
        """At up to 1,001 points, how much was `played` and the total won by each measure."""
        played = np.unique(np.linspace(0, self.rows, _CURVE_POINTS + 1).round().astype(int))
        totals = {str(m): np.append(0, each.cumsum())[played] for m, each in self.series.items()}
        played = played if self.sizes is None else np.append(0, self.sizes.cumsum())[played]
        return {"played": played, **totals}


class Records(NamedTuple):
    scale: Scale
    read: int
    all_ins: int
    players: list[Record]
    """Those who played most come first."""
    skipped: list[Skipped]
    notes: list[str]
    stakes: Sequence[Stake] = ()


@dataclass(slots=True)
class _Tally:
    name: str
    net: Decimal = ZERO
    rake: float = 0.0
    is_owner: bool = False
    rows: "array[float]" = field(default_factory=lambda: array("d"))
    """Four numbers a hand: its place in the reading, then raw, all-in and adjusted results. For a
    session: its place, its result, its hours and its count."""


def gather(
    paths: Sequence[Path], options: TableOptions, seed: int = 0, other_options: Sequence[str] = ()
) -> Records:
    reader, gatherer = Reader(options, other_options), _Gatherer(seed)
    for file, played in reader.read(paths):
        gatherer.add(file, played)
    counts = gatherer.counts
    notes = [*reader.notes, *(note.format(counts[n]) for n, note in _NOTES.items() if counts[n])]
    if len(kinds := gatherer.kinds) > 1:
        mixed = ", ".join(f"{kind} ({count:,})" for kind, count in kinds.most_common(5))
        notes.append(f"The rows are of several kinds: {mixed}. --kind rates one alone.")
    scale = HANDS if reader.any_history else HANDS_IN_ROWS if reader.by_hands else SESSIONS
    players = [*gatherer.records(scale)]
    players.sort(key=lambda r: (-r.count, not r.is_owner, r.name, r.currency))
    read, stakes = counts["read"], list(gatherer.stakes)
    return Records(scale, read, counts["all_in"], players, reader.skipped, notes, stakes)


@lru_cache(256)
def _blinds(big_blind: Decimal) -> Stake:
    return Stake(f"{big_blind.normalize():f}", float(big_blind))


class _Gatherer:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.tallies: dict[tuple[str, str], _Tally] = {}
        self.files: dict[str, int] = {}
        self.stakes: dict[Stake, int] = {}
        self.times, self.file_numbers, self.stake_numbers = array("d"), array("i"), array("i")
        self.counts: Counter[str] = Counter()
        self.kinds: Counter[str] = Counter()

    def add(self, file: str, played: Hand | Session) -> None:
        place = len(self.times)
        self.times.append(played.when)
        self.file_numbers.append(self.files.setdefault(file, len(self.files)))
        stake = _blinds(played.big_blind) if isinstance(played, Hand) else Stake(played.stake, 1.0)
        self.stake_numbers.append(self.stakes.setdefault(stake, len(self.stakes)))
        if isinstance(played, Hand):
            self._add_hand(place, played)
        else:
            # People do not always type a name alike.
            key = unicodedata.normalize("NFKC", played.player).casefold().removesuffix(".")
            tally = self._tally(key, played.player, played.currency)
            tally.net += played.net
            tally.rows.extend((place, float(played.net), played.hours, played.count))
            self.counts["read"] += played.count
            if played.kind:
                self.kinds[played.kind] += 1

    def _tally(self, key: str, name: str, currency: str) -> _Tally:
        if (tally := self.tallies.get((key, currency))) is None:
            tally = self.tallies[key, currency] = _Tally(name)
        return tally

    def _add_hand(self, place: int, hand: Hand) -> None:
        raw, all_in, adjusted, was_all_in, hidden = results_of(hand, self.seed)
        self.counts["read"] += 1
        self.counts["all_in"] += was_all_in
        self.counts["hidden"] += hidden
        self.counts["aliased"] += hand.aliased
        self.counts["replayed"] += hand.replayed
        blind = float(hand.big_blind)
        for n, seat in enumerate(hand.seats):
            if not seat.name or (hand.aliased and seat is not hand.owner):
                continue
            tally = self._tally(seat.name, seat.name, hand.currency)
            tally.net += seat.net
            tally.is_owner |= seat is hand.owner
            if seat.won and hand.fees:
                tally.rake += float(hand.fees * seat.won / (hand.pot - hand.fees))
            least_luck = adjusted[n] / blind if adjusted else math.nan
            tally.rows.extend((place, raw[n] / blind, all_in[n] / blind, least_luck))

    def records(self, scale: Scale) -> Iterable[Record]:
        by_name = sorted(self.files, key=natural_order)
        file_ranks = np.argsort([self.files[name] for name in by_name])
        ranks = np.argsort(np.lexsort((file_ranks[np.array(self.file_numbers)], self.times)))
        times, stakes = np.array(self.times), np.array(self.stake_numbers)
        while self.tallies:  # Each is let go as it is copied, to keep memory down.
            (_, currency), tally = self.tallies.popitem()
            rows = np.frombuffer(tally.rows).reshape(-1, 4)
            rows = rows[np.argsort(ranks[rows[:, 0].astype(np.int64)])]
            places = rows[:, 0].astype(np.int64)
            raw, second, third = (rows[:, n].copy() for n in (1, 2, 3))
            series: dict[Measure, Floats] = {"raw": raw}
            rake = hours = sizes = None
            if scale is HANDS:
                rake, series["all_in"] = tally.rake, raw if (second == raw).all() else second
                if np.isfinite(third).mean() >= FACE_UP_SHARE:
                    series["adjusted"] = np.where(np.isfinite(third), third, second)
            else:
                hours = second if (second > 0).all() else None
                sizes = third if (third > 1).any() else None
            details = hours, tally.is_owner, times[places], stakes[places], sizes
            yield Record(tally.name, currency, tally.net, rake, series, *details)
