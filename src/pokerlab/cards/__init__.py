"""Cards, dealing and hand strength."""
