import re
import tempfile
from functools import reduce
from pathlib import Path

import pytest

from pokerlab import InputError
from pokerlab.pipeline import WORKFLOW
from pokerlab.pipeline.config import Config, load_config
from pokerlab.runtime.settings import Settings

DEFAULTS = WORKFLOW / "config" / "config.yaml"


def overridden(text):
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "mine.yaml")).write_text(text)
        return load_config([DEFAULTS, file], {})


def explained_keys():
    """Each key of the shipped file that has a comment, as a path, with that comment."""
    path, comment = [], ""
    for line in DEFAULTS.read_text(encoding="utf-8").splitlines():
        if not line or line.lstrip().startswith("#"):
            comment = line and comment + line
            continue
        path[(len(line) - len(line.lstrip())) // 2 :] = [line.strip().partition(":")[0]]
        if comment:
            yield tuple(path), comment
        comment = ""


def keys_of(section, path=()):
    for key, value in section:
        yield (*path, key)
        if isinstance(value, Settings):
            yield from keys_of(value, (*path, key))


def test_the_shipped_file_has_the_defaults_and_explains_every_key():
    assert load_config([DEFAULTS], {}) == Config()
    variant = keys_of(
        Config().strategy.variants["reference"], ("strategy", "variants", "reference")
    )
    assert dict(explained_keys()).keys() == {*keys_of(Config()), *variant}


def test_the_shipped_file_states_the_limits_that_hold():
    def refusal(path, value):
        try:
            load_config([DEFAULTS], reduce(lambda inner, key: {key: inner}, path[::-1], value))
        except InputError as error:
            return str(error)
        return ""

    checked = 0
    for path, comment in explained_keys():
        bounds = comment.partition("Allowed:")[2].partition("numbers ")[2]
        for word, limit in re.findall(r"(from|to) ([\d,]+)", bounds):
            limit, copies = int(limit.replace(",", "")), 4 if "list of 4" in comment else 0
            step = 2 if "even numbers" in comment else 1
            beyond, message = (
                (limit - step, "greater") if word == "from" else (limit + step, "less")
            )
            message += f" than or equal to {limit}"
            assert message in refusal(path, [beyond] * copies or beyond), path
            checked += 1
    assert checked > 90


@pytest.mark.parametrize(
    "spelling",
    [
        *(f"draws: {{hands: {n}}}" for n in ("5e6", "5_000_000", "'5000000'", "5.0e+6", "' 5E6 '")),
        "strategy: {p: [1, '0.9', 0.80, 7/10, .6, 5e-1, 1.0]}",
        "strategy: {stacks: '100, 50, 25, 10', keep_games: 'True'}",
        "strategy: {variants: {reference: {blind: 'false', stakes: '1,1,1,1', strategy: Paper}}}",
        "strategy: {variants: {reference: {noise: -0.0}}}",
        "strategy:\ndraws: true\nshards: Auto",
        "strategy: {variants: }",
        "seed: 0x7D7\nstrategy: {keep_games: yes, variants: {blind: {blind: on, rake_cap: ~}}}",
        "strategy: {variants: {noisy: , blind: {noise: 0.000}}, stacks: [010, 25, 50, 100]}",
    ],
)
def test_an_equal_value_spelled_differently_is_the_same_config(spelling):
    assert overridden(spelling).model_dump_json() == Config().model_dump_json()


def test_a_single_p_is_a_list_of_one():
    assert overridden("strategy: {p: 0.5}").strategy.p == (0.5,)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_editors_save_them(tmp_path, encoding):
    file = tmp_path / "config.yaml"
    file.write_text(DEFAULTS.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert load_config([file], {}) == Config()
    file.write_text("", encoding=encoding)
    assert load_config([file], {}) == Config()


def test_variants_and_studies_can_be_dropped():
    config = overridden(
        "{draws: 'false', strategy: {variants: {noisy: false, blind: null, a: {}}}}"
    )
    assert "draws" not in config.studies
    assert list(config.strategy.variants) == ["reference", "increasing_stakes", "four_players", "a"]
    assert load_config([DEFAULTS], config.as_file()) == config


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sead: 1", "sead = '1': unknown key; the nearest known one is 'seed'"),
        ("strategy: {variants: {a: {stake: 2}}}", "strategy.variants.a.stake = '2': .* 'stakes'"),
        ("draws: {hands: many}", "draws.hands = 'many': should be a number"),
        ("draws: {hands: true}", "draws.hands = 'true': should be a number"),
        ("draws: {hands: 2.5}", "draws.hands = '2.5'"),
        ("draws: {hands: 1e30}", "draws.hands = .*a far smaller number"),
        ("draws: {hands: '5,000'}", "draws.hands = '5,000': a comma is ambiguous"),
        ("strategy:\n  p: 0,5", "strategy.p = '0,5': a comma is ambiguous"),
        ("strategy: {p: [0,5]}", r"strategy.p = '\[0,5\]': a comma is ambiguous"),
        ("strategy: {p: [0, 5]}", "strategy.p = '5': should be less than or equal to 1"),
        ("strategy: {p: []}", "strategy.p = .*at least 1"),
        ("strategy: {p: .nan}", "strategy.p = '.nan'"),
        ("strategy: {variants: {../up: {}}}", "'../up' cannot name a variant"),
        ("strategy: {variants: {'=1+1': {}}}", "cannot name a variant"),
        ("strategy: {variants: {Blind: {}}}", "only in case"),
        ("strategy: {variants: {a: {strategy: optimal, opponents: 3}}}", "variants.a: optimal is"),
        ("strategy: {games: 30.000}", "strategy.games = '30.000': a point is ambiguous"),
        ("strategy: {horizons: '50, 1,500'}", "strategy.horizons = '50, 1,500': a comma"),
        ("seed: 1\ndraws:\nseed: 2", "'seed' appears again on line 3"),
        ("seed: -1", "seed = '-1'"),
        ("draws: 3", "draws = '3': should be a section"),
    ],
)
def test_a_bad_value_is_refused_with_its_key(text, message):
    with pytest.raises(InputError, match=message):
        overridden(text)


@pytest.mark.parametrize("text", ["seed: [", "- a list"])
def test_a_file_that_is_no_config_is_refused(tmp_path, text):
    (tmp_path / "config.yaml").write_text(text)
    with pytest.raises(InputError, match=r"config\.yaml"):
        load_config([tmp_path / "config.yaml"], {})
