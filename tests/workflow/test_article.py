"""The article of a small run, and what its author can put into it."""

import json
import re
import shutil
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader
from workflow_runs import CHECKOUT

from pokerlab.pipeline.article import typeset
from pokerlab.present.origin import Origin, origin_file
from pokerlab.runtime import InputError
from pokerlab.runtime.csv_files import read_table


def words_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())


@pytest.fixture
def article(copy, monkeypatch, tmp_path):
    """The words of the article on some `studies`, with `more` text at its end."""
    monkeypatch.chdir(copy.folder)
    results = Path("results")

    def words(studies, more="", changed=None, **config):
        text = shutil.copytree(CHECKOUT / "workflow/article", tmp_path / "text")
        with (text / "article.typ").open("a") as file:
            file.write(more)
        pdf = typeset(
            text=list(text.iterdir()),
            results=[Path("figures"), *results.rglob("*/")],
            findings=read_table(results / "findings.csv"),
            conclusions=read_table(results / "conclusions.csv"),
            config=Origin.load(origin_file(results, "overview")).config | config,
            changed=changed or {},
            studies=studies,
        )["article"]
        return words_of(BytesIO(pdf))

    return words


def test_it_asks_three_questions_and_has_the_notebooks_numbers(quick):
    words = words_of(quick.folder / "results/article.pdf")
    assert re.search("Abstract.*2 Do the two.*3 What is perfect.*4 How long.*References", words)
    assert "seed 2007" in words
    assert "draws.hands = 30000" in words
    for row in json.loads(quick.read("results/report/equilibrium/opponents.json"))["rows"][:3]:
        assert " ".join(cell["text"] for cell in row["cells"]) in words


def test_it_leaves_out_a_study_and_keeps_a_name_as_text(article):
    name = '#panic("x") *a* $b$ @elie'
    words = article(["toy_games"], changed={"name": name})
    assert name in words
    assert "JB: toy games" in words
    assert not re.search("Elie & Elie: strategy|Perfect play needs|coin-flipper|IRC", words)


def test_any_table_or_figure_can_go_in(article):
    more = '#exhibit("beyond", "ladder", caption: [Rungs.])\n#plot("beyond_ladder", [Steps.])'
    assert re.search(r"Table \d+\. Rungs\..*Figure \d+\. Steps\.", article([], more))


def test_an_added_variant_appears(article):
    page = Path("results/report/strategy")
    table = json.loads((page / "blind-odds.json").read_text("utf-8"))
    (page / "mine-odds.json").write_text(json.dumps(table | {"caption": "My odds."}))
    (page / "deficit_mine.txt").write_text("My deficit.")
    shutil.copy("figures/deficit_blind.pdf", "figures/deficit_mine.pdf")
    words = article(["strategy"], strategy={"variants": {"mine": {}}})
    assert re.search("My odds.*My deficit", words)


@pytest.mark.parametrize(
    ("more", "nearest"),
    [
        ('#exhibit("beyond", "lader")', "beyond/ladder"),
        ('#plot("beyond_leader")', "beyond_ladder"),
        ('#rows("draws/summery.csv")', "draws/summary"),
    ],
)
def test_a_wrong_name_fails_the_build_and_lists_the_near_ones(article, more, nearest):
    with pytest.raises(InputError, match=f"The nearest are {nearest},"):
        article(["draws"], more)
