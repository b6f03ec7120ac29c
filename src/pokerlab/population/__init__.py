"""Foote, "Loser Takes All"."""
