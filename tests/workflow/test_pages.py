"""The notebooks of a small run, as their readers meet them."""

import ast
import html
import re
import shutil
import subprocess
import sys
from urllib.parse import unquote

import nbformat
import pytest
from workflow_runs import CHECKOUT

from pokerlab.notebook import open_run
from pokerlab.present.origin import NOTICE
from pokerlab.runtime import InputError

PAGES = sorted(file.stem for file in CHECKOUT.glob("notebooks/*.ipynb"))


def executed(run, page):
    return nbformat.read(run.folder / f"results/notebooks/{page}.ipynb", 4)


def shown(notebook):
    return [out.data for cell in notebook.cells for out in cell.get("outputs", []) if "data" in out]


def labels(notebook):
    markup = "".join(forms.get("text/html", "") for forms in shown(notebook))
    return re.findall(r'id="((?:tab|fig)-[^"]*)"><strong>(.*?)\.</strong>', markup)


def pictures(notebook):
    return [forms["image/png"] for forms in shown(notebook) if "image/png" in forms]


@pytest.mark.parametrize("page", PAGES)
def test_a_notebook_is_short_cells_with_one_parameter(page):
    cells = nbformat.read(CHECKOUT / f"notebooks/{page}.ipynb", 4).cells
    code = [cell for cell in cells if cell.cell_type == "code"]
    assert max(len(cell.source.splitlines()) for cell in code) <= 35
    assert max(len(re.findall(r"\bshow\(", cell.source)) for cell in code) == 1
    assert not any(cell.outputs or "jupyter" in cell.metadata for cell in code)
    (parameters,) = (cell for cell in code if "parameters" in cell.metadata.get("tags", ()))
    assert re.findall(r"(?m)^\w+", parameters.source) == ["folder"]


def names_set_by(node):
    """At the notebook's own level, and so for every other cell."""
    if isinstance(node, ast.FunctionDef):
        return {node.name}
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return {node.id}
    inside = () if isinstance(node, ast.comprehension) else ast.iter_child_nodes(node)
    return set().union(*map(names_set_by, inside))


@pytest.mark.parametrize("page", PAGES)
def test_no_cell_overwrites_what_an_earlier_one_needs_to_run_again(page):
    cells = nbformat.read(CHECKOUT / f"notebooks/{page}.ipynb", 4).cells
    sources = [cell.source for cell in cells if cell.cell_type == "code"]
    trees, overwritten = [ast.parse(source) for source in sources], set()
    for at, tree in enumerate(trees):
        names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
        own = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        own |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
        needed = {*(node.id for node in names), *re.findall(r"@(\w+)", sources[at])} - own
        earlier, later = (set().union(*map(names_set_by, t)) for t in (trees[:at], trees[at + 1 :]))
        overwritten |= {(at, name) for name in needed & earlier & later}
    assert not sorted(overwritten)


@pytest.mark.parametrize("page", PAGES)
def test_papermill_ran_it_and_every_output_has_a_plain_form(quick, page):
    notebook = executed(quick, page)
    assert notebook.metadata.papermill.parameters == {"folder": "."}
    assert (
        len(pictures(notebook)) == sum(name.startswith("fig") for name, _ in labels(notebook)) > 0
    )
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert all({"text/markdown", "image/png"} & output.get("data", {}).keys() for output in outputs)
    is_changed = page != "real_play"  # The quick config leaves that study as it is.
    assert (NOTICE in shown(notebook)[0]["text/markdown"]) == is_changed


@pytest.mark.parametrize("page", PAGES)
def test_links_agree_with_what_they_lead_to(quick, page):
    notebook = executed(quick, page)
    named = dict(labels(notebook))
    assert len(set(named.values())) == len(named)
    prose = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    prose += [forms.get("text/markdown", "") for forms in shown(notebook)]
    source = (CHECKOUT / f"notebooks/{page}.ipynb").read_text("utf-8")
    links = re.findall(r"\[([^]]*)\]\((?:(\w+)\.ipynb)?#([^)]*)\)", "\n".join(prose))
    for text, other, anchor in links:
        if not other and anchor in named:
            assert " ".join(text.split()) == named[anchor]
        elif re.match("tab-|fig-", anchor) and not other:
            assert f'\\"{anchor[4:]}\\"' in source or re.search("sweep|strategies_", anchor)
        else:
            target = html.unescape(quick.read(f"results/notebooks/{other or page}.html"))
            assert f'id="{unquote(anchor)}"' in target


@pytest.mark.parametrize("page", PAGES)
def test_a_page_needs_no_network_and_shows_no_raw_value(quick, page):
    markup = quick.read(f"results/notebooks/{page}.html")
    assert not re.search(r'<script|<link|src="(?!data:)', markup)
    body = re.sub(r"(?s)<(style|pre|code)\b.*?</\1>", "", markup)
    assert not re.search(r"\b(nan|inf|monte_carlo)\b|\*\*", re.sub("<[^>]*>", " ", body))


def test_a_run_by_hand_shows_the_same_and_writes_nothing(copy, tmp_path):
    (copy.folder / "matplotlibrc").write_text("axes.facecolor: red\nsavefig.bbox: tight\n")
    shutil.copytree(CHECKOUT / "notebooks", copy.folder / "notebooks")
    before = copy.files(), [file.stat().st_mtime_ns for file in copy.folder.glob("figures/*")]
    command = [sys.executable, "-m", "papermill", "notebooks/strategy.ipynb", "out.ipynb"]
    environment = copy.environment | {"JUPYTER_PATH": f"{sys.prefix}/share/jupyter"}
    subprocess.run(command, cwd=copy.folder, env=environment, check=True)
    by_hand, by_workflow = nbformat.read(copy.folder / "out.ipynb", 4), executed(copy, "strategy")
    assert labels(by_hand) == labels(by_workflow)
    assert pictures(by_hand) == pictures(by_workflow)
    after = copy.files(), [file.stat().st_mtime_ns for file in copy.folder.glob("figures/*")]
    assert after == before


@pytest.mark.parametrize("place", [".", "notebooks", "results/notebooks"])
def test_a_notebook_finds_its_run_and_reads_the_settings_there(copy, monkeypatch, place):
    (copy.folder / place).mkdir(exist_ok=True)
    monkeypatch.chdir(copy.folder / place)
    run = open_run("draws")
    assert run.settings.hands == 30_000
    assert 30_000 in set(run.table("draws/summary.csv")["hands"])


def test_a_missing_or_changed_result_names_the_target(copy, capsys):
    with pytest.raises(InputError, match="snakemake draws"):
        open_run("draws", copy.folder / "figures")
    run = open_run("draws", copy.folder)
    (copy.folder / "results/draws/readings.csv").unlink()
    with pytest.raises(InputError, match=r"readings\.csv is missing.*snakemake draws"):
        run.table("draws/readings.csv")
    run.table("draws/summary.csv")
    assert "has changed" not in capsys.readouterr().out
    (copy.folder / "results/draws/summary.csv").write_text("hands\n1\n")
    run.table("draws/summary.csv")
    assert "summary.csv` has changed" in capsys.readouterr().out
