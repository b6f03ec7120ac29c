import numpy as np
import pandas as pd
import pytest
from notebook_cells import shown_by

from pokerlab import analyse_game
from pokerlab.deals.tables import Tables, stored_arrays
from pokerlab.game.exact import exact_law
from pokerlab.game.rules import Game
from pokerlab.studies.beyond.comparisons import compare_strategies, skill_ladder, table_sizes
from pokerlab.studies.beyond.edges import shared_sequences


@pytest.mark.parametrize(("stakes", "p"), [((1, 1, 1, 1), 0.85), ((5, 1, 2, 9), 0.1)])
def test_no_strategy_beats_the_best_reply(stakes, p):
    table = compare_strategies(stored_arrays(), stakes, (p, 0.5, 1.0))["table"]
    means = table.pivot(index="p", columns="strategy", values="mean")
    assert (means.max(axis=1) <= means["best_reply"] + 1e-9).all()
    assert means["optimal"][1] == pytest.approx(means["best_reply"][1])
    # She wins what he has paid when he first fails to bet, and showdowns are even.
    paid = np.cumsum((0, *stakes[:-1]))
    assert means["always"][0.5] == pytest.approx(paid @ 0.5 ** np.arange(1, 5))
    assert means["always"][0.5] > means["paper"][0.5]


def test_at_level_stakes_the_best_reply_ignores_her_cards_up_to_four_fifths():
    made = compare_strategies(stored_arrays(), (1, 1, 1, 1), (0.8, 0.9))
    means = made["table"].pivot(index="p", columns="strategy", values="mean")
    assert means["best_reply"][0.8] == pytest.approx(means["always"][0.8], abs=1e-12)
    assert means["best_reply"][0.9] > means["always"][0.9] > means["paper"][0.9]

    # At the end of the range in which it beats her rule, the two earn the same.
    start, end = made["without_looking"].loc[0, ["from_p", "up_to_p"]]
    assert start < 0.5 < 0.9 < end < 1
    paper = shared_sequences(Game(), 1.0, Tables(stored_arrays()))
    unlooked = sum(paid * end**paid * (1 - end) for paid in range(4))
    assert exact_law(paper, Game(), end).mean == pytest.approx(unlooked)


def test_the_edge_is_drawn_with_its_sign_against_the_noise(tmp_path):
    ladder = pd.DataFrame(
        {
            "opponent_strategy": ["random", "paper", "paper", "paper"],
            "opponent_noise": [0, 0.5, 0.1, 0.05],
            "mean": [0.4, 0.2, 0.01, -0.02],
            "std_error": 0.001,
            "better": ["alice", "alice", "alice", "opponent"],
        }
    )
    ladder[["games_95_low", "games_95", "games_95_high", "quotable"]] = 90, 100, 110, True
    cells = 'def (chips|draw_games)|"beyond_ladder"'
    shown = shown_by(tmp_path, "beyond", {}, {"ladder": ladder}, only=cells)
    alice, bob = shown["beyond_ladder"].axes[0].containers
    assert alice.lines[0].get_xydata().tolist() == [[0.1, 0.01], [0.5, 0.2]]
    [interval] = bob.lines[2][0].get_segments()
    assert interval.ravel() == pytest.approx([0.05, -0.02196, 0.05, -0.01804], abs=1e-5)


def test_the_ladder_runs_from_a_known_edge_to_none():
    ladder = skill_ladder(stored_arrays(), (1, 1, 1, 1), (0, 0.3), games=50_000, seed=1)["table"]
    coin, noisy, equal = ladder.itertuples()
    assert abs(coin.mean - 0.383455) < 4 * coin.std_error
    assert coin.games_95_high < noisy.games_95_low < noisy.games_95 < noisy.games_95_high
    assert noisy.std_error < noisy.std_error_without_duplicates
    assert abs(coin.break_even_rake - 0.417129) < 4 * coin.break_even_rake_std_error
    assert np.isnan(equal.break_even_rake)
    assert (equal.mean, equal.better, equal.games_75) == (0, "undecided", np.inf)


def test_the_ladder_spends_its_deals_where_the_edge_is_slight():
    _, wide, slight = skill_ladder(stored_arrays(), (1, 1, 1, 1), (0.1, 0.3), 100_000, 1)[
        "table"
    ].itertuples()
    assert slight.quotable
    assert slight.deals > wide.deals
    assert (
        0.8 < slight.games_95_low / slight.games_95 < slight.games_95_high / slight.games_95 < 1.25
    )
    # Twenty million plain games gave about 157,000, itself good to about 12%.
    assert slight.games_95_low < 157_000 * 1.12
    assert slight.games_95_high > 157_000 / 1.12
    pool = analyse_game(opponent_strategy="paper", opponent_noise=0.3, games=400_000)
    assert abs(wide.mean - pool.mean) < 4 * np.hypot(wide.std_error, pool.std_error)
    assert wide.variance == pytest.approx(pool.variance, rel=0.03)


def test_the_smallest_table_is_the_reference_game():
    sizes = table_sizes(stored_arrays(), (1, 1, 1, 1), 4, games=50_000, seed=1)["table"]
    assert sizes["players"].tolist() == [2, 2, 3, 3, 4, 4]
    assert abs(sizes["mean"][0] - 0.331141) < 4 * sizes["std_error"][0]
