import pandas as pd
import pytest
from hypothesis import settings

from pokerlab.deals import preflop
from pokerlab.deals.tables import Tables, stored_arrays
from pokerlab.runtime.sampling import Shard
from pokerlab.studies.strategy.laws import variant_laws, variant_sequences
from pokerlab.studies.strategy.pools import play_pools
from pokerlab.studies.strategy.settings import StrategySettings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def tables():
    return Tables(stored_arrays())


@pytest.fixture(scope="session")
def heads_up_preflop():
    return preflop.heads_up_preflop(stored_arrays())


@pytest.fixture(scope="session")
def paper_sequences():
    """Alice's action sequences in the paper's heads-up variants."""
    arrays, variants = stored_arrays(), StrategySettings().variants.items()
    return pd.concat(
        [variant_sequences(arrays, n, v, ())["table"] for n, v in variants if v.has_exact_law]
    )


@pytest.fixture(scope="session")
def paper_results(paper_sequences):
    """The laws of the paper's variants: exact, and from pools of the paper's size."""
    arrays, defaults = stored_arrays(), StrategySettings()
    variants = defaults.variants.items()
    tallies = [
        play_pools(arrays, *named, defaults.p, defaults.games, Shard(1))["tally"]
        for named in variants
    ]
    return variant_laws(pd.concat(tallies), paper_sequences, defaults.variants, defaults.p)["laws"]
