"""Reads a deck size, a pot and a strategy exactly. Card 1 is the worst, and card N the ace."""

import math
import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Self

from pokerlab.runtime import InputError
from pokerlab.runtime.reading import Number, read_number

FACES = "AKQJT"
"""Names of the five best cards of any deck."""
_CARD = rf"\d+(?:_\d+)*|[{FACES}]"
_RUN = re.compile(rf"(?P<one>{_CARD})(-(?P<other>{_CARD}))?(:(?P<probability>.+))?", re.IGNORECASE)


class Run(NamedTuple):
    """The cards from `first` to `last`, each played with the same probability."""

    first: int
    last: int
    probability: Fraction

    @property
    def size(self) -> int:
        return self.last - self.first + 1


@dataclass(frozen=True)
class CardStrategy:
    """Runs that cover the deck from the bottom up, so that a large deck costs nothing more."""

    runs: tuple[Run, ...]

    @classmethod
    def from_runs(cls, cards: int, played: Iterable[Run]) -> Self:
        """Cards that `played` leaves out are never played."""
        runs: list[Run] = []

        def extend(last: int, probability: Fraction) -> None:
            first = runs[-1].last + 1 if runs else 1
            if first <= last:
                if runs and runs[-1].probability == probability:
                    first = runs.pop().first
                runs.append(Run(first, last, probability))

        for run in sorted(run for run in played if run.size):
            if runs and run.first <= runs[-1].last:
                raise InputError(f"card {run.first} is given twice")
            extend(run.first - 1, Fraction(0))
            extend(run.last, run.probability)
        extend(cards, Fraction(0))
        return cls(tuple(runs))

    @classmethod
    def from_ends(
        cls, cards: int, *, top: Fraction = Fraction(0), bottom: Fraction = Fraction(0)
    ) -> Self:
        """Play the best `top` cards and the worst `bottom`. Half a card is a card half the time."""
        low, high = math.floor(bottom), cards - math.floor(top)
        whole = [Run(1, low, Fraction(1)), Run(high + 1, cards, Fraction(1))]
        partial = [Run(low + 1, low + 1, bottom % 1), Run(high, high, top % 1)]
        return cls.from_runs(cards, (run for run in whole + partial if run.probability))

    @property
    def cards(self) -> int:
        return self.runs[-1].last

    def probability(self, card: int) -> Fraction:
        for run in self.runs:
            if run.first <= card <= run.last:
                return run.probability
        raise InputError(f"there is no card {card} in a deck of {self.cards:,}")

    def __str__(self) -> str:
        """In the notation of `read_strategy`."""
        parts = [
            f"{run.first}"
            + (f"-{run.last}" if run.size > 1 else "")
            + (f":{run.probability}" if run.probability < 1 else "")
            for run in self.runs
            if run.probability
        ]
        return ", ".join(parts) or "none"


StrategyLike = CardStrategy | str | Iterable[Number]


def read_strategy(given: StrategyLike, cards: int) -> CardStrategy:
    """Read text such as `1:1/3, 7-8` or `Q:0.5, A`, or one probability a card from the worst up."""
    if isinstance(given, str):
        return CardStrategy.from_runs(cards, _runs_in(given, cards))
    if isinstance(given, CardStrategy):
        if given.cards != cards:
            raise InputError(f"the strategy is for {given.cards:,} cards, not {cards:,}")
        return given
    if isinstance(given, Mapping | Set) or not isinstance(given, Iterable):
        raise InputError("a strategy should be a list of probabilities, or text like '1:1/3, 7-8'")
    runs = [Run(card, card, _probability(p)) for card, p in enumerate(given, start=1)]
    if len(runs) != cards:
        raise InputError(f"the strategy has {len(runs):,} probabilities for {cards:,} cards")
    return CardStrategy.from_runs(cards, runs)


def _runs_in(text: str, cards: int) -> Iterable[Run]:
    text = re.sub(r" ?([-:/]) ?", r"\1", " ".join(text.replace("–", "-").split()))
    if re.search(r":0,\d", text):
        raise InputError("a comma is ambiguous in a probability: write 0.5 for a decimal")
    for thousands in re.findall(r"(?<![\d,/.])\d{1,3}(?:,\d{3})+(?![\d,])", text):
        if int(digits := thousands.replace(",", "")) <= cards:
            raise InputError(
                f"a comma is ambiguous in {thousands!r}: write {digits} for one card, "
                "or put a space after the comma"
            )
    if text.lower() == "none":
        return
    for part in text.replace(",", " ").split():
        found = _RUN.fullmatch(part)
        if not found:
            raise InputError(
                f"cannot read {part[:40]!r} in the strategy: write a card (7 or K), "
                "a run of cards (5-8), or either with a probability (1:1/3)"
            )
        ends = [_card(name, cards) for name in (found["one"], found["other"]) if name]
        yield Run(min(ends), max(ends), _probability(found["probability"] or 1))


def _card(name: str, cards: int) -> int:
    face = FACES.find(name.upper())
    card = cards - face if face >= 0 else int(read_number(name, "a card"))
    if not 1 <= card <= cards:
        raise InputError(f"there is no card {name}: the deck runs from 1 to {cards:,}")
    return card


def _probability(given: Number) -> Fraction:
    probability = read_number(given, "a probability")
    if not 0 <= probability <= 1:
        raise InputError(f"a probability should be from 0 to 1, not {given}")
    return probability
