"""`pokerlab skill`: skill or chance in a player's own hands or results."""

from typing import Annotated

import typer
from typer import Option

import pokerlab
from pokerlab.cli.output import AsJson, print_table
from pokerlab.present.numbers import percent, significant
from pokerlab.present.words import printable
from pokerlab.runtime import InputError
from pokerlab.skill.results import MEASURES, GroupResult, PlayerResult, ResultsAnalysis, column
from pokerlab.skill.sentences import about_groups

_MOST_PLAYERS, _MOST_PLACES = 20, 3
_REPEATABLE = "buy_in_columns", "cash_out_columns", "sheet", "ignore", "keep", "loss"
Each = list[str] | None
"""Each option is a list, so that a second one cannot silently replace the first."""


def skill(
    context: typer.Context,
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders or zips.")],
    player: Annotated[Each, Option(help="Report on this player alone.")] = None,
    bankroll: Annotated[Each, Option(help="In big blinds; for a table, in money.")] = None,
    horizons: Annotated[Each, Option(help="Further hands or sessions to give odds for.")] = None,
    by: Annotated[Each, Option(help="Split each record by stake or by month.")] = None,
    plot: Annotated[Each, Option(help="Draw the winnings in this PNG, PDF or SVG file.")] = None,
    result_column: Annotated[Each, Option(help="A table's result, as in 'Profit - Fee'.")] = None,
    buy_in_columns: Annotated[Each, Option("--buy-in-column", help="Or each of its costs,")] = None,
    cash_out_columns: Annotated[Each, Option("--cash-out-column", help="and each gain.")] = None,
    rebuys_column: Annotated[Each, Option(help="Its count of further buy-ins,")] = None,
    entries_column: Annotated[Each, Option(help="or of all buy-ins.")] = None,
    total_column: Annotated[Each, Option(help="Its running total, if it has no results.")] = None,
    player_column: Annotated[Each, Option(help="Its names; '' if it is one player's.")] = None,
    session_column: Annotated[Each, Option(help="Rows alike here are one session.")] = None,
    hands_column: Annotated[Each, Option(help="How many hands a row stands for,")] = None,
    count_column: Annotated[Each, Option(help="or how many sessions.")] = None,
    decimal: Annotated[Each, Option(help="Its decimal mark: point or comma.")] = None,
    date_order: Annotated[Each, Option(help="Its day and month: dmy or mdy.")] = None,
    kind: Annotated[Each, Option(help="Only its rows of this kind, such as cash.")] = None,
    players_in: Annotated[Each, Option(help="If it is wide: rows or columns.")] = None,
    zeros: Annotated[Each, Option(help="In a wide sheet: absent or played.")] = None,
    sheet: Annotated[Each, Option(help="Only this sheet of a workbook.")] = None,
    ignore: Annotated[Each, Option(help="Leave out a column, sheet or rows: 'Casino*'.")] = None,
    keep: Annotated[Each, Option(help="Take such a column, sheet or row as it stands.")] = None,
    loss: Annotated[Each, Option(help="Such rows are losses without a minus.")] = None,
    seed: Annotated[Each, Option(help="For sampling the board's luck.")] = None,
    everything: Annotated[bool, Option("--all", help="List every player and skip.")] = False,
    as_json: AsJson = False,
) -> None:
    """How much of a record is luck, and whether it is long enough to tell.

    Reads hold'em cash hands from PokerStars, GGPoker, PokerNow and PHH files, or a results table
    (CSV, .xlsx or .ods) with a row for each session or tournament.

    \b
    Examples:
      pokerlab skill HandHistory/ --bankroll 3000
      pokerlab skill HandHistory/ --by month --plot winnings.png
      pokerlab skill export.zip --player Hero --json
      pokerlab skill sessions.csv --result-column "Take home"
    """

    options = {}
    for name, given in context.params.items():
        if given and name not in ("paths", "everything", "as_json"):
            if given[1:] and name not in _REPEATABLE:
                raise InputError(f"--{name.replace('_', '-')} is given more than once; choose one")
            options[name] = given if name in _REPEATABLE else given[0]
    analysis = pokerlab.analyse_results(paths, **options)
    if as_json:
        from pydantic_core import to_json  # `print_json` takes a gigabyte for 150,000 players.

        typer.echo(to_json(analysis, indent=2).decode())
        return
    _show_reading(analysis, None if everything else _MOST_PLACES)
    if not (own_first := player or analysis.owner):
        _show_field(analysis, everything)
    if analysis.players:
        _show_player(analysis, analysis.players[0])
    if analysis.players and by:
        _show_groups(analysis, analysis.players[0], by[0].strip().lower())
    if own_first:
        _show_field(analysis, everything)


def _show_field(analysis: ResultsAnalysis, everything: bool) -> None:
    currencies = {p.currency for p in analysis.players} | {f.currency for f in analysis.fields}
    for field in analysis.fields:
        heading = f"In {printable(field.currency)}: " if len(currencies) > 1 else ""
        print(f"\n{heading}{field.sentence}")
    if len(analysis.players) > 1:
        _show_players(analysis, None if everything else _MOST_PLAYERS)


def _show_reading(analysis: ResultsAnalysis, most: int | None) -> None:
    print(f"Read {analysis.read:,} {analysis.counted[: -1 if analysis.read == 1 else None]}.")
    for reason, count in analysis.skipped.items():
        print(f"Skipped {count:,}: {reason}")
        for skip in [skip for skip in analysis.skips if skip.reason == reason][:most]:
            print(printable(f"  {skip.file}, line {skip.line}: {skip.detail}".removesuffix(": ")))
        if most and count > most:
            print(f"  and {count - most:,} more, which --all lists")
    for note in analysis.notes:
        print(printable(note))


def _show_player(analysis: ResultsAnalysis, player: PlayerResult) -> None:
    name, money, noun = printable(player.name), printable(player.currency), analysis.counted
    rake = "" if player.rake is None else f", rake paid {player.rake:,.2f}"
    print(f"\n{name}: {player.count:,} {noun}, net {_net(player.net, money)}{rake}")
    blinds = analysis.unit == "bb/100"
    unit = analysis.unit if blinds else f"{money} {analysis.unit}".strip()
    rows: list[tuple[str, ...]] = [("", unit, "Std. error", "95% interval")]
    rates = {label.capitalize(): _rate(player, measure) for measure, label in MEASURES.items()}
    rows += [(label, *cells) for label, cells in rates.items() if cells]
    if player.hourly_rate is not None:
        rows.append(("Per hour", _number(player.hourly_rate), _number(player.hourly_std_error), ""))
    print_table(rows)
    print(player.sentence)
    if player.deficit and player.shrunk_std_error is not None:
        shrunk = f"{_number(player.shrunk_rate)} ± {_number(player.shrunk_std_error)}"
        print(f"Shrunk towards the field, the rate is {shrunk}. The odds start from that.")
    for further, odds in player.deficit.items():
        print(f"Odds of being behind over the next {further:,} {noun}: {percent(odds, 2)}")
    if player.risk_of_ruin is not None:
        stake = f"{analysis.bankroll:,.10g} {'big blinds' if blinds else money}".strip()
        print(f"Odds of ever losing {stake}: {percent(player.risk_of_ruin, 2)}")
    elif player.deficit:
        print("--bankroll gives the odds of going broke.")


def _show_groups(analysis: ResultsAnalysis, player: PlayerResult, by: str) -> None:
    noun, hands = analysis.counted, analysis.unit == "bb/100"
    heading = "Big blind" if hands and by == "stake" else by.capitalize()
    rows = [(heading, noun.capitalize(), "Net", analysis.unit, "95% interval", "All-in adjusted")]
    for group in player.groups:
        rate, _, interval = _rate(group, "raw")
        figures = _net(group.net, player.currency), rate, interval, _number(group.all_in_rate)
        rows.append((printable(group.key), f"{group.count:,}", *figures))
    print()
    print_table(rows if hands else [row[:-1] for row in rows])
    print(about_groups(by, player.groups_p_value, noun))


def _show_players(analysis: ResultsAnalysis, most: int | None) -> None:
    played = analysis.counted.capitalize()
    rows = [("Player", "Verdict", played, "Net", "Raw", "Less luck", "95% interval", "Shrunk")]
    for player in analysis.players[:most]:
        best, _, interval = _rate(player, player.measure)
        net = _net(player.net, player.currency)
        figures = net, _number(player.rate), best, interval, _number(player.shrunk_rate)
        rows.append((printable(player.name), player.verdict, f"{player.count:,}", *figures))
    print(f"\nRates ({analysis.unit}). --player gives the details of one.")
    has_cards = analysis.unit == "bb/100"
    print_table(rows if has_cards else [row[:5] + row[6:] for row in rows], text_columns=2)
    if most and len(analysis.players) > most:
        print(f"and {len(analysis.players) - most:,} more, whom --all lists")


def _rate(player: PlayerResult | GroupResult, measure: str) -> tuple[str, ...]:
    """The rate, its error and its interval; nothing if the files cannot give it."""
    rate, error, low, high = (
        _number(getattr(player, column(measure, name)))
        for name in ("rate", "std_error", "low", "high")
    )
    return (rate, error, low and f"{low} to {high}") if rate else ()


def _net(net: float, currency: str) -> str:
    return f"{net:,.2f} {printable(currency)}".replace("-", "−", net < 0).strip()


def _number(number: float | None) -> str:
    return "" if number is None else significant(number)
