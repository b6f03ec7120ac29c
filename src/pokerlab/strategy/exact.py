"""From Alice's action sequences to the exact law of her winnings, in closed form."""

from collections import defaultdict

import pandas as pd

from pokerlab.strategy.law import Law
from pokerlab.strategy.rules import Game


def exact_law(sequences: pd.DataFrame, game: Game, p: float) -> Law:
    """With blinds, this is the law of a game whose blind is either player's, at even odds."""
    masses: defaultdict[float, float] = defaultdict(float)
    for row in sequences.to_dict("records"):
        chances = game.bet_chances(1, p, has_blind=row["blind"] == "bob")
        paid, matched = 0, 1.0  # each player's chips in the pot, and the odds of Bob following
        for action, stake, chance in zip(row["actions"], game.stakes, chances, strict=True):
            if action == "B":
                masses[paid] += row["probability"] * matched * (1 - chance)
                paid, matched = paid + stake, matched * chance
            else:
                masses[-paid] += row["probability"] * matched * chance
                matched *= 1 - chance
        masses[paid] += matched * row["win"]
        masses[0] += matched * row["tie"]
        masses[-paid] += matched * max(0, row["probability"] - row["win"] - row["tie"])
    return Law.from_masses(masses)
