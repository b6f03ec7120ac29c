"""Words and dates as people type them."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache

_MONTH_NAMES = [
    *("jan|ene|gen", "fe[bv]", "mar|maa|mrz", "a[pvb]r", "ma[yig]|mei", "jun|juin|giu"),
    *("jul|juil|lug", "aug|ago|aou", "se[pt]", "o[cktu]t", "nov", "d[ei][cz]"),
]
_NUMERIC_DATE = re.compile(
    r"(?<![\d.,])(\d{1,4})([-/.]|年) ?(\d\d?)(?:\2|月) ?(\d{1,4})(?!\d|,\d)"
    r"|^(20\d\d)(\d\d)(\d\d)(?:\d{4}|\d{6})?\b"
)


@lru_cache(1 << 16)
def plain(text: str) -> str:
    """In lower case, without accents, and with one space for anything between words."""
    if not text.isascii():
        parts = unicodedata.normalize("NFKD", text)
        text = "".join(part for part in parts if not unicodedata.combining(part))
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def squeezed(text: str) -> str:
    return plain(text).replace(" ", "")


@lru_cache(1 << 16)
def date_in(cell: str, serial: bool = False) -> dict[str, int]:
    """Its digits, such as 20250331, by each order of day and month that fits; 0 without a year.

    With `serial`, a number counts days as in a spreadsheet, or seconds since 1970.
    """
    if serial and (found := re.fullmatch(r"([2-7]\d{4})([.,]\d+)?|(1\d{9})(\d{3})?", cell)):
        days = int(found[1]) if found[1] else 25_569 + int(found[3]) // 86_400
        return date_in(str(date(1899, 12, 30) + timedelta(days)))
    if found := _NUMERIC_DATE.search(cell):
        a, b, c = (int(part) for part in found.groups() if part and part.isdigit())
        month_first = (c, b, a) if found[2] == "." and b <= 12 else (c, a, b)
        return _real_days([(a, b, c)] * 2 if a > 31 else [(c, b, a), month_first])
    words = plain(re.sub(r"(?i)\d\d?:\d\d(:\d\d)?( ?[ap]m)?", "", cell[:40]))
    numbers = [int(number) for number in re.findall(r"\d+", words)]
    months = [
        month
        for month, name in enumerate(_MONTH_NAMES, start=1)
        for _ in re.finditer(rf"(?<![a-z])({name})[a-z]* ?(de )?(\d|$)", words)
    ]
    if months and len(numbers) == 2 and len(words.split()) <= 6:
        day, year = sorted(numbers) if max(numbers) > 31 else numbers
        return _real_days([(year, months[-1], day)] * 2)
    yearless = months and len(numbers) == 1 and numbers[0] <= 31 and len(words.split()) <= 3
    is_date = yearless or re.fullmatch(r"\d\d?(/\d\d?|\.\d\d?\.)", cell)
    return {"dmy": 0, "mdy": 0} if is_date else {}


def _real_days(readings: Iterable[tuple[int, int, int]]) -> dict[str, int]:
    """A spreadsheet shows an empty date as a day in 1899 or 1900."""
    return {
        order: 10_000 * (year + 2000 * (year < 100)) + 100 * month + day
        for order, (year, month, day) in zip(("dmy", "mdy"), readings, strict=True)
        if 1 <= month <= 12 and 1 <= day <= 31 and (year < 100 or 1900 < year < 2100)
    }


def days_of(cells: list[str], order: str | None) -> list[int]:
    """Each date's digits, in the order of day and month that fits most; 0 where that is in doubt.

    Where each night is dated once, a blank stands for the date above.
    """
    dates, above = list(filter(None, cells)), ""
    if len(set(dates)) == len(dates) and len(cells) - len(dates) > min(1, len(dates) - 1):
        cells = [above := cell or above for cell in cells]
    read = {cell: date_in(cell, True) for cell in set(cells)}
    fits = Counter(own for found in read.values() for own in found)
    orders = [order] if order else [own for own in fits if fits[own] == max(fits.values())]
    days = {cell: {found.get(own, 0) for own in orders} for cell, found in read.items()}
    sure = {cell: min(own) if len(own) == 1 else 0 for cell, own in days.items()}
    return [sure[cell] for cell in cells]


def hours_in(cell: str) -> float:
    """As `2.5`, `2,5`, `2:30` or `2h 30m`; else NaN."""
    found = re.fullmatch(
        r"(\d{1,6}(?:[.,]\d+)?)(?:(?::| ?h[a-z]* ?)(\d\d?)?(?::\d\d| ?m[a-z]*)?)?", cell
    )
    return float(found[1].replace(",", ".")) + int(found[2] or 0) / 60 if found else math.nan
