"""`pokerlab ncard`: the N-card game, in words or as JSON."""

import json
from fractions import Fraction
from typing import Annotated, Any

from typer import Argument, Option

from pokerlab.cli.output import AsJson, Text
from pokerlab.studies.toy_games.ncard import Equilibrium, ncard_exploitability, solve_ncard
from pokerlab.studies.toy_games.strategies import FACES, CardStrategy, Run


def ncard(
    cards: Annotated[str, Argument(metavar="N", help="Cards in the deck: 3 (AKQ) to 1e15.")],
    pot: Annotated[str, Option(metavar="P", help="The pot, in bets: 2, 0.5 or 1/2.")],
    bet: Annotated[Text, Option(metavar="CARDS", help="Your own betting strategy.")] = None,
    call: Annotated[Text, Option(metavar="CARDS", help="Your own calling strategy.")] = None,
    as_json: AsJson = False,
) -> None:
    """Solve the N-card game: one card each, one bet, and a call or a fold.

    --bet and --call show what your strategy loses to the best reply. '1:1/3,7-8' plays card 1 a
    third of the time, and cards 7 and 8 always.

    \b
    Examples:
      pokerlab ncard 3 --pot 2
      pokerlab ncard 1000000 --pot 1/2 --json
    """
    game = solve_ncard(cards, pot)
    losses = {
        action: ncard_exploitability(cards, pot, **{action: own})
        for action, own in (("bet", bet), ("call", call))
        if own is not None
    }
    print(json.dumps(_for_programs(game, losses)) if as_json else _in_words(game, losses))


def _for_programs(game: Equilibrium, losses: dict[str, Fraction]) -> dict[str, Any]:
    def runs(strategy: CardStrategy) -> list[dict[str, Any]]:
        return [
            {"first": first, "last": last, "probability": float(p), "probability_exact": str(p)}
            for first, last, p in strategy.runs
        ]

    return {
        "cards": game.cards,
        "pot_exact": str(game.pot),
        "value": float(game.value),
        "value_exact": str(game.value),
        "bet": runs(game.bet),
        "call": runs(game.call),
        "bluff_range": float(game.bluff_range),
        "value_range": float(game.value_range),
        "call_range": float(game.call_range),
        "exploitability": float(game.exploitability),
    } | {f"{action}_loss": float(loss) for action, loss in losses.items()}


def _in_words(game: Equilibrium, losses: dict[str, Fraction]) -> str:
    bluffs = CardStrategy.from_ends(game.cards, bottom=game.bluff_range * game.cards)
    value_bets = CardStrategy.from_ends(game.cards, top=game.value_range * game.cards)
    lines = [
        f"The deck is {_names(1, game.cards, game.cards)}, worst to best. Pot {game.pot}, bet 1.",
        f"The bettor gains {_amount(game.value)} bets a hand over checking every hand down.",
        "",
        "The bettor",
        f"  bets the top {_percent(game.value_range)} for value: {_cards(value_bets)}",
        f"  bluffs the bottom {_percent(game.bluff_range)}: {_cards(bluffs)}"
        if game.bluff_range
        else "  never bluffs",
        "  checks the rest",
        "The caller",
        f"  calls with the top {_percent(game.call_range)}: {_cards(game.call)}",
        "  folds the rest",
        "",
        f"Exploitability (what best replies would gain): {_amount(game.exploitability)}",
    ]
    lines += [
        f"Your {'betting' if action == 'bet' else 'calling'} strategy loses "
        f"{_amount(loss)} bets a hand to the best reply."
        for action, loss in losses.items()
    ]
    return "\n".join(lines)


def _cards(strategy: CardStrategy) -> str:
    """The cards that are always played, then the one that is played only at times."""

    def phrase(run: Run) -> str:
        names = _names(run.first, run.last, strategy.cards)
        return names if run.probability == 1 else f"{names} ({_often(run.probability)} of the time)"

    played = [run for run in strategy.runs if run.probability]
    return ", and ".join(map(phrase, sorted(played, key=lambda run: -run.probability)))


def _names(first: int, last: int, cards: int) -> str:
    """`K to A` in a deck small enough to have only faces; otherwise `cards 7 to 8`."""
    ends = sorted({first, last})
    if cards <= len(FACES):
        return " to ".join(FACES[cards - card] for card in ends)
    return ("card " if first == last else "cards ") + " to ".join(f"{card:,}" for card in ends)


def _percent(share: Fraction) -> str:
    return f"{100 * float(share):.3g}%"


def _often(chance: Fraction) -> str:
    return str(chance) if chance.denominator <= 100 else f"{100 * float(chance):.6g}%"


def _amount(number: Fraction) -> str:
    """`1/18 (0.0555556)`, or the decimal alone where the fraction would not help."""
    decimal = f"{float(number):.6g}"
    readable = 1 < number.denominator < 10**6 and number < 10**6
    return f"{number} ({decimal})" if readable else decimal
