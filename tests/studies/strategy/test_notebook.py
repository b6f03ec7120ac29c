import csv

import numpy as np
import pytest
from notebook_cells import shown_by

from pokerlab.studies.strategy.laws import knockout_table, summarise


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
