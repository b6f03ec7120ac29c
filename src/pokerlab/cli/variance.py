"""`pokerlab variance`: what a win rate and its deviation mean in the long run."""

import math
from typing import Annotated

import typer

from pokerlab.cli.output import AsJson, Text, print_json, print_table
from pokerlab.present.numbers import percent, significant


def variance(
    rate: Annotated[str, typer.Option(help="Big blinds won per 100 hands.")],
    sd: Annotated[str, typer.Option(help="Their standard deviation, per 100 hands.")],
    hands: Annotated[str, typer.Option(help="Hands played, or to be played.")],
    bankroll: Annotated[Text, typer.Option(help="In big blinds.")] = None,
    risk: Annotated[Text, typer.Option(help="Find the bankroll for this risk of ruin.")] = None,
    as_json: AsJson = False,
) -> None:
    """Downswings, bankrolls and the odds of going broke, from a rate and a deviation alone.

    \b
    Examples:
      pokerlab variance --rate 5 --sd 90 --hands 50_000 --bankroll 3000
      pokerlab variance --rate 5 --sd 90 --hands 50_000 --risk 0.05
    """
    from pokerlab.skill.variance import VarianceQuestion, answer_variance

    given = {"rate": rate, "sd": sd, "hands": hands, "bankroll": bankroll, "risk": risk}
    answer = answer_variance(VarianceQuestion.checked(given))
    if as_json:
        print_json(answer)
        return
    interval = f"95% interval {significant(answer.low)} to {significant(answer.high)}"
    print(f"{significant(answer.rate)} bb/100 over {answer.hands:,} hands ({interval}).")
    print(answer.sentence)
    if math.isfinite(answer.hands_to_lead):
        print(f"At this rate, {answer.hands_to_lead:,.0f} hands end ahead 95% of the time.")
    print(
        f"The deepest downswing within {answer.hands:,} hands at this rate: median "
        f"{significant(answer.downswing_median)} big blinds, 95th percentile "
        f"{significant(answer.downswing_95)}."
    )
    behind = answer.deficit, answer.deficit_if_measured
    rows = [(f"Behind after {answer.hands:,} more hands", *map(percent, behind))]
    if answer.risk_of_ruin is not None and answer.risk_of_ruin_if_measured is not None:
        ruin = answer.risk_of_ruin, answer.risk_of_ruin_if_measured
        rows.append((f"Ever losing {answer.bankroll:,.10g} big blinds", *map(percent, ruin)))
    bankrolls = answer.bankroll_needed, answer.bankroll_needed_if_measured
    needed = [bankroll for bankroll in bankrolls if bankroll is not None]
    if answer.risk:
        sizes = (significant(n) if math.isfinite(n) else "none is enough" for n in needed)
        rows.append((f"Big blinds for a {100 * answer.risk:g}% risk of ruin", *sizes))
    print()
    print_table([("", "If the rate is true", "If these hands measured it"), *rows])
    if math.inf in needed and answer.rate > 0:
        print("Measured over so few hands, the odds of having no edge are alone above that risk.")
    elif math.inf in needed:
        print("No bankroll is enough without an edge: ruin is certain in the end.")
