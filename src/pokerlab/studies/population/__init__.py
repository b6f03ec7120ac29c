"""Foote, Loser Takes All."""
