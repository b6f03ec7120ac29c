from dataclasses import replace

import pandas as pd
import pytest

from pokerlab.studies.draws import evidence
from pokerlab.studies.draws.definitions import DEFINITIONS, OPEN_ENDED
from pokerlab.studies.draws.enumeration import enumerate_draw
from pokerlab.studies.draws.evidence import ledger

CERTAIN_ERRORS = {"flush.rule_error", "largest_rule_error"}


def verdicts(tables, players=10):
    inputs = {name: tables[name] for name in ("summary", "convergence", "readings")}
    return ledger(**inputs, players=players)["table"].set_index("item")["verdict"]


@pytest.mark.parametrize("seed", [1, 2])
def test_table_1_is_reproduced_and_two_claims_are_not(study, seed):
    found = verdicts(study(seed=seed))
    assert len(found) == 36
    assert found[found != "reproduced"].to_dict() == {
        "open_ended.count": "unexplained",
        "flush.rule_error": "source_error",
        "largest_rule_error": "source_error",
    }


def test_the_table_and_the_count_of_open_ended_draws_share_one_reading(study):
    tables = study()
    judged = ledger(tables["summary"], tables["convergence"], tables["readings"], players=10)
    rows = judged["table"].set_index("item")
    row = rows.loc["open_ended.count"]
    assert row["read_as"] == rows["read_as"]["open_ended.probability.theory"] != ""
    assert row["high"] < 100_000
    assert "28.5%" in judged["conclusion"]["summary"].item()
    assert not rows["fitted"].any()
    # Only this claim is judged by our own sample.
    assert rows.index[rows["borderline"]].tolist() == ["simulation_matches_theory"]
    assert judged["conclusion"]["replication"].item() == "reproduced"


@pytest.mark.parametrize("hands", [1, 50_000])
def test_another_size_leaves_only_the_theory_comparable(study, hands):
    found = verdicts(study(hands))
    sampled = found.index.str.contains("simulation|count|overestimate")
    assert sampled.sum() == 13
    assert ((found == "not_comparable") == sampled).all()
    assert set(found[found == "source_error"].index) == CERTAIN_ERRORS


def test_another_table_leaves_the_chances_comparable(study):
    found = verdicts(study(players=6), players=6)
    depends = found.index.str.contains("live_outs|overestimate|double|opponents|never")
    assert depends.sum() == 12
    assert ((found == "not_comparable") == depends).all()
    assert set(found.filter(like="probability")) == {"reproduced"}


def test_a_falsified_printed_value_changes_its_verdict(study, tmp_path, monkeypatch):
    text = evidence.PRINTED.read_text(encoding="utf-8")
    (tmp_path / "draws.csv").write_text(text.replace(",5.36,", ",5.39,"), encoding="utf-8")
    monkeypatch.setattr(evidence, "PRINTED", tmp_path / "draws.csv")
    found = verdicts(study())
    assert found["flush.live_outs.theory"] == "source_error"
    assert found["flush.live_outs.simulation"] == "unexplained"
    judged = ledger(*map(study().get, ("summary", "convergence", "readings")), players=10)
    assert judged["conclusion"]["replication"].item() == "partly reproduced"


def test_a_broken_definition_changes_the_verdict(study):
    broken = [replace(d, outs=(4, 8)) if d == OPEN_ENDED else d for d in DEFINITIONS]
    found = verdicts(study() | {"readings": pd.DataFrame(map(enumerate_draw, broken))})
    assert found["open_ended.probability.theory"] == "source_error"
    assert found["gutshot.probability.theory"] == "reproduced"


def test_a_biased_simulation_is_noticed(study):
    tables = study()
    tables["convergence"]["sampled"] *= 1.05
    assert verdicts(tables)["simulation_matches_theory"] == "unexplained"
