"""Why a hand, a row or a file does not count."""

from dataclasses import dataclass
from enum import StrEnum


class Reason(StrEnum):
    ANOTHER_GAME = "another game"
    TOURNAMENT = "tournament"
    CANCELLED = "cancelled"
    CUT_SHORT = "cut short"
    SEEN_BEFORE = "seen before"
    UNBALANCED = "does not balance"
    WINNER_UNKNOWN = "winner unknown"
    NAMELESS = "no names"
    UNREADABLE = "unreadable"
    UNKNOWN_SITE = "unknown site"
    UNKNOWN_FORMAT = "unknown format"
    TABLE_AMONG_HANDS = "table among hands"
    TOTAL = "total row"
    IGNORED = "ignored"
    NO_RESULT = "no result"
    ANOTHER_KIND = "another kind"


@dataclass(frozen=True, slots=True)
class Skipped:
    reason: Reason
    file: str
    line: int
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}" + (f": {self.detail}" if self.detail else "")


class SkipError(Exception):
    """A `Reason` and perhaps a detail, from a reader that does not know where the hand lies."""
