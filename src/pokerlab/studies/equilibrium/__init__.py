"""The solved game."""
