"""Settings of the study."""

from pydantic import Field

from pokerlab.runtime.settings import Settings, Whole

AUTHORS_TRIALS = 10_000


class TutorialSettings(Settings):
    trials: Whole = Field(default=AUTHORS_TRIALS, ge=1, le=1_000_000)
    repeats: Whole = Field(default=200, ge=1, le=2_000)
    longest_run: Whole = Field(default=10_000_000, ge=100, le=1_000_000_000)
