"""Settings of the study."""

from pokerlab.base.settings import Settings


class DrawsSettings(Settings):
    pass
