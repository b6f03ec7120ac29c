import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from pokerlab.runtime.sampling import Shard, stream
from pokerlab.studies.population import estimates
from pokerlab.studies.population.dynamics import Dynamic, Population, apportion, evolve, learn
from pokerlab.studies.population.experiments import play_imitation, play_learning, play_sizes
from pokerlab.studies.population.hand import new_game
from pokerlab.studies.population.settings import Blinds, Death, Imitation, Learning, Mix

ONE_JOB = {"shard": Shard(seed=1), "threads": 1}


def evolved(game, dynamic, epochs, seed):
    population = Population.of([50] * 4)
    census = evolve(stream(seed), game, dynamic._replace(epochs=epochs - 1), population, 1)
    return population, census[0, -1].sum()


@pytest.mark.parametrize("reading", ["as_written", "as_computed"])
@pytest.mark.parametrize("stakes", [Blinds(), Blinds(stack=3, small_blind=1, big_blind=3)])
@pytest.mark.parametrize(
    ("dynamic", "epochs"), [(Dynamic(), 1), (Dynamic(True, 1.0, True), 6), (Dynamic(True, 0.5), 6)]
)
def test_chips_stay_with_the_living_or_leave_with_the_broke(
    heads_up_preflop, reading, stakes, dynamic, epochs
):
    game = new_game(heads_up_preflop, stakes, reading, "broad")
    for seed in range(10):
        population, living = evolved(game, dynamic, epochs, seed)
        alive, removed = np.split(population.stacks[population.order], [living])
        assert sorted(population.order) == list(range(200))
        assert alive.sum() + removed.sum() == 200 * stakes.stack
        assert alive.min() >= stakes.big_blind > removed.max() >= removed.min() >= 0
        assert (living == 1) == (epochs == 1)


@pytest.mark.parametrize("sees_winner", [True, False])
def test_agents_play_their_heaviest_weight(heads_up_preflop, sees_winner):
    game = new_game(heads_up_preflop, Blinds(), "as_written", "tight")
    population, living = evolved(game, Dynamic(False, 1.0, sees_winner), 20, seed=1)
    confidence = population.confidence
    assert living == 200
    assert (population.stacks == game.stack).all()
    assert np.allclose(confidence.sum(axis=1), 1)
    assert (confidence[range(200), population.strategies] == confidence.max(axis=1)).all()
    assert (population.strategies != population.founders).any()


def test_lost_confidence_goes_to_the_winner_or_to_all_others():
    seen, unseen = np.array([[0.6, 0.4, 0, 0]] * 2)
    assert learn(seen, 0, 0.75, 2, 0.0) == 2
    assert learn(unseen, 0, 0.75, -1, 0.0) == 1
    assert seen == pytest.approx([0.15, 0.4, 0.45, 0])
    assert unseen == pytest.approx([0.15, 0.55, 0.15, 0.15])


def test_equal_weights_are_equally_likely():
    chosen = [
        learn(np.array([0, 1.0, 0, 0]), 1, 1.0, -1, luck) for luck in (0.33, 0.34, 0.66, 0.67)
    ]
    assert chosen == [0, 2, 2, 3]


@given(st.integers(4, 10**6), st.lists(st.floats(0, 1e6), min_size=4, max_size=4).filter(any))
def test_apportioning_is_within_one_agent_of_the_weights(agents, weights):
    counts = apportion(agents, weights)
    assert sum(counts) == agents
    assert np.abs(counts - agents * (np.array(weights) / sum(weights))).max() < 1


def test_in_a_fair_game_a_strategy_survives_as_often_as_it_starts(heads_up_preflop):
    game = new_game(heads_up_preflop, Blinds(), "as_written", "broad")
    wins = evolve(stream(1), game, Dynamic(), Population.of([0, 3, 9, 0]), 4_000).sum((0, 1))
    assert wins[1] + wins[2] == 4_000
    assert binomtest(wins[1], 4_000, 3 / 12).pvalue > 1e-4


def test_the_death_dynamic_agrees_with_an_independent_model(heads_up_preflop):
    settings = Death(runs=4_000, agents=200, other_sizes=())
    table = estimates.death_table(
        play_sizes(heads_up_preflop, Blinds(), Mix(), settings, **ONE_JOB)["tally"]
    )
    # 10,000 runs each: rational, AA, T8o and random.
    expected = {"broad": [0.345, 0.193, 0.243, 0.219], "tight": [0.333, 0.195, 0.241, 0.231]}
    for (reading, random), rows in table.groupby(["reading", "random"]):
        ranking = rows.sort_values("win_share")["strategy"].tolist()
        assert (ranking[0], ranking[-1]) == ("aa_bluffer", "rational")
        if reading == "as_computed":
            error = rows["std_error"] * np.sqrt(1 + 4_000 / 10_000)
            assert (abs(rows["win_share"] - expected[random]) < 4 * error).all()
    for row in table.itertuples():
        interval = binomtest(row.wins, row.runs).proportion_ci(0.99, "wilson")
        assert (row.low, row.high) == pytest.approx(interval)


@pytest.mark.parametrize(
    ("stacks", "epoch", "their_runs", "expected"),
    [
        (
            "carried",
            10,
            1_000,
            [[27, 20, 16, 37], [25, 23, 19, 34], [32, 25, 18, 26], [28, 26, 20, 25]],
        ),
        (
            "reset",
            40,
            100,
            [[52, 11, 21, 17], [25, 22, 20, 33], [49, 10, 22, 20], [28, 25, 21, 26]],
        ),
    ],
)
def test_learning_agrees_with_an_independent_model(
    heads_up_preflop, stacks, epoch, their_runs, expected
):
    """Percentages for broad then tight random, each under complete then incomplete information."""
    settings = Learning(runs=40, epochs=epoch, stacks=stacks, agents_reset=200)
    tallies = play_learning(heads_up_preflop, Blinds(), Mix(), settings, **ONE_JOB)["tally"]
    table = estimates.learning_table(tallies)
    assert (table.query("epoch == 0")["density"] == 0.25).all()
    rows = table.query("reading == 'as_computed' and epoch == @epoch")
    error = rows["std_error"] * np.sqrt(1 + 40 / their_runs)
    assert (abs(rows["density"] - np.ravel(expected) / 100) < 4 * error + 0.005).all()


def test_imitation_is_a_gamblers_ruin(heads_up_preflop):
    settings = Imitation(runs=4_000, agents=12)
    tallies = play_imitation(heads_up_preflop, Blinds(), settings, **ONE_JOB)["tally"]
    table = estimates.imitation_table(tallies).assign(encounters=tallies["encounters"])
    for row in table.itertuples():
        odds = (1 - row.encounter_win_rate) / row.encounter_win_rate
        assert abs(row.takeover_share - 1 / (1 + odds**6)) < 4 * row.std_error
    duels = table.query("reading == 'as_written' and encounter == 'duel'")
    error = 0.5 / np.sqrt(duels["encounters"])
    assert (abs(duels["encounter_win_rate"] - [0.527, 0.516]) < 4 * error + 0.0005).all()
