"""Building blocks for settings: forgiving about spelling, strict about meaning."""

import difflib
import re
from collections.abc import Set
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from pokerlab.base.errors import InputError

Item = TypeVar("Item")
Reading = Literal["as_written", "as_computed"]
READINGS: tuple[Reading, ...] = get_args(Reading)


def _number(value: Any) -> Any:
    """Read `5e6`, `5_000_000`, `"0.5"` and `1/2`, which YAML and `--config` leave as text."""
    if isinstance(value, bool):
        raise ValueError("should be a number")
    if not isinstance(value, str):
        return value
    if "," in value:
        raise ValueError(
            "a comma is ambiguous here: write 0.5 for a decimal, 5_000 for thousands "
            "and [1, 2] for a list"
        )
    try:
        number = float(Fraction(value) if "/" in value else Decimal(value))
    except (ValueError, ZeroDivisionError, InvalidOperation, OverflowError):
        raise ValueError("should be a number") from None
    # Through `int` where possible: a float cannot hold every seed.
    return int(value) if re.fullmatch(r"\s*\d+(_\d+)*\s*", value) else number


def _whole_number(value: Any) -> Any:
    if isinstance(value, str) and re.fullmatch(r"\d{1,3}(\.\d{3})+", value.strip()):
        raise ValueError("a point is ambiguous here: write 30_000 for thousands")
    return _number(value)


def _items(value: Any) -> Any:
    """A lone value is a list of one, and `1,2,4,8` or `10, 25` a list; `0,5` is left to refuse."""
    if isinstance(value, Set):
        raise ValueError("should be a list, since a set has no order")
    if isinstance(value, str) and not re.fullmatch(r"\d+,\d+|\d{1,3}(,000)+", value.strip()):
        # Beside commas with a space, one without is inside a number.
        return [item.strip() for item in value.split(", " if ", " in value else ",")]
    return [value] if isinstance(value, str | int | float) else value


def _word(value: Any) -> Any:
    return re.sub(r"[-\s]+", "_", value.strip().lower()) if isinstance(value, str) else value


def is_off(value: Any) -> bool:
    """`false` or `null`, in the spellings that YAML knows and `--config` leaves as text."""
    return str(value).lower() in ("false", "no", "off", "null", "~")


def is_empty(value: Any) -> bool:
    return value is None or value == ""


def _sorted_set(items: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(sorted(set(items)))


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
Series = Annotated[tuple[Item, ...], BeforeValidator(_items)]
"""A list in which order matters."""
Choices = Annotated[Series[Item], AfterValidator(_sorted_set)]
"""A list in which order and repeats mean nothing."""


class Settings(BaseModel):
    """Immutable settings that refuse unknown keys. A field's docstring is its documentation."""

    model_config = ConfigDict(
        frozen=True, validate_default=True, use_attribute_docstrings=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        if given is None:  # a section whose keys are all commented out
            return {}
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                nearest = difflib.get_close_matches(str(key).lower(), cls.model_fields, 1, 0.0)
                raise _UnknownKeyError(str(key), given[key], nearest[0])
        return given

    @classmethod
    def checked(cls, given: Any) -> Self:
        """Validate what a user gave, raising `InputError` with a line for each fault."""
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            raise InputError(_explain(error)) from None


class _UnknownKeyError(ValueError):
    def __init__(self, key: str, value: Any, nearest: str) -> None:
        super().__init__(f"unknown key; the nearest known one is {nearest!r}")
        self.key, self.value = key, value


def _explain(error: ValidationError) -> str:
    lines: dict[str, str] = {}
    for fault in error.errors():
        # List positions and pydantic's own markers, such as `[key]`, are not config keys.
        keys = [part for part in fault["loc"] if isinstance(part, str) and "[" not in part]
        value, cause = fault["input"], fault.get("ctx", {}).get("error")
        if isinstance(cause, _UnknownKeyError):
            keys, value = [*keys, cause.key], cause.value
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
            return "should be a far smaller number"
        case "tuple_type":
            return "should be a list"
        case "too_short":
            return f"should have at least {limits['min_length']} item(s)"
        case "too_long":
            return f"should have at most {limits['max_length']} items"
    return fault["msg"].removeprefix("Input ")
