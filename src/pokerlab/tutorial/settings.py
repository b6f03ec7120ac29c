"""Settings of the study."""

from pokerlab.base.settings import Settings


class TutorialSettings(Settings):
    pass
