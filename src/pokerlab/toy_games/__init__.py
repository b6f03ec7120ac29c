"""Toy poker: the AKQ game, the N-card game and their [0, 1] limit."""
