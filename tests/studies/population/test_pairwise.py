import numpy as np
import pandas as pd
import pytest

from pokerlab.runtime.sampling import Shard
from pokerlab.studies.population.estimates import pairwise_table
from pokerlab.studies.population.pairwise import play_pairings
from pokerlab.studies.population.settings import Blinds, Pairwise

# From an independent implementation, which integrates over valuations: the first player's win rate
# and chips under the inferred and the correct showdown, then both players' fold rates.
INDEPENDENT = [
    ("broad", "aa_bluffer", "t8o_bluffer", 0.5286, 5727, 0.5000, 0, 0, 0),
    ("broad", "rational", "aa_bluffer", 0.3393, 8435, 0.3328, 7131, 0.4118, 0),
    ("broad", "rational", "t8o_bluffer", 0.5070, 6510, 0.4816, 1429, 0.0543, 0),
    ("broad", "aa_bluffer", "random", 0.7410, 3605, 0.7253, 458, 0, 0.4505),
    ("broad", "t8o_bluffer", "random", 0.6467, 3838, 0.6291, 320, 0.0637, 0.3218),
    ("broad", "rational", "random", 0.6006, 4806, 0.5890, 2472, 0.1655, 0.3195),
    ("tight", "aa_bluffer", "random", 0.6626, 4508, 0.6421, 408, 0, 0.2841),
    ("tight", "t8o_bluffer", "random", 0.5536, 5692, 0.5265, 270, 0, 0.0531),
    ("tight", "rational", "random", 0.4814, 6162, 0.4623, 2339, 0.1646, 0.0639),
]
KEYS = ["reading", "random", "strategy", "opponent"]


def played(preflop, hands, seed=1):
    return pairwise_table(
        play_pairings(preflop, Blinds(), Pairwise(hands=hands), Shard(seed), 1)["tally"]
    )


@pytest.mark.parametrize("row", INDEPENDENT, ids=lambda row: "-".join(row[:3]))
def test_pairings_agree_with_an_independent_model(expected, row):
    """The model's showdowns came from 200 million deals, and its draws from a coarser grid."""
    random, first, second, *results, first_folds, second_folds = row
    table = expected.set_index(KEYS).sort_index()
    for reading, (wins, chips) in {"as_computed": results[:2], "as_written": results[2:]}.items():
        for players, (win_rate, gain, folds) in {
            (first, second): (wins, chips, first_folds),
            (second, first): (1 - wins, -chips, second_folds),
        }.items():
            ours = table.loc[reading, random, *players]
            assert [ours.win_rate, ours.fold_rate] == pytest.approx([win_rate, folds], abs=0.0004)
            assert ours.chips == pytest.approx(gain, abs=7)


def test_card_blind_strategies_tie_at_a_correct_showdown(expected):
    correct = expected.set_index(KEYS).sort_index().loc["as_written"]
    assert correct.loc[("broad", "aa_bluffer", "t8o_bluffer"), "chips"] == pytest.approx(
        0, abs=1e-6
    )
    for (random, strategy, opponent), row in correct.iterrows():
        if "rational" not in (strategy, opponent):
            their_folds = correct.loc[(random, opponent, strategy), "fold_rate"]
            assert row["win_rate"] == pytest.approx((1 + their_folds - row["fold_rate"]) / 2)


def test_dealt_hands_scatter_around_the_expected_values(heads_up_preflop, expected):
    dealt = played(heads_up_preflop, 2_500_000)
    assert dealt[KEYS].equals(expected[KEYS])
    for measure in ("win_rate", "fold_rate", "chips"):
        error = dealt[f"{measure}_std_error"]
        assert ((dealt[measure] - expected[measure]).abs() <= 4 * error).all()
        # The poster played four times as many.
        assert np.allclose(error, 2 * expected[f"{measure}_std_error"], rtol=0.01)


def test_standard_errors_match_the_spread_between_seeds(heads_up_preflop):
    seeds = 40
    tables = pd.concat([played(heads_up_preflop, 4_000, seed) for seed in range(seeds)])
    pairings = tables.groupby(KEYS)
    for measure in ("win_rate", "chips"):
        ratio = pairings[measure].std() / pairings[f"{measure}_std_error"].mean()
        assert np.allclose(ratio, 1, atol=4 / np.sqrt(2 * seeds))
