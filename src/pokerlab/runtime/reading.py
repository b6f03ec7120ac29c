"""The one reader of numbers, and of lists of them, for the config, the commands and the functions.

It needs only the standard library, so that `--help` stays quick.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from numbers import Rational
from typing import Any

from pokerlab.runtime import InputError, warn

Number = int | float | Fraction | str

MAX_CHARACTERS = 100
MAX_EXPONENT = 400
AMBIGUOUS_COMMA = "a comma is ambiguous here: write 0.5 for a decimal and 5_000 for thousands"
NO_BREAK_SPACE = "[\u00a0\u2007\u202f]"


class WrittenList(list[Any]):
    """A list from YAML with its text, in which only the spacing tells `0,5` from `0, 5`."""

    def __init__(self, items: Iterable[Any], text: str) -> None:
        super().__init__(items)
        self.text = text


def read_number(given: Number, what: str = "") -> Fraction:
    """Read `5e6`, `5_000_000`, `0.1` or `1/3` exactly. A float is the decimal that it prints as.

    `what` names the number in an error, for a caller that does not.
    """
    if isinstance(given, Rational) and not isinstance(given, bool):
        return Fraction(int(given.numerator), int(given.denominator))
    text = "/".join(part.strip() for part in str(given).split("/")).replace("−", "-")
    if len(text) > MAX_CHARACTERS:
        raise _refusal(given, what, f"is longer than {MAX_CHARACTERS} characters")
    if "," in text:
        raise _refusal(given, what, AMBIGUOUS_COMMA)
    if re.search(NO_BREAK_SPACE, text):
        raise _refusal(given, what, "has a no-break space in it: write 5_000 for thousands")
    try:
        if "/" in text:
            return Fraction(text)
        if abs((decimal := Decimal(text)).adjusted()) <= MAX_EXPONENT:
            return Fraction(decimal)
    except ZeroDivisionError:
        raise _refusal(given, what, "divides by zero") from None
    except (ValueError, ArithmeticError):
        raise _refusal(given, what, "should be a number") from None
    raise _refusal(given, what, f"has an exponent beyond ±{MAX_EXPONENT}")


def read_whole(given: Number, what: str = "") -> int:
    """As `read_number`, for a count: there, `30.000` is thirty thousand to half the world."""
    if isinstance(given, str) and re.fullmatch(r"\+?\d{1,3}(\.\d{3})+", given.strip()):
        raise _refusal(given, what, "a point is ambiguous here: write 30_000 for thousands")
    number = read_number(given, what)
    if number.denominator != 1:
        raise _refusal(given, what, "should be whole")
    return int(number)


def _refusal(given: Number, what: str, cause: str) -> InputError:
    return InputError(f"{what}, {str(given)[:40]!r}: {cause}" if what else cause)


def split_list(text: str, allows: Callable[[str], bool]) -> list[str]:
    """The items of `1,2,4,8`, `10, 25` or `[10,25]`, unless a comma is likely inside a number.

    `allows` says whether a number could be an item: 10.25 is no stack, so `10,25` is two stacks.
    """
    text = text.strip()
    bracketed = text.startswith("[") and text.endswith("]")
    text = text[1:-1].strip() if bracketed else text
    items, runs = [item.strip() for item in text.split(",")], re.split(r"\s*,\s+", text)
    joined = [_as_one_number(run, allows) or run for run in runs]
    for run, number in zip(runs, joined, strict=True):
        # Brackets say that this is a list, unless it is in order only with the commas in numbers.
        is_listed = bracketed or run.count(",") > 1
        is_list = is_listed and not (runs[1:] and _ascends(joined) and not _ascends(items))
        if _has_a_telling_zero(run, allows, bracketed) or (number != run and not is_list):
            raise InputError(
                f"{AMBIGUOUS_COMMA}, or put a space after each comma, as in "
                f"{run.replace(',', ', ')[:40]!r}, for separate items"
            )
        if number != run and (runs[1:] or _may_be_thousands(number, allows)):
            warn(f"{run} is read as separate items. For one number, write {number}")
    return items


def _as_one_number(run: str, allows: Callable[[str], bool]) -> str | None:
    """What `run` would be with a decimal comma, or with commas between thousands."""
    if re.fullmatch(r"\+?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", run):
        return run.replace(",", "_")
    if re.fullmatch(r"[-+]?\d+,\d+", run) and allows(run.replace(",", ".")):
        return run.replace(",", ".")
    return None


def _may_be_thousands(number: str, allows: Callable[[str], bool]) -> bool:
    return "_" in number and (allows(number) or len(number) == len("1_500"))


def _has_a_telling_zero(run: str, allows: Callable[[str], bool], bracketed: bool) -> bool:
    """Whether a zero shows the comma to be in a number: `1,000`, `1,05` or `0,5`, not `[0,1]`."""
    if re.search(r"(^|,)\d+,0\d", run):
        return True
    is_decimals = re.fullmatch(r"0,\d+(,\d+,\d+)*", run) and not (bracketed and run == "0,1")
    return bool(is_decimals) and allows(f"0.{run.split(',')[1]}")


def _ascends(items: list[str]) -> bool:
    with suppress(InputError):
        return all(a < b for a, b in pairwise(map(read_number, items)))
    return False
