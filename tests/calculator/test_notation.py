import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokerlab import InputError
from pokerlab.cards.parsing import parse_cards
from pokerlab.cards.ranges import parse_range


@pytest.mark.parametrize(
    "text",
    [
        "AhTd",
        "ah10d",
        "AHTD",
        "A♥T♦",
        "A♥️ 10♦️",
        "A♡T♢",
        "Ah Td",
        " Ah,Td ",
        "Ah, Td",
        "['Ah', 'Td']",
    ],
)
def test_spellings_give_the_same_cards(text):
    assert parse_cards(text) == parse_cards(["Ah", "Td"]) == [50, 33]
    assert parse_range(text) == {(50, 33): 1}


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ("AhAh", "Ah appears twice"),
        ("10h Th", "Th appears twice"),
        ("AhKx", "'Kx'"),
        ("1h", "'1h'"),
        ("AhK", "'K'"),
        (None, "should be text"),
        ([50, 33], "should be text"),
        (b"AhKd", "should be text"),
    ],
)
def test_bad_cards_are_named(cards, cause):
    with pytest.raises(InputError, match=cause):
        parse_cards(cards)


@pytest.mark.parametrize(
    ("text", "count"),
    {
        "22-55": 24, "A5s-A2s": 16, "T9s-QJs": 12, "A2s+": 48, "AJo+": 36, "KK+,A2s+,AKs": 60,
        "QQ+": 18, "AK": 16, "random": 1326, "22+": 78, "K9+": 64, "AKs+": 4, "J9o-75o": 60,
        "AhKh,AKs": 4, "AA:0,KK": 6, "AQs+,KQs+": 12, "Ah Kd, Qs Js": 2,
    }.items(),
)  # fmt: skip
def test_ranges_have_their_size(text, count):
    assert len(parse_range(text)) == count


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("55 – 22", "22,33,44,55"),
        ("qq +; ak", "QQ,KK,AA,AKs,AKo"),
        ("1010+ A10S", "TT+,ATs"),
        ("2As-5As,", "A2s,A3s,A4s,A5s"),
        ("T9s-QJs", "T9s,JTs,QJs"),
        ("AA : 25%", "AA:0.25"),
        ("QQ+:.5,AA:0.5", "QQ:0.5,KK:0.5,AA:5e-1"),
        ("AA:0, 55", "55"),
    ],
)
def test_ranges_mean_what_they_spell(text, clean):
    assert parse_range(text) == parse_range(clean)


@pytest.mark.parametrize(
    ("text", "cause"),
    {
        "": "empty", " , ": "empty", "AA:0": "empty", "AA,XX": "'xx' is not", "AAs": "a pair",
        "QQ+,AA:0.5": "different weights", "AA:0,random": "different", "AA:0,55": "ambiguous",
        "A5s-K2s": "ends of", "A5s-A2o": "ends of", "AA-A2": "ends of", "22-": "is not",
        "76s+": "76s-AKs", "AhAh,KK": "Ah appears twice", "Ah": "has 1", "AhKdQs": "has 3",
        "AhKx": "Kx. in a hand", "Ah Kd Qs Jc": "has 1",
        "15%": "is not", "AA:": "weight", "AA:25": "weight",
        "AA:-1": "weight", "AA:nan": "weight", "AA:inf": "weight", "AA:1e-400,KK": "weight",
    }.items(),
)  # fmt: skip
def test_nothing_is_dropped_in_silence(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_range(text)


PIECES = [*"AKT952shco+-:,.% ♥", "10", "AK", "QQ", "Ah", "0.5", "random"]


@settings(max_examples=400)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_any_text_is_understood_or_refused_in_one_line(text):
    try:
        holdings = parse_range(text)
    except InputError as error:
        lines = str(error).splitlines()
        holdings = None
    if holdings is None:
        assert len(lines) == 1
    else:
        assert holdings
        assert all(0 <= low < high < 52 and 0 < w <= 1 for (high, low), w in holdings.items())
