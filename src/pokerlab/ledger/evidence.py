"""What a study computed for a printed value: its bands, under each reading of the source."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from pokerlab.ledger.notation import Formula, Printed
from pokerlab.runtime.sampling import BAND

MARGIN = 4
"""In our standard errors. Two seeds differ by more, in a given direction, once in 400 times."""
_FLOATING_POINT = 1e-12


@dataclass(frozen=True)
class Band:
    """Our value, and where 99% of experiments of the authors' size would land."""

    value: float
    low: float
    high: float
    certain: bool = False
    """The source did not sample this: a count, a formula or a piece of arithmetic."""
    extremes: "tuple[Band, ...]" = ()
    """If our value is a sample too, the narrowest and widest that another seed could leave."""

    @classmethod
    def exact(cls, value: float) -> Self:
        return cls(float(value), float(value), float(value), certain=True)

    @classmethod
    def claim(cls, holds: bool, *, certain: bool = False, close: bool = False) -> Self:
        """For a claim in words, printed as `true`.

        It is `certain` if no sampling is behind it, and `close` if the estimate that decides it is
        within `MARGIN` of our standard errors of deciding otherwise.
        """
        extremes = (cls.claim(False), cls.claim(True)) if close else ()
        return cls(float(holds), float(holds), float(holds), certain, extremes=extremes)

    @classmethod
    def normal(cls, value: float, std_error: float, our_error: float = 0.0) -> "Band":
        """`std_error` is that of the authors' experiment, and `our_error` ours as a share of it."""
        return cls.from_scores(lambda z: value + z * std_error, our_error)

    @staticmethod
    def from_scores(landing: Callable[[float], float], our_error: float = 0.0) -> "Band":
        """`landing(z)` is the result of an experiment that is `z` of its standard errors off."""

        def reaching(z: float) -> Band:
            return Band(float(landing(0)), float(landing(-z)), float(landing(z)))

        # The band gives up one standard error of ours, so that our noise earns no agreement.
        reach = max(0, BAND.reach - our_error)
        # Past zero the ends cross, and only a value's rounding can still span them.
        extremes = tuple(reaching(reach + side * MARGIN * our_error) for side in (-1, 1))
        return replace(reaching(reach), extremes=extremes if our_error else ())

    def admits(self, printed: Printed) -> bool:
        slack = _FLOATING_POINT * abs(self.value)
        return printed.low <= self.high + slack and self.low - slack <= printed.high


NO_BAND = Band(math.nan, math.nan, math.nan)


@dataclass(frozen=True)
class Evidence:
    """What we computed for one printed value."""

    as_written: Band
    as_computed: Band | None = None
    """Under the rules that we infer the authors used, where those differ."""
    slip: Band | None = None
    """What a suspected mistake would have given. If this fits, a miss is an error."""
    implied: Band | None = None
    """What the source's own other numbers imply. Missing this is a miss, whatever else fits."""
    tuned: str = ""
    """A parameter behind this row that was tuned towards the printed values."""
    held_out: bool = False
    """This value, and those that settle it, played no part in inferring the rules."""
    experiment: str = ""
    """Values with the same name here, such as a table and the text on it, share one reading."""
    read_as: str = ""
    """Where the text is ambiguous, how `as_written` reads it: `a tie counts as half a win`."""
    also_allowed: Mapping[str, Band] = field(default_factory=dict)
    """The other readings that the text allows, each under such a clause."""
    derived: bool = False
    """The source worked this out from other values that it prints, and did not measure it."""

    def as_read(self, read_as: str) -> Band:
        return self.also_allowed.get(read_as, self.as_written)


@dataclass(frozen=True)
class NotComparable:
    """Stands in for evidence when the run did not use the source's parameters."""

    why: str


AnyEvidence = Evidence | Formula | NotComparable
