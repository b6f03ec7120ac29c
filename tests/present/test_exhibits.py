import csv
import io
import json
import re
from html.parser import HTMLParser
from pathlib import Path
from tempfile import mkdtemp

import matplotlib
import matplotlib.pyplot as plt
import pandas as pd
import pytest
from matplotlib.font_manager import findfont, fontManager

from pokerlab.notebook import references, say, show
from pokerlab.present import exhibits, style
from pokerlab.present.origin import EXPORT_VARIABLE, Origin
from pokerlab.present.page import page_html
from pokerlab.present.tables import Beside
from pokerlab.present.text import Markup, plain
from pokerlab.runtime import InputError

NAMES = ["<b>x</b>", "$a$ & $b$", "=1+1", "@elie", "*a*_b_", r"\input{x}", "[a](draws.ipynb)", "`"]
ONE = pd.DataFrame({"a": [1]})


class Reader:
    """Stands where Jupyter would, and keeps what is displayed and saved."""

    def __init__(self, folder):
        self.folder, self.outputs = folder, []

    def display(self, data, raw, metadata=None):
        self.outputs.append({"data": data, "metadata": metadata or {}})

    def html(self, lead="# Title\n\n## First steps"):
        code = {"cell_type": "code", "source": "", "outputs": self.outputs}
        return page_html("draws", [{"cell_type": "markdown", "source": lead}, code], ["draws"])

    def text(self):
        pieces, parser = [], HTMLParser()
        parser.handle_data = pieces.append
        parser.feed(re.sub(r"<style>.*?</style>", "", self.html(), flags=re.DOTALL))
        return "".join(pieces)

    def saved(self, suffix):
        (file,) = self.folder.glob(f"*/*.{suffix}")
        assert re.fullmatch(r"\w+", file.stem)
        return file.read_text("utf-8")


@pytest.fixture
def reader(tmp_path, monkeypatch):
    reader = Reader(tmp_path)
    monkeypatch.setattr(exhibits, "display", reader.display)
    monkeypatch.setenv(EXPORT_VARIABLE, str(tmp_path))
    monkeypatch.setenv("POKERLAB_CACHE", str(tmp_path / "cache"))
    return reader


def test_a_figure_is_shown_once_and_saved_as_shown(reader):
    figure, _ = plt.subplots(figsize=(1, 1))
    show(figure, "f", "Figure 1", "Of x.")
    assert sorted(file.name for file in reader.folder.glob("figures/*")) == ["f.pdf", "f.png"]
    assert reader.html().count('src="data:image/png;base64,') == 1
    assert "Figure 1. Of x." in reader.text()
    assert not plt.fignum_exists(figure.number)


def test_a_png_is_drawn_again_only_if_its_figure_changed_or_its_copy_is_damaged(
    reader, monkeypatch
):
    drawn, as_bytes = [], exhibits._as_bytes

    def noting(figure, kind, **options):
        drawn.extend([kind] * (kind == "png"))
        return as_bytes(figure, kind, **options)

    monkeypatch.setattr(exhibits, "_as_bytes", noting)

    def saved(height, colour="red"):
        figure, axes = plt.subplots(figsize=(1, 1))
        axes.plot([0, height, 1], color=colour)
        monkeypatch.setenv(EXPORT_VARIABLE, folder := mkdtemp(dir=reader.folder))
        show(figure, "f", "Figure 1", "")
        return Path(folder, "figures/f.png").read_bytes()

    first = saved(0.5)
    assert (saved(0.5), len(drawn)) == (first, 1)
    assert len({first, saved(0.51), saved(0.51, "blue")}) == 3
    assert saved(0.5) == first
    (copy,) = reader.folder.glob("cache/tables/*")
    copy.write_bytes(copy.read_bytes().replace(b"IDAT", b"IDAX"))
    assert (saved(0.5), len(drawn)) == (first, 5)


def test_lighter_fonts_change_no_pixel_and_are_embedded_as_truetype(reader, monkeypatch):
    def drawn():
        figure = plt.figure(figsize=(2, 0.5))
        figure.text(0, 0.5, "AVATAR To $p$ ♥ Жо 10⁻³")
        figure.text(0, 0.1, "Way", weight="bold")
        return figure

    monkeypatch.setattr(fontManager, "ttflist", [])
    for file in Path(matplotlib.get_data_path()).glob("fonts/ttf/*.ttf"):
        fontManager.addfont(file)
    drawn().savefig(reader.folder / "whole.png")
    style.lighten_fonts(reader.folder)
    show(drawn(), "f", "Figure 1", "")
    whole, light = (plt.imread(reader.folder / name) for name in ("whole.png", "figures/f.png"))
    assert (whole == light).all()
    assert Path(findfont("DejaVu Sans")).parent == reader.folder
    pdf = (reader.folder / "figures/f.pdf").read_bytes()
    assert (b"/CIDFontType2" in pdf, b"/Type3" in pdf) == (True, False)


def test_by_hand_a_cell_runs_twice_alike_and_writes_nothing(reader, monkeypatch):
    monkeypatch.delenv(EXPORT_VARIABLE)
    monkeypatch.chdir(reader.folder)
    for _ in range(2):
        show(ONE, "t", "Table 1", "Of a.")
    first, second = reader.outputs
    assert first == second
    assert first["data"]["text/markdown"] == "**Table 1.** Of a.\n\n| a |\n| --: |\n| 1 |"
    assert not list(reader.folder.iterdir())


def test_the_workflow_refuses_a_name_that_is_shown_twice(reader):
    show(ONE, "t", "Table 1", "")
    with pytest.raises(InputError, match=r"t\.csv twice"):
        show(ONE, "t", "Table 2", "")


def test_references_are_listed_by_author_and_an_unknown_one_is_named(reader):
    references("foote", "elie")
    assert re.search(r"Elie, Laure and Elie, Romuald \(2007\)\. Chance.*\nFoote", reader.text())
    with pytest.raises(InputError, match="nobody"):
        references("nobody")


def test_a_reference_gives_its_venue_and_doi_or_says_that_none_is_known(reader, monkeypatch):
    (reader.folder / "a.bib").write_text(
        "@article{a, author={A}, title={T}, journal={J}, volume=3, number=2, pages={5--9},"
        " year=2001, doi={10.1/a_b}}\n@misc{b, author={B}, title={U}}"
    )
    monkeypatch.setattr("pokerlab.present.references.BIBLIOGRAPHY", reader.folder / "a.bib")
    references("a", "b")
    assert "A (2001). T. J, 3(2), 5–9. doi:10.1/a_b.\nB. U. No venue or DOI" in reader.text()
    assert 'href="https://doi.org/10.1/a_b"' in reader.html()


@pytest.mark.parametrize(("rows", "folded"), [(25, False), (26, True)])
def test_a_long_table_is_folded(reader, rows, folded):
    show(pd.DataFrame({"a": [Beside("1", "2"), *range(rows - 2)]}), "t", "Table 1", "")
    assert reader.outputs[0]["data"]["text/html"].startswith("<details>") == folded


def test_a_link_to_what_the_run_leaves_out_becomes_text(reader):
    show(ONE, "t", "Table 1", "")
    links = "[a](draws.ipynb#Why) [b](beyond.ipynb#Rake) [c](#tab-t) [d](#tab-u) [e](#First-steps)"
    html = reader.html(f"# Title\n\n## First steps\n\n{links}")
    kept = '<a href="draws.html#Why">a</a> b <a href="#tab-t">c</a> d <a href="#First-steps">e</a>'
    assert kept in html


def test_maths_is_typeset_in_prose_captions_and_marked_cells(reader):
    show(pd.DataFrame({Markup("$p$"): [Markup("$q$"), "$r$"]}), "t", "Table 1", "Of $y$.")
    html = reader.html("# T\n\n$x < 1$\n\n$$z$$")
    assert sorted(re.findall(r"<mi>(\w)</mi>", html)) == list("pqxyz")
    assert "<script" not in html


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text(reader, name):
    say(plain(name))
    say(Origin("1", {"seed": 1}, {"key": name}).as_markdown())
    show(pd.DataFrame({name: [name]}), name, f"Table {name}", plain(name))
    assert reader.text().count(name) == 6
    guarded = f"'{name}" if name[0] in "=@" else name
    assert list(csv.reader(io.StringIO(reader.saved("csv")))) == [[guarded], [guarded]]
    assert json.loads(reader.saved("json"))["rows"][0]["cells"][0]["text"] == name
    assert not re.search(r"\\input|(?<!\\)[&_](?!\w*})|(?<!\\)\$a", reader.saved("tex"))


def test_numbers_are_formatted_by_column(reader):
    table = pd.DataFrame({"n": [12345], "x": [-0.012345], "y": [-0.5], "z": [None]}, index=["row"])
    show(table, "t", "Table 1", "", formats={"y": "{:.0%}"})
    assert reader.saved("csv").splitlines() == [",n,x,y,z", 'row,"12,345",-0.0123,-50%,']


def test_printed_values_and_ours_have_a_cell_each(reader):
    readings = {"as written": "0.4", "inferred": "−0.31"}
    cells = [Beside("0.3", "−0.31", "miss", readings), Beside("1 × 10⁻⁴%", "1.2 × 10⁻⁴%")]
    show(pd.DataFrame({"p": cells}, index=["Mean", "Odds"]), "t", "Table 1", "")
    rows = json.loads(reader.saved("json"))["rows"]
    assert [[c["text"] + c["mark"] for c in row["cells"]] for row in rows] == [
        ["Mean", "printed", "0.3†"],
        ["", "as written", "0.4"],
        ["", "inferred", "−0.31"],
        ["Odds", "printed", "1 × 10⁻⁴%"],
        ["", "ours", "1.2 × 10⁻⁴%"],
    ]
    assert "† not reproduced" in reader.text()
    assert re.search(r"0\.3</strong><sup [^>]*width:0[^>]*>†</sup>", reader.html())
    assert r"\textbf{0.3}\rlap{$^\dagger$}" in reader.saved("tex")
    assert "‡" not in reader.text()
    assert reader.saved("csv").splitlines() == [
        ",p (printed),p (ours),p (mark),p (as written),p (inferred)",
        "Mean,0.3,-0.31,not reproduced,0.4,-0.31",
        "Odds,1e-4%,1.2e-4%,,,",
    ]
    assert r"1.2 $\times$ 10$^{-4}$\%" in reader.saved("tex")
    assert reader.saved("tex").isascii()


def test_latex_wraps_sentences_to_the_line_and_shrinks_nothing(reader):
    show(pd.DataFrame({"a": ["word " * 40], "b": ["word " * 30], "c": [1]}), "t", "Table 1", "")
    widths = [float(width) for width in re.findall(r"p\{([\d.]+)em\}", reader.saved("tex"))]
    assert len(widths) == 2
    assert 30 < sum(widths) < 345 / 8.5
    assert "resizebox" not in reader.saved("tex")


def test_the_page_puts_the_notice_before_the_prose(reader):
    say(Origin("1", {"seed": 1}, {"key": 2}).as_markdown())
    assert re.search("(?s)</h1>.*Changed settings.*The lead", reader.html("# Title\n\nThe lead"))


def test_only_changed_settings_bring_the_notice():
    assert Origin("1.2", {"seed": 7}, {}).as_markdown() == (
        "*pokerlab 1.2 · seed 7 · default settings*"
    )
    changed = Origin("1.2", {"seed": 7}, {"draws.p": [0.5, 1]})
    assert changed.changes == "draws.p = [0.5, 1]"
    assert "prose describes the default settings" in changed.as_markdown()


def test_latex_continues_a_table_that_is_too_wide(reader):
    table = pd.DataFrame({f"c{n}": [1_000_000 + n] for n in range(12)}, index=["Row"])
    show(table, "t", "Table 1", "")
    rows = re.findall(r"(?m)^Row & (.*) \\\\", reader.saved("tex"))
    assert [row.count("&") for row in rows] == [5, 5]
    assert " & ".join(rows) == " & ".join(f"{1_000_000 + n:,}" for n in range(12))
