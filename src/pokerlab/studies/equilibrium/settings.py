"""Settings of the solved game."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from pokerlab.game.rules import DISTINCT_FLOPS, Flops, Stakes
from pokerlab.runtime.settings import Real, Settings, Whole, off_or

COMMAND = "snakemake equilibrium --cores 2 --config 'equilibrium={flops: all, gap: 0.0004}'"
"""What made the stored solution."""
NOISES = (0.5, 0.3, 0.2, 0.1)
"""Of the opponents who play the paper's rule."""
_SAMPLE, _SECONDS_A_FLOP = 24, 3
_USUAL_GAP, _PRECISION = 1 / 4000, 1e-6
"""Of the stakes' sum. The second is the least gap that is safely above single precision."""


class EquilibriumSettings(Settings):
    stakes: Stakes = (1, 1, 1, 1)
    flops: Annotated[Flops | None, off_or("auto")] = None
    gap: Annotated[Annotated[Real, Field(gt=0)] | None, off_or("auto")] = None
    example_iterations: Whole = Field(default=64, ge=2, le=1000)

    @model_validator(mode="before")
    @classmethod
    def _refuse_rake(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        if str(given.get("rake", 0)).strip("0.%"):
            raise ValueError("with a rake the game is not zero-sum, so it has no value to bound")
        return {key: value for key, value in given.items() if key != "rake"}

    @model_validator(mode="after")
    def _refuse_a_gap_out_of_reach(self) -> Self:
        if self.flop_gap < (least := _PRECISION * sum(self.stakes)):
            raise ValueError(f"single precision cannot reach a gap below {least:g} at these stakes")
        return self

    @property
    def flop_gap(self) -> float:
        return self.gap or _USUAL_GAP * sum(self.stakes)

    @property
    def is_stored(self) -> bool:
        return self.flops is None and len(set(self.stakes)) == 1

    @property
    def flop_count(self) -> int:
        if isinstance(self.flops, str):
            return DISTINCT_FLOPS
        return min(self.flops or _SAMPLE, DISTINCT_FLOPS)

    @property
    def forecast(self) -> str:
        """A rough one: iterations grow as one over the root of the gap."""
        tightness = _USUAL_GAP * sum(self.stakes) / self.flop_gap
        seconds = _SECONDS_A_FLOP * (1 + tightness**0.5) / 2
        minutes = 1 + self.flop_count * seconds / 60
        return f"Solving {self.flop_count:,} flops takes about {minutes:,.0f} processor minutes."
