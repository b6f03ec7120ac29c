"""Reads a deck size and a pot exactly: `0.1` is one tenth, and `1/3` is never rounded."""

import re
from fractions import Fraction
from numbers import Rational

from pokerlab.base.errors import InputError

Number = int | float | Fraction | str

MIN_CARDS = 3
MAX_CARDS = 10**15
"""Card numbers stay exact in any program that reads them as JSON."""
MAX_POT = 10**300
"""What a strategy loses still fits in a float."""
MAX_CHARACTERS = 100
MAX_EXPONENT = 400


def read_number(given: Number, what: str) -> Fraction:
    """A float stands for the decimal that it prints as. `what` names the number in an error."""
    if isinstance(given, Rational) and not isinstance(given, bool):
        return Fraction(int(given.numerator), int(given.denominator))
    text = re.sub(r"\s*/\s*", "/", str(given).strip()).replace("−", "-")
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{what} is longer than {MAX_CHARACTERS} characters")
    if "," in text:
        raise InputError(
            f"a comma is ambiguous in {what}, {text!r}: "
            "write 0.5 for a decimal and 5_000 for thousands"
        )
    exponent = re.search(r"\d\.?[eE][-+]?(\d+(_\d+)*)$", text)
    if exponent and int(exponent[1]) > MAX_EXPONENT:
        raise InputError(f"{what}, {text!r}, has an exponent beyond ±{MAX_EXPONENT}")
    try:
        return Fraction(text)
    except ZeroDivisionError:
        raise InputError(f"{what}, {text!r}, divides by zero") from None
    except ValueError:
        raise InputError(f"{what} should be a number, not {text!r}") from None


def read_cards(given: Number) -> int:
    cards = read_number(given, "the number of cards")
    if cards > MAX_CARDS:
        raise InputError(f"the deck can have at most {MAX_CARDS:,} cards")
    if cards.denominator != 1:
        raise InputError(f"the number of cards should be whole, not {given}")
    if cards < MIN_CARDS:
        raise InputError(f"the deck needs at least {MIN_CARDS} cards, not {given}")
    return int(cards)


def read_pot(given: Number) -> Fraction:
    pot = read_number(given, "the pot")
    if pot <= 0:
        raise InputError(f"the pot should be more than 0, not {given}")
    if pot > MAX_POT:
        raise InputError(f"the pot can be at most {MAX_POT:.0e}")
    return pot
