"""From tables to their sessions, or to one message that offers each likely reading."""

import heapq
import math
from collections import defaultdict
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from pokerlab.histories.cells import hours_in, plain, squeezed
from pokerlab.histories.files import Row, TextFile
from pokerlab.histories.money import LARGEST, amounts_in, currencies_in, currency_named, written
from pokerlab.histories.sessions import LEDGER, SOLE_PLAYER, Log, Session, each_session_once
from pokerlab.histories.skips import Reason, Skipped
from pokerlab.histories.tables import labels
from pokerlab.histories.tables.grid import Column, Table, table_of
from pokerlab.histories.tables.options import Answer, Doubt, TableOptions, among
from pokerlab.histories.tables.result import Result, as_running_total, columns_of, parsed, spelled
from pokerlab.histories.tables.rows import reasons_to_skip
from pokerlab.histories.tables.words import COSTS, ERROR, GAINS, LOST, MONEY, NO_POKER
from pokerlab.runtime import InputError
from pokerlab.runtime.arrays import Floats

Grids = list[tuple[TextFile, list[Row]]]
_MOST_OFFERS, _MOST_TRIES = 3, 30
_MARKS = {None: "", "point": ".", "comma": ","}


class Tables(NamedTuple):
    sessions: list[tuple[str, Session]]
    skipped: list[Skipped]
    notes: list[str]
    by_hands: bool

    def __str__(self) -> str:
        nets, count = defaultdict[str, Decimal](Decimal), sum(s.count for _, s in self.sessions)
        for _, session in self.sessions:
            nets[session.player] += session.net
        named = [f"{net:,.2f} for {name[:30]!r}" for name, net in nets.items()]
        net = ", ".join(named[:3]) if {*nets} != {SOLE_PLAYER} else f"{nets[SOLE_PLAYER]:,.2f}"
        more = f" and {len(nets) - 3:,} more" if named[3:] else ""
        noun = "hand" if self.by_hands else "session"
        return f"{count:,} {noun}{'' if count == 1 else 's'}, net {net}{more}"


def read_tables(grids: Grids, options: TableOptions, command: str) -> Tables:
    """The sessions, or an `InputError` that offers commands. To find those, each doubt's answers
    are tried in turn, best first, until a reading raises no doubt.

    `command` is what the user typed, without the options about tables.
    """
    waiting, causes = [(0, 0, 0, options)], list[str]()
    offers, tried = dict[str, TableOptions](), set[str]()
    while waiting and len(offers) < _MOST_OFFERS and len(tried) < _MOST_TRIES:
        cost, *_, answered = heapq.heappop(waiting)
        if str(answered) in tried:
            continue
        tried.add(str(answered))
        try:
            found = _read(grids, answered)
        except Doubt as doubt:
            causes += [] if offers else [doubt.cause]
            for n, answer in enumerate(doubt.answers):
                heapq.heappush(waiting, (cost + n, -len(tried), n, answered.answered(answer)))
        else:
            if answered is options:
                return found
            if found.sessions:
                offers.setdefault(str(found), answered)
    lines = [f"{cause}." for cause in dict.fromkeys(causes)][:9]
    lines += ["Run the reading that is right."] if offers else []
    lines += [f"\n{outcome}:\n  {command} {offer}" for outcome, offer in offers.items()]
    raise InputError("\n".join(lines))


def _read(grids: Grids, options: TableOptions) -> Tables:
    (tables, skipped), readings = _chosen(grids, options), []
    for heading in options.headings() if tables else ():  # Each is for the tables that have it.
        if not any(parsed(heading, table) for table in tables):
            raise tables[0].doubt(f"no column is named {heading!r} among {tables[0].columns}")
    for table in tables:
        try:
            readings += [Reading(_as_exported(table))] if len(table.lines) else []
        except Doubt as doubt:
            without = [{"ignore": [table.file.short_name]}] if tables[1:] and doubt.answers else []
            raise Doubt(doubt.cause, *doubt.answers, *without) from None
    hands = [reading.hands for reading in readings if reading.sessions]
    if any(hands) and not all(hands):
        raise Doubt("only some of the tables count hands", {"ignore": sorted({*hands} - {""})})
    items = list(each_session_once([reading.log() for reading in readings if reading.sessions]))
    for reading in readings:
        skipped += sorted(reading.skipped, key=lambda skip: skip.line)
    skipped += [item for _, item in items if isinstance(item, Skipped)]
    sessions = [(name, item) for name, item in items if isinstance(item, Session)]
    return Tables(sessions, skipped, [note for r in readings for note in r.notes], any(hands))


def _chosen(grids: Grids, options: TableOptions) -> tuple[list[Table], list[Skipped]]:
    """Sheets that could hold sessions are read together only if they are alike and visible."""
    titles, tables, skipped = [file.title for file, _ in grids if file.title], [], []
    if unknown := [name for name in options.sheet if not any(among([name], t) for t in titles)]:
        raise Doubt(f"no sheet is named {unknown[0]!r}; those with a table are {titles}")
    for file, rows in grids:
        unwanted = options.sheet and file.title and not among(options.sheet, file.title)
        if unwanted or among(options.ignore, file.short_name):
            skipped.append(Skipped(Reason.IGNORED, file.name, 1))
            continue
        table = table_of(file, rows, options, f"{file.short_name} " if grids[1:] else "")
        if table.money or table.having(*MONEY) or parsed(options.result_column or "", table):
            tables.append(labels.turned(table))
        else:
            skipped.append(Skipped(Reason.UNKNOWN_FORMAT, file.name, 1, "no column holds money"))
    alike = defaultdict[tuple[object, ...], list[str]](list)
    for table in sorted(tables, key=lambda t: (not t.date, not t.having(*MONEY), -len(t.lines))):
        if (title := table.file.title) and not among((*options.sheet, *options.keep), title):
            headings = frozenset(squeezed(c.heading) for c in table.columns if len(c.sample))
            alike[table.file.hidden, headings, bool(NO_POKER.match(plain(title)))].append(title)
    if len(alike) > 1 or any(hidden for hidden, *_ in alike):
        named = [repr(t) + (" (hidden)" if key[0] else "") for key in alike for t in alike[key]]
        first, *rest = ({"sheet": group} for group in alike.values())
        cause = f"sessions may be on any of the sheets {', '.join(named[:20])}"
        raise Doubt(cause, first, *rest[:1], {"sheet": ["*"]}, *rest[1:])
    return tables, skipped


def _as_exported(table: Table) -> Table:
    """Adds the options that PokerNow's ledger or Poker Bankroll Tracker's export implies."""
    options, keep = table.options, [column.heading for column in table.columns]
    if all(map(table.find, LEDGER)):
        implied = {"result_column": "net", "keep": [*keep, "player_id=*"]}
    elif table.find("netprofit") and table.find("playingminutes"):
        others = "Deposit/Payout", "Jackpot/Bonus", "Costs", "Casino Games"
        ignore = [f"variant={kind}" for kind in others if not among(options.keep, kind)]
        implied = {"result_column": "netprofit", "keep": keep, "ignore": ignore}
        # Its `player` is the size of a tournament's field, and few rows count their hands.
        aside = [c for c in table.having("player", "hands") if c.heading != options.hands_column]
        columns = [column for column in table.columns if not column.numeric or column not in aside]
        table = replace(table, columns=columns)
    else:
        return table
    if options.result_column or options.buy_in_columns or options.cash_out_columns:
        del implied["result_column"]
    return replace(table, options=options.answered(implied))


class Reading:
    """One table's `sessions`. Raises `Doubt` rather than guess."""

    def __init__(self, table: Table) -> None:
        self.skipped, self.sessions, self.notes = list[Skipped](), list[Session](), list[str]()
        self.table, self.hands, options = table, "", table.options
        reasons = reasons_to_skip(self.table)
        # An ignored row, such as a deposit, still moves a running total. It is dropped afterwards.
        self._skip(np.where((reasons == Reason.IGNORED) & bool(options.total_column), "", reasons))
        if wanted := squeezed(options.kind or ""):
            fits = np.zeros(len(self.table.lines), dtype=bool)
            for column in self.table.having("kind"):
                fits |= column.each(lambda cell: squeezed(cell).startswith(wanted))
            self._skip(np.where(fits, "", Reason.ANOTHER_KIND))
        as_written = self.table
        self.table = labels.unfolded(as_written) if len(as_written.lines) else as_written
        self.is_wide = self.table is not as_written
        while len(self.table.lines) and not self.notes:
            if not self._skip(self._empty(result := Result(self.table))):
                self._read(result)

    def log(self) -> Log:
        table, ids = self.table, self.table.find(self.table.options.session_column)
        told = [*table.worded("kind", "stake", "label", "name", ""), *table.having("cost", "id")]
        details = {
            squeezed(c.heading): c.amounts if c.numeric else c.each(str.casefold, object)
            for c in told
        }
        if all(ledger := [table.find(h) for h in LEDGER]) and table.options.player_column is None:
            details = {heading: c.cells for heading, c in zip(LEDGER, ledger, strict=True) if c}
        dates: list[str] = table.date.cells.tolist() if table.date else []
        keys: list[str] = ids.cells.tolist() if ids else []
        return Log(table.file.name, self.sessions, dates, details, keys, bool(self.hands))

    def _skip(self, reasons: np.ndarray) -> bool:
        table, skipped = self.table, reasons != ""
        found = zip(reasons[skipped], table.lines[skipped].tolist(), strict=True)
        self.skipped += [Skipped(Reason(reason), table.file.name, line) for reason, line in found]
        self.table = table.take(~skipped)
        return bool(skipped.any())

    def _empty(self, result: Result) -> np.ndarray:
        """Rows without a result, or with only the zero of a formula that is filled down."""
        table, used = self.table, columns_of(result.formula)
        empty = ~np.any([column.filled for column in used], axis=0)
        inputs = [c.filled for c in table.having(*COSTS, *GAINS) if c.numeric and c not in used]
        if len(inputs) > 1 and (lacking := empty & np.all(inputs, axis=0)).any():
            answers = {"ignore": [used[0].heading]}, {"ignore": table.naming(lacking)}
            raise table.doubt(f"{used[0]} is empty", *answers, rows=lacking)
        spare = (len(inputs) > 1) & ~np.any(inputs, axis=0) & (used[0].values == 0)
        return np.where(empty | spare, Reason.NO_RESULT, "")

    def _read(self, result: Result) -> None:
        table, options, used = self.table, self.table.options, columns_of(result.formula)
        faulty = [c for c in table.having(*COSTS, *GAINS) if any(map(ERROR.match, c.tally))]
        exact = {column: _exact(table, column) for column in used + faulty}
        terms = (f * math.prod(exact[c] for c in term) for term, f in result.formula.items())
        net = np.asarray(sum(terms))
        losses = table.rows_named(options.loss)
        net[losses] = -np.abs(net[losses])
        rough = net.astype(float)
        player = labels.player_column(table, rough)
        labels.question_other_rows(table, rough, player)
        _question_blanks(table, [c for c in used if c.role in ("cost", "gain")], player)
        name, blank = SOLE_PLAYER, [""] * len(net)
        typed = player.each(lambda cell: " ".join(cell.split()), object) if player else blank
        names = [name := own or name for own in typed]
        if running := table.find(options.total_column):
            net = _steps(net, names, table.order)
        elif not result.confirmed and not table.kept(used[0]):
            _question_a_lone_result(table, used[0], rough, names)
        self._explain(result, player)
        hours = [c.each(hours_in, float) / 60 for c in table.having("minutes")]
        hours += [c.each(hours_in, float) for c in table.having("hours")] + [rough * np.nan]
        texts = ([*(c.cells for c in table.having(role)), blank][0] for role in ("kind", "stake"))
        rows = table.lines.tolist(), (table.days * 10**6).tolist(), names, _currencies(table, used)
        fields: list[Any] = [*rows, net, hours[0].tolist(), *texts, self._counts()]
        self.sessions = list(map(Session, *fields))
        if running:
            ignored = table.rows_named(options.ignore)
            self.sessions = list(np.array(self.sessions)[~ignored])
            self._skip(np.where(ignored, Reason.IGNORED, ""))

    def _explain(self, result: Result, player: Column | None) -> None:
        table, how = self.table, spelled(result.formula)
        how = "each player's cell" if self.is_wide else how + (f", by {player}" if player else "")
        how = f"each step of {how}" if table.find(table.options.total_column) else how
        self.notes.append(f"In {table.file.name} the result is {how}.{result.note}")
        if table.date and (undated := table.date.filled & (table.days == 0)).any():
            cause = "its date is mistyped, lacks a year or needs --date-order, so it has no month."
            self.notes.append(table.doubt(cause, rows=undated).cause)

    def _counts(self) -> list[int]:
        """How many hands or sessions each row stands for."""
        table, options = self.table, self.table.options
        named = table.find(options.hands_column), table.find(options.count_column)
        found = (c for c in table.having("hands", "sessions") if c.numeric)
        if not (column := named[0] or named[1] or next(found, None)):
            return [1] * len(table.lines)
        if (wrong := ~(column.values >= 1) | (column.values % 1 != 0)).any():
            answers = {"ignore": [column.heading]}, {"ignore": table.naming(wrong)}
            raise table.doubt(f"{column} has no count here", *answers, rows=wrong)
        self.hands = column.heading if named[0] or (not named[1] and column.role == "hands") else ""
        self.notes.append(f"Each row is weighted by its {column}.")
        return column.values.astype(int).tolist()


def _exact(table: Table, column: Column) -> np.ndarray:
    """The column as decimals. A cell that is not one clear amount raises a doubt."""
    others, mark = (cell for c in table.money for cell in c.tally), _MARKS[table.options.decimal]
    found = amounts_in([*column.tally], others, mark, english=table.file.separator == ",")
    entries = column.role == "entries" or column is table.find(table.options.entries_column)
    found[""] = {Decimal(1 if entries else 0)}  # There is always a first entry.
    for cell in (cell for cell, own in found.items() if len(own) != 1):
        if written(cell):
            answers = [] if mark else [{"decimal": "point"}, {"decimal": "comma"}]
            cause = f"the decimal mark of {cell!r} is in doubt"
            raise table.doubt(cause, *answers, rows=column.cells == cell)
        fault = "an error or unsaved formula" if ERROR.match(cell) else "no amount"
        fault += f" below {LARGEST:,.0f}" if sum(map(str.isdigit, cell)) > 2 else ""
        cause = f"{cell[:40]!r} under {column} is {fault}; mend it, or --ignore its line"
        raise table.doubt(cause, rows=column.cells == cell)
    return column.each(lambda cell: min(found[cell]), object)


def _currencies(table: Table, used: list[Column]) -> list[str]:
    """Each row's currency: from its own cells, or else from the other rows or the headings."""
    shown = [c.each(lambda cell: getattr(written(cell), "currency", ""), object) for c in used]
    stated = [c.each(currency_named, object) for c in table.having("currency")] or [shown[0] * 0]
    headed = currencies_in(" ".join(column.heading for column in used))
    usual = {*stated[0]} - {""} or {*np.ravel(shown)} - {""} or headed
    rows, known = list(zip(stated[0], *shown, strict=True)), {}
    for row in dict.fromkeys(rows):  # Many currencies are written with `$`.
        own = ({row[0]} | {*row[1:]} - {"USD"} if row[0] else {*row}) - {""} or usual
        if len(own) > 1:
            cause = f"its currency could be {' or '.join(sorted(own))}; write it in the row"
            raise table.doubt(cause, rows=np.array([other == row for other in rows]))
        known[row] = min(own, default="")
    return [known[row] for row in rows]


def _question_blanks(table: Table, amounts: list[Column], player: Column | None) -> None:
    """An empty prize is zero, but a buy-in, a cash-out or a name may have been forgotten."""
    for column in filter(None, (*amounts, player)):
        blank = ~column.filled & ~table.rows_named(table.options.keep)
        if blank.any() and not table.kept(column):
            meant = "the name above" if column is player else "0"
            cause = f"{column} is empty, which may mean {meant}"
            answers = {"keep": [column.heading]}, {"ignore": [f"{column.heading}="]}
            raise table.doubt(cause, *answers, rows=blank)


def _steps(totals: np.ndarray, names: list[str], order: int) -> np.ndarray:
    steps, last = totals.copy(), dict[str, Decimal]()
    for n in range(len(names))[::order]:
        steps[n], last[names[n]] = totals[n] - last.get(names[n], 0), totals[n]
    return steps


def _question_a_lone_result(table: Table, column: Column, net: Floats, names: list[str]) -> None:
    """A result that no other column confirms has to look like separate wins and losses."""
    steps, size = _steps(net, names, table.order), len(net) - len({*names})
    spread = net - net.mean() * (size > 30)
    # The log of how much likelier the rows are as a random walk from zero than as separate draws.
    evidence = len(net) / 2 * np.log((spread @ spread + 1e-9) / (steps @ steps + 1e-9))
    is_sorted = net.min() < 0 < net.max() and len({*np.sign(np.diff(net))} - {0}) < 2
    needed = 0 if "total" in column.heading.lower() else np.log(10 * len({*names}) ** 2)
    walks = size > 1 and evidence > needed
    causes, answers = [], list[Answer]()
    if net.min() >= 0 < net.max():
        lost = [(c, list(c.cells[c.says(LOST)])) for c in table.columns if not c.numeric]
        answers += [{"loss": labels.naming(c, cells)} for c, cells in lost if cells]
        costs = [c.heading for c in table.having(*COSTS, "stake") if c.numeric][:1]
        answers += [{"result_column": f"{column.heading} - {cost}"} for cost in costs]
        if answers or len(net) > 4:
            causes.append("is never negative, so it may lack the buy-in or its minus signs")
    if walks and not is_sorted and np.mean(steps == 0) < 0.3:
        causes.append("follows on from row to row, like a running total")
        answers += as_running_total(table, column)
    if causes:
        answers.insert(2, {"keep": [column.heading]})
        raise table.doubt(f"{column} {', and '.join(causes)}", *answers)
