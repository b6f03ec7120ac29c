"""Numbers as people read them."""

import math


def percent(fraction: float, digits: int = 3) -> str:
    return "" if math.isnan(fraction) else f"{significant(100 * fraction, digits)}%"


def significant(number: float, digits: int = 3) -> str:
    """Round for reading: `0.0123`, `6.71`, `12,346` or `1.2e-07`."""
    if math.isnan(number):
        return ""
    if math.isinf(number):
        return "∞"
    if number == 0:
        return "0"
    if abs(number) < 1e-4:
        return f"{number:.{min(digits, 2) - 1}e}"
    magnitude = int(f"{number:.{digits - 1}e}".partition("e")[2])
    return f"{number:,.{max(0, digits - 1 - magnitude)}f}"
