"""`pokerlab game`: Alice's prospects in one game."""

import json
import math
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from pokerlab.base.numbers import percent, significant
from pokerlab.cli.output import AsJson, print_table

if TYPE_CHECKING:
    from pokerlab.strategy.analysis import GameAnalysis

_STRATEGIES = "paper, optimal, best_reply, always or random"


def game(
    stakes: Annotated[str, typer.Option(help="The bet on each of the four streets.")] = "1,1,1,1",
    p: Annotated[str, typer.Option("--p", help="How often a random player bets.")] = "1",
    blind: Annotated[bool, typer.Option("--blind", help="Take turns at a forced bet.")] = False,
    noise: Annotated[str, typer.Option(help="Standard deviation of Alice's errors.")] = "0",
    opponents: Annotated[int, typer.Option(help="1 to 9.")] = 1,
    strategy: Annotated[str, typer.Option(help=f"Alice's: {_STRATEGIES}.")] = "paper",
    opponent_strategy: Annotated[str, typer.Option(help="Theirs, from the same.")] = "random",
    opponent_noise: Annotated[str, typer.Option(help="Standard deviation of theirs.")] = "0",
    ties: Annotated[str, typer.Option(help="A tie's worth in equity: half or strict.")] = "half",
    preflop_threshold: Annotated[str, typer.Option(help="printed (1/2) or pot_odds.")] = "printed",
    horizons: Annotated[str, typer.Option(help="Games to give deficit odds for.")] = "50, 100, 500",
    stacks: Annotated[str, typer.Option(help="Stacks for knockout odds.")] = "10, 25, 50, 100",
    games: Annotated[str | None, typer.Option(help="Sample this many games.")] = None,
    seed: Annotated[int, typer.Option(help="For sampling.")] = 0,
    as_json: AsJson = False,
) -> None:
    """What Alice wins in Elie & Elie's game: exact where possible, otherwise sampled.

    \b
    Examples:
      pokerlab game --stakes 1,2,4,8 --p 0.7
      pokerlab game --strategy best_reply --p 0.5 --json
      pokerlab game --opponent-strategy paper --opponent-noise 0.2
    """
    from pokerlab.strategy.analysis import analyse_game

    analysis = analyse_game(
        stakes=stakes,
        p=p,
        blind=blind,
        noise=noise,
        opponents=opponents,
        strategy=strategy,
        opponent_strategy=opponent_strategy,
        opponent_noise=opponent_noise,
        ties=ties,
        preflop_threshold=preflop_threshold,
        horizons=horizons,
        stacks=stacks,
        games=games,
        seed=seed,
    )
    if as_json:
        fields = asdict(analysis)
        for name in ("games_needed", "match_length"):  # JSON has no infinity or NaN.
            fields[name] = {k: v if math.isfinite(v) else None for k, v in fields[name].items()}
        print(json.dumps(fields, indent=2))
    else:
        _show(analysis)


def _games(games: float) -> str:
    if math.isnan(games):
        return "edge cannot be told from zero"
    return "never" if math.isinf(games) else f"{games:,.0f}"


def _show(analysis: "GameAnalysis") -> None:
    error, how = "", "Exact, over all deals."
    if analysis.games:
        error = f" ± {analysis.std_error:.4f} (standard error)"
        how = f"Sampled: {analysis.games:,} games, seed {analysis.seed}."
    print(f"Alice's mean: {analysis.mean:.6f}{error} chips a game")
    print(f"Variance: {analysis.variance:.5f}\n{how}")

    tables: dict[tuple[str, ...], list[tuple[str, ...]]] = {
        ("Chips won", "Probability"): [
            (f"{chips:.4g}", percent(odds)) for chips, odds in analysis.distribution.items()
        ],
        ("After games", "Not ahead"): [
            (f"{games:,}", percent(odds)) for games, odds in analysis.deficit.items()
        ],
        ("To lead with", "Games needed"): [
            (f"{odds:.0%}", _games(games)) for odds, games in analysis.games_needed.items()
        ],
        ("Stacks", "Alice knocked out", "Expected games"): [
            (f"{chips:,}", percent(odds), significant(analysis.match_length[chips]))
            for chips, odds in analysis.knockout.items()
        ],
    }
    for headings, rows in tables.items():
        if rows:
            print()
            print_table([headings, *rows], text_columns=0)
