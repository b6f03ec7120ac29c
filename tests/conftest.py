import pytest
from hypothesis import settings

from pokerlab.equity import preflop
from pokerlab.equity.stored import stored_tables
from pokerlab.equity.tables import Tables

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def tables():
    """For up to three opponents, under either tie rule."""
    return Tables(stored_tables("strict", 3))


@pytest.fixture(scope="session")
def heads_up_preflop():
    return preflop.heads_up_preflop(stored_tables())
