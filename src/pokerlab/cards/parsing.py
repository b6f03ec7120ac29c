"""Cards as people write them: `Ah`, `ah`, `A♥`, `10h`, run together or apart."""

import re
import unicodedata
from collections.abc import Iterable

from pokerlab.cards.deck import RANKS, SUITS, card_name
from pokerlab.runtime import InputError

Cards = str | Iterable[str]
"""`"Ac2d9s"`, `"Ac 2d 9s"` or `["Ac", "2d", "9s"]`."""

RANK = "(?:10|[2-9tjqka])"
CARD = f"{RANK}[{SUITS}]"
BETWEEN_CARDS = r"""[\s,;'"\[\]]"""
MAX_CHARACTERS = 50_000
# Suit symbols, dashes, and the invisible marks that come along when text is pasted.
_PLAIN = str.maketrans("♣♦♥♠♧♢♡♤–—−", "cdhscdhs---", "\ufe0e\ufe0f\ufeff\u200b")


class Typed:
    """A user's text in a standard spelling. It keeps the original, for errors to quote."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"{quoted(text)} is longer than {MAX_CHARACTERS:,} characters")
        self._text = text
        self._origins: list[int] = []
        self.plain = ""
        """Lower case, with letters for suits and single spaces."""
        for at, character in enumerate(text):
            letters = unicodedata.normalize("NFKC", character).translate(_PLAIN).lower()
            if letters.isspace():
                letters = "" if self.plain.endswith(" ") else " "
            self.plain += letters
            self._origins += [at] * len(letters)

    def as_typed(self, start: int, end: int) -> str:
        """The original text of `plain[start:end]`."""
        return self._text[self._origins[start] : self._origins[end - 1] + 1]


def parse_cards(cards: Cards, what: str = "the cards") -> list[int]:
    """Card ids as `evaluate` takes them, in order. An `InputError` calls the cards `what`.

    >>> parse_cards("2c 2d A♠")
    [0, 1, 51]
    """
    if isinstance(cards, Iterable) and not isinstance(cards, str):
        cards = list(cards)
        if all(isinstance(card, str) for card in cards):
            cards = " ".join(cards)
    if not isinstance(cards, str):
        raise InputError(f"{what} should be text such as 'AhKd', not {quoted(cards)}")

    ids, text = [], Typed(cards)
    for name in re.finditer(r"(?:10|\S)\S?", re.sub(BETWEEN_CARDS, " ", text.plain)):
        if not re.fullmatch(CARD, name[0]):
            raise InputError(
                f"{quoted(text.as_typed(*name.span()))} in {what} is not a card: "
                f"write a rank ({RANKS}) and a suit ({SUITS})"
            )
        ids.append(4 * rank_of(name[0][:-1]) + SUITS.index(name[0][-1]))
    refuse_repeats({what: ids})
    return ids


def refuse_repeats(places: dict[str, list[int]]) -> None:
    """Raise `InputError` if a card is in two of these places, or twice in one."""
    seen: dict[int, str] = {}
    for place, cards in places.items():
        for card in cards:
            if card in seen:
                where = place if seen[card] == place else f"{seen[card]} and in {place}"
                raise InputError(f"{card_name(card)} appears twice, in {where}")
            seen[card] = place


def rank_of(name: str) -> int:
    return RANKS.index("T" if name == "10" else name.upper())


def quoted(given: object) -> str:
    """What a user gave, short enough for a one-line message."""
    text = " ".join(repr(given).split())
    return text if len(text) <= 40 else f"{text[:36]}...{text[-1]}"
