"""Our verdict on Elie & Elie, and the rows and numbers of each entry in `findings.toml`."""

from collections.abc import Iterator
from statistics import NormalDist

import pandas as pd

from pokerlab.ledger.findings import Conclusion, Finding, Judged, Standing, count, measured
from pokerlab.ledger.verdicts import AGREEMENTS, MISSES, Verdict
from pokerlab.present.numbers import percent
from pokerlab.present.text import listed
from pokerlab.studies.strategy.evidence.formulas import formulas
from pokerlab.studies.strategy.settings import PAPER_VARIANTS

_HEADS_UP = r"(reference|increasing_stakes|blind|noisy)"
_CELLS = r"\.(mean|variance|deficit_\d+|knockout_\d+)"
_MOMENTS = r"\.p[\d.]+\.(mean|variance)"


def conclusion(ledger: Judged) -> Conclusion:
    edge = ledger["conclusion"]
    standing, outcome = Standing.IN_DOUBT, "is in doubt: Alice lacks an edge in some variant"
    if edge["written"] and edge["inferred"]:
        both = "under the stated rules and under the inferred ones"
        standing, outcome = Standing.STANDS, f"stands: Alice has an edge in every variant, {both}"
    return ledger.conclusion(standing, measured(ledger.table), outcome=outcome)


def findings(
    ledger: Judged, tables: pd.DataFrame, search: pd.DataFrame, four: pd.DataFrame
) -> Iterator[Finding]:
    """The slips come first, so that their rows are not put down to the inferred rules.

    `tables` counts each printed table's agreements, `search` checks the search of rules for two
    players, and `four` ranks those for four.
    """
    yield from _slips_in_the_first_table(ledger)
    yield from _other_slips(ledger)
    fitted = ledger.rows(rf"{_HEADS_UP}\.p0\.\d{_CELLS}", Verdict.INFERRED)
    if len(search) and len(fitted):
        heads_up = tables.query("table == 'odds' and variant != 'four_players'")
        yield _undescribed_opponent(ledger, fitted, heads_up, search)
    yield from _four_players(ledger, four)
    at_one = ledger.rows(rf"{_HEADS_UP}\.p1\.variance", Verdict.REPRODUCED)
    yield ledger.finding("ties_count_for_nothing", at_one.query("as_read != written"))


def _undescribed_opponent(
    ledger: Judged, fitted: pd.DataFrame, tables: pd.DataFrame, search: pd.DataFrame
) -> Finding:
    def span(column: str) -> str:
        return " to ".join(dict.fromkeys(f"{x:,.0f}" for x in search[column].agg(["min", "max"])))

    means = ledger.rows(rf"{_HEADS_UP}\.p.*\.mean")
    ratios = means["as_read"] / means["printed"]
    sections = tables["place"].str.removesuffix(", table")
    by_streets = sections.groupby(tables["variant"].map(_always_bets), sort=False)
    by_reading = sections.groupby(tables["read_as"])
    return ledger.finding(
        "undescribed_opponent",
        fitted,
        **{column: tables[column].sum() for column in ("values", "as_written", "inferred")},
        streets=", and ".join(f"{where} in {listed(its)}" for where, its in by_streets),
        readings="; ".join(f"in {listed(its)}, {read_as}" for read_as, its in by_reading),
        rule_sets=search["rule_sets"].max(),
        misfit=span("misfit"),
        random_bob_misfit=span("random_bob_misfit"),
        least=ratios.min(),
        most=ratios.max(),
    )


def _always_bets(variant: str) -> str:
    streets = PAPER_VARIANTS[variant].readings()["as_computed"].opponents_always_bet
    return listed("before the flop" if s == "preflop" else f"on the {s}" for s in streets)


def _four_players(ledger: Judged, ranking: pd.DataFrame) -> Iterator[Finding]:
    means = ledger.rows(r"four_players\.p.*\.mean")
    written, inferred = (means[reading] / means["printed"] for reading in ("written", "inferred"))
    effect = (
        f"By the printed rule Alice wins up to about {percent(written.max(), 2)} of the "
        "four-player means that we compare, and by the mended one about "
        f"{percent(inferred.min(), 2)} or more."
        if len(means)
        else "This run does not weigh the difference."
    )
    rule = ledger.rows(r"rules\.four_players_preflop", *MISSES)
    fitted = ledger.rows(r"four_players\.p.*", Verdict.INFERRED)
    yield ledger.finding("four_player_threshold", pd.concat([rule, fitted]), effect=effect)
    if len(ranking) and len(means):
        mended = ranking.query("threshold == 1 / 4 and random_on == 'preflop flop turn river'")
        yield ledger.finding(
            "four_player_table",
            ledger.rows(r"four_players\.p.*", *MISSES),
            agreeing=count(ledger.rows(f"four_players{_MOMENTS}"), *AGREEMENTS),
            with_half_ties=mended.set_index("ties")["cells_inside"]["half"],
            rule_sets=len(ranking),
            fitting=ranking["fits"].sum() or "none",
            best=ranking["cells_inside"].iloc[0],
            values=2 * len(means),
            smallest=means[["written", "inferred"]].to_numpy().min(),
        )


def _slips_in_the_first_table(ledger: Judged) -> Iterator[Finding]:
    odds = ledger.rows(r"reference\.p0\.\d\.deficit_\d+")
    wrong, tiny = (odds[odds["verdict"] == miss] for miss in (Verdict.ERROR, Verdict.UNEXPLAINED))
    yield ledger.finding(
        "two_tiny_odds",
        tiny,
        theirs=listed(ledger.printed[item] for item in tiny.index),
        implied=listed(percent(chance, 2) for chance in tiny["reproduced"]),
        slip=listed(percent(chance, 2) for chance in tiny["slip"]),
    )
    if len(wrong):
        worst = str((wrong["printed"] - wrong["reproduced"]).abs().idxmax())
        yield ledger.finding(
            "one_mean_for_all_columns",
            odds[odds["fits_slip"]],
            compared=len(odds),
            contradictions=len(wrong) + len(tiny),
            worst=ledger.printed[worst],
            implied=wrong["reproduced"][worst],
        )


def _other_slips(ledger: Judged) -> Iterator[Finding]:
    def errors(pattern: str) -> pd.DataFrame:
        return ledger.rows(pattern, Verdict.ERROR)

    yield ledger.finding("blind_knockout", errors(r"blind\.p1\.knockout_100"))
    yield ledger.finding("cut_digits", errors(r"noisy\.p[\d.]+\.deficit_\d+"))
    variance, odds = (ledger[f"blind.p0.7.{q}"]["printed"] for q in ("variance", "deficit_50"))
    mean = -NormalDist().inv_cdf(odds) * (variance / 50) ** 0.5
    yield ledger.finding("blind_mean", errors(r"blind\.p0\.7\.deficit_\d+"), implied=mean)

    shares = ledger.rows(r"hands\..*\.probability", *MISSES)
    slips = (f"{r['as_printed']} for {percent(r['reproduced'], 4)}" for _, r in shares.iterrows())
    yield ledger.finding("hand_shares", shares, slips=" and ".join(slips))

    for name, pattern, quoted in [
        ("optimal_thresholds", r"optimal\.(stakes\.)?(pre)?flop", "optimal.flop"),
        ("river_threshold", r"rules\.river_again", "rules.river_again"),
    ]:
        mended = formulas()[quoted].correction
        yield ledger.finding(name, ledger.rows(pattern, *MISSES), mended=mended)
