"""Rough sizes of the study's simulations, in hands, from which the workflow sizes its jobs."""

from pokerlab.runtime.settings import READINGS
from pokerlab.studies.population.settings import RANDOM_KINDS, STRATEGIES, PopulationSettings

_HANDS_PER_REMOVAL = 3
_GAMES = len(READINGS) * len(RANDOM_KINDS)


def hands_by_part(settings: PopulationSettings) -> dict[str, int]:
    death, learning, sweep = settings.death, settings.learning, settings.sweep
    imitation = settings.imitation
    learning_run = sum(
        learning.agents(stacks) * (_HANDS_PER_REMOVAL if stacks == "carried" else learning.epochs)
        for stacks in learning.stacks
    )
    # A walk from the middle to either end, with a slight drift.
    imitation_run = imitation.agents * min(imitation.agents, 50) * len(imitation.encounters)
    mixes = len(RANDOM_KINDS) * len(STRATEGIES) * len(sweep.shares)
    return {
        "pairwise": 5 * settings.pairwise.hands,  # Nine pairings, which share their deals.
        "death": _GAMES * death.runs * sum(death.sizes) * _HANDS_PER_REMOVAL,
        "learning": _GAMES * len(learning.information) * learning.runs * learning_run,
        "imitation": _GAMES * imitation.runs * imitation_run,
        "sweep": mixes * sweep.runs * sweep.agents * _HANDS_PER_REMOVAL,
    }
