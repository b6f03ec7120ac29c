from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from phevaluator import evaluate_cards

from pokerlab import InputError, analyse_draw
from pokerlab.cards.deck import card_name


@pytest.mark.parametrize(
    ("hand", "board", "draws", "outs"),
    [
        ("9h8h", "7h6h2c", "straight_flush flush open_ended", 15),
        ("AhKh", "QhJc2h", "flush gutshot", 12),
        ("9c8d", "7h6s2c", "open_ended", 8),
        ("2c3d", "4h5sKc", "open_ended", 8),
        ("9c7d", "Jh8s5c", "double_gutshot", 8),
        ("Ac2d", "3h4s9c", "gutshot", 4),
        ("AcKd", "QhJs2c", "gutshot", 4),
        ("AhKh", "Qh7c2d", "backdoor_flush backdoor_straight", 0),
        ("Ah2c", "Kh9h7h", "flush", 9),
        ("9h8h", "7h6c5h", "straight_flush flush", 9),  # already a straight
        ("Ah8h", "7h6h2h9c", "", 0),  # a straight is no use to a flush
        ("2c2d", "9h8h7h6h", "", 0),  # the board's draws are everybody's
        ("8cKd", "9h7h6h2h", "open_ended", 6),
        ("9h8h", "7h6h5h2c", "", 0),
    ],
)
def test_draws_are_named_and_outs_counted_once(hand, board, draws, outs):
    result = analyse_draw(hand, board)
    assert result.draws == tuple(draws.split())
    assert len(result.outs) == len(set(result.outs)) == outs


def test_the_exact_chance_beside_the_rule():
    flop, turn = analyse_draw("9h8h", "7h6h2c"), analyse_draw("9h8h", "7h6h2cKd")
    assert (flop.probability, flop.rule_of_thumb) == pytest.approx((0.5412, 0.6), abs=5e-5)
    assert (turn.probability, turn.rule_of_thumb) == pytest.approx((15 / 46, 0.3))


@given(st.permutations([card for card in range(52) if card % 4 < 2 and 8 <= card < 44]))
def test_outs_on_a_flop_match_phevaluator(deck):
    seen = deck[:5]
    result = analyse_draw(map(card_name, seen[:2]), map(card_name, seen[2:]))
    unseen = set(range(52)) - set(seen)
    now = evaluate_cards(*seen)
    outs = {
        card
        for card in unseen
        for best, worst in ((1, 10), (323, 1599), (1600, 1609))
        if best <= evaluate_cards(*seen, card) <= worst < now
    }
    assert set(result.outs) == set(map(card_name, outs))
    hits = [not outs.isdisjoint(runout) for runout in combinations(unseen, 2)]
    assert result.probability == pytest.approx(sum(hits) / len(hits))


@pytest.mark.parametrize(
    ("hand", "board", "cause"),
    [
        ("9h8h", "9h6h2c", "9h appears twice"),
        ("9h8h", "", "not 0"),
        ("9h8h", "7h6h2c3c4c", "not 5"),
        ("9h", "7h6h2c", "not 1"),
        ("AKs", "7h6h2c", "not a card"),
    ],
)
def test_bad_cards_are_refused(hand, board, cause):
    with pytest.raises(InputError, match=cause):
        analyse_draw(hand, board)
