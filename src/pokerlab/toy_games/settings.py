"""Settings of the study."""

from pokerlab.base.settings import Settings


class ToyGamesSettings(Settings):
    pass
