"""Evidence on every value that Elie & Elie print."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from math import comb
from pathlib import Path
from statistics import NormalDist

import pandas as pd

from pokerlab.deals.streets import OPPOSING_HOLDINGS, Street
from pokerlab.game.exact import exact_law
from pokerlab.game.payoffs import SHOWDOWN, betting_tree
from pokerlab.ledger.evidence import AnyEvidence, Band, Evidence, NotComparable
from pokerlab.ledger.findings import Judged, measured, report
from pokerlab.ledger.notation import Printed
from pokerlab.ledger.printed import printed_rows
from pokerlab.ledger.verdicts import judge
from pokerlab.longrun.law import Law
from pokerlab.runtime.settings import READINGS, Reading
from pokerlab.studies.strategy.evidence import paper
from pokerlab.studies.strategy.evidence.findings import conclusion, findings
from pokerlab.studies.strategy.evidence.formulas import formulas
from pokerlab.studies.strategy.evidence.paper import PAPER_P, POOL_SIZE, Statistic, mean, risk
from pokerlab.studies.strategy.evidence.rule_search import four_player_rules, misfits
from pokerlab.studies.strategy.laws import read_laws, tallied_laws
from pokerlab.studies.strategy.settings import PAPER_VARIANTS, TITLES

_WORDING = Path(__file__).parent / "../findings.toml"
_CELL = re.compile(r"(\w+)\.p([\d.]+)\.(mean|variance|deficit|knockout)_?(\d*)(\.prose)?")
HALF_TIES = "Alice counts a tie as half a win"
STRICT_TIES = "Alice counts only the hands that she beats"

LawOf = Callable[[str, float], Law]
"""One reading's laws, by variant and p."""


class _OtherParametersError(Exception):
    pass


def strategy_ledger(
    laws: pd.DataFrame,
    sequences: pd.DataFrame,
    judging: pd.DataFrame,
    candidates: pd.DataFrame,
    hands: pd.DataFrame,
    alon: pd.DataFrame,
    check: pd.DataFrame,
    unchanged: list[str],
) -> dict[str, pd.DataFrame]:
    """Judge every printed value. `unchanged` names the variants with the paper's settings."""
    exact = {case: law for case, law in read_laws(laws).items() if law.games is None}
    best_known = {case[:3]: law for case, law in (tallied_laws(judging) | exact).items()}

    def law_of(reading: Reading, variant: str, p: float) -> Law:
        if variant not in unchanged:
            raise _OtherParametersError(f"“{TITLES[variant]}” was changed or left out")
        law = best_known.get((variant, reading, p))
        if law is None:
            raise _OtherParametersError(f"p = {p:g} was left out")
        if law.games and law.games < 10 * POOL_SIZE:
            raise _OtherParametersError("our own sample is too small to judge by")
        return law

    @cache
    def with_strict_ties(variant: str, p: float) -> Law:
        """Heads-up, Alice plays as under the inferred rules, and Bob as the text says."""
        hers = sequences[(sequences["variant"] == variant) & (sequences["reading"] != "as_written")]
        return exact_law(hers, PAPER_VARIANTS[variant], p)

    rows, cells = printed_rows(paper.PRINTED), paper.printed_cells()
    evidence: dict[str, AnyEvidence] = {
        **{item: Evidence(known) for item, known in _arithmetic(hands, alon).items()},
        **formulas(),
    }
    written, inferred = (partial(law_of, reading) for reading in READINGS)
    for item in {row.item for row in rows} - evidence.keys():
        variant, band = item.partition(".")[0], _band_of(item)
        try:
            known = Evidence(band(written), band(inferred), experiment=variant, read_as=HALF_TIES)
            if variant in PAPER_VARIANTS and PAPER_VARIANTS[variant].has_exact_law:
                known = replace(known, also_allowed={STRICT_TIES: band(with_strict_ties)})
            evidence[item] = _with_slips(item, known, inferred, cells)
        except _OtherParametersError as why:
            evidence[item] = NotComparable(str(why))
    table = judge("strategy", rows, evidence)
    judged, ranking = Judged(table, _WORDING), four_player_rules(candidates)
    tables = _by_printed_table(judged, evidence, cells).merge(misfits(check, ranking), how="left")
    made = report(table, findings(judged, tables, check, ranking), conclusion(judged))
    return made | {"four_player_rules": ranking, "printed_tables": tables}


def _by_printed_table(
    ledger: Judged, evidence: dict[str, AnyEvidence], cells: dict[str, Printed]
) -> pd.DataFrame:
    """Count the measured values of each table that agree, under each reading taken by itself."""
    rows = []
    for item, row in measured(ledger.rows()).to_dict("index").items():
        known, (variant, _, quantity, _) = evidence[str(item)], _cell(str(item))
        assert isinstance(known, Evidence)
        assert known.as_computed
        bands = known.as_written, known.as_read(row["read_as"]), known.as_computed
        table = row["place"], variant, "knockout" if quantity == "knockout" else "odds"
        rows.append((*table, row["read_as"], 1, *(b.admits(cells[str(item)]) for b in bands)))
    keys = ["place", "variant", "table", "read_as"]
    counts = pd.DataFrame(rows, columns=[*keys, "values", "half_ties", "as_written", "inferred"])
    return counts.groupby(keys, sort=False, as_index=False).sum()


def _band_of(item: str) -> Callable[[LawOf], Band]:
    """How to get the band of a table's cell, or of a claim in words, from one reading's laws."""
    if claim := _CLAIMS.get(item):
        return lambda laws: paper.all_positive(claim(laws))
    variant, p, name, at = _cell(item)

    def band(laws: LawOf) -> Band:
        law = laws(variant, p)
        if name == "knockout":
            return paper.knockout(law, at)
        if name == "deficit":
            return paper.deficit(risk(law), at)
        return (mean(law) if name == "mean" else paper.variance(law)).band()

    return band


def _cell(item: str) -> tuple[str, float, str, int]:
    """The variant, p, quantity, and games or chips."""
    cell = _CELL.fullmatch(item)
    assert cell, item
    return cell[1], float(cell[2]), cell[3], int(cell[4] or 0)


def _with_slips(item: str, known: Evidence, inferred: LawOf, cells: dict[str, Printed]) -> Evidence:
    """Add what the paper's own numbers imply for a value, and what a suspected slip would give.

    A slip can name the cause of a miss. It never turns an agreement into one.
    """
    if item in _CLAIMS:
        return known
    variant, p, name, at = _cell(item)
    known = replace(known, held_out=name == "knockout", derived=name == "deficit")
    if item == "blind.p1.knockout_100":
        return replace(known, slip=paper.knockout(inferred(variant, p), at, times=0.1))
    if name != "deficit" or item not in cells:
        return known
    gain, variance = (cells[f"{variant}.p{p:g}.{moment}"] for moment in ("mean", "variance"))
    known = replace(known, implied=paper.implied_deficit(gain, variance, at))
    if variant == "reference" and p < 1:
        return replace(known, slip=paper.implied_deficit(cells["reference.p1.mean"], variance, at))
    return known


def _worst_at_one(variant: str, laws: LawOf) -> list[Statistic]:
    return [risk(laws(variant, 1)).minus(risk(laws(variant, p))) for p in PAPER_P if p < 1]


def _earns_less(variant: str, laws: LawOf) -> list[Statistic]:
    return [mean(laws("reference", 1)).minus(mean(laws(variant, 1)))]


def _mean_falls(laws: LawOf) -> list[Statistic]:
    means = [mean(laws("increasing_stakes", p)) for p in PAPER_P]
    return [higher.minus(lower) for lower, higher in pairwise(means)]


def _safer(laws: LawOf) -> list[Statistic]:
    worst = max(risk(laws("reference", p)) for p in PAPER_P)
    return [worst.minus(risk(laws("increasing_stakes", p))) for p in PAPER_P]


_CLAIMS: dict[str, Callable[[LawOf], list[Statistic]]] = {
    **{f"{variant}.worst_p": partial(_worst_at_one, variant) for variant in PAPER_VARIANTS},
    **{f"{variant}.earns_less": partial(_earns_less, variant) for variant in PAPER_VARIANTS},
    "increasing_stakes.mean_falls": _mean_falls,
    "increasing_stakes.safer": _safer,
    "conclusion": lambda laws: [mean(laws(name, p)) for name in PAPER_VARIANTS for p in PAPER_P],
}
"""For each claim in words, the margins that it says are positive."""


def _arithmetic(hands: pd.DataFrame, alon: pd.DataFrame) -> dict[str, Band]:
    """Values that the paper counted or derived, and did not sample."""
    solved = alon.set_index("method").to_dict("index")["exact"]
    noise = NormalDist(0, PAPER_VARIANTS["noisy"].noise)
    rising = betting_tree(PAPER_VARIANTS["increasing_stakes"])
    values = {
        "hands.categories": (hands["count"] > 0).groupby(hands["cards"]).sum().max(),
        **{f"hands.{n}.total": rows["count"].sum() for n, rows in hands.groupby("cards")},
        **{
            f"hands.{row['cards']}.{row['category']}.{column}": row[column]
            for row in hands.to_dict("records")
            for column in ("count", "probability")
        },
        "alon.holdings": comb(47, 2),
        **{f"alon.{name}": solved[name] for name in ("threshold", "mean", "variance")},
        "alon.deficit": solved["deficit_convolution"],
        "rules.opposing_holdings": OPPOSING_HOLDINGS,
        "rules.rivers": Street.TURN.branches,
        "reference.largest_exchange": sum(PAPER_VARIANTS["reference"].stakes),
        "increasing_stakes.largest_pot": rising.pots[SHOWDOWN].max(),
        "noisy.precision": noise.cdf(0.2) - noise.cdf(-0.2),
    }
    return {item: Band.exact(value) for item, value in values.items()}
