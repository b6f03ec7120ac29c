"""Settings of the study. docs/population.md says which defaults the poster gives."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from pokerlab.runtime.settings import Choices, Probability, Real, Settings, Whole, Word

AgentKind = Literal["rational", "aa_bluffer", "t8o_bluffer", "random"]
RandomKind = Literal["broad", "tight"]
Information = Literal["complete", "incomplete"]
StackRule = Literal["carried", "reset"]
Encounter = Literal["hand", "duel"]
STRATEGIES: tuple[AgentKind, ...] = get_args(AgentKind)
RANDOM_KINDS: tuple[RandomKind, ...] = get_args(RandomKind)

Chips = Annotated[Whole, Field(ge=1, le=1_000_000_000)]
Agents = Annotated[Whole, Field(ge=4, le=1_000_000)]
Runs = Annotated[Whole, Field(ge=2, le=1_000_000)]
Weight = Annotated[Real, Field(ge=0, le=1_000_000)]


class Blinds(Settings):
    stack: Chips = 100_000
    """Each agent's chips at the start. Inferred from the poster's tables, like the blinds."""
    small_blind: Chips = 500
    """Posted by the player who acts first."""
    big_blind: Chips = 1_000
    """Posted by the other player. An agent with fewer chips than this is broke."""

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.small_blind <= self.big_blind <= self.stack:
            raise ValueError(
                "should have small_blind <= big_blind <= stack, "
                f"not {self.small_blind}, {self.big_blind} and {self.stack}"
            )
        return self


class Mix(Settings):
    rational: Weight = 1.0
    """Weight of the agents who value the holding that they were dealt."""
    aa_bluffer: Weight = 1.0
    """Weight of the agents who always bet as if they held aces."""
    t8o_bluffer: Weight = 1.0
    """Weight of the agents who always bet as if they held ten-eight offsuit."""
    random: Weight = 1.0
    """Weight of the agents who draw a valuation at random."""

    @property
    def weights(self) -> tuple[float, ...]:
        return tuple(getattr(self, strategy) for strategy in STRATEGIES)

    @model_validator(mode="after")
    def _has_rivals(self) -> Self:
        if sum(weight > 0 for weight in self.weights) < 2:
            raise ValueError("should give at least two strategies a weight above 0")
        return self


class Pairwise(Settings):
    hands: Whole = Field(default=10_000_000, ge=1_000, le=2_000_000_000)
    """Hands for each pairing. Inferred from the gaps between the poster's repeated cells."""


class Death(Settings):
    runs: Runs = 500
    """Runs for each size, reading and kind of random."""
    agents: Agents = 10_000
    """Size of the population that is compared with the poster, which gives none. Tuned."""
    other_sizes: Choices[Agents] = Field(default=(40, 300, 1_000), max_length=20)
    """More sizes, to show how much the result depends on that one."""

    @property
    def sizes(self) -> list[int]:
        return sorted({self.agents, *self.other_sizes})


class Learning(Settings):
    runs: Runs = 100
    """Runs that each curve averages."""
    epochs: Whole = Field(default=40, ge=1, le=1_000)
    """Length of a run. An epoch is one hand for every two living agents."""
    rate: Probability = 1.0
    """The share of its confidence in a strategy that an agent loses with its whole stack."""
    information: Choices[Word[Information]] = Field(default=get_args(Information), min_length=1)
    """`complete`: lost confidence goes to the winner's strategy. `incomplete`: to all others."""
    stacks: Choices[Word[StackRule]] = Field(default=get_args(StackRule), min_length=1)
    """`carried` from hand to hand, with broke agents removed, or `reset` before every hand."""
    agents_carried: Agents = 10_000
    """Size of the population when stacks are carried. Tuned."""
    agents_reset: Agents = 300
    """Size of the population when stacks are reset, as in the author's later code."""

    def agents(self, stacks: str) -> int:
        return self.agents_carried if stacks == "carried" else self.agents_reset


class Imitation(Settings):
    runs: Runs = 200
    """Runs for each encounter, reading and kind of random."""
    agents: Whole = Field(default=100, ge=2, le=10_000, multiple_of=2)
    """Size of the population, half rational and half random."""
    encounters: Choices[Word[Encounter]] = Field(default=("duel", "hand"), min_length=1)
    """What an agent must lose to copy the winner: one `hand`, or a `duel` for all its chips."""


class MixSweep(Settings):
    runs: Runs = 3_000
    """Runs of the death dynamic for each starting mix and kind of random."""
    agents: Agents = 120
    """Size of the population."""
    shares: Choices[Annotated[Real, Field(ge=0, lt=1)]] = Field(
        default=(0.0, 0.25, 0.5, 0.75), min_length=1, max_length=20
    )
    """Starting shares that each strategy takes in turn. The other three split the rest evenly."""


class PopulationSettings(Settings):
    stakes: Blinds = Blinds()
    """The stack and the blinds, in every part of the study."""
    mix: Mix = Mix()
    """The starting mix of the death dynamic and of weighted learning, as relative weights."""
    pairwise: Pairwise = Pairwise()
    """Every strategy against every other, with fresh stacks for each hand."""
    death: Death = Death()
    """Agents play, without learning, until one is left."""
    learning: Learning = Learning()
    """Losers lose confidence in the strategy that they played."""
    imitation: Imitation = Imitation()
    """Rational against random agents, where the loser copies the winner."""
    sweep: MixSweep = MixSweep()
    """The death dynamic from uneven starting mixes, with a correct showdown."""
