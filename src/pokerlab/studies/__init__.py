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
    """The docstring of its package."""
    return str(import_module(f"{__name__}.{study}").__doc__).removesuffix(".")


def settings_class(study: str) -> type[Settings]:
    """Such as `ToyGamesSettings`, in the study's `settings.py`."""
    name = study.title().replace("_", "") + "Settings"
    return getattr(import_module(f"{__name__}.{study}.settings"), name)


def printed_file(study: str) -> Path:
    """It exists if the study rebuilds a source."""
    return Path(__file__).with_name(study) / "printed.csv"
