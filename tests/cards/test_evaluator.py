from itertools import chain, combinations

import numpy as np
import pytest
from phevaluator import evaluate_cards
from scipy.stats import chisquare

from pokerlab import InputError, evaluate
from pokerlab.cards.dealing import deal
from pokerlab.cards.frequencies import hand_frequencies


def test_every_five_card_hand_agrees_with_phevaluator():
    hands = np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.uint8).reshape(-1, 5)
    expected = np.fromiter((evaluate_cards(*hand) for hand in combinations(range(52), 5)), np.int16)
    assert len(hands) == 2_598_960
    np.testing.assert_array_equal(evaluate(hands), expected)


@pytest.mark.parametrize("size", [6, 7])
def test_a_large_sample_of_longer_hands_agrees_with_phevaluator(size):
    hands = deal(np.random.default_rng(size), 500_000, size)
    np.testing.assert_array_equal(evaluate(hands), [evaluate_cards(*h) for h in hands.tolist()])


@pytest.mark.parametrize("dtype", ["i1", "i8", ">i8", "u8"])
def test_any_integer_array_will_do(dtype):
    royal_and_worst = np.array([[51, 47, 43, 39, 35], [20, 12, 8, 4, 1]], dtype)
    assert evaluate(np.asfortranarray(royal_and_worst)).tolist() == [1, 7462]


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ([[0, 1, 2, 3, 4], [50, 1, 2, 3, 50]], "hand 1: Ah appears twice"),
        ([[0, 1, 2, 3, 4, 5, 5]], "3d appears twice"),
        ([[0, 1, 2, 3, 52]], "52 is not a card id"),
        ([[0, 1, 2, 3, 64 + 9]], "73 is not a card id"),
        ([[0, 1, 2, 3, -1]], "-1 is not a card id"),
        ([[0, 1, 2, 3, 2**63 - 1]], "is not a card id"),
        ([[0, 1, 2, 3]], "shape"),
        ([0, 1, 2, 3, 4], "shape"),
        ([[0, 1, 2, 3, 4], [0, 1]], "same number"),
        ([[0.0, 1, 2, 3, 4]], "integers"),
    ],
)
def test_an_illegal_hand_is_refused_with_its_cause(cards, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(cards)


def test_hand_frequencies_match_the_closed_forms():
    counts = hand_frequencies().set_index(["cards", "category"])["count"]
    assert counts[5].sum() == 2_598_960
    assert counts[7].sum() == 133_784_560
    assert counts[5, "full_house"] == 13 * 4 * 12 * 6
    assert counts[5, "straight"] == 10 * (4**5 - 4)
    assert counts[5, "high_card"] == (1287 - 10) * (4**5 - 4)
    assert counts[7, "royal_flush"] == 4 * 1081
    assert counts[7, "four_of_a_kind"] == 13 * 17_296


def test_deals_are_uniform_and_independent_of_the_deal_before():
    cards = deal(np.random.default_rng(1), 300_000, 23).astype(int)
    assert (np.diff(np.sort(cards), axis=1) > 0).all()
    pairs = np.bincount(cards[:, 0] * 52 + cards[:, 22], minlength=52 * 52)
    assert chisquare(pairs[~np.eye(52, dtype=bool).ravel()]).pvalue > 1e-4
    assert chisquare(np.bincount(cards[1:, 0] * 52 + cards[:-1, 0])).pvalue > 1e-4
