"""`analyse_results`: skill or chance in hand histories and results tables."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from pokerlab.histories.tables.options import TableOptions
from pokerlab.runtime import InputError
from pokerlab.runtime.reading import Number
from pokerlab.runtime.sampling import tracked
from pokerlab.runtime.settings import Seed, Settings, Word, nearest_known
from pokerlab.skill.judging import Grouping, judges
from pokerlab.skill.records import Record, Records, gather
from pokerlab.skill.results import ResultsAnalysis
from pokerlab.skill.sentences import TOURNAMENTS
from pokerlab.skill.variance import Bankroll, HandHorizons

PathLike = str | os.PathLike[str]
MOST_OUTLOOKS = 100


class _Request(Settings):
    player: str | None
    bankroll: Bankroll | None
    horizons: HandHorizons | None
    seed: Seed
    by: Word[Grouping] | None


def analyse_results(
    *paths: PathLike | Iterable[PathLike],
    player: str | None = None,
    bankroll: Number | None = None,
    horizons: Sequence[Number] | Number | None = None,
    seed: Number = 0,
    by: str | None = None,
    plot: PathLike | None = None,
    **about_tables: str | Sequence[str] | None,
) -> ResultsAnalysis:
    """Rate the players in these files, folders and archives, and say whether the sample can tell.

    `player` keeps one of them. `bankroll` is in big blinds for hands, and in money for a table.
    `horizons` are numbers of further hands or sessions. `by` (`stake` or `month`) splits each
    record into groups, and `plot` names a PNG, PDF or SVG file to draw. The rest are the options
    about tables, such as `result_column` and `ignore`. Bad input, or a table that leaves
    something in doubt, raises `InputError`.
    """
    given = {"player": player, "bankroll": bankroll, "horizons": horizons, "seed": seed, "by": by}
    request, options = _Request.checked(given), TableOptions.checked(about_tables)
    picture = None if plot is None else _picture_path(plot)
    asked = request.model_dump(exclude_none=True) | {"seed": request.seed or None, "plot": picture}
    asked["horizons"] = ",".join(map(str, request.horizons or ()))
    others = [word for name, own in asked.items() if own for word in (f"--{name}", str(own))]
    records = gather(_paths(paths), options, request.seed, others)
    analysis = analyse_records(records, **request.model_dump(exclude={"seed"}))
    if picture:
        from pokerlab.skill.plots import save_plot  # Matplotlib is slow to import.

        save_plot(picture, analysis, records.players)
    return analysis


def analyse_records(
    records: Records,
    player: str | None = None,
    horizons: Sequence[int] | None = None,
    bankroll: float | None = None,
    by: Grouping | None = None,
) -> ResultsAnalysis:
    judge_of, horizons = judges(records), records.scale.horizons if horizons is None else horizons
    chosen = records.players if player is None or not records.read else _named(records, player)
    first, rest = chosen[:MOST_OUTLOOKS], chosen[MOST_OUTLOOKS:]
    players = [judge_of[record.currency].player(record, horizons, bankroll, by) for record in first]
    for record in tracked(rest, len(rest), "further players"):
        players.append(judge_of[record.currency].player(record, (), None, by))
    return ResultsAnalysis(
        read=records.read,
        skipped=dict(Counter(skip.reason.value for skip in records.skipped)),
        unit=records.scale.unit,
        players=players,
        fields=[field for judge in judge_of.values() if (field := judge.field())],
        counted=records.scale.noun,
        all_ins=records.all_ins,
        bankroll=bankroll,
        notes=records.notes + [TOURNAMENTS] * any(judge.unseen for judge in judge_of.values()),
        owner=chosen[0].name if chosen and chosen[0].is_owner else None,
        skips=records.skipped,
    )


def _named(records: Records, player: str) -> list[Record]:
    for form in (str, lambda name: name.strip().casefold()):
        if found := [record for record in records.players if form(record.name) == form(player)]:
            return found
    advice = nearest_known(player, (record.name for record in records.players[:2_000]))
    raise InputError(f"nobody named {player!r} is rated; {advice[:300]}")


def _picture_path(given: PathLike) -> Path:
    [path] = _paths([given])
    if path.suffix.lower() not in (".png", ".pdf", ".svg"):
        raise InputError(f"plot: {path} should end in .png, .pdf or .svg")
    return path


def _paths(given: Iterable[Any]) -> list[Path]:
    paths = []
    for item in given:
        if isinstance(item, str | os.PathLike) and os.fspath(item) and "\0" not in str(item):
            paths.append(Path(os.path.expanduser(item)))  # noqa: PTH111 (it raises for ~unknown)
        elif isinstance(item, Iterable) and not isinstance(item, str | bytes):
            paths += _paths(item)
        else:
            raise InputError(f"{item!r:.60} is not a path")
    return paths
