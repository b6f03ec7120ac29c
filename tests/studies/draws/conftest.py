import pytest

from pokerlab.runtime.sampling import Shard
from pokerlab.studies.draws.enumeration import exact_tables
from pokerlab.studies.draws.settings import PAPER_HANDS, PAPER_PLAYERS
from pokerlab.studies.draws.simulation import simulate
from pokerlab.studies.draws.summary import summarise


@pytest.fixture(scope="session")
def exact():
    return exact_tables()


@pytest.fixture(scope="session")
def study(exact):
    """Every result table of a run, by its number of hands, its seed and its table size."""

    def run(hands=PAPER_HANDS, seed=1, players=PAPER_PLAYERS):
        tables = exact if players == PAPER_PLAYERS else exact_tables(players)
        tallies = simulate(hands, Shard(seed), players=players)["tally"]
        return tables | summarise(tallies, tables["readings"], players)

    return run
