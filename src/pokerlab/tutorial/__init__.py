"""The Monte Carlo equity tutorial."""
