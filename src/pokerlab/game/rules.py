"""The rules of one game, who plays it how, and the limits on what may be asked about it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PlainSerializer, WrapValidator, model_validator

from pokerlab.cards.deck import MAX_PLAYERS
from pokerlab.deals.streets import Street, Ties
from pokerlab.game.catalogue import StrategyKind, StrategyName, kind_named, source_of
from pokerlab.runtime.settings import (
    Choices,
    Probability,
    Real,
    Series,
    Settings,
    Whole,
    Word,
    off_or,
)

DEFAULT_FLOPS, DISTINCT_FLOPS, COIN_FLIP = 48, 1755, 0.5
Stake = Annotated[Whole, Field(ge=1, le=1000)]
Stakes = Annotated[Series[Stake], Field(min_length=4, max_length=4)]
Noise = Annotated[Real, Field(ge=0, le=10)]
RakeCap = Annotated[Annotated[Real, Field(ge=0)] | None, off_or("none", "inf", "")]
Streets = Choices[Word[Literal["preflop", "flop", "turn", "river"]]]
PreflopThreshold = Word[Literal["printed", "pot_odds"]]
Games = Annotated[Whole, Field(ge=2, le=1_000_000_000)]
BettingChances = Annotated[Choices[Probability], Field(min_length=1, max_length=101)]
_UP_TO_FIFTY = Field(min_length=1, max_length=50)
Stacks = Annotated[Choices[Annotated[Whole, Field(ge=1, le=2000)]], _UP_TO_FIFTY]
Horizons = Annotated[Choices[Annotated[Whole, Field(ge=1, le=10_000)]], _UP_TO_FIFTY]


def _all_or_a_count(given: Any, validate: Callable[[Any], Any]) -> Any:
    return "all" if str(given).strip().lower() == "all" else validate(given)


Flops = Annotated[
    Whole, Field(ge=8), WrapValidator(_all_or_a_count), PlainSerializer(lambda flops: flops)
]
"""A number, or the word `all`."""


def stakes_label(stakes: Iterable[object]) -> str:
    """As tables and file names have them: `1-2-4-8`."""
    return "-".join(map(str, stakes))


class Game(Settings):
    """On each street all players choose at once whether to bet its stake.

    If anyone bets, those who did not are out; if nobody does, play goes on. The last player in, or
    the best hand at the showdown, takes the pot. Alice has seat 0. The fields are a variant's
    settings, which config/config.yaml explains.
    """

    stakes: Stakes = (1, 1, 1, 1)
    blind: bool = False
    noise: Noise = 0.0
    opponents: Whole = Field(default=1, ge=1, le=MAX_PLAYERS - 1)
    strategy: StrategyName = "paper"
    opponent_strategy: StrategyName = "random"
    opponent_noise: Noise = 0.0
    ties: Word[Ties] = "half"
    opponents_always_bet: Streets = ()
    preflop_threshold: PreflopThreshold = "printed"
    rake: Probability = 0.0
    rake_cap: RakeCap = None

    @model_validator(mode="after")
    def _refuse_what_makes_no_sense(self) -> Self:
        seats = [
            (self.strategy, self.noise, self.opponent_strategy),
            (self.opponent_strategy, self.opponent_noise, self.strategy),
        ]
        for strategy, noise, other in seats:
            if kind_named(strategy).solved and self.opponents > 1:
                raise ValueError(f"{strategy} is solved for one opponent, not {self.opponents}")
            if kind_named(strategy).knows_opponent and kind_named(other).reads_cards:
                raise ValueError(f"{strategy} answers a random or always player, not {other}")
            if noise and not kind_named(strategy).takes_noise:
                raise ValueError(f"noise = {noise:g} blurs a threshold, and {strategy} has none")
        if self.opponents_always_bet and self.kind_of(1).reads_cards:
            raise ValueError("opponents_always_bet is for random opponents")
        return self

    @property
    def has_exact_law(self) -> bool:
        return self.is_enumerable and not self.kind_of(1).reads_cards

    @property
    def is_enumerable(self) -> bool:
        """Whether Alice's chance of betting is known in every spot.

        Averaging over noise takes a threshold, which a user's function need not have.
        """
        return self.opponents == 1 and not (self.noise and source_of(self.strategy))

    @property
    def strategy_files(self) -> list[Path]:
        """The users' files that define this game's strategies."""
        sources = map(source_of, (self.strategy, self.opponent_strategy))
        return sorted({source.file for source in sources if source})

    @property
    def depends_on_p(self) -> bool:
        return self.kind_of(0).uses_p or self.kind_of(1).uses_p

    @property
    def largest_loss(self) -> int:
        return sum(self.stakes)

    def without_players(self) -> "Game":
        """The game with default players, so that games that differ in those share a solution."""
        return Game(stakes=self.stakes, ties=self.ties, rake=self.rake, rake_cap=self.rake_cap)

    def as_alice_plays(self, p: float) -> tuple["Game", float]:
        """The game and p, with all that cannot change her heads-up play put back to its default."""
        hers, kept = self.kind_of(0), {"stakes", "blind", "strategy"}
        if hers.reads_cards:
            kept |= {"noise", "ties", "preflop_threshold"}
        if hers.solved:
            kept |= {"rake", "rake_cap"}
        if hers.knows_opponent:
            kept |= {"opponent_strategy", "opponents_always_bet"}
        knows_p = hers.uses_p or (hers.knows_opponent and self.depends_on_p)
        return Game(**self.model_dump(include=kept)), p if knows_p else 1.0

    def with_rake(self, rake: float) -> Self:
        """The same game under an uncapped rake."""
        return self.model_copy(update={"rake": rake, "rake_cap": None})

    def strategy_of(self, seat: int) -> str:
        return self.opponent_strategy if seat else self.strategy

    def kind_of(self, seat: int) -> StrategyKind:
        return kind_named(self.strategy_of(seat))

    def noise_of(self, seat: int) -> float:
        return self.opponent_noise if seat else self.noise

    def bet_chances(self, seat: int, p: float, *, has_blind: bool = False) -> tuple[float, ...]:
        """How often, street by street, a card-blind player in `seat` bets."""
        forced = {*(self.opponents_always_bet if seat else ()), *["preflop"] * has_blind}
        chance = p if self.kind_of(seat).uses_p else 1.0
        return tuple(1.0 if str(street) in forced else chance for street in Street)
