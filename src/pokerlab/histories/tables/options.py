"""What a table may not say for itself: the user's options, and the doubts that they answer."""

import fnmatch
import re
import shlex
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, model_validator

from pokerlab.present.words import printable
from pokerlab.runtime.settings import Settings, Word

Answer = dict[str, Any]
"""Some options, by name."""


class Doubt(Exception):
    """A cause and its answers, the likeliest first. Without any, the file has to be mended."""

    def __init__(self, cause: str, *answers: Answer) -> None:
        self.cause, self.answers = cause, answers


def _listed(given: Any) -> Any:
    """A heading may hold a comma, so text is never split."""
    return [given] if isinstance(given, str) else given or ()


Headings = Annotated[tuple[str, ...], BeforeValidator(_listed)]


class TableOptions(Settings):
    """The options of `pokerlab skill` about tables, which docs/your-files.md explains."""

    result_column: str | None = None
    buy_in_columns: Headings = ()
    cash_out_columns: Headings = ()
    player_column: str | None = None
    decimal: Word[Literal["point", "comma"]] | None = None
    kind: str | None = None
    rebuys_column: str | None = None
    entries_column: str | None = None
    players_in: Word[Literal["rows", "columns"]] | None = None
    zeros: Word[Literal["absent", "played"]] | None = None
    total_column: str | None = None
    session_column: str | None = None
    hands_column: str | None = None
    count_column: str | None = None
    date_order: Word[Literal["dmy", "mdy"]] | None = None
    sheet: Headings = ()
    ignore: Headings = ()
    keep: Headings = ()
    loss: Headings = ()

    @model_validator(mode="after")
    def _name_the_money_one_way(self) -> Self:
        whole = [name for name in (self.result_column, self.total_column) if name]
        if len(whole) + bool(self.buy_in_columns or self.cash_out_columns) > 1:
            raise ValueError("name the result's column, or the buy-in's and cash-out's, not both")
        if len(whole) + bool(self.rebuys_column) + bool(self.entries_column) > 1:
            raise ValueError("name only one of the result's, the rebuys' and the entries' columns")
        return self

    def headings(self) -> list[str]:
        """The columns that are named. In a wide sheet, `Result` stands for every player's."""
        named = [each for name, given in self if "_column" in name for each in _listed(given)]
        stands_for_all = "Result" if self.total_column == "Result" else None
        return [name for name in named if name and name != stands_for_all]

    def answered(self, answer: Answer) -> Self:
        """With the answer added. A result replaces the costs and gains that were named."""
        given = dict(self)
        if answer.keys() & {"result_column", "total_column"}:
            given |= {"buy_in_columns": (), "cash_out_columns": (), "result_column": None}
            given |= {"rebuys_column": None, "entries_column": None}
        for name, value in answer.items():
            given[name] = (*given[name], *value) if isinstance(value, list) else value
        return self.model_copy(update=given)

    def __str__(self) -> str:
        """As they are typed after `pokerlab skill`."""
        words = []
        for name, value in self.model_dump(exclude_none=True).items():
            for each in _listed(value):
                words.append("--" + name.replace("_columns", "_column").replace("_", "-"))
                words.append(printable(each, "*"))
        return shlex.join(words)


def among(patterns: Iterable[str], text: str) -> bool:
    """Whether the user named this text, in any case. A `*` stands for anything."""
    return any(_wildcard(pattern).match(text.casefold()) for pattern in patterns)


@lru_cache(1 << 10)
def _wildcard(pattern: str) -> re.Pattern[str]:
    return re.compile(fnmatch.translate(re.sub(r"[?[]", r"[\g<0>]", pattern.strip().casefold())))
