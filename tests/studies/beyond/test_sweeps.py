from pathlib import Path

import numpy as np
import pytest
from notebook_cells import shown_by

from pokerlab import InputError
from pokerlab.deals.tables import stored_arrays
from pokerlab.game.rules import Game
from pokerlab.pipeline.config import load_config
from pokerlab.studies.beyond import comparisons, edges
from pokerlab.studies.beyond.settings import BeyondSettings

EXAMPLES = Path(__file__).parents[3] / "config" / "examples"


def swept(games=2000, seed=1, **sweep):
    checked = BeyondSettings.checked({"sweeps": {"mine": sweep}}).sweeps["mine"]
    return comparisons.sweep_table(stored_arrays(), checked, games, seed)["table"]


def test_points_share_an_enumeration_and_nothing_is_kept_outside_the_results(monkeypatch, tmp_path):
    arrays, enumerated = stored_arrays(), {}
    monkeypatch.setenv("POKERLAB_CACHE", str(tmp_path))
    monkeypatch.setattr(edges, "_ENUMERATED", enumerated)
    sweep = {"rake": (0.05, 0, 0.5), "p": (1, 0.5)}
    table = comparisons.sweep_table(arrays, sweep, games=2000, seed=1)["table"]
    assert list(table)[:6] == ["rake", "p", "method", "mean", "variance", "std_error"]
    assert table["mean"].round(6)[[0, 2, 3]].tolist() == [0.221805, 0.331141, 0.383455]
    assert round(table["variance"][0], 5) == 6.22684
    assert table["games_95"][4] == np.inf
    assert (len(enumerated), list(tmp_path.rglob("*.npz"))) == (1, [])


def test_a_sampled_point_follows_its_seed_and_its_file(tmp_path):
    file = tmp_path / "bob, v2.py"
    file.write_text("def bob(*spot): return True")
    first = swept(opponent_strategy=f"{file}:bob")
    assert first["method"][0] == "monte_carlo"
    assert first["mean"][0] != swept(opponent_strategy=f"{file}:bob", seed=2)["mean"][0]
    file.write_text("def bob(*spot): return False")
    assert swept(opponent_strategy=f"{file}:bob")["variance"][0] == 0


@pytest.mark.parametrize(
    ("settings", "change", "shared"),
    [
        ({}, {"rake": 0.1, "rake_cap": 1, "opponents_always_bet": "river"}, True),
        ({}, {"noise": 0.1}, False),
        ({}, {"ties": "strict"}, False),
        ({}, {"blind": True}, False),
        ({"strategy": "optimal"}, {"rake": 0.1}, False),
        ({"strategy": "best_reply"}, {"opponents_always_bet": "river"}, False),
    ],
)
def test_only_games_in_which_she_plays_alike_share(settings, change, shared):
    one, other = Game(**settings), Game(**settings, **change)
    assert (one.as_alice_plays(0.5) == other.as_alice_plays(0.5)) == shared


@pytest.mark.parametrize("strategy", ["paper", "optimal", "best_reply", "always", "random"])
def test_p_counts_only_if_she_knows_or_uses_it(strategy):
    expected = 0.5 if strategy in ("best_reply", "random") else 1
    assert Game(strategy=strategy).as_alice_plays(0.5)[1] == expected


@pytest.mark.parametrize(
    "sweep",
    [
        {"stakes": [[1, 1, 1, 1], [2, 1, 1, 1]], "blind": [True, False], "rake": 0.25, "p": 0.5},
        {"rake_cap": [None, 1], "opponents_always_bet": [[], ["flop", "river"]], "p": 0.6},
        {"stakes": [1, 2, 4, 8]},
    ],
)
def test_any_setting_can_be_shown(sweep, tmp_path):
    table = swept(strategy="always", **sweep)
    assert set(sweep) < set(table)
    settings = {"sweeps": {"alice_noise": False, "house_rake": False, "mine": sweep}}
    cells = "def (chips|draw_games|in_words|is_scale)|sweeps"
    shown = shown_by(tmp_path, "beyond", settings, {"sweeps/mine": table}, only=cells)
    assert len(set(shown["sweep_mine"].splitlines())) == 1 + len(table)
    drawn = [bars.lines[0].get_ydata() for bars in shown["beyond_sweep_mine"].axes[0].containers]
    assert sorted(np.concatenate(drawn)) == pytest.approx(sorted(table["mean"]))


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"a": {"noise": list(np.arange(30) / 30), "p": list(np.arange(20) / 20)}}, "600 points"),
        ({"a": {"nois": [0, 1]}}, "sweeps.a.nois.*'noise'"),
        ({"a": {"rake": [0, 5]}}, "sweeps.a.rake = 5"),
        ({"a": {"rake": "0,5"}}, "comma"),
        ({"a": {"rake": []}}, "at least 1"),
        ({"a": {}}, "needs a setting"),
        (
            {"a": {"strategy": ["paper", "always"], "noise": 0.1}},
            "at noise = 0.1, strategy = always",
        ),
        ({"../a": {"p": 1}}, "cannot name a sweep"),
        ({"house_rak": False}, "nearest known one is 'house_rake'"),
        ({f"s{n}": {"p": 1} for n in range(21)}, "limit is 20"),
    ],
)
def test_a_bad_sweep_is_refused(given, cause):
    with pytest.raises(InputError, match=cause):
        BeyondSettings.checked({"sweeps": given})


def test_a_config_that_drops_a_sweep_can_be_written_out_again():
    files = [EXAMPLES.parent / "config.yaml", EXAMPLES / "noise_and_rake.yaml"]
    config = load_config(files, {"beyond": {"sweeps": {"house_rake": "false"}, "flops": "All"}})
    assert (list(config.beyond.sweeps), config.beyond.flops) == (
        ["alice_noise", "noise_and_rake"],
        "all",
    )
    assert load_config(files[:1], config.as_file()) == config
    assert not load_config(files, {"beyond": {"sweeps": False}}).beyond.sweeps


def test_a_strategys_file_is_found_beside_its_config(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    variant = load_config([EXAMPLES / "my_strategy.yaml"]).strategy.variants["stubborn"]
    assert variant.strategy_files[0].samefile(EXAMPLES / "my_strategy.py")


@pytest.mark.parametrize("section", ["strategy.variants", "beyond.sweeps"])
def test_a_config_that_names_a_missing_file_is_refused(section):
    study, kind = section.split(".")
    with pytest.raises(InputError, match=f"{section}.a.opponent_strategy: there is no file"):
        load_config([], {study: {kind: {"a": {"opponent_strategy": "gone.py:bob"}}}})
