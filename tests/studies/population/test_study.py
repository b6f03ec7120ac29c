import numpy as np
import pandas as pd
import pytest
from scipy.stats import chisquare

from pokerlab.runtime import InputError
from pokerlab.runtime.sampling import Shard, stream
from pokerlab.studies.population import experiments, pairwise
from pokerlab.studies.population.conclusions import summarise
from pokerlab.studies.population.evidence import ledger
from pokerlab.studies.population.hand import _deal_cards
from pokerlab.studies.population.settings import PopulationSettings

SMALL = {
    "pairwise": {"hands": 600_000},
    "death": {"runs": 50, "agents": 40, "other_sizes": [8]},
    "learning": {"runs": 50, "epochs": 4, "agents_carried": 40, "agents_reset": 20},
    "imitation": {"runs": 50, "agents": 10},
    "sweep": {"runs": 50, "agents": 12, "shares": [0, 0.5]},
}


def study(preflop, given, shards=1, threads=1):
    settings = PopulationSettings.checked(given)
    steps = [
        (pairwise.play_pairings, settings.pairwise),
        (experiments.play_sizes, settings.mix, settings.death),
        (experiments.play_learning, settings.mix, settings.learning),
        (experiments.play_imitation, settings.imitation),
        (experiments.play_mixes, settings.sweep),
    ]
    tallies = []
    for step, *parts in steps:
        made = [
            step(preflop, settings.stakes, *parts, Shard(1, n, shards), threads)["tally"]
            for n in range(shards)
        ]
        tallies.append(pd.concat([table for table in made if len(table)], ignore_index=True))
    return summarise(*tallies)


@pytest.fixture(scope="module")
def small(heads_up_preflop):
    return study(heads_up_preflop, SMALL)


@pytest.fixture(scope="module")
def decisive(heads_up_preflop):
    """Far smaller than the poster's experiments, yet large enough to settle its claims."""
    sizes = {
        "pairwise": {"hands": 1_000_000},
        "death": {"runs": 2_000, "agents": 100, "other_sizes": []},
        "learning": {"runs": 40, "epochs": 24, "agents_carried": 2_000},
        "imitation": {"runs": 50},
        "sweep": {"runs": 2_000, "agents": 24, "shares": [0, 0.75]},
    }
    return study(heads_up_preflop, sizes)


def test_results_do_not_depend_on_shards_or_threads(heads_up_preflop, small):
    split = study(heads_up_preflop, SMALL, shards=5, threads=2)  # more shards than blocks
    assert {n: t.to_csv() for n, t in split.items()} == {n: t.to_csv() for n, t in small.items()}


def test_which_claims_survive_a_correct_showdown(decisive):
    claims = decisive["claims"].query("reading == 'as_written'")
    outcomes = claims.set_index(["claim", "assumption"])["outcome"]
    assert outcomes.drop(("tight_random_does_not", "reset")).to_dict() == {
        ("hands_are_not_chips", ""): "holds",
        ("rational_gains", ""): "holds",
        ("broad_random_folds_most", ""): "holds",
        ("rational_outlasts", "100"): "holds",
        ("broad_random_accumulates", "carried"): "holds",
        ("broad_random_accumulates", "reset"): "fails",
        ("tight_random_does_not", "carried"): "holds",
        ("incomplete_is_slower", "carried"): "holds",
        ("incomplete_is_slower", "reset"): "holds",
        ("rational_displaces_broad", "duel"): "holds",
        ("rational_displaces_broad", "hand"): "holds",
        ("rational_displaces_tight", "duel"): "holds",
        ("rational_displaces_tight", "hand"): "fails",
    }


def test_rational_agents_do_best_among_aa_bluffers(decisive):
    rows = decisive["sweep"].query("varied == 'aa_bluffer' and strategy == 'rational'")
    without, among = rows.query("share == 0"), rows.query("share == 0.75")
    assert (without["starters"].max(), among["starters"].max()) == (8, 2)
    assert among["advantage_low"].min() > without["advantage_high"].max()
    effects = decisive["mix_effects"].query("varied == 'aa_bluffer' and strategy == 'rational'")
    assert effects["advantage_from"].tolist() == without["advantage"].tolist()
    assert effects["advantage_to"].tolist() == among["advantage"].tolist()
    assert effects["clear"].all()


def test_a_handful_of_runs_decides_nothing(heads_up_preflop):
    few = {**SMALL, **{part: {**SMALL[part], "runs": 3} for part in ("death", "imitation")}}
    tables = study(heads_up_preflop, few)
    sampled = tables["claims"]["claim"].str.contains("outlasts|displaces")
    assert set(tables["claims"].loc[sampled, "outcome"]) == {"unclear"}
    assert not tables["leaders"].query("dynamic in ('death', 'imitation')")["clear"].any()


@pytest.fixture(scope="module")
def judged(heads_up_preflop, expected, decisive):
    """The ledger's three tables, with the small runs standing in for the poster's sizes."""
    tables = {
        "expected": expected,
        "death": decisive["death"].assign(agents=10_000),
        "claims": decisive["claims"].replace({"assumption": {"100": "10000"}}),
    }

    def judge(given=None, **changes):
        inputs = {name: table.assign(**changes.get(name, {})) for name, table in tables.items()}
        made = ledger(PopulationSettings.checked(given or {}), heads_up_preflop, **inputs)
        return made["table"].set_index("item"), made["findings"], made["conclusion"].iloc[0]

    return judge


def test_verdicts(judged):
    rows, findings, conclusion = judged()
    found = rows["verdict"]
    assert len(found) == 72 + 8 + 2 + 8
    assert found.index[found == "reproduced"].tolist() == ["lowest_equity", "highest_equity"]
    assert rows["read_as"]["lowest_equity"] == "a tie counts as nothing"
    for item in ("tight_random_vs_aa_bluffer_fold_rate", "rational_gains"):
        assert found[item] == "reproduced_inferred"
    # No betting rule can give these with a correct showdown.
    assert set(found.filter(regex="bluffer_vs_.*bluffer_(win_rate|chips)")) == {"source_error"}
    assert set(found.filter(like="broad_t8o_bluffer_vs_random")) == {"unexplained"}
    assert set(found.filter(like="death_")) == {"tuned", "unexplained"}
    assert found["broad_random_accumulates"] == found["rational_outlasts"] == "tuned"

    cells = rows.filter(like="_vs_", axis=0)
    assert cells.loc[cells["verdict"] == "reproduced_inferred", "fitted"].all()
    assert not cells["borderline"].any()
    # Nine pairings' win rates and chips, and the fold rates that are not a bluffer's second zero.
    assert (cells["repeats"] == "").sum() == 9 + 9 + 13
    assert findings["finding"][0] == "faulty_showdown"
    assert "population_other" not in set(findings["finding"])
    assert conclusion[["results", "as_written", "with_inferred_rules"]].tolist() == [31, 0, 18]
    assert conclusion["replication"] == "not testable from the text"
    assert conclusion["conclusion"] == "not testable"


def test_a_printed_zero_has_three_places(judged):
    rows, _, _ = judged(expected={"fold_rate": 0.01})
    assert rows["verdict"]["broad_aa_bluffer_vs_rational_fold_rate"] == "unexplained"


def test_the_verdict_says_what_playing_ones_cards_gains_only_if_it_does(judged):
    assert "supports the claim" in judged()[2]["summary"]
    losing = {"chips": lambda rows: rows["chips"] - 2_000 * (rows["reading"] == "as_written")}
    assert "supports the claim" not in judged(expected=losing)[2]["summary"]


@pytest.mark.parametrize(
    ("margin", "verdict", "borderline"),
    [(7, "tuned", False), (3, "tuned", True), (2, "unexplained", True), (-2, "unexplained", False)],
)
def test_a_claim_is_borderline_near_its_test(judged, margin, verdict, borderline):
    row = judged(claims={"margin": margin})[0].loc["incomplete_is_slower"]
    assert (row["verdict"], row["borderline"]) == (verdict, borderline)


def test_margins_are_in_standard_errors(decisive):
    claims, pairings, runs = (
        decisive[name].query("reading == 'as_written'") for name in ("claims", "pairwise", "death")
    )
    margins = claims.set_index("claim")["margin"]
    gains = pairings.query("strategy == 'rational'").eval("chips / chips_std_error")
    assert margins["rational_gains"] == pytest.approx(gains.min())
    leaders = (wins.nlargest(2) for _, wins in runs.groupby("random")["wins"])
    closest = min(chisquare(pair).statistic for pair in leaders)
    assert margins["rational_outlasts"] == pytest.approx(closest**0.5)


@pytest.mark.parametrize(
    ("given", "count"),
    [
        ({"stakes": {"stack": 50_000}}, 88),
        ({"mix": {"rational": 2}}, 12),
        ({"pairwise": {"hands": 1_000}}, 3),
        ({"learning": {"stacks": "reset"}}, 3),
        ({"imitation": {"encounters": "duel"}}, 1),
        ({"death": {"runs": 5_000, "other_sizes": []}, "sweep": {"agents": 12}}, 0),
    ],
)
def test_a_changed_experiment_is_not_compared(judged, given, count):
    assert (judged(given)[0]["verdict"] == "not_comparable").sum() == count


def test_one_random_number_deals_a_fair_board_and_leaves_a_uniform_one():
    counts = np.zeros((2, 52, 4))
    for luck in stream(1).random(30_000):
        deck = np.arange(52, dtype=np.uint8)
        quarter = int(4 * _deal_cards(deck, 0, 5, luck))
        counts[0, deck[0], quarter] += 1
        counts[1, deck[4], quarter] += 1
    assert chisquare(counts.reshape(2, -1), axis=1).pvalue.min() > 1e-4


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"stakes": {"big_blind": 400}}, "stakes: should have small_blind <= big_blind <= stack"),
        ({"stakes": {"stack": 999}}, "not 500, 1000 and 999"),
        ({"mix": {"rational": 0, "aa_bluffer": 0, "random": 0}}, "at least two strategies"),
        ({"mix": {"rational": -1}}, "mix.rational = -1"),
        ({"mix": {"aa": 1}}, "unknown key"),
        ({"death": {"agents": 3}}, "death.agents = 3"),
        ({"death": {"runs": "1e9"}}, "death.runs"),
        ({"learning": {"information": "partial"}}, "'complete' or 'incomplete'"),
        ({"learning": {"stacks": []}}, "at least 1"),
        ({"imitation": {"agents": 11}}, "multiple of 2"),
        ({"sweep": {"shares": [25, 50]}}, "sweep.shares = 25"),
    ],
)
def test_bad_settings_are_named(given, message):
    with pytest.raises(InputError, match=message):
        PopulationSettings.checked(given)
