"""Settings of the study."""

from typing import Annotated

from pydantic import Field

from pokerlab.runtime.settings import Settings, Whole

PAPER_HANDS, PAPER_PLAYERS = 5_000_000, 10
DealCount = Annotated[Whole, Field(ge=1, le=10_000_000_000)]
Players = Annotated[Whole, Field(ge=2, le=22)]


class DrawsSettings(Settings):
    hands: DealCount = PAPER_HANDS
    players: Players = PAPER_PLAYERS
