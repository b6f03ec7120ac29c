"""`pokerlab game`: Alice's prospects in one game."""

import math
from collections.abc import Sequence
from typing import Annotated

import typer
from typer import Option

import pokerlab
from pokerlab.cli.output import AsJson, Text, print_json, print_table
from pokerlab.present.numbers import count_between, percent, significant, with_error
from pokerlab.present.words import words


def game(
    context: typer.Context,
    stakes: Annotated[str, Option(help="The bet on each of the four streets.")] = "1,1,1,1",
    p: Annotated[str, Option("--p", help="How often a random player bets.")] = "1",
    blind: Annotated[bool, Option("--blind", help="Take turns at a forced bet.")] = False,
    noise: Annotated[str, Option(help="Standard deviation of Alice's errors.")] = "0",
    opponents: Annotated[str, Option(help="1 to 9.")] = "1",
    strategy: Annotated[str, Option(help="Alice's, from those above.")] = "paper",
    opponent_strategy: Annotated[str, Option(help="Her opponents'.")] = "random",
    opponent_noise: Annotated[str, Option(help="Standard deviation of theirs.")] = "0",
    ties: Annotated[str, Option(help="A tie's worth in equity: half or strict.")] = "half",
    preflop_threshold: Annotated[str, Option(help="printed (1/2) or pot_odds.")] = "printed",
    rake: Annotated[str, Option(help="The house's share of a pot, such as 0.05.")] = "0",
    rake_cap: Annotated[Text, Option(help="The most that it takes, in chips.")] = None,
    horizons: Annotated[str, Option(help="Games to give deficit odds for.")] = "50, 100, 500",
    stacks: Annotated[str, Option(help="Stacks for knockout odds.")] = "10, 25, 50, 100",
    games: Annotated[Text, Option(help="Sample this many games.")] = None,
    seed: Annotated[str, Option(help="For sampling.")] = "0",
    exploit: Annotated[bool, Option("--exploit", help="Add her exploitability.")] = False,
    flops: Annotated[Text, Option(help="Flops to sample for that, or all (minutes).")] = None,
    as_json: AsJson = False,
) -> None:
    """What Alice wins in Elie & Elie's game: exact where possible, otherwise sampled.

    Her exploitability is what a Bob who knows her strategy wins.

    \b
    Strategies:
      paper             bets when equity reaches the pot odds
      optimal           best only against an opponent who always bets
      best_reply        best against a random opponent whose p it knows
      always            bets without looking
      random            bets with probability p
      FILE.py:FUNCTION  runs your function of (street, equity, pot, opponents)

    \b
    Examples:
      pokerlab game --stakes 1,2,4,8 --p 0.7 --rake 0.05
      pokerlab game --strategy best_reply --p 0.5 --json
      pokerlab game --strategy mine.py:stubborn --exploit
      pokerlab game --opponent-strategy paper --opponent-noise 0.2
    """

    # Each option but --json is the argument of the same name.
    options = {name: value for name, value in context.params.items() if name != "as_json"}
    analysis = pokerlab.analyse_game(**options)
    if as_json:
        print_json(analysis)
    else:
        _print_means(analysis)
        _print_tables(analysis)


def _print_means(analysis: "pokerlab.GameAnalysis") -> None:
    from pokerlab.game.rules import DISTINCT_FLOPS

    mean, variance = f"{analysis.mean:.6f}", f"{analysis.variance:.5f}"
    how = "Exact, over all deals."
    if analysis.games:
        mean = f"{with_error(analysis.mean, analysis.std_error)} (standard error)"
        variance = significant(analysis.variance)
        how = f"Sampled: {analysis.games:,} games, seed {analysis.seed}. Intervals are at 95%."
    print(f"Alice's mean: {mean} chips a game\nVariance: {variance}\n{how}")
    if analysis.exploitability is not None:
        won, how = f"{analysis.exploitability:.6f}", "Exact, over all flops."
        if error := analysis.exploitability_std_error:
            won = f"{with_error(analysis.exploitability, error)} (standard error)"
        if analysis.exploitability_flops != DISTINCT_FLOPS:
            how = f"Sampled: {analysis.exploitability_flops:,} flops, seed {analysis.seed}."
        print(f"\nA Bob who knows her strategy wins: {won} chips a game\n{how}")


def _print_tables(analysis: "pokerlab.GameAnalysis") -> None:
    def method(figure: str, key: float) -> str:
        return words(analysis.long_run_methods[figure][key]).replace("markov", "Markov")

    amounts = [(f"{chips:.4g}", percent(odds)) for chips, odds in analysis.distribution.items()]
    _print_rows(("Chips won", "Probability"), amounts)
    deficits = [
        (f"{games:,}", _odds(odds, *analysis.deficit_interval[games]), method("deficit", games))
        for games, odds in analysis.deficit.items()
    ]
    _print_rows(("After games", "Not ahead", "Method"), deficits)
    leads, matches = [], []
    for level, games in analysis.games_needed.items():
        needed = _games(games, *analysis.games_needed_interval[level])
        leads.append((f"{level:.0%}", needed, method("games_needed", level)))
    _print_rows(("To lead with", "Games needed", "Method"), leads)
    for chips, odds in analysis.knockout.items():
        error, length = analysis.knockout_error[chips], significant(analysis.match_length[chips])
        knocked_out = _odds(odds, odds - error, odds + error)
        matches.append((f"{chips:,}", knocked_out, length, method("knockout", chips)))
    _print_rows(("Stacks", "Alice knocked out", "Expected games", "Method"), matches)
    if analysis.knockout and analysis.rake:
        print("\nWith rake, a knockout is losing her stack before winning as much again.")


def _print_rows(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    if rows:
        print()
        print_table([headings, *rows], text_columns=0)


def _odds(odds: float, low: float, high: float) -> str:
    if math.isnan(odds):
        return "too few games to say"
    ends = percent(max(low, 0)), percent(min(high, 1))
    return percent(odds) + (f" ({ends[0]} to {ends[1]})" if ends[0] != ends[1] else "")


def _games(games: float, low: float, high: float) -> str:
    if not math.isnan(games):
        return count_between(games, low, high)
    least = f": {count_between(games, low, high)}" if math.isfinite(low) else ""
    return f"edge cannot be told from zero{least}"
