"""The workflow's config: its one definition, and how files and overrides become it."""

import codecs
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Self

import yaml
from pydantic import BeforeValidator, Field, create_model, model_validator

from pokerlab.game.catalogue import source_of
from pokerlab.runtime import InputError
from pokerlab.runtime.reading import AMBIGUOUS_COMMA, NO_BREAK_SPACE, WrittenList
from pokerlab.runtime.settings import Seed, Settings, Whole, is_empty, is_off, off_or
from pokerlab.studies import STUDIES, settings_class
from pokerlab.studies.strategy.settings import PAPER_VARIANTS

MAX_SHARDS = 500
# YAML would read 010 as 8, 30.000 as 30, 1:30 as 90, 2026-12-01 as a date, and a long decimal
# rounded. So it reads only these: a merge, and a number in base 16 or 2.
_LEFT_TO_YAML = re.compile(r"<<|0x[\da-fA-F_]+|0b[01_]+")


def _section(given: Any) -> Any:
    """A study's section, or `false` to leave the study out."""
    if is_off(given):
        return None
    return {} if is_empty(given) or str(given).lower() == "true" else given


class PreflopSettings(Settings):
    trials: Whole = Field(default=100_000, ge=100, le=100_000_000)


class _Shared(Settings):
    """The keys that belong to no study."""

    seed: Seed = 2007
    shards: Annotated[Annotated[Whole, Field(ge=1, le=MAX_SHARDS)] | None, off_or("auto")] = None
    preflop: PreflopSettings = PreflopSettings()

    @model_validator(mode="after")
    def _require_a_study(self) -> Self:
        if not self.studies:
            raise ValueError("every study is set to false, which leaves nothing to run")
        return self

    @property
    def studies(self) -> list[str]:
        """The studies that are not set to `false`."""
        return [study for study in STUDIES if getattr(self, study)]

    def as_file(self) -> dict[str, Any]:
        """The content of a config file that gives this config, even when laid over the defaults."""
        values = self.model_dump(mode="json")
        values |= {name: False for name, value in values.items() if value is None}
        if values["strategy"]:
            variants = values["strategy"]["variants"]
            for variant in variants.values():
                variant["as_computed"] = variant["as_computed"] or False
            variants |= {name: False for name in PAPER_VARIANTS if name not in variants}
        return {**values, "shards": self.shards or "auto"}

    def changed(self) -> dict[str, Any]:
        """The values that are not the defaults, by dotted key."""
        return {key: value for key, value, _ in differences(self.as_file(), type(self)().as_file())}

    def shard_count(self, work: int, work_per_shard: int) -> int:
        return self.shards or max(1, min(MAX_SHARDS, -(-work // work_per_shard)))


def differences(a: dict[str, Any], b: dict[str, Any]) -> Iterator[tuple[str, Any, Any]]:
    """Each dotted key under which two configs differ, with its value in each."""
    for key in a | b:
        one, other = a.get(key), b.get(key)
        if isinstance(one, dict) and isinstance(other, dict):
            yield from ((f"{key}.{inner}", x, y) for inner, x, y in differences(one, other))
        elif one != other:
            yield key, one, other


def _study_field(study: str) -> Any:
    section: Any = settings_class(study)
    return Annotated[section | None, BeforeValidator(_section)], section()


if TYPE_CHECKING:
    Config = _Shared
else:
    Config = create_model("Config", __base__=_Shared, **{s: _study_field(s) for s in STUDIES})


def load_config(files: Iterable[Path], *overrides: Mapping[str, Any]) -> Config:
    """Lay each file over the last, then `overrides`. Sections merge; lists are replaced."""
    layers = [*(_anchored(read_config_file(file), file.parent) for file in files), *overrides]
    merged: dict[str, Any] = reduce(_merged, layers, {})
    # Only the layers tell a variant that was added and then dropped from a misspelt one.
    added = {name for layer in layers for name, v in _variants(layer).items() if not is_off(v)}
    variants = _variants(merged)
    for name in added - PAPER_VARIANTS.keys():
        if is_off(variants.get(name)):
            del variants[name]
    config = Config.checked(merged)
    _require_strategy_files(config.model_dump(), "")
    return config


def _require_strategy_files(value: Any, key: str) -> None:
    """Check that strategy files exist. The settings cannot: notebooks read them from elsewhere."""
    if isinstance(value, dict):
        for name, item in value.items():
            _require_strategy_files(item, f"{key}.{name}")
    elif key.endswith("strategy") and value:
        for source in map(source_of, [value] if isinstance(value, str) else value):
            if source and not source.file.is_file():
                raise InputError(f"{key[1:]}: there is no file {source.file.absolute()}")


def _anchored(value: Any, folder: Path) -> Any:
    """Point each strategy's path at a file in `folder`, if there is one. Others stay as given."""
    if isinstance(value, Mapping):
        return {key: _anchored(item, folder) for key, item in value.items()}
    if isinstance(value, list) and any(source_of(str(item)) for item in value):
        return [_anchored(item, folder) for item in value]
    source = source_of(value.strip()) if isinstance(value, str) else None
    if source and not source.file.is_absolute() and (folder / source.file).is_file():
        return f"{os.path.relpath((folder / source.file).resolve())}:{source.function}"
    return value


def _variants(layer: Mapping[str, Any]) -> dict[str, Any]:
    strategy = layer.get("strategy")
    variants = strategy.get("variants") if isinstance(strategy, Mapping) else None
    return variants if isinstance(variants, dict) else {}


def _merged(base: Any, overrides: Any) -> Any:
    if is_empty(overrides) and isinstance(base, Mapping):
        return base  # a section whose keys are all commented out
    if not isinstance(overrides, Mapping):
        return overrides
    merged = dict(base) if isinstance(base, Mapping) else {}
    return merged | {key: _merged(merged.get(key), value) for key, value in overrides.items()}


class _Loader(yaml.SafeLoader):
    """Leaves values as text for the settings to read, and refuses what YAML would misread."""

    def __init__(self, text: str) -> None:
        self._is_json = _is_json(text)
        # JSON is YAML, but for its tabs, which can only be spacing.
        super().__init__(text.replace("\t", " ") if self._is_json else text)

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        if kind is yaml.ScalarNode and not _LEFT_TO_YAML.fullmatch(value):
            return self.DEFAULT_SCALAR_TAG
        return super().resolve(kind, value, implicit)

    def compose_scalar_node(self, anchor: Any) -> yaml.ScalarNode:
        node = super().compose_scalar_node(anchor)
        if re.search(f"(?<!,){NO_BREAK_SPACE}", node.value.strip()):
            raise yaml.YAMLError(_wrong_space("no-break space", node.start_mark.line))
        return node

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node, seen = super().compose_mapping_node(anchor), []
        for key, _ in node.value:
            if re.search(NO_BREAK_SPACE, str(key.value)):
                raise yaml.YAMLError(_wrong_space("no-break space", key.start_mark.line))
            if key.value in seen:  # YAML would drop its first value.
                line = key.start_mark.line + 1
                raise yaml.YAMLError(f"{key.value!r} appears again on line {line}: join the two")
            seen.append(key.value)
        for (key, value), (next_key, next_value) in pairwise(node.value):
            # To YAML, `{hands: 5,000}` has a second key, 000.
            if _only_a_comma_between(value, next_key) and next_value.value == "":
                written = f"{value.value},{next_key.value}"
                raise yaml.YAMLError(f"{key.value} = {written!r}: {AMBIGUOUS_COMMA}")
        return node

    def construct_object(self, node: Any, deep: bool = False) -> Any:
        if isinstance(node, yaml.SequenceNode) and (text := self._as_written(node.value)):
            return WrittenList(super().construct_object(node, deep=True), text)
        return super().construct_object(node, deep)

    def _as_written(self, items: list[yaml.Node]) -> str:
        """The list's text if a comma in it stands between two digits, or else an empty string."""
        commas = ["," if _only_a_comma_between(*pair) else ", " for pair in pairwise(items)]
        # A program writes `[1,500]` for two numbers. Only a person mixes the two spacings.
        if "," not in commas or (self._is_json and ", " not in commas):
            return ""
        words = [item.value if _is_plain(item) else "_" for item in items]
        return "[" + "".join(map("".join, zip(words, [*commas, "]"], strict=True)))


def _is_plain(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style


def _only_a_comma_between(left: yaml.Node, right: yaml.Node) -> bool:
    are_plain = _is_plain(left) and _is_plain(right)
    adjoin = are_plain and left.end_mark.index + 1 == right.start_mark.index
    return adjoin and left.value[-1:].isdecimal() and right.value[:1].isdecimal()


def _wrong_space(name: str, line_index: int) -> str:
    return f"line {line_index + 1} has a {name}: replace it with ordinary spaces"


def _load(text: str, source: object) -> Any:
    try:
        return yaml.load(text, _Loader)
    except (yaml.YAMLError, ValueError) as error:
        cause = " ".join(str(error).split())
        # YAML's own message does not mention a character that nobody can see.
        if mark := getattr(error, "problem_mark", None):
            for index, line in enumerate(text.splitlines()[: mark.line + 1]):
                if found := re.match(f"[^#]*?(\t|{NO_BREAK_SPACE})", line):
                    cause = _wrong_space("tab" if found[1] == "\t" else "no-break space", index)
                    break
        raise InputError(f"cannot read {source}: {cause}") from None


def _is_json(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except ValueError:
        return False


def read_config_file(file: Path) -> Mapping[str, Any]:
    try:
        saved = file.read_bytes()
        utf_16 = saved.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = saved.decode("utf-16" if utf_16 else "utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise InputError(f"cannot read {file}: {error}") from None
    content = _load(text, file) or {}
    if not isinstance(content, Mapping):
        raise InputError(f"{file} should hold keys and values, such as `seed: 1`")
    if {"format_version", "config"} <= content.keys():
        return content["config"]  # A run's own `run.json`.
    return content


def read_config_word(word: str) -> Mapping[str, Any]:
    """Read one `KEY=VALUE` of `--config`. Snakemake's own reader would make 30 of `30.000`."""
    key, _, value = word.partition("=")
    return {key: _load(value, f"--config {key}")}
