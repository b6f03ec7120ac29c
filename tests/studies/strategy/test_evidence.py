import numpy as np
import pandas as pd
import pytest

from pokerlab.deals.streets import Street
from pokerlab.deals.tables import stored_arrays
from pokerlab.game.players import Threshold
from pokerlab.game.rules import Game
from pokerlab.longrun.deficit import normal_deficit
from pokerlab.longrun.knockout import solve_matches
from pokerlab.runtime.sampling import Shard
from pokerlab.studies.strategy.evidence import paper
from pokerlab.studies.strategy.evidence.formulas import break_even
from pokerlab.studies.strategy.evidence.ledger import STRICT_TIES
from pokerlab.studies.strategy.laws import read_laws, variant_laws, variant_sequences
from pokerlab.studies.strategy.pools import play_pools
from pokerlab.studies.strategy.settings import PAPER_VARIANTS

P = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5)


@pytest.fixture(scope="module")
def verdicts(judged):
    return judged["table"]["verdict"]


def test_heads_up_means_and_variances_agree_mostly_when_fitted(judged):
    moments = judged["table"].filter(regex=r"^(?!four)\w+\.p[\d.]+\.(mean|variance)$", axis=0)
    assert moments.value_counts(["verdict", "fitted"]).to_dict() == {
        ("reproduced_inferred", True): 35,
        ("reproduced", False): 13,
    }
    assert set(moments["read_as"]) == {STRICT_TIES}


def test_each_table_is_counted_under_each_reading_by_itself(judged):
    tables = judged["printed_tables"].query("table == 'odds' and variant != 'four_players'")
    counts = tables[["values", "half_ties", "as_written", "inferred"]].sum()
    assert counts.tolist() == [48, 11, 13, 48]
    assert tables["inferred_misfit"].max() < 13 < 100 < tables["stated_misfit"].min()


def test_all_but_two_odds_of_the_first_table_fit_the_mean_at_one(judged):
    odds = judged["table"].filter(regex=r"^reference\.p0\.\d\.deficit_\d+$", axis=0)
    others = odds.loc[~odds["fits_slip"], "slip"].round(3).to_dict()
    assert others == {"reference.p0.6.deficit_100": 0.012, "reference.p0.5.deficit_100": 0.003}


def test_the_variances_against_a_bob_who_always_bets_are_reproduced_with_strict_ties(judged):
    for name in ("reference", "increasing_stakes", "blind", "noisy"):
        row = judged["table"].loc[f"{name}.p1.variance"]
        assert (row["verdict"], row["fitted"]) == ("reproduced", False)
        assert "only the hands that she beats" in row["note"]
        assert row["reproduced"] == pytest.approx(row["inferred"])
        assert row["written_low"] > row["printed"]


def test_measured_values_are_counted_apart_from_the_odds_derived_from_them(judged):
    simulated = judged["table"].query("kind == 'simulated'")
    assert simulated["derived"].value_counts().to_dict() == {True: 90, False: 72}
    assert judged["conclusion"]["numbers"].item().startswith("24 of 72 measured")
    assert judged["conclusion"]["replication"].item() == "partly reproduced"


def test_only_four_player_rows_can_be_borderline(judged):
    close = judged["table"].query("borderline").index
    assert len(close) > 0
    assert close.str.startswith("four_players").all()


def test_the_four_player_estimate_agrees_with_played_games(four_players, paper_results):
    estimated = four_players["summary"].set_index(["reading", "p"])
    pools = read_laws(paper_results.query("variant == 'four_players'"))
    assert len(pools) == len(estimated) == 12
    for case, pool in pools.items():
        for moment in (paper.mean, paper.variance):
            played = moment(pool)
            ours = estimated.loc[(case.reading, case.p), moment.__name__]
            assert ours == pytest.approx(played.value, abs=4 * played.std_error)


def test_the_printed_threshold_gives_none_of_the_four_player_table(judged):
    ranking = judged["four_player_rules"]
    assert len(ranking) == 18 * 15 * 2
    assert not ranking["fits"].any()
    assert 0.2 < ranking["threshold"].iloc[0] <= 0.25
    as_written = ranking.query("threshold == 0.5 and random_on == 'preflop flop turn river'")
    assert as_written["cells_inside"].tolist() == [0, 0]
    assert judged["findings"].set_index("finding")["severity"]["four_player_threshold"] == "table"


def test_each_slip_is_one_finding(judged):
    errors = judged["table"].query("verdict == 'source_error'")
    assert {name: set(rows.index) for name, rows in errors.groupby("finding")} == {
        "hand_shares": {"hands.5.full_house.probability", "hands.5.high_card.probability"},
        "optimal_thresholds": {f"optimal.{s}{t}flop" for s in ("", "stakes.") for t in ("", "pre")},
        "four_player_threshold": {"rules.four_players_preflop"},
        "one_mean_for_all_columns": {
            f"reference.p{p}.deficit_{n}" for p in (0.9, 0.8, 0.7, 0.5) for n in (50, 100, 500)
        }
        - {"reference.p0.5.deficit_100"},
        "cut_digits": {"noisy.p0.5.deficit_50", "noisy.p0.5.deficit_500", "noisy.p0.8.deficit_500"},
        "blind_knockout": {"blind.p1.knockout_100"},
        "blind_mean": {f"blind.p0.7.deficit_{n}" for n in (50, 100, 500)},
    }
    assert judged["table"]["finding"]["reference.p0.6.deficit_50"] == "one_mean_for_all_columns"
    assert judged["findings"]["finding"][0] == "undescribed_opponent"


def test_what_stays_unexplained_is_four_players_or_perhaps_our_copy(judged):
    unexplained = judged["table"].query("verdict == 'unexplained'")
    assert "four_players.p0.9.mean" in unexplained.index
    others = unexplained[unexplained["finding"] != "four_player_table"]
    assert len(others) == 3
    assert others["note"].str.contains("our copy").all()


def test_every_wrong_formula_has_a_correction_that_holds(judged):
    formulas = judged["table"].query("kind == 'formula'")
    assert {"§4.2.2", "§4.2.3", "§4.2.4", "§4.2.5", "§4.3.2", "§4.3.4"} <= set(formulas["place"])
    assert (formulas["our_formula"] != "").all()
    same = formulas["our_formula"] == formulas["printed_formula"]
    assert (same == (formulas["verdict"] == "reproduced")).all()


@pytest.mark.parametrize("street", Street)
def test_the_rule_that_alice_plays_is_the_one_that_breaks_even(street):
    played = Threshold(Game(stakes=(1, 2, 4, 8))).pot_odds(street, 10, 3)
    assert break_even(street, P=10, n=3, m_F=2, m_T=4, m_R=8) == pytest.approx(played)


def test_a_falsified_value_changes_its_verdict_alone(judge, verdicts, falsify):
    wrong = {"noisy.p1.knockout_10": "45%", "hands.7.flush.count": "4,047,645"}
    falsify(wrong | {"rules.stakes.turn": "2/(P+4)"})
    falsified = judge()["table"]
    changed = falsified[falsified["verdict"] != verdicts]
    assert changed["verdict"].to_dict() == {
        "noisy.p1.knockout_10": "unexplained",
        "hands.7.flush.count": "source_error",
        "rules.stakes.turn": "source_error",
    }
    assert set(changed["finding"]) == {"strategy_other"}


def test_a_broken_rule_of_play_changes_the_verdicts(judge, verdicts, monkeypatch):
    monkeypatch.setattr(Threshold, "chance", lambda self, spots: spots.equity >= 0.5)
    arrays, variants = stored_arrays(), {"reference": PAPER_VARIANTS["reference"]}
    tallies = play_pools(arrays, "reference", variants["reference"], P, 100, Shard(1))["tally"]
    sequences = variant_sequences(arrays, "reference", variants["reference"], ())["table"]
    laws = variant_laws(tallies, sequences, variants, P)["laws"]
    broken = judge(laws=laws, sequences=sequences, unchanged=["reference"])["table"]
    for item in ("reference.p1.mean", "reference.p1.variance", "reference.p1.knockout_10"):
        assert verdicts[item].startswith("reproduced")
        assert broken["verdict"][item] == "unexplained"


def test_other_parameters_are_not_comparable(judge, paper_results):
    without_p = paper_results[paper_results["p"] != 0.7]
    nothing = dict.fromkeys(("judging", "candidates"), pd.DataFrame())
    made = judge(laws=without_p, unchanged=["noisy", "four_players"], **nothing)
    found = made["table"]["verdict"]
    for item in ("blind.p1.mean", "noisy.p0.7.mean", "four_players.p1.mean", "conclusion"):
        assert found[item] == "not_comparable"
    assert found["noisy.p1.mean"] == found["alon.mean"] == "reproduced"
    assert made["conclusion"]["conclusion"].item() == "not judged"
    assert set(made["printed_tables"]["variant"]) == {"noisy"}
    assert not made["findings"]["summary"].str.contains(r"\bnan\b").any()
    assert "one_mean_for_all_columns" not in set(made["findings"]["finding"])


def test_a_band_holds_99_percent_of_pools_that_are_really_drawn(paper_results):
    law, pools = read_laws(paper_results)["blind", "as_computed", 1.0, "exact"], 4000
    shares = np.random.default_rng(1).multinomial(30_000, law.probabilities, pools) / 30_000
    mean = shares @ law.winnings
    variance = shares @ law.winnings**2 - mean**2
    knockout = solve_matches(law.winnings.astype(int), shares, 25)[:, 0]
    for band, drawn in (
        (paper.mean(law).band(), mean),
        (paper.variance(law).band(), variance),
        (paper.deficit(paper.risk(law), 500), normal_deficit(mean, variance, 500)),
        (paper.knockout(law, 25), knockout),
    ):
        for outside in (drawn < band.low, drawn > band.high):
            assert outside.mean() == pytest.approx(0.005, abs=3.5 * (0.005 / pools) ** 0.5)
