"""The `pokerlab` command."""
