from itertools import combinations

import numpy as np
import pytest
from phevaluator import evaluate_cards
from phevaluator.card import Card

from pokerlab.cards.dealing import deal
from pokerlab.cards.deck import COMBINATIONS, STARTING_HANDS
from pokerlab.deals.preflop import preflop_equity
from pokerlab.deals.streets import Street


def ids(text):
    return [Card.to_id(text[i : i + 2]) for i in range(0, len(text), 2)]


def brute_force(held, board):
    """The shares of opposing holdings beaten and tied, on each way of completing the board."""
    unseen = set(range(52)) - {*held, *board}
    shares = []
    for runout in combinations(unseen, 5 - len(board)):
        hers = evaluate_cards(*held, *board, *runout)
        others = combinations(unseen - set(runout), 2)
        theirs = np.array([evaluate_cards(*other, *board, *runout) for other in others])
        shares.append(((theirs > hers).mean(), (theirs == hers).mean()))
    return np.array(shares).T


def positions(street, count, *special):
    dealt = deal(np.random.default_rng(street), count, 2 + street.board_size).tolist()
    return [(street, cards) for cards in dealt + [ids(text) for text in special]]


@pytest.mark.parametrize(
    ("street", "cards"),
    [
        *positions(Street.RIVER, 60, "2c3dAhKhQhJhTh", "2h3d4h5h9hJhJd", "7c7d7h7s2c2d2h"),
        *positions(Street.TURN, 12, "AhKd2h2d9h9d", "5c5d5h8h9hJh", "2c2d2h2s3c3d"),
        *positions(Street.FLOP, 2, "QhQd7h7d7c"),
    ],
)
def test_tables_agree_with_a_phevaluator_brute_force(tables, street, cards):
    win, tie = brute_force(cards[:2], cards[2:])
    deals = np.array([cards], np.uint8)
    state = tables.tree.states(street, deals[:, :2], deals[:, 2:])
    assert np.ravel(tables.win_and_tie(street, state)) == pytest.approx([win.mean(), tie.mean()])
    for ties, x in (("strict", win), ("half", win + tie / 2)):
        for n in (1, 2, 3, 9):
            assert tables.equity(street, state, ties, n)[0] == pytest.approx((x**n).mean(), 2e-7)


def test_exact_preflop_values(heads_up_preflop):
    table = heads_up_preflop.set_index("hand")
    assert len(table) == len(set(STARTING_HANDS)) == 169
    assert list(table.loc["AA", ["win", "tie"]].round(9)) == [0.849319155, 0.005435956]
    assert list(table.loc["32o", ["win", "tie"]].round(9)) == [0.292394496, 0.061275570]
    assert np.average(table["equity"], weights=COMBINATIONS) == pytest.approx(0.5, abs=1e-14)


def test_sampled_preflop_values(heads_up_preflop):
    table = preflop_equity(heads_up_preflop, trials=12_000, seed=1, threads=2)["table"]
    aces = table[table["hand"] == "AA"].set_index("opponents")
    for opponents, equity in ((3, 0.6382), (8, 0.3462)):
        assert abs(aces["equity"][opponents] - equity) < 4 * aces["std_error"][opponents]
    weights = COMBINATIONS / COMBINATIONS.sum()
    for opponents, rows in table[table["opponents"] > 1].groupby("opponents"):
        error = np.linalg.norm(weights * rows["std_error"])
        assert abs(weights @ rows["equity"] - 1 / (opponents + 1)) < 4 * error
