"""Settings of the study."""

from pokerlab.base.settings import Settings


class StrategySettings(Settings):
    pass


class BeyondSettings(Settings):
    pass
