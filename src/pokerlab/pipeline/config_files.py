"""Reads a config file as people save it."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from pokerlab.base.errors import InputError

# YAML would read 010 as 8, 30.000 as 30, 1:30 as 90, and `null` like a section left empty.
_KEPT_AS_TEXT = re.compile(r"[-+]?0[\d_]+|\d+\.\d{3}|[\d.]+(:[\d.]+)+|null|Null|NULL|~")


class _Loader(yaml.SafeLoader):
    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        if kind is yaml.ScalarNode and _KEPT_AS_TEXT.fullmatch(value):
            return self.DEFAULT_SCALAR_TAG
        return super().resolve(kind, value, implicit)

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        """Refuse a repeated key, whose first value YAML would drop in silence."""
        node, seen = super().compose_mapping_node(anchor), []
        for key, _ in node.value:
            if key.value in seen:
                line = key.start_mark.line + 1
                raise yaml.YAMLError(f"{key.value!r} appears again on line {line}: join the two")
            seen.append(key.value)
        return node


def read_config_file(file: Path) -> Mapping[str, Any]:
    try:
        content = yaml.load(file.read_bytes(), _Loader)  # As bytes, so that UTF-16 is recognised.
    except (OSError, yaml.YAMLError) as error:
        raise InputError(f"cannot read {file}: {' '.join(str(error).split())}") from None
    if not isinstance(content, Mapping | None):
        raise InputError(f"{file} should hold keys and values, such as `seed: 1`")
    return content or {}
