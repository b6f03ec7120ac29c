"""The calculator's commands: `pokerlab equity`, `range` and `draw`."""

from collections.abc import Sequence
from typing import Annotated, Any

from typer import Argument, Context, Option

import pokerlab
from pokerlab.cli.output import AsJson, Text, print_json, print_table
from pokerlab.present.words import words
from pokerlab.runtime import without_numba_extras
from pokerlab.runtime.sampling import progress

Words = list[str] | None
_LONGEST_LABEL = 32


def equity(
    context: Context,
    players: Annotated[list[str], Argument(metavar="HAND_OR_RANGE", help="One for each player.")],
    board: Annotated[Words, Option(metavar="CARDS", help="Three to five, such as Ac2d9s.")] = None,
    dead: Annotated[Words, Option(metavar="CARDS", help="Those that nobody can be dealt.")] = None,
    opponents: Annotated[Text, Option(metavar="N", help="Add players with random hands.")] = None,
    exact: Annotated[bool, Option("--exact", help="Enumerate, even if it takes long.")] = False,
    trials: Annotated[Text, Option(metavar="N", help="Showdowns to sample, such as 1e6.")] = None,
    precision: Annotated[Text, Option(metavar="E", help="The most standard error allowed.")] = None,
    seed: Annotated[str, Option(metavar="S", help="The same seed gives the same sample.")] = "0",
    threads: Annotated[str, Option(metavar="N", help="Cores. They never change the answer.")] = "1",
    by_holding: Annotated[
        bool, Option("--by-holding", help="Break the first player's result down by holding.")
    ] = False,
    by_card: Annotated[
        bool, Option("--by-card", help="Break it down by the next card, on a flop or a turn.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Each player's chance to win and to tie, and share of the pot.

    The answer is exact whenever that is quick, and otherwise sampled, with its standard error. A
    range lists hands such as QQ+, 22-55, A5s-A2s, T9s-QJs, AJo+, AK, AhKh, AA:0.25 and 15%;
    `pokerlab range` shows how one is read. A lone player faces one random hand.

    \b
    Examples:
      pokerlab equity AhAd KsKc
      pokerlab equity AhAd --board Ac2d9s --opponents 2
      pokerlab equity AKs "QQ+,AK,A5s-A2s:0.5" --dead 7h
      pokerlab equity AQs+,TT 15% --board Qh7h2c --by-holding --by-card
      pokerlab equity AA --opponents 8 --precision 2e-4 --json
    """
    # Each option but --json is the argument of the same name.
    options: dict[str, Any] = context.params | {"board": board or "", "dead": dead or ""}
    del options["players"], options["as_json"]
    with progress() as show, without_numba_extras():
        result = pokerlab.calculate_equity(*players, progress=show, **options)
    if as_json:
        print_json(result)
    else:
        _print_equity(result)


def _print_equity(result: "pokerlab.EquityResult") -> None:
    sampled = result.method != "exact"
    for name, cards in (("Board", result.board), ("Dead", result.dead)):
        if cards:
            print(f"{name}: {' '.join(cards)}")
    how = f"sampled, {result.trials:,} trials, seed {result.seed}" if sampled else "exact"
    print(f"Method: {how}\n")

    players = [(_shortened(p.hand), f"{p.holdings:,}", p) for p in result.players]
    digits = 2 if result.players[0].std_error > 1e-4 else 4
    _print_prospects(("Player", "Holdings"), players, digits)

    print(f"\n{_shortened(result.players[0].hand)} ends with")
    endings = result.categories.items()
    print_table([[f"  {words(name)}", f"{share:.{digits}%}"] for name, share in endings if share])
    for heading, parts in (("Holding", result.by_holding), ("Next card", result.by_card)):
        if parts:
            print()
            rows = [(name, f"{part.chance:.2%}", part) for name, part in parts.items()]
            _print_prospects((heading, "Chance"), rows, 2)


def _print_prospects(
    headings: tuple[str, str],
    rows: Sequence[tuple[str, str, "pokerlab.PlayerEquity | pokerlab.PartEquity"]],
    digits: int,
) -> None:
    sampled = rows[0][2].std_error > 0
    table = [[*headings, "Win", "Tie", "Equity", "Std error" if sampled else ""]]
    for name, size, row in rows:
        chances = (f"{chance:.{digits}%}" for chance in (row.win, row.tie, row.equity))
        std_error = f"{row.std_error:.{max(digits, 3)}%}" if sampled else ""
        table.append([name, size, *chances, std_error])
    print_table(table)


def _shortened(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 3]}..."


def show_range(
    parts: Annotated[list[str], Argument(metavar="RANGE", help="Such as 'QQ+,AKs' or 15%.")],
    as_json: AsJson = False,
) -> None:
    """A range's holdings, on the chart of 13 × 13 starting hands.

    It reads the usual notation, with the additions of PokerStove, GTO+ and Flopzilla. 15% counts
    from the top of the starting hands, ranked by their all-in equity against one random hand. Put
    single quotes round a range that has !, *, brackets or braces.

    \b
    Examples:
      pokerlab range 15%
      pokerlab range 'AA,[40]KK,AQs[/40]' --json
      pokerlab range '66-,AXs!AKs,Jh9h+,KQo@50'
    """
    result = pokerlab.expand_range(" ".join(parts))
    if as_json:
        print_json(result)
        return
    count = len(result.holdings)
    weighted = "" if result.combinations == count else f", {result.combinations:,.6g} by weight"
    print(f"{result}\n\n{count:,} of 1,326 holdings{weighted}: {result.share:.2%} of all hands")
    if any(0 < weight < 1 for row in result.grid for weight in row):
        print("@ gives the percentage of a starting hand that is in; --json lists each holding.")


def draw(
    hand: Annotated[list[str], Argument(metavar="HAND", help="Two cards, such as 9h8h.")],
    board: Annotated[list[str], Option(metavar="CARDS", help="A flop or a turn, such as 7h6h2c.")],
    against: Annotated[Text, Option(metavar="RANGE", help="An opponent's hand or range.")] = None,
    pot: Annotated[Text, Option(metavar="P", help="The pot before the bet.")] = None,
    bet: Annotated[Text, Option(metavar="B", help="The bet to call.")] = None,
    as_json: AsJson = False,
) -> None:
    """What a hand can improve to, its draws and outs, and whether a call pays.

    The exact chance of a straight or a flush stands beside the rule of four (on the flop) or of two
    (on the turn). A card that improves the hand need not win: --against shows those that do.

    \b
    Examples:
      pokerlab draw TdTh --board 4cTcAc
      pokerlab draw 9h8h --board 7h6h2c --against 7c7d --pot 100 --bet 300
      pokerlab draw AsKd --board "Qh Jc 4d 2s" --json
    """
    with without_numba_extras():
        result = pokerlab.analyse_draw(hand, board, against=against, pot=pot, bet=bet)
    if as_json:
        print_json(result)
        return

    print(f"{' '.join(result.hand)} on {' '.join(result.board)}: {words(result.category)}\n")
    _print_improvements(result)
    rule = f"Rule of {'four' if len(result.board) == 3 else 'two'}"
    sections = {"Straights and flushes": _straights_and_flushes(result, rule)}
    if result.against:
        sections[f"Against {_shortened(result.against)}"] = _against(result)
    if result.pot_odds is not None:
        sections[f"Calling {bet} into {pot}, with no more betting"] = _call(result, rule)
    for heading, rows in sections.items():
        print(f"\n{heading}")
        print_table([[f"  {name:12}", text] for name, text in rows.items()], text_columns=2)


def _print_improvements(result: "pokerlab.DrawResult") -> None:
    if not result.by_river:
        print("No card to come lifts it to a better category.")
        return
    rows, or_better = [["Improves to", "By the river", "Or better", "With the next card"]], 0.0
    for category, chance in result.by_river.items():
        or_better += chance
        cards = result.improvements.get(category, ())
        marked = _counted([f"{card}*" if card in result.shared else card for card in cards])
        rows.append([f"  {words(category)}", f"{chance:12.2%}", f"{or_better:9.2%}", marked])
    print_table(rows, text_columns=4)
    improving = sum(map(len, result.improvements.values()))
    mark = " (*)" if result.shared else ""
    print(f"  Cards that improve it: {improving}. What the board alone makes counts too{mark}.")


def _straights_and_flushes(result: "pokerlab.DrawResult", rule: str) -> dict[str, str]:
    rows = {"Draws": ", ".join(map(_draw_name, result.draws)) or "none"}
    if result.outs:
        gap = 100 * (result.rule_of_thumb - result.probability)
        rows["Outs"] = _counted(result.outs)
        if len(result.board) == 3:
            rows["On the turn"] = f"{result.next_card:.2%}"
        rows["By the river"] = f"{result.probability:.2%}"
        rows[rule] = f"{result.rule_of_thumb:.0%} ({gap:+.2f} points)"
    return rows


def _draw_name(draw: str) -> str:
    name = "open-ended straight" if draw == "open_ended" else words(draw)
    return name if name.endswith("gutshot") else f"{name} draw"


def _against(result: "pokerlab.DrawResult") -> dict[str, str]:
    now = "ahead" if result.ahead else "not ahead"
    if result.ahead not in (0, 1):
        now = f"beats {result.ahead:.2%} of that range"
    winning = _counted(result.winning_cards or ())
    return {"Now": now, "Ahead after": winning, "Equity": f"{result.equity:.2%}"}


def _call(result: "pokerlab.DrawResult", rule: str) -> dict[str, str]:
    rows, call = {"Pot odds": f"{result.pot_odds:.2%}"}, result.call
    if call is None:
        return rows | {"The call": "this is a made hand, not a draw: give --against"}
    if not result.against:
        rows["Chance"] = f"{call.chance:.2%}, if it wins only by improving to a straight or better"
    verdict = "pays" if call.pays else "does not pay" if call.gain else "breaks even"
    rule_says = "call" if call.pays == call.rule_agrees else "fold"
    agreement = "the same decision" if call.rule_agrees else "the other decision"
    outs = "1 out gives" if call.outs == 1 else f"{call.outs} outs give"
    return rows | {
        "The call": f"{verdict}: {call.gain:+,.2f} on average",
        rule: f"{outs} {call.rule_of_thumb:.0%}, so {rule_says}: {agreement}",
    }


def _counted(cards: Sequence[str]) -> str:
    return f"{len(cards)}: {' '.join(cards)}" if cards else "none"
