"""`pokerlab solve`: perfect play in the game with a blind."""

from typing import Annotated

from typer import Argument, Option

import pokerlab
from pokerlab.cli.output import AsJson, Text, print_json

_METHODS = {
    "stored": "From the stored solution of all {flops:,} distinct flops.",
    "all_flops": "Solved on all {flops:,} distinct flops.",
    "sampled": "Sampled: {flops:,} flops. The bounds have a standard error of {std_error:.2g}.",
    "one_flop": "For a deal that shows this flop. A hand outside the range counts 0.",
}


def solve(
    flop: Annotated[list[str] | None, Argument(help="Solve only this flop.")] = None,
    hands: Annotated[Text, Option("--range", help="What the free seat opens, or paper.")] = None,
    stakes: Annotated[str, Option(help="The blind, and the three later bets.")] = "1,1,1,1",
    flops: Annotated[Text, Option(help="Flops to sample, or all, which takes hours.")] = None,
    gap: Annotated[Text, Option(help="How far apart a flop's bounds may be.")] = None,
    seed: Annotated[str, Option(help="For sampling.")] = "0",
    rake: Annotated[str, Option(hidden=True)] = "0",
    as_json: AsJson = False,
) -> None:
    """Perfect play in Elie & Elie's game with a blind.

    The forced seat has bet before the flop, and the free seat opens or gives up. At level stakes
    the answer is stored; other stakes solve a sample of flops. One flop takes the stored opening
    range, unless you give another.

    \b
    Examples:
      pokerlab solve
      pokerlab solve Ks9h4d --range '22+,A2s+,KTo+'
      pokerlab solve --stakes 1,2,4,8 --flops 8 --gap 0.05 --json
    """
    cards = " ".join(flop) if flop else None
    found = pokerlab.solve_game(
        cards, hands, stakes=stakes, flops=flops, gap=gap, seed=seed, rake=rake
    )
    if as_json:
        print_json(found)
        return
    print(f"The free seat wins {found.value_low:.6f} to {found.value_high:.6f} chips a game.")
    print(_METHODS[found.method].format(**vars(found)))
    if not found.gap_reached:
        reached = found.value_high - found.value_low
        print(f"The limit on iterations ended the solve, at a gap of {reached:.2g}.")
    _chart("The free seat opens", found.opens)
    for seat, bets in (found.bets_by_hand or {}).items():
        _chart(f"On the flop, the {seat} seat bets", bets)
    print("\n@ gives a percentage, and a dot is never. --json has every figure.")


def _chart(title: str, chances: dict[str, float]) -> None:
    hands = [f"{hand}:{chance:.2f}" for hand, chance in chances.items() if round(chance, 2)]
    print(f"\n{title}:\n{pokerlab.expand_range(','.join(hands)) if hands else 'nothing'}")
