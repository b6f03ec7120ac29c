from fractions import Fraction as F

import numpy as np
import pytest

from pokerlab import ncard_exploitability
from pokerlab.runtime import InputError
from pokerlab.studies.toy_games.ncard import read_cards, read_pot, solve_ncard
from pokerlab.studies.toy_games.settings import ToyGamesSettings
from pokerlab.studies.toy_games.strategies import read_strategy


@pytest.mark.parametrize("pot", [0.1, "0.1", ".10", " 1 / 10 ", "1e-1", F(1, 10), np.float32(0.1)])
def test_spellings_of_a_pot(pot):
    assert read_pot(pot) == F(1, 10)


@pytest.mark.parametrize("cards", [1e6, "1e6", "1_000_000", "1000000.0", np.int32(10**6)])
def test_spellings_of_a_deck(cards):
    assert read_cards(cards) == 10**6


@pytest.mark.parametrize(
    ("cards", "pot", "cause"),
    [
        (2, 1, "at least 3 cards"),
        (3.5, 1, "should be whole"),
        ("1e16", 1, "at most"),
        (True, 1, "should be a number"),
        (3, 0, "more than 0"),
        (3, "−2", "more than 0"),
        (3, "0,5", "comma"),
        (3, "1/0", "divides by zero"),
        (3, float("nan"), "should be a number"),
        (3, "inf", "should be a number"),
        (3, None, "should be a number"),
        (3, "1e999999999", "exponent"),
        (3, "9" * 5000, "longer than"),
    ],
)
def test_impossible_games(cards, pot, cause):
    with pytest.raises(InputError, match=cause):
        solve_ncard(cards, pot)


@pytest.mark.parametrize(
    "given",
    [
        "1:1/4,4-5",
        "t:0.25 k a",
        " A - K , 1 : 1 / 4,",
        [0.25, 0, 0, 1, 1],
        np.array([1, 0, 0, 4, 4]) / 4,
    ],
)
def test_spellings_of_a_strategy(given):
    assert str(read_strategy(given, 5)) == "1:1/4, 4-5"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("0", "no card 0"),
        ("J", "no card J"),
        ("1-2,2", "card 2 is given twice"),
        ("1:2", "from 0 to 1"),
        ("1:0,5", "comma"),
        ("top", "cannot read"),
        ([0, 1], "2 probabilities for 3 cards"),
        ({1: 0, 2: 0, 3: 1}, "list of probabilities"),
        (solve_ncard(4, 1).bet, "for 4 cards"),
    ],
)
def test_impossible_strategies(given, cause):
    with pytest.raises(InputError, match=cause):
        read_strategy(given, 3)


def test_equal_pots_in_a_config_are_the_same():
    one = ToyGamesSettings.checked({"pots": [2, "0.5", "1/3", 2.0]})
    other = ToyGamesSettings.checked({"pots": "1/3, 1/2, 2"})
    assert one.model_dump(mode="json")["pots"] == ["1/3", "1/2", "2"]
    assert one == other


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"pots": "0,5"}, "pots = '0,5': a comma"),
        ({"pots": [5000]}, "pots = 5000: should be from"),
        ({"pots": []}, "at least 1"),
        ({"checked_cards": 101}, "checked_cards = 101"),
    ],
)
def test_impossible_settings(given, cause):
    with pytest.raises(InputError, match=cause):
        ToyGamesSettings.checked(given)


def test_a_card_in_the_thousands_is_not_read_as_two():
    with pytest.raises(InputError, match="write 1500 for one card"):
        ncard_exploitability(2000, 2, bet="1,500")
    assert ncard_exploitability(600, 2, bet="1,500") == ncard_exploitability(600, 2, bet="1, 500")
