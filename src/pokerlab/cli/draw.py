"""`pokerlab draw`."""

from typing import Annotated

from typer import Argument, Option

import pokerlab
from pokerlab.cli.output import AsJson, print_json, print_table

_DRAW_NAMES = {
    "straight_flush": "straight flush draw",
    "flush": "flush draw",
    "open_ended": "open-ended straight draw",
    "double_gutshot": "double gutshot",
    "gutshot": "gutshot",
    "backdoor_flush": "backdoor flush draw",
    "backdoor_straight": "backdoor straight draw",
}


def draw(
    hand: Annotated[list[str], Argument(metavar="HAND", help="Two cards, such as 9h8h.")],
    board: Annotated[list[str], Option(metavar="CARDS", help="A flop or a turn, such as 7h6h2c.")],
    as_json: AsJson = False,
) -> None:
    """A hand's draws, its outs, and the chance of hitting one.

    Outs are the cards that complete a straight or a flush, each counted once. The exact chance
    stands beside the rule of four (on the flop) or of two (on the turn).

    \b
    Examples:
      pokerlab draw 9h8h --board 7h6h2c
      pokerlab draw AsKd --board "Qh Jc 4d 2s" --json
    """
    result = pokerlab.analyse_draw(hand, board)
    if as_json:
        print_json(result)
        return

    on_flop = len(result.board) == 3
    outs = f"{len(result.outs)}: {' '.join(result.outs)}" if result.outs else "none"
    gap = 100 * (result.rule_of_thumb - result.probability)
    rows = [
        ["Hand", f"{' '.join(result.hand)} on {' '.join(result.board)}"],
        ["Now", result.category.replace("_", " ")],
        ["Draws", ", ".join(_DRAW_NAMES[name] for name in result.draws) or "none"],
        ["Outs", outs],
        *([["On the turn", f"{result.next_card:.2%}"]] if on_flop else []),
        ["By the river", f"{result.probability:.2%}"],
        [
            f"Rule of {'four' if on_flop else 'two'}",
            f"{result.rule_of_thumb:.0%} ({gap:+.2f} points)",
        ],
    ]
    print_table(rows, text_columns=2)
