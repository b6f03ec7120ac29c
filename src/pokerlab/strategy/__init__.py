"""Elie & Elie, "Chance and strategy in Poker", and the games beyond it."""
