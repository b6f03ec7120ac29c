"""One source's players, fifths, curves and odds as result tables."""

from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import pandas as pd

from pokerlab.histories.skips import Skipped
from pokerlab.histories.tables.options import TableOptions
from pokerlab.runtime import InputError
from pokerlab.skill.analysis import analyse_records
from pokerlab.skill.field import Fifth
from pokerlab.skill.judging import Judge, judges
from pokerlab.skill.records import HANDS, Record, Records, gather
from pokerlab.skill.results import MEASURES, FieldResult, PlayerResult
from pokerlab.studies.real_play.settings import SIMULATED
from pokerlab.studies.real_play.simulated import SimulatedField
from pokerlab.studies.real_play.sources import PUBLIC, fetch, parts_of

FOLLOWED = 3
"""The players who get curves and odds: those who played most."""
FEWEST_RANKED = 25
"""With fewer players, fifths are too small to tell anything."""
_ROUND_NUMBERS = [digit * 10.0**power for power in range(-2, 13) for digit in (1, 2, 5)]
_ONLY_ON_REQUEST = ["deficit", "risk_of_ruin", "groups", "groups_p_value"]


def analyse_source(
    source: str, path: Path | None, options: TableOptions | None, seed: int
) -> dict[str, pd.DataFrame]:
    """Without a `path`, the source is the built-in one of that name."""
    public = None if path else PUBLIC.get(source)
    field = SimulatedField(seed) if (source, path) == (SIMULATED, None) else None
    records = field.records if field else _read(path or fetch(source), options, seed)
    tables = _tables(records)
    if field:
        field.add_truth(tables, _least_to_rank(records))
    if public:  # Where this machine keeps its cache is no result.
        tables["skipped"]["file"] = [skip.file.rpartition(".zip/")[2] for skip in records.skipped]
    tables["summary"][["public", "credit"]] = bool(public), public.credit if public else ""
    for table in tables.values():
        table.insert(0, "source", source)
        table["simulated"] = bool(field)
    return tables


def _read(path: Path, options: TableOptions | None, seed: int) -> Records:
    if not (parts := parts_of(path)):
        raise InputError(f"{path} holds nothing but pokerlab's own files, which are not read")
    records = gather(parts, options or TableOptions(), seed)
    if not records.read:
        first = records.skipped[0]
        raise InputError(f"nothing in {path} counts; the first reason is {first.reason} ({first})")
    return records


def _tables(records: Records) -> dict[str, pd.DataFrame]:
    analysis, followed = analyse_records(records, horizons=()), records.players[:FOLLOWED]
    judge_of = judges(records)
    summary = {name: getattr(analysis, name) for name in ("read", "counted", "unit", "all_ins")}
    summary |= {"skipped": len(analysis.skips), "notes": " ".join(records.notes)}
    fifths = []
    for currency, judge in judge_of.items():
        found = judge.fifths(_least_to_rank(records))
        if sum(fifth.players for fifth in found[:5]) >= FEWEST_RANKED:
            fifths += [(currency, *fifth) for fifth in found]
    odds = [row for record in followed for row in _odds(record, judge_of[record.currency])]
    curves = [pd.DataFrame({"name": r.name, "currency": r.currency, **r.curve()}) for r in followed]
    return {
        "summary": pd.DataFrame([summary]),
        "players": _table(PlayerResult, analysis.players).drop(columns=_ONLY_ON_REQUEST),
        "fields": _table(FieldResult, analysis.fields),
        "fifths": pd.DataFrame(fifths, columns=["currency", *Fifth._fields]),
        "skipped": _table(Skipped, analysis.skips),
        "curves": pd.concat(curves).reindex(columns=["name", "currency", "played", *MEASURES]),
        "odds": pd.DataFrame(odds, columns=["name", "currency", "figure", "at", "odds"]),
    }


def _table(kind: type[Any], rows: list[Any]) -> pd.DataFrame:
    return pd.DataFrame(map(asdict, rows), columns=[field.name for field in fields(kind)])


def _least_to_rank(records: Records) -> int:
    """In the first period."""
    return 1_000 if records.scale is HANDS else 10


def _odds(record: Record, judge: Judge) -> list[tuple[str, str, str, float, float]]:
    """At round horizons, and at round bankrolls on the scale of the whole field's swings."""
    if not (outlook := judge.outlook(record)):
        return []
    per = judge.scale.per
    swing = (per * judge.spreads["raw"].variance) ** 0.5
    horizons = [n for n in _ROUND_NUMBERS if per <= n <= 10 * judge.scale.horizons[-1]]
    bankrolls = [size for size in _ROUND_NUMBERS if swing <= size <= 300 * swing]
    return [
        *((record.name, record.currency, "deficit", n, outlook.deficit(n)) for n in horizons),
        *((record.name, record.currency, "ruin", size, outlook.ruin(size)) for size in bankrolls),
    ]
