import csv

import numpy as np
import pandas as pd
import pytest
from notebook_cells import shown_by

from pokerlab.cards.frequencies import hand_frequencies
from pokerlab.deals.streets import Street
from pokerlab.deals.tables import stored_arrays
from pokerlab.game.exact import exact_law
from pokerlab.game.players import Threshold
from pokerlab.game.rules import Game
from pokerlab.longrun.deficit import normal_deficit
from pokerlab.longrun.knockout import solve_matches
from pokerlab.runtime.sampling import Shard
from pokerlab.studies.strategy.alon import alon_game
from pokerlab.studies.strategy.evidence import paper
from pokerlab.studies.strategy.evidence.formulas import break_even
from pokerlab.studies.strategy.evidence.ledger import STRICT_TIES, strategy_ledger
from pokerlab.studies.strategy.evidence.rule_search import infer_rules, laws_under
from pokerlab.studies.strategy.four_players import estimate_table
from pokerlab.studies.strategy.laws import (
    knockout_table,
    read_laws,
    summarise,
    variant_laws,
    variant_sequences,
)
from pokerlab.studies.strategy.pools import play_pools
from pokerlab.studies.strategy.settings import PAPER_VARIANTS
from pokerlab.studies.strategy.variants import RANDOM_STREETS

P = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5)
HEADS_UP = [name for name, variant in PAPER_VARIANTS.items() if variant.has_exact_law]


@pytest.fixture(scope="module")
def search(paper_sequences):
    return infer_rules(paper_sequences)


@pytest.fixture(scope="module")
def four_players():
    variant = PAPER_VARIANTS["four_players"]
    return estimate_table(stored_arrays(), "four_players", variant, P, 300_000, (50,), seed=1)


@pytest.fixture(scope="module")
def judge(paper_results, paper_sequences, search, four_players):
    given = {
        "laws": paper_results,
        "sequences": paper_sequences,
        "judging": four_players["tally"],
        "candidates": four_players["candidates"],
        "hands": hand_frequencies(),
        "alon": alon_game(1000, seed=1)["alon"],
        "check": search["check"],
        "unchanged": list(PAPER_VARIANTS),
    }

    def judged(**changed):
        made = strategy_ledger(**given | changed)
        return made | {"table": made["table"].set_index("item")}

    return judged


@pytest.fixture(scope="module")
def judged(judge):
    return judge()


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
    for name in HEADS_UP:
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


@pytest.fixture(scope="module")
def shown(paper_results, four_players, judged, tmp_path_factory):
    laws = paper_results.query("variant in ('reference', 'four_players') and p in (1, 0.8)")
    tables = summarise(laws, (50,), curve=()) | {
        "knockout": knockout_table(laws, ["reference"], (10,))["table"],
        **{f"judging/four_players/{name}": table for name, table in four_players.items()},
    }
    ledger = {"table": judged["table"].reset_index()}
    cells = r'def (estimates|cell|odds_table|draw_against|show_deficit)|^show_\w+\("(ref|four)'
    cells += "|def show_knockout|def title"
    return shown_by(tmp_path_factory.mktemp("page"), "strategy", {}, tables, ledger, cells)


def table(shown, name):
    return list(csv.DictReader(shown[name].splitlines()))


def test_a_table_of_the_notebook_has_printed_stated_and_inferred_together(shown):
    mean, variance, odds = table(shown, "reference-odds")
    sides = ("printed", "half ties", "inferred")
    assert [mean[f"0.8 ({side})"] for side in sides] == ["0.36", "0.484", "0.360"]
    assert (variance["1 (strict ties)"], variance["1 (mark)"]) == ("6.71", "")
    assert odds["0.8 (mark)"] == "not reproduced"
    assert "1 (law, half ties)" not in odds


def test_the_four_player_table_figure_and_ledger_share_one_estimate(shown, judged):
    mean, _, odds = table(shown, "four_players-odds")
    ledger = judged["table"]
    assert mean["1 (inferred)"] == f"{ledger['inferred']['four_players.p1.mean']:.3f}"
    drawn = shown["deficit_four_players"].axes[0].lines[0].get_ydata()[49]
    assert drawn == pytest.approx(ledger["inferred"]["four_players.p1.deficit_50"])
    normal, by_law = (float(odds[f"1 ({line}half ties)"][:-1]) for line in ("", "law, "))
    assert (normal, by_law) == pytest.approx((30.5, 60), abs=2)


def test_a_figure_puts_each_printed_value_in_its_own_columns_panel(shown):
    panel = shown["deficit_reference"].axes[2]
    assert panel.get_title() == "p = 0.8"
    assert [line.get_label() for line in panel.lines] == ["half ties", "inferred", "printed"]
    assert 10 ** np.array(panel.lines[2].get_ydata()) == pytest.approx([0.122, 0.05, 0.0002])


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


def falsify(values, tmp_path, monkeypatch):
    table = pd.read_csv(paper.PRINTED, dtype=str, index_col="item")
    table.loc[list(values), "printed"] = list(values.values())
    table.to_csv(tmp_path / "printed.csv")
    monkeypatch.setattr(paper, "PRINTED", tmp_path / "printed.csv")


def test_a_falsified_value_changes_its_verdict_alone(judge, verdicts, tmp_path, monkeypatch):
    wrong = {"noisy.p1.knockout_10": "45%", "hands.7.flush.count": "4,047,645"}
    falsify(wrong | {"rules.stakes.turn": "2/(P+4)"}, tmp_path, monkeypatch)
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


def test_the_inferred_settings_are_the_winners_of_the_search(search):
    ranking = search["ranking"]
    winners = ranking[ranking["rank"] == 1]
    assert winners["variant"].tolist() == HEADS_UP
    for winner in winners.itertuples():
        inferred = PAPER_VARIANTS[winner.variant].as_computed
        always = {"preflop", "flop", "turn", "river"} - set(winner.bob_random_on.split())
        assert (always, winner.ties) == (set(inferred.opponents_always_bet), inferred.ties)
        assert (winner.neither_bets, winner.bob_alone_passes) == ("play_on", "his_chips")
    assert winners[["fits", "as_computed"]].all(axis=None)
    assert not ranking.loc[ranking["as_written"], "fits"].any()


def test_the_winners_predict_the_values_of_p_that_they_did_not_see(search):
    check = search["check"]
    assert check["rule_sets"].tolist() == [15 * 4 * 5 * 2] * 4
    assert check["indistinguishable"].tolist() == [3, 3, 1, 1]
    assert check["held_out_values"].tolist() == [12] * 4
    assert check["values_always_inside"].tolist() == [12, 12, 12, 9]


@pytest.mark.parametrize("name", HEADS_UP)
def test_the_games_own_rules_give_its_exact_law(paper_sequences, name):
    for reading, game in PAPER_VARIANTS[name].readings().items():
        hers = paper_sequences.query(f"variant == {name!r} and reading == {reading!r}")
        random = tuple(s for s in Street if str(s) not in game.opponents_always_bet)
        winnings, laws = laws_under(hers, game.stakes, [0.7], "play_on", "his_chips")
        found, law = laws[RANDOM_STREETS.index(random), 0], exact_law(hers, game, 0.7)
        assert winnings[found > 0] == pytest.approx(law.winnings)
        assert found[found > 0] == pytest.approx(law.probabilities, rel=1e-12)


@pytest.mark.parametrize(
    ("actions", "neither_bets", "bob_alone_passes", "ending"),
    [
        ("BBBB", "play_on", "his_chips", 1),
        ("BBBB", "play_on", "whole_pot", 2),
        ("BBBB", "play_on", "pot_and_stake", 4),
        ("BBBB", "play_on", "nothing", 0),
        ("BBBB", "play_on", "play_on", 1 + 4 + 8),
        ("BcBB", "play_on", "his_chips", 1 + 4 + 8),
        ("BcBB", "no_exchange", "his_chips", 0),
        ("BcBB", "alice_loses", "his_chips", -1),
        ("BcBB", "bob_loses", "his_chips", 1),
    ],
)
def test_what_each_rule_pays_when_bob_passes_on_the_flop(
    actions, neither_bets, bob_alone_passes, ending
):
    sure = {"blind": "nobody", "actions": actions, "probability": 1.0, "win": 1.0, "tie": 0.0}
    rules = neither_bets, bob_alone_passes
    winnings, laws = laws_under(pd.DataFrame([sure]), (1, 2, 4, 8), [0.0], *rules)
    assert winnings[laws[RANDOM_STREETS.index((Street.FLOP,)), 0] == 1].tolist() == [ending]


def test_the_search_finds_other_rules_if_the_table_came_from_them(
    paper_sequences, tmp_path, monkeypatch
):
    game = Game(opponents_always_bet=("flop",))
    sequences = paper_sequences.query("variant == 'reference'")
    laws = {p: exact_law(sequences.query("reading == 'as_written'"), game, p) for p in P}
    table = {f"reference.p{p:g}.mean": f"{law.mean:.2f}" for p, law in laws.items()}
    table |= {f"reference.p{p:g}.variance": f"{law.variance:.1f}" for p, law in laws.items()}
    falsify(table, tmp_path, monkeypatch)
    winner = infer_rules(sequences)["ranking"].iloc[0]
    assert (winner["bob_random_on"], winner["ties"]) == ("preflop turn river", "half")
    assert not winner["as_computed"]


def test_without_a_heads_up_table_there_is_nothing_to_search(search):
    for name, table in infer_rules(pd.DataFrame()).items():
        assert table.empty
        assert list(table.columns) == list(search[name].columns)
