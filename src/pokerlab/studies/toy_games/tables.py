"""The study's result tables: the exact solutions, and a simulation that shares no arithmetic."""

import math
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pokerlab.runtime.arrays import Integers
from pokerlab.runtime.sampling import blocks, stream, tracked
from pokerlab.studies.toy_games import ncard
from pokerlab.studies.toy_games.matrix_games import AKQ, AKQJ, threshold_game
from pokerlab.studies.toy_games.ncard import Equilibrium, Solution, solve_limit, solve_ncard
from pokerlab.studies.toy_games.settings import DIAGRAM_POTS, Pots

SMALL_GAMES = {"AKQ": AKQ, "AKQJ": AKQJ}
"""Each is named after its deck."""
BLOCK_SIZE = 250_000


def solve_games(
    pots: Pots, max_cards: int, checked_cards: tuple[int, ...]
) -> dict[str, pd.DataFrame]:
    solved = [solve_ncard(n, pot) for pot in pots for n in range(ncard.MIN_CARDS, max_cards + 1)]
    return {
        "matrices": matrices(),
        "dominance": dominance(),
        "minimax": minimax(sorted({*pots, *DIAGRAM_POTS})),
        "equilibria": pd.DataFrame(
            {"cards": game.cards, **_summary(game.pot, game)}
            | {"exploitability": float(game.exploitability)}
            for game in solved
        ),
        "limits": pd.DataFrame(_summary(pot, solve_limit(pot)) for pot in pots),
        "methods": methods(checked_cards, pots),
    }


def matrices() -> pd.DataFrame:
    """The caller's payoff for each pair of pure strategies, as a function of the pot."""
    rows = []
    for deck, game in SMALL_GAMES.items():
        bets_won, pots_won = game.winnings()
        for (i, call), (j, bet) in product(enumerate(game.calls), enumerate(game.bets)):
            rows.append(
                {"game": deck, "calls": _played(call, deck), "bets": _played(bet, deck)}
                | _linear_in_pot(bets_won[i, j], pots_won[i, j], game.deals)
            )
    return pd.DataFrame(rows)


def dominance() -> pd.DataFrame:
    """What the AKQJ caller gains by calling with the king rather than with the queen."""
    deck, game = "AKQJ", AKQJ
    names = [_played(call, deck) for call in game.calls]
    king, queen = names.index("AK"), names.index("AQ")
    bets_won, pots_won = (won[king] - won[queen] for won in game.winnings())
    return pd.DataFrame(
        {"bets": _played(bet, deck)} | _linear_in_pot(bets_won[j], pots_won[j], game.deals)
        for j, bet in enumerate(game.bets)
    )


def minimax(pots: list[Fraction]) -> pd.DataFrame:
    """The small games as the linear programme solves them, beside the canonical equilibrium."""
    rows = []
    for (deck, game), pot in product(SMALL_GAMES.items(), pots):
        (value, bets, calls), canonical = game.solve(pot), solve_ncard(len(deck), pot)
        for card, face in enumerate(reversed(deck)):
            found = {"value": value, "card": face, "bet": bets[card], "call": calls[card]}
            bet, call = (each.probability(card + 1) for each in (canonical.bet, canonical.call))
            exact = {"value": canonical.value, "bet": bet, "call": call}
            beside = {f"canonical_{name}": float(number) for name, number in exact.items()}
            rows.append({"game": deck} | _exact(pot=pot) | found | beside)
    return pd.DataFrame(rows)


def methods(decks: tuple[int, ...], pots: Pots) -> pd.DataFrame:
    """The value by the source's threshold matrix, beside the exact one."""
    rows = []
    for cards in decks:
        game = threshold_game(cards)
        rows += [
            {"cards": cards, **_exact(pot=pot, value=solve_ncard(cards, pot).value)}
            | {"matrix_entries": game.entries, "matrix_value": game.solve(pot).value}
            for pot in pots
        ]
    return pd.DataFrame(rows)


def _summary(pot: Fraction, solved: Solution) -> dict[str, Any]:
    ranges = "bluff_range", "value_range", "call_range"
    return _exact(pot=pot, value=solved.value) | {r: float(getattr(solved, r)) for r in ranges}


def _exact(**numbers: Fraction) -> dict[str, Any]:
    """Two columns for each: a float, and the fraction."""
    columns: dict[str, Any] = {}
    for name, number in numbers.items():
        columns |= {name: float(number), f"{name}_exact": str(number)}
    return columns


def _played(plan: Integers, deck: str) -> str:
    """The cards that a pure strategy plays, best first: `AKJ`."""
    return "".join(face for face, plays in zip(deck, plan[::-1], strict=True) if plays)


def _linear_in_pot(bets: int, pots: int, deals: int) -> dict[str, Any]:
    """(bets + pots × P) / deals, as two numbers and in lowest terms: `(2-3P)/12`."""
    common = math.gcd(bets, pots, deals)
    terms = [f"{bets // common}"] if bets else []
    if pots:
        terms.append({1: "+P", -1: "-P"}.get(pots // common, f"{pots // common:+}P"))
    numerator = "".join(terms).removeprefix("+")
    if len(terms) == 2:
        numerator = f"({numerator})"
    formula = f"{numerator}/{deals // common}" if terms else "0"
    return {"constant": bets / deals, "per_pot": pots / deals, "formula": formula}


def simulate(seed: int, hands: int, decks: tuple[int, ...], pots: Pots) -> dict[str, pd.DataFrame]:
    """What the bettor gains a hand in each game, beside the exact value."""
    rows = []
    for cards, pot in tracked(product(decks, pots), len(decks) * len(pots), "games"):
        game = solve_ncard(cards, pot)
        mean, std_error = mean_gain(game, hands, seed)
        rows.append((cards, float(pot), hands, mean, std_error, float(game.value)))
    table = pd.DataFrame(rows, columns=["cards", "pot", "hands", "mean", "std_error", "value"])
    return {"table": table}


def mean_gain(game: Equilibrium, hands: int, seed: int) -> tuple[float, float]:
    """The bettor's mean gain over checking down, and its standard error."""
    total = squares = 0.0
    for block in blocks(hands, BLOCK_SIZE):
        random = stream(seed, "toy_games", game.cards, str(game.pot), block.number)
        gains = _play(game, block.size, random)
        total += gains.sum()
        squares += np.square(gains).sum()
    mean = total / hands
    return mean, math.sqrt((squares / hands - mean**2) / (hands - 1))


def _play(game: Equilibrium, hands: int, random: np.random.Generator) -> NDArray[np.float64]:
    bet, call = (
        np.array([float(strategy.probability(card + 1)) for card in range(game.cards)])
        for strategy in (game.bet, game.call)
    )
    bettor = random.integers(game.cards, size=hands)
    caller = random.integers(game.cards - 1, size=hands)
    caller += caller >= bettor
    bets = random.random(hands) < bet[bettor]
    calls = random.random(hands) < call[caller]

    pot, wins = float(game.pot), bettor > caller
    checked_down = pot * wins
    after_a_bet = np.where(calls, (pot + 2) * wins - 1, pot)
    return bets * (after_a_bet - checked_down)
