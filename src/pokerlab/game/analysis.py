"""`analyse_game`: Alice's winnings and long run in one game, without the workflow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field

from pokerlab.deals.tables import THREADS, stored_tree
from pokerlab.game.engine import sampled_law
from pokerlab.game.exact import action_sequences, exact_law
from pokerlab.game.exploit import Opponent, exploitability, responses_on, sample_flops
from pokerlab.game.players import UserStrategy, seat_strategies
from pokerlab.game.rules import DEFAULT_FLOPS, Flops, Game, Horizons, Stacks
from pokerlab.game.user_strategy import Answers, StrategyFunction
from pokerlab.longrun.deficit import deficit, deficit_interval, games_needed
from pokerlab.longrun.knockout import knockout
from pokerlab.runtime import InputError
from pokerlab.runtime.settings import Probability, Seed, Settings, Whole

_DEFAULT_GAMES = 500_000


@dataclass(frozen=True)
class GameAnalysis:
    """Alice's prospects, in chips a game and in probabilities. docs/beyond.md explains each."""

    method: str
    mean: float
    variance: float
    std_error: float
    games: int | None
    seed: int | None
    distribution: dict[float, float]
    deficit: dict[int, float]
    games_needed: dict[float, float]
    knockout: dict[int, float]
    match_length: dict[int, float]
    deficit_interval: dict[int, tuple[float, float]]
    games_needed_interval: dict[float, tuple[float, float]]
    knockout_error: dict[int, float]
    long_run_methods: dict[str, dict[float, str]]
    rake: float
    exploitability: float | None = None
    exploitability_std_error: float | None = None
    exploitability_flops: int | None = None


class _Question(Settings):
    p: Probability
    horizons: Horizons
    stacks: Stacks
    games: Annotated[Whole, Field(ge=2, le=100_000_000)] | None
    seed: Seed
    exploit: bool
    flops: Flops


def analyse_game(
    *,
    stakes: Sequence[int] | str = (1, 1, 1, 1),
    p: float | str = 1.0,
    blind: bool = False,
    noise: float | str = 0.0,
    opponents: int | str = 1,
    strategy: str | StrategyFunction = "paper",
    opponent_strategy: str | StrategyFunction = "random",
    opponent_noise: float | str = 0.0,
    ties: str = "half",
    preflop_threshold: str = "printed",
    horizons: Sequence[int] | str = (50, 100, 500),
    stacks: Sequence[int] | str = (10, 25, 50, 100),
    games: int | str | None = None,
    seed: int | str = 0,
    rake: float | str = 0.0,
    rake_cap: float | str | None = None,
    exploit: bool = False,
    flops: int | str | None = None,
) -> GameAnalysis:
    """Alice's winnings in Elie & Elie's game, played as written.

    The answer is exact heads-up against an opponent who ignores his cards, and sampled otherwise,
    or whenever `games` is given. A strategy is a name, `FILE.py:FUNCTION`, or a function of
    (street, equity, pot, opponents left) that returns whether to bet, or with what probability.
    `exploit` adds her exploitability, from a sample of `flops`, or exactly if that is "all".
    Impossible values and unsupported combinations raise `InputError`.
    """
    given: dict[str, Any] = dict(locals())
    seats = strategy, opponent_strategy
    own = [UserStrategy(Answers(seat)) if callable(seat) else None for seat in seats]
    if any(own) and "best_reply" in seats:
        raise InputError("best_reply answers a random or always player, not a function")
    # A function combines with whatever the paper's rule does.
    given |= {seat: "paper" for seat in ("strategy", "opponent_strategy") if callable(given[seat])}
    given["exploit"] = exploit or flops is not None
    given["flops"] = DEFAULT_FLOPS if flops is None else flops
    game = Game.checked({name: given[name] for name in given if name in Game.model_fields})
    asked = _Question.checked({name: given[name] for name in _Question.model_fields})
    # `game` names a function as the paper's rule, so it cannot rule out noise on one.
    enumerable = game.is_enumerable and not (own[0] and game.noise)
    if asked.exploit and not enumerable:
        cause = "your own strategy without noise" if game.opponents == 1 else "one opponent"
        raise InputError(f"exploitability is found only for {cause}")

    tables = stored_tree()
    named = seat_strategies(game, asked.p, tables)
    strategies = [own[min(seat, 1)] or each for seat, each in enumerate(named)]
    if game.has_exact_law and enumerable and asked.games is None:
        law = exact_law(action_sequences(game, strategies[0], tables), game, asked.p)
    else:
        size = asked.games or _DEFAULT_GAMES
        law = sampled_law(game, strategies, tables, size, asked.seed, "game")

    behind = deficit(law, asked.horizons)
    lows, highs = (end.tolist() for end in deficit_interval(law, asked.horizons))
    leads = games_needed(law)
    matches = {chips: knockout(law, chips) for chips in asked.stacks if game.opponents == 1}
    analysis = GameAnalysis(
        method=law.method,
        mean=law.mean,
        variance=law.variance,
        std_error=law.std_error,
        games=law.games,
        seed=asked.seed if law.games else None,
        distribution=dict(zip(law.winnings.tolist(), law.probabilities.tolist(), strict=True)),
        deficit=dict(zip(asked.horizons, behind.odds.tolist(), strict=True)),
        games_needed={level: lead.games for level, lead in leads.items()},
        knockout={chips: match.probability for chips, match in matches.items()},
        match_length={chips: match.expected_games for chips, match in matches.items()},
        deficit_interval=dict(zip(asked.horizons, zip(lows, highs, strict=True), strict=True)),
        games_needed_interval={level: (lead.low, lead.high) for level, lead in leads.items()},
        knockout_error={chips: match.error for chips, match in matches.items()},
        long_run_methods={
            "deficit": dict(zip(asked.horizons, behind.method, strict=True)),
            "games_needed": {level: lead.method for level, lead in leads.items()},
            "knockout": {chips: match.method for chips, match in matches.items()},
        },
        rake=game.rake,
    )
    if not asked.exploit:
        return analysis

    alice, sample = Opponent(game, strategies[0], tables), sample_flops(asked.flops, asked.seed)
    found = exploitability(alice, sample, responses_on(alice, sample.cards, THREADS))
    return replace(
        analysis,
        exploitability=found.value,
        exploitability_std_error=found.std_error,
        exploitability_flops=found.flops,
        seed=analysis.seed if sample.strata is None else asked.seed,
    )
