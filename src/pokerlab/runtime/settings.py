"""Building blocks for settings: forgiving about spelling, strict about meaning."""

import difflib
import re
from collections.abc import Callable, Iterable, Set
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

import pydantic
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, WrapValidator

from pokerlab.runtime import InputError
from pokerlab.runtime.reading import WrittenList, read_number, read_whole, split_list

Item = TypeVar("Item")
Reading = Literal["as_written", "as_computed"]
READINGS: tuple[Reading, ...] = get_args(Reading)
_TOO_LARGE = "should be a far smaller number"
_NEAR = 0.7  # One slip in a word of four letters scores 0.75, and `rake` 0.6 against `stakes`.


def _number(value: Any) -> Any:
    """YAML, `--config` and the commands leave many numbers as text."""
    if not isinstance(value, str | bool):
        return value
    try:
        return float(read_number(value))
    except OverflowError:
        raise ValueError(_TOO_LARGE) from None


def _whole_number(value: Any) -> Any:
    if not isinstance(value, str | bool):
        return value
    if abs(number := read_whole(value)) >= 10**20:
        raise ValueError(_TOO_LARGE)
    return number


def _items(value: Any, validate: Callable[[Any], Any]) -> Any:
    """A lone value is a list of one, and `1,2,4,8` or `10, 25` a list."""

    def allows(item: str) -> bool:
        try:
            validate([item])
        except ValidationError:
            return False
        return True

    if isinstance(value, Set):
        raise ValueError("should be a list, since a set has no order")
    if isinstance(value, WrittenList):
        split_list(value.text, allows)  # YAML has split it already, perhaps inside a number.
    elif isinstance(value, str):
        value = split_list(value, allows)
    return validate([value] if isinstance(value, int | float) else value)


def nearest_known(name: object, known: Iterable[str]) -> str:
    """Advice on an unknown name: the one that it may be a slip for, or else all of them."""
    names = {option.lower(): option for option in known}
    if near := difflib.get_close_matches(str(name).lower(), names, 1, _NEAR):
        return f"the nearest known one is {names[near[0]]!r}"
    return f"the known ones are {', '.join(names.values())}"


def _word(value: Any) -> Any:
    return re.sub(r"[-\s]+", "_", value.strip().lower()) if isinstance(value, str) else value


def is_off(value: Any) -> bool:
    """`false` or `null`, in the spellings that YAML knows and `--config` leaves as text."""
    return str(value).lower() in ("false", "no", "off", "null", "~")


def is_empty(value: Any) -> bool:
    return value is None or value == ""


def off_or(*words: str) -> BeforeValidator:
    """For a setting that may be None: `false` and `null` say so, and any of `words`."""
    return BeforeValidator(lambda v: None if is_off(v) or str(v).strip().lower() in words else v)


def check_name(name: object, taken: Iterable[str], what: str) -> None:
    """Refuse a name that would be unsafe in a file name, or clash where case is ignored."""
    if not (isinstance(name, str) and re.fullmatch(r"[A-Za-z0-9][\w-]{0,39}", name, re.A)):
        raise ValueError(
            f"{name!r} cannot name a {what}: use text of up to 40 letters, digits, "
            "_ and -, starting with a letter or digit"
        )
    if name.lower() in map(str.lower, taken):
        raise ValueError(f"{name!r} differs from another {what}'s name only in case")


Whole = Annotated[int, BeforeValidator(_whole_number)]
Real = Annotated[
    float,
    Field(allow_inf_nan=False),
    BeforeValidator(_number),
    AfterValidator(lambda number: number + 0.0),  # -0.0 is 0.0
]
Probability = Annotated[Real, Field(ge=0, le=1)]
Seed = Annotated[Whole, Field(ge=0, le=2**63 - 1)]
Word = Annotated[Item, BeforeValidator(_word)]
"""One of a `Literal`'s words, in any case, with hyphens or underscores."""
Series = Annotated[tuple[Item, ...], WrapValidator(_items)]
"""A list in which order matters."""
Choices = Annotated[Series[Item], AfterValidator(lambda items: tuple(sorted(set(items))))]
"""A list in which order and repeats mean nothing."""


class Settings(pydantic.BaseModel):
    """Immutable settings that refuse unknown keys. config/config.yaml explains the workflow's."""

    model_config = pydantic.ConfigDict(frozen=True, validate_default=True, defer_build=True)

    @pydantic.model_validator(mode="before")
    @classmethod
    def _check_keys(cls, given: Any) -> Any:
        if is_empty(given):  # a section whose keys are all commented out
            return {}
        if not isinstance(given, dict):
            return given
        for key in given:
            if key not in cls.model_fields:
                raise _UnknownKeyError(str(key), given[key], cls.model_fields)
        # A config's values arrive as text. A key that has no value by default may be given none.
        optional = (key for key in given if cls.model_fields[key].default is None)
        return given | {key: None for key in optional if str(given[key]) in ("null", "~")}

    @classmethod
    def checked(cls, given: Any) -> Self:
        """Validate what a user gave, raising `InputError` with a line for each fault."""
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            raise InputError(_explain(error)) from None


class _UnknownKeyError(ValueError):
    def __init__(self, key: str, value: Any, known: Iterable[str]) -> None:
        super().__init__(f"unknown key; {nearest_known(key, known)}")
        self.key, self.value = key, value


def _explain(error: ValidationError) -> str:
    lines: dict[str, str] = {}
    for fault in error.errors():
        # List positions and pydantic's own markers, such as `[key]`, are not config keys.
        keys = [part for part in fault["loc"] if isinstance(part, str) and "[" not in part]
        value, cause = fault["input"], fault.get("ctx", {}).get("error")
        if isinstance(cause, _UnknownKeyError):
            keys, value = [*keys, cause.key], cause.value
        if isinstance(value, WrittenList):
            value = value.text
        key = ".".join(keys)
        shown = "" if isinstance(value, dict) else f" = {repr(value)[:60]}"
        lines.setdefault(key, f"{key}{shown}: {cause or _plain(fault)}".removeprefix(": "))
    return "\n".join(lines.values())


def _plain(fault: Any) -> str:
    limits = fault.get("ctx", {})
    match fault["type"]:
        case "model_type" | "dict_type":
            return "should be a section of keys and values"
        case "int_parsing_size":
            return _TOO_LARGE
        case "tuple_type":
            return "should be a list"
        case "too_short":
            return f"should have at least {limits['min_length']} item(s)"
        case "too_long":
            return f"should have at most {limits['max_length']} items"
    return fault["msg"].removeprefix("Input ")
