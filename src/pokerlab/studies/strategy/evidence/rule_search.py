"""Ranks the rules that the authors' program might have followed by how well they give each table.

Alice decides as in the paper under all of them, so her action sequences serve for every one. Most
pay in ways that the game itself does not, which is why their laws are worked out here.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pokerlab.deals.streets import Street
from pokerlab.game.rules import Game, Stakes
from pokerlab.runtime.arrays import Floats
from pokerlab.runtime.sampling import BAND
from pokerlab.runtime.settings import READINGS
from pokerlab.studies.strategy.evidence.paper import PAPER_P, POOL_SIZE, printed_cells
from pokerlab.studies.strategy.laws import grouped
from pokerlab.studies.strategy.settings import PAPER_VARIANTS
from pokerlab.studies.strategy.variants import STREET_NAMES, chances_by_street

_MOMENTS = ("mean", "variance")
_SCORES = ("misfit", "relative_error", "cells_inside", "fits")
_ALL_STREETS = " ".join(map(str, Street))
NEITHER_BETS = ("play_on", "no_exchange", "alice_loses", "bob_loses")
BOB_ALONE_PASSES = ("his_chips", "whole_pot", "pot_and_stake", "nothing", "play_on")
"""What Alice wins when she bets and he does not. The first of each list is the paper's."""


class RuleSet(NamedTuple):
    bob_random_on: str
    neither_bets: str
    bob_alone_passes: str
    ties: str

    @classmethod
    def of(cls, game: Game) -> "RuleSet":
        random = (str(s) for s in Street if str(s) not in game.opponents_always_bet)
        return cls(" ".join(random), NEITHER_BETS[0], BOB_ALONE_PASSES[0], game.ties)


_RANKING_COLUMNS = ["variant", "rank", *RuleSet._fields, *_SCORES, *READINGS]
_CHECK_COLUMNS = [
    *("variant", "rule_sets", "indistinguishable", "misfit", "runner_up_misfit"),
    *("as_written_misfit", "random_bob_misfit", "random_bob_fits"),
    *("splits", "same_winner", "held_out_cells", "held_out_inside"),
    *("held_out_values", "values_always_inside"),
]


def infer_rules(sequences: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Rank the rule sets for each of the paper's heads-up variants that is in `sequences`."""
    searches = [_search(name, rows) for (name,), rows in grouped(sequences, ("variant",))]
    ranked = [row for ranking, _ in searches for row in ranking.to_dict("records")]
    return {
        "ranking": pd.DataFrame(ranked, columns=_RANKING_COLUMNS),
        "check": pd.DataFrame([check for _, check in searches], columns=_CHECK_COLUMNS),
    }


def _search(name: str, sequences: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, Any]]:
    games = PAPER_VARIANTS[name].readings()
    rule_sets, found = [], []
    for reading, neither, alone in product(games, NEITHER_BETS, BOB_ALONE_PASSES):
        hers, game = sequences[sequences["reading"] == reading], games[reading]
        found.append(_moments(*laws_under(hers, game.stakes, PAPER_P, neither, alone)))
        rule_sets += [RuleSet(streets, neither, alone, game.ties) for streets in STREET_NAMES]
    squares, inside, scores = _scores(name, *np.concatenate(found, axis=1))
    ranking = pd.DataFrame(rule_sets).assign(
        variant=name,
        **scores,
        **{r: [each == RuleSet.of(game) for each in rule_sets] for r, game in games.items()},
    )
    ranking = _ranked(ranking)
    return ranking, {"variant": name} | _rivals(ranking) | _out_of_sample(squares, inside)


def four_player_rules(candidates: pd.DataFrame) -> pd.DataFrame:
    """The ranking for the four-player table, whose candidates' moments are sampled."""
    keys = ["threshold", "random_on", "ties"]
    if not set(PAPER_P) <= set(candidates.get("p", ())):
        return pd.DataFrame(columns=[*keys, *_SCORES, "rank"])
    wide = candidates.pivot(index=keys, columns="p")
    mean, variance, fourth = (wide[name][list(PAPER_P)] for name in (*_MOMENTS, "fourth_moment"))
    *_, scores = _scores("four_players", *_with_errors(mean, variance, fourth))
    return _ranked(wide.index.to_frame(index=False).assign(**scores))


def misfits(check: pd.DataFrame, four: pd.DataFrame) -> pd.DataFrame:
    """Each table's misfit under the inferred rules, and its least under any that keep the text's.

    The text's rule in doubt is a Bob who is random on every street or, for four, the threshold.
    """
    rows = check[["variant", "random_bob_misfit", "misfit"]].to_numpy().tolist()
    if len(four):
        stated = four.loc[four["threshold"] == 1 / 2, "misfit"].min()
        by_rules = four.set_index(["threshold", "random_on", "ties"])["misfit"]
        rows.append(["four_players", stated, by_rules[1 / 4, _ALL_STREETS, "strict"]])
    columns = ["variant", "stated_misfit", "inferred_misfit"]
    return pd.DataFrame(rows, columns=columns).assign(table="odds")


def _scores(name: str, expected: Floats, std_error: Floats) -> tuple[Floats, Any, dict[str, Any]]:
    """Arrays are indexed by rule set, p and moment, and the scores by rule set."""
    cells = printed_cells()
    printed = [[cells[f"{name}.p{p:g}.{moment}"] for moment in _MOMENTS] for p in PAPER_P]
    value = np.array([[cell.value for cell in column] for column in printed])
    rounding = np.array([[cell.high - cell.value for cell in column] for column in printed])
    gap = np.abs(expected - value)
    squares = gap**2 / (std_error**2 + rounding**2 / 3)  # A rounding error is uniform.
    inside = gap <= BAND.reach * std_error + rounding
    scores = {
        "misfit": squares.sum(axis=(1, 2)),
        "relative_error": np.sqrt(((gap / value) ** 2).mean(axis=(1, 2))),
        "cells_inside": inside.sum(axis=(1, 2)),
        "fits": inside.all(axis=(1, 2)),
    }
    return squares, inside, scores


def _ranked(scored: pd.DataFrame) -> pd.DataFrame:
    return scored.sort_values("misfit", kind="stable").assign(rank=range(1, len(scored) + 1))


def _moments(winnings: Floats, laws: Floats) -> Floats:
    mean = laws @ winnings
    variance, fourth = ((laws * (winnings - mean[..., None]) ** k).sum(axis=-1) for k in (2, 4))
    return _with_errors(mean, variance, fourth)


def _with_errors(mean: Any, variance: Any, fourth: Any) -> Floats:
    """The means and variances, and their standard errors in a pool of the paper's."""
    spread = np.stack([variance, fourth - variance**2], axis=-1)
    return np.array([np.stack([mean, variance], axis=-1), np.sqrt(spread / POOL_SIZE)])


def _rivals(ranking: pd.DataFrame) -> dict[str, Any]:
    random_bob = ranking[ranking["bob_random_on"] == _ALL_STREETS]
    return {
        "rule_sets": len(ranking),
        "indistinguishable": ranking["fits"].sum(),
        "misfit": ranking["misfit"].iloc[0],
        "runner_up_misfit": ranking["misfit"].iloc[1],
        "as_written_misfit": ranking.loc[ranking["as_written"], "misfit"].item(),
        "random_bob_misfit": random_bob["misfit"].min(),
        "random_bob_fits": random_bob["fits"].sum(),
    }


def _out_of_sample(squares: Floats, inside: Any) -> dict[str, Any]:
    """Choose on half of the values of p and predict the rest, for every way to halve them."""
    columns = range(len(PAPER_P))
    halves = [np.isin(columns, half) for half in combinations(columns, len(columns) // 2)]
    chosen = [squares[:, half].sum(axis=(1, 2)).argmin() for half in halves]
    predicted = np.array([inside[rules, ~half] for rules, half in zip(chosen, halves, strict=True)])
    # A value is held out in many splits, and counts as predicted only if it is inside in them all.
    always = (inside[chosen] | np.array(halves)[..., None]).all(axis=0)
    return {
        "splits": len(halves),
        "same_winner": chosen.count(squares.sum(axis=(1, 2)).argmin()),
        "held_out_cells": predicted.size,
        "held_out_inside": predicted.sum(),
        "held_out_values": always.size,
        "values_always_inside": always.sum(),
    }


def laws_under(
    sequences: pd.DataFrame, stakes: Stakes, p: Sequence[float], neither_bets: str, bob_passes: str
) -> tuple[Floats, Floats]:
    """Alice's possible winnings, and their probabilities by `RANDOM_STREETS`, p and amount."""
    chances = chances_by_street(p)
    masses: defaultdict[float, Floats] = defaultdict(lambda: np.zeros(chances.shape[1:]))
    for row in sequences[sequences["probability"] > 0].to_dict("records"):
        # A path is what she and he have paid, and the chance that his actions lead there.
        paths = [(0, 0, np.ones(chances.shape[1:]))]
        for street, stake in zip(Street, stakes, strict=True):
            bets = 1 if street is Street.PREFLOP and row["blind"] == "bob" else chances[street]
            going_on = []
            for hers, his, reach in paths:
                if row["actions"][street] == "B":
                    going_on.append((hers + stake, his + stake, reach * bets))
                    paid = (his, hers + his, hers + his + stake, 0, None)
                    ending, added = paid[BOB_ALONE_PASSES.index(bob_passes)], stake
                else:
                    masses[-hers] += row["probability"] * reach * bets
                    ending, added = (None, 0, -hers, his)[NEITHER_BETS.index(neither_bets)], 0
                if ending is None:
                    going_on.append((hers + added, his, reach * (1 - bets)))
                else:
                    masses[ending] += row["probability"] * reach * (1 - bets)
            paths = going_on
        for hers, his, reach in paths:
            masses[his] += reach * row["win"]
            masses[(his - hers) / 2] += reach * row["tie"]
            masses[-hers] += reach * (row["probability"] - row["win"] - row["tie"])
    amounts = sorted(masses)
    law = np.stack([masses[amount] for amount in amounts], axis=-1)
    return np.array(amounts, float), law / law.sum(axis=-1, keepdims=True)
