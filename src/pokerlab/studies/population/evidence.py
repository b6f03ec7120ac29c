"""Verdicts and findings on Foote, "Loser Takes All"."""

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from pokerlab.ledger.evidence import MARGIN, NO_BAND, AnyEvidence, Band, Evidence, NotComparable
from pokerlab.ledger.findings import Conclusion, Finding, Judged, Standing, count, report
from pokerlab.ledger.notation import Printed, PrintedRow, read_printed
from pokerlab.ledger.printed import printed_rows
from pokerlab.ledger.verdicts import AGREEMENTS, MISSES, Verdict, judge
from pokerlab.runtime.sampling import BAND
from pokerlab.runtime.settings import Settings
from pokerlab.studies.population.settings import PopulationSettings

PRINTED = Path(__file__).with_name("printed.csv")
_WORDING = Path(__file__).with_name("findings.toml")

EvidenceByItem = dict[str, Evidence]
_POSTER = PopulationSettings()
_TUNED_SIZE = f"a population of {_POSTER.death.agents:,}"
_TUNED_STACKS = f"stacks that carry over, in a population of {_POSTER.learning.agents_carried:,}"
LEARNING_CLAIMS = ["broad_random_accumulates", "tight_random_does_not", "incomplete_is_slower"]
_PAIRWISE = r"(broad|tight)_\w+_vs_\w+"


def ledger(
    settings: PopulationSettings,
    preflop: pd.DataFrame,
    expected: pd.DataFrame,
    death: pd.DataFrame,
    claims: pd.DataFrame,
) -> dict[str, pd.DataFrame]:
    rows = printed_rows(PRINTED)
    claims = claims.assign(assumption=claims["assumption"].fillna("").astype(str))
    pairings, shares, tested = (t[t["reading"] == "as_computed"] for t in (expected, death, claims))
    margins = tested.set_index(["claim", "assumption"])["margin"]

    def claimed(names: list[str], assumption: str = "", **labels: Any) -> EvidenceByItem:
        return {n: _inferred(_claim(margins.get((n, assumption), 0)), **labels) for n in names}

    parts = {
        "stakes": _pairwise(pairings, {row.item: _read(row) for row in rows}),
        "pairwise": claimed(["hands_are_not_chips", "rational_gains", "broad_random_folds_most"]),
        "death": _death(shares[shares["agents"] == settings.death.agents])
        | claimed(["rational_outlasts"], str(settings.death.agents), tuned=_TUNED_SIZE),
        "learning": claimed(LEARNING_CLAIMS, "carried", tuned=_TUNED_STACKS),
        "imitation": claimed(["rational_displaces_broad"], "hand", held_out=True),
    }
    evidence: dict[str, AnyEvidence] = {**_equities(preflop)}
    for part, found in parts.items():
        why = _departure(settings, part)
        evidence |= dict.fromkeys(found, NotComparable(why)) if why else found
    table = judge("population", rows, evidence, _read)
    judged = Judged(table, _WORDING)
    findings = [*_pairwise_findings(judged, expected), *_tuned_findings(judged, death, claims)]
    return report(table, findings, conclusion(judged, expected))


def _claim(margin: float) -> Band:
    """`margin` is in our standard errors, and must pass a 99% test."""
    return Band.claim(margin > BAND.reach, close=abs(margin - BAND.reach) < MARGIN)


def _equities(preflop: pd.DataFrame) -> EvidenceByItem:
    """The poster does not say what a tie adds to an equity."""
    return {
        item: Evidence(
            Band.exact(extreme(preflop["equity"])),
            experiment="equities",
            read_as="a tie counts as half a win",
            also_allowed={"a tie counts as nothing": Band.exact(extreme(preflop["win"]))},
        )
        for item, extreme in (("lowest_equity", min), ("highest_equity", max))
    }


def _pairwise(expected: pd.DataFrame, printed: dict[str, Printed]) -> EvidenceByItem:
    found = {}
    for row in expected.to_dict("records"):
        pairing = "{random}_{strategy}_vs_{opponent}".format_map(row)
        mirror = "{random}_{opponent}_vs_{strategy}".format_map(row)
        folds = [printed[f"{side}_fold_rate"] for side in (pairing, mirror)]
        for measure in ("win_rate", "fold_rate", "chips"):
            band = Band.normal(row[measure], row[f"{measure}_std_error"])
            evidence = _inferred(band)
            if "rational" not in (row["strategy"], row["opponent"]) and (
                implied := _by_symmetry(measure, folds, band.high - band.value)
            ):
                evidence = replace(evidence, slip=band, implied=implied)
            found[f"{pairing}_{measure}"] = evidence
    return found


def _by_symmetry(measure: str, folds: list[Printed], reach: float) -> Band | None:
    """What the printed fold rates imply for two players who ignore their cards.

    Swapping their holdings reverses a correct showdown and nothing else, whatever the betting rule.
    `reach` is how far the author's sample could stray.
    """
    own, other = folds
    if measure == "win_rate":
        wins = (1 + other.value - own.value) / 2
        reach += own.high - own.value
        return Band(wins, wins - reach, wins + reach)
    if measure == "chips" and own.value == other.value == 0:
        return Band(0, -reach, reach)
    return None


def _death(death: pd.DataFrame) -> EvidenceByItem:
    found = {}
    for row in death.to_dict("records"):
        our_error = math.sqrt(_POSTER.death.runs / row["runs"])
        band = Band.normal(row["win_share"], row["std_error"] / our_error, our_error)
        found[f"death_{row['random']}_{row['strategy']}"] = _inferred(band, tuned=_TUNED_SIZE)
    return found


def _inferred(band: Band, **labels: Any) -> Evidence:
    """The poster has no betting rule, so nothing that involves play can be judged as written."""
    return Evidence(NO_BAND, band, **labels)


def _departure(settings: PopulationSettings, part: str) -> str:
    """How `part` differs from the poster's experiment, if it does. A larger sample is welcome."""
    if settings.stakes != _POSTER.stakes:
        return "population.stakes was changed"
    if part in ("death", "learning") and len(set(settings.mix.weights)) > 1:
        return "population.mix was changed"
    ours: Settings = getattr(settings, part)
    for key, default in getattr(_POSTER, part):
        value = getattr(ours, key)
        if key in ("hands", "runs"):
            if value < default:
                return f"population.{part}.{key} is below {default:,}"
        elif key in ("stacks", "encounters"):
            if not {"carried", "hand"} & set(value):
                return f"population.{part}.{key} was changed"
        elif key not in ("other_sizes", "agents_reset") and value != default:
            return f"population.{part}.{key} was changed"
    return ""


def _read(row: PrintedRow) -> Printed:
    """The tables round rates to three places and drop trailing zeros: 0.4 is 0.400."""
    is_rate = row.item.endswith("_rate") or row.item.startswith("death_")
    return read_printed(f"{float(row.printed):.3f}" if is_rate else row.printed)


def conclusion(ledger: Judged, expected: pd.DataFrame) -> Conclusion:
    least = expected.query("reading == 'as_written' and strategy == 'rational'")["chips"].min()
    outcome = (
        f"gains about {round(least, -2):,.0f} chips a hand or more from every opponent. That "
        "supports the claim, in our reconstruction only."
        if least > 0
        else "does not gain from every opponent."
    )
    cells = ledger.rows(_PAIRWISE, *Verdict)
    impossible = count(cells, Verdict.ERROR).found
    return ledger.conclusion(Standing.NOT_TESTABLE, cells, impossible=impossible, outcome=outcome)


def _pairwise_findings(ledger: Judged, expected: pd.DataFrame) -> Iterator[Finding]:
    """What we fail to match comes first, so that it is not put down to the showdown."""
    pairing = ledger.rows(r"broad_(t8o_bluffer_vs_random|random_vs_t8o_bluffer)_\w+", *MISSES)
    folds = ledger["broad_t8o_bluffer_vs_random_fold_rate"]
    yield ledger.finding("one_pairing_missed", pairing, folds=folds)

    rates = ledger.rows(r"(broad|tight)_\w*rational\w*_rate", Verdict.UNEXPLAINED)
    gap = (rates["printed"] - rates["inferred"]).abs().max()
    yield ledger.finding("rational_folds", rates, gap=gap)

    gains = expected.query("random == 'broad' & strategy == 'rational' & opponent == 't8o_bluffer'")
    yield ledger.finding(
        "faulty_showdown",
        ledger.rows(rf"{_PAIRWISE}_(win_rate|chips)"),
        wins=ledger["broad_aa_bluffer_vs_t8o_bluffer_win_rate"],
        chips=gains.set_index("reading")["chips"].round(-2),
    )


def _tuned_findings(ledger: Judged, death: pd.DataFrame, claims: pd.DataFrame) -> Iterator[Finding]:
    rational = death.query("reading == 'as_written' and strategy == 'rational'")
    by_size = rational.groupby("agents")["win_share"].mean()
    yield ledger.finding(
        "population_size",
        ledger.rows(r"death_\w+|rational_outlasts"),
        agreeing=count(ledger.rows("death_.+"), *AGREEMENTS),
        least=by_size.min(),
        most=by_size.max(),
    )
    tests = claims[claims["claim"].isin(LEARNING_CLAIMS) & (claims["reading"] == "as_written")]
    holding = (tests["outcome"] == "holds").groupby(tests["assumption"]).sum()
    shown = " and ".join(f"{held} with stacks {stacks}" for stacks, held in holding.items())
    yield ledger.finding("stacks_in_learning", ledger.rows("|".join(LEARNING_CLAIMS)), shown=shown)
