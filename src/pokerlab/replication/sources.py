"""The five sources, by the name of the study that rebuilds each."""

SOURCES = {
    "strategy": "Elie & Elie, Chance and strategy in Poker",
    "draws": "Teplitz & Kling, Validating a frequently used poker-playing heuristic",
    "tutorial": "Estimating the outcome of a Texas hold'em game using Monte Carlo simulation",
    "toy_games": "From the AKQ Game to the [0, 1] Game",
    "population": "Foote, Loser Takes All",
}
