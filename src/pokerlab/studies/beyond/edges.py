"""Alice's law in any game, and its columns in a result table: her edge and the games it needs."""

from typing import Any

import pandas as pd

from pokerlab.deals.tables import Tables
from pokerlab.game.engine import sampled_law
from pokerlab.game.exact import action_sequences, exact_law
from pokerlab.game.players import seat_strategies, strategy_for
from pokerlab.game.rules import Game
from pokerlab.longrun.deficit import games_to_lead
from pokerlab.longrun.law import Law

_ENUMERATED: dict[tuple[object, ...], pd.DataFrame] = {}


def shared_sequences(game: Game, p: float, tables: Tables) -> pd.DataFrame:
    """Alice's sequences of actions, enumerated once for all games in which she plays alike."""
    hers, p = game.as_alice_plays(p)
    key = hers, p, *(file.read_bytes() for file in hers.strategy_files)
    if key not in _ENUMERATED:
        _ENUMERATED[key] = action_sequences(hers, strategy_for(hers, 0, p, tables), tables)
    return _ENUMERATED[key]


def alices_law(game: Game, p: float, tables: Tables, games: int, seed: int) -> Law:
    """Exact if possible. Sampled games share their deals, which sharpens their differences."""
    if game.has_exact_law:
        return exact_law(shared_sequences(game, p, tables), game, p)
    return sampled_law(game, seat_strategies(game, p, tables), tables, games, seed, "beyond")


def edge_of_the_better(law: Law) -> dict[str, Any]:
    """Alice's edge, and the games that whoever is better needs. The game must have no rake."""
    better = "undecided" if not law.edge_is_decided else "alice" if law.mean > 0 else "opponent"
    return law.moments | {"better": better} | games_to_lead(law.negated() if law.mean < 0 else law)
