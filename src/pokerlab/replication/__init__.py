"""The values that the sources print, and the verdicts on them."""
