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
    small_blind: Chips = 500
    big_blind: Chips = 1_000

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
    aa_bluffer: Weight = 1.0
    t8o_bluffer: Weight = 1.0
    random: Weight = 1.0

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


class Death(Settings):
    runs: Runs = 500
    agents: Agents = 10_000
    other_sizes: Choices[Agents] = Field(default=(40, 300, 1_000), max_length=20)

    @property
    def sizes(self) -> list[int]:
        return sorted({self.agents, *self.other_sizes})


class Learning(Settings):
    runs: Runs = 100
    epochs: Whole = Field(default=40, ge=1, le=1_000)
    rate: Probability = 1.0
    information: Choices[Word[Information]] = Field(default=get_args(Information), min_length=1)
    stacks: Choices[Word[StackRule]] = Field(default=get_args(StackRule), min_length=1)
    agents_carried: Agents = 10_000
    agents_reset: Agents = 300

    def agents(self, stacks: str) -> int:
        return self.agents_carried if stacks == "carried" else self.agents_reset


class Imitation(Settings):
    runs: Runs = 200
    agents: Whole = Field(default=100, ge=2, le=10_000, multiple_of=2)
    encounters: Choices[Word[Encounter]] = Field(default=("duel", "hand"), min_length=1)


class MixSweep(Settings):
    runs: Runs = 3_000
    agents: Agents = 120
    shares: Choices[Annotated[Real, Field(ge=0, lt=1)]] = Field(
        default=(0.0, 0.25, 0.5, 0.75), min_length=1, max_length=20
    )


class PopulationSettings(Settings):
    stakes: Blinds = Blinds()
    mix: Mix = Mix()
    pairwise: Pairwise = Pairwise()
    death: Death = Death()
    learning: Learning = Learning()
    imitation: Imitation = Imitation()
    sweep: MixSweep = MixSweep()
