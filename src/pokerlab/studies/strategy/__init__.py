TITLE = "Elie & Elie, Chance and strategy in Poker"
