"""Reads a config file as people save it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from pokerlab.base.errors import InputError


def read_config_file(file: Path) -> Mapping[str, Any]:
    try:
        content = yaml.safe_load(file.read_bytes())  # As bytes, so that UTF-16 is recognised.
    except (OSError, yaml.YAMLError) as error:
        raise InputError(f"cannot read {file}: {' '.join(str(error).split())}") from None
    if not isinstance(content, Mapping | None):
        raise InputError(f"{file} should hold keys and values, such as `seed: 1`")
    return content or {}
