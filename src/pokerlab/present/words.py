"""The words that a reader sees for the names in files and settings."""

READINGS = {"as_written": "stated rules", "as_computed": "inferred rules"}
METHODS = {"exact": "exact", "monte_carlo": "sampled"}
_CARD_SIGNS = str.maketrans({"c": "♣ ", "d": "♦ ", "h": "♥ ", "s": "♠ ", "T": "10", " ": ""})


def words(name: str) -> str:
    """`four players` for `four_players`."""
    return name.replace("_", " ")


def cards(names: str) -> str:
    """`A♥ 10♠` for `AhTs`."""
    return names.translate(_CARD_SIGNS).strip()


def printable(text: str, stand_in: str = "?") -> str:
    """A file's text must not steer the terminal, or break a label."""
    return "".join(letter if letter.isprintable() else stand_in for letter in text)
