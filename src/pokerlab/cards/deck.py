"""Card ids, as phevaluator numbers them: 4 × rank + suit, from 2c = 0 to As = 51."""

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK_SIZE = 52
MAX_PLAYERS = 10


def card_name(card: int) -> str:
    return RANKS[card // 4] + SUITS[card % 4]
