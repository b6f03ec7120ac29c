"""Toy poker: Alon's game, and the AKQ game up to its [0, 1] limit."""
