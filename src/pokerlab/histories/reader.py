"""From paths to the hands or sessions that count, with a reason for everything else."""

import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from pokerlab.histories.files import TextFile, split_rows, text_files
from pokerlab.histories.hands import irc, phh, pokernow, site_text
from pokerlab.histories.hands.hand import Found, Hand
from pokerlab.histories.sessions import Session
from pokerlab.histories.skips import Reason, SkipError, Skipped
from pokerlab.histories.tables.grid import separator_of
from pokerlab.histories.tables.options import TableOptions
from pokerlab.histories.tables.reading import Grids, read_tables
from pokerlab.runtime import InputError
from pokerlab.runtime.sampling import progress

_FORMATS = (
    "PokerStars and GGPoker text in English, PokerNow's files, PHH, the IRC poker database, "
    "and results tables as CSV, .xlsx or .ods"
)
_OTHER_SITES = {
    "Winamax": r"^Winamax Poker - ",
    "888poker": r"^\*+ (888|Pacific|Cassava|Snap)[\w .]* Hand History",
    "partypoker": r"^\*+ Hand History [fF]or Game",
    "iPoker": r"<session sessioncode=|^GAME #\d+.* Texas Hold'em",
    "Winning Poker Network": r"^(Game )?Hand #\d+ - |^Game started at: ",
    "Ongame": r"^\*+ History for hand",
    "Absolute Poker": r"^Stage #\d+",
    "Open Hand History": r'"ohh"\s*:',
}


class Reader:
    """Iterate over `read` once. `skipped` and `notes` are whole when it ends."""

    def __init__(self, options: TableOptions, other_options: Sequence[str] = ()) -> None:
        """`other_options` go into the commands that a question about a table offers."""
        self.options, self.other_options = options, other_options
        self.skipped: list[Skipped] = []
        self.notes: list[str] = []
        self.any_history = self.by_hands = False
        self._seen: set[str] = set()
        self._irc = irc.IrcDatabase()
        self._pokernow = pokernow.PokerNow()
        self._pokernow_hands: list[tuple[str, Hand]] = []
        self._grids: Grids = []

    def read(self, paths: Sequence[Path]) -> Iterator[tuple[str, Hand | Session]]:
        """Each with its file's name. Tables count only where there is no hand history."""
        with progress("Reading") as show:
            show(0)
            for file in text_files(paths, show):
                yield from self._file(file)
        if self._irc.months:
            self.notes.append(irc.NOTE)
            yield from self._counted(self._irc.finish())
        self._pokernow.name_players([hand for _, hand in self._pokernow_hands])
        yield from self._pokernow_hands
        self.notes += self._pokernow.notes
        sessions = self._sessions(paths)
        yield from sessions
        if not self._seen and not sessions:
            self._refuse_the_unknown()
        self._seen.clear()

    def _sessions(self, paths: Sequence[Path]) -> list[tuple[str, Session]]:
        if self.any_history:
            for file, _ in self._grids:
                self._skip(file, Reason.TABLE_AMONG_HANDS, "give it alone")
            return []
        command = shlex.join(["pokerlab", "skill", *map(str, paths), *self.other_options])
        sessions, skipped, notes, self.by_hands = read_tables(self._grids, self.options, command)
        self.skipped += skipped
        self.notes += notes
        return sessions

    def _file(self, file: TextFile) -> Iterator[tuple[str, Hand]]:
        head = "\n".join(line[:400] for line in file.head.split("\n", 1000)[:1000])
        if irc.SIGNATURE.match(head):
            self.any_history = True
            yield from self._counted(self._irc.read(file))
        elif head.count("\0") > len(head) / 500 + 1 or head.startswith("\0"):
            self._skip(file, Reason.UNKNOWN_FORMAT, "it is not text, .xlsx or .ods")
        elif phh.SIGNATURE.search(head):
            yield from self._hands(file, phh.read_phh(file))
        elif pokernow.SIGNATURE.search(head):
            self._pokernow_hands += self._hands(file, self._pokernow.read(file))
        elif pokernow.JSON_SIGNATURE.match(file.head):
            self._pokernow_hands += self._hands(file, pokernow.read_json(file))
        elif site_text.HEADER.search(head):
            yield from self._hands(file, site_text.read_site_text(file))
        elif sites := [site for site, sign in _OTHER_SITES.items() if re.search(sign, head, re.M)]:
            self._skip(file, Reason.UNKNOWN_SITE, sites[0])
        elif site_text.FOREIGN_HEADER.search(head):
            yield from self._counted(site_text.read_site_text(file))
        elif re.match(r"\s*(PokerStars )?Tournament #", head):
            self._skip(file, Reason.TOURNAMENT, "a summary")
        elif separator := separator_of(file):
            rows = list(split_rows(file.name, file.lines, separator))
            self._grids.append((file._replace(separator=separator), rows))
        else:
            start = head.strip().partition("\n")[0][:80]
            detail = f"it starts {start!r}" if start else "it is empty"
            self._skip(file, Reason.UNKNOWN_FORMAT, detail)

    def _skip(self, file: TextFile, reason: Reason, detail: str) -> None:
        self.skipped.append(Skipped(reason, file.name, 1, detail))

    def _hands(self, file: TextFile, found: Found) -> Iterator[tuple[str, Hand]]:
        self.any_history, before = True, len(self._seen) + len(self.skipped)
        yield from self._counted(found)
        if len(self._seen) + len(self.skipped) == before:
            self._skip(file, Reason.CUT_SHORT, "it holds no hand")

    def _counted(self, found: Found) -> Iterator[tuple[str, Hand]]:
        for name, line, item in found:
            if isinstance(item, SkipError):
                self.skipped.append(Skipped(item.args[0], name, line, *item.args[1:]))
            elif item.key in self._seen:
                self.skipped.append(Skipped(Reason.SEEN_BEFORE, name, line))
            else:
                self._seen.add(item.key)
                yield name, item

    def _refuse_the_unknown(self) -> None:
        """Nothing counted. That is an answer only if something was understood."""
        unknown = Reason.UNKNOWN_SITE, Reason.UNKNOWN_FORMAT
        if not self.skipped:
            tables = [f"{file.name}: the table has no rows" for file, _ in self._grids]
            raise InputError(tables[0] if tables else "there are no files to read")
        first = min(self.skipped, key=lambda skip: skip.reason != Reason.UNKNOWN_SITE)
        if all(skip.reason == Reason.NAMELESS for skip in self.skipped):
            raise InputError(f"{first}. A seat is a position, so nobody can be rated")
        if all(skip.reason in unknown for skip in self.skipped):
            cause = f"is in no known format: {first.detail}"
            if first.reason == Reason.UNKNOWN_SITE:
                cause = f"is from {first.detail}, which is not read"
            raise InputError(f"{first.file} {cause}. pokerlab reads {_FORMATS}")
        if not self.any_history and self._grids:
            reasons = ", ".join(sorted({skip.reason for skip in self.skipped}))
            raise InputError(f"{first.file}: no session is left to count ({reasons})")
