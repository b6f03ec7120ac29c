"""The studies. Each has a folder here, a rule file, a notebook and a config section of its name."""

from importlib import import_module
from pathlib import Path

from pokerlab.runtime.settings import Settings

STUDIES = (
    "strategy",
    "equilibrium",
    "beyond",
    "draws",
    "tutorial",
    "toy_games",
    "population",
    "real_play",
)


def title(study: str) -> str:
    return str(import_module(f"{__name__}.{study}").TITLE)


def settings_class(study: str) -> type[Settings]:
    """The last one in the study's `settings.py`, where its sections come before it."""
    defined = vars(import_module(f"{__name__}.{study}.settings")).values()
    return [each for each in defined if isinstance(each, type(Settings))][-1]


def printed_file(study: str) -> Path:
    """It exists if the study rebuilds a source."""
    return Path(__file__).with_name(study) / "printed.csv"
