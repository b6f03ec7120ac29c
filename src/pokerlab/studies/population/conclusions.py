"""The poster's claims, each put to a test under both readings and each of our assumptions.

A comparison gives a margin: the standard errors by which it holds, or if negative, fails. So `min`
of several is the margin by which all hold, and `max` that by which one does.
"""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any

import pandas as pd

from pokerlab.runtime.sampling import BAND
from pokerlab.runtime.settings import READINGS
from pokerlab.studies.population import estimates
from pokerlab.studies.population.settings import RANDOM_KINDS, STRATEGIES

Interval = tuple[float, float]
ClaimTest = tuple[str, str, float]
"""A claim, the assumption of ours under which it was tested, and its margin."""


def summarise(
    pairwise_tallies: pd.DataFrame,
    death_tallies: pd.DataFrame,
    learning_tallies: pd.DataFrame,
    imitation_tallies: pd.DataFrame,
    sweep_tallies: pd.DataFrame,
) -> dict[str, pd.DataFrame]:
    """Every result table of the study."""
    tables = {
        "pairwise": estimates.pairwise_table(pairwise_tallies),
        "death": estimates.death_table(death_tallies),
        "learning": estimates.learning_table(learning_tallies),
        "imitation": estimates.imitation_table(imitation_tallies),
    }
    sweep = estimates.death_table(sweep_tallies)
    return {
        **tables,
        "sweep": sweep,
        "information": information_table(tables["learning"]),
        "mix_effects": mix_effects_table(sweep),
        "claims": claims_table(**tables),
        "leaders": leaders_table(tables["death"], tables["learning"], tables["imitation"]),
    }


def claims_table(
    pairwise: pd.DataFrame, death: pd.DataFrame, learning: pd.DataFrame, imitation: pd.DataFrame
) -> pd.DataFrame:
    rows = [
        (claim, assumption, reading, _outcome(margin), margin)
        for reading in READINGS
        for claim, assumption, margin in (
            *_pairwise_claims(_where(pairwise, reading=reading)),
            *_death_claims(_where(death, reading=reading)),
            *_learning_claims(_halfway(_where(learning, reading=reading))),
            *_imitation_claims(_where(imitation, reading=reading)),
        )
    ]
    return pd.DataFrame(rows, columns=["claim", "assumption", "reading", "outcome", "margin"])


def leaders_table(
    death: pd.DataFrame, learning: pd.DataFrame, imitation: pd.DataFrame
) -> pd.DataFrame:
    """The strategy that is ahead under each dynamic, and whether its lead is beyond chance."""
    rows = []
    for reading, random in product(READINGS, RANDOM_KINDS):
        game = {"reading": reading, "random": random}
        found = []
        for agents, shares in _where(death, **game).groupby("agents"):
            best = shares.nlargest(1, "wins").iloc[0]
            lead = _wins_most(shares, best["strategy"])
            found.append(("death", str(agents), best["strategy"], best["win_share"], lead))
        conditions = _halfway(_where(learning, **game)).groupby(["information", "stacks"])
        for (information, stacks), shares in conditions:
            best = shares.nlargest(1, "density").iloc[0]
            lead = _densest(shares, best["strategy"])
            found.append((str(information), str(stacks), best["strategy"], best["density"], lead))
        for row in _where(imitation, **game).to_dict("records"):
            share, lead = row["takeover_share"], _takes_over(row)
            strategy = "rational" if share >= 0.5 else "random"
            leading = max(share, 1 - share)
            found.append(("imitation", row["encounter"], strategy, leading, abs(lead)))
        rows += [(reading, random, *leader, lead > BAND.reach) for *leader, lead in found]
    columns = ["reading", "random", "dynamic", "assumption", "strategy", "share", "clear"]
    return pd.DataFrame(rows, columns=columns)


def information_table(learning: pd.DataFrame) -> pd.DataFrame:
    """The share that the leader under complete information has with it, and without."""
    rows = []
    keys = ["reading", "random", "stacks", "epoch"]
    for condition, shares in _halfway(learning).groupby(keys):
        if shares["information"].nunique() > 1:
            leader, slowed = _slowed(shares)
            density = _where(shares, strategy=leader).set_index("information")["density"]
            rows.append((*condition, leader, *density[["complete", "incomplete"]], _clear(slowed)))
    return pd.DataFrame(rows, columns=[*keys, "strategy", "complete", "incomplete", "clear"])


def mix_effects_table(sweep: pd.DataFrame) -> pd.DataFrame:
    """Each strategy's advantage at the smallest and the largest starting share of another."""
    rows = []
    keys = ["random", "varied", "strategy"]
    others = sweep[(sweep["starters"] > 0) & (sweep["varied"] != sweep["strategy"])]
    for condition, mixes in others.sort_values("share").groupby(keys):
        ends = mixes.iloc[[0, -1]]
        few, many = zip(ends["advantage_low"], ends["advantage_high"], strict=True)
        rows.append((*condition, *ends["share"], *ends["advantage"], _clear(_exceeds(few, many))))
    columns = ["share_from", "share_to", "advantage_from", "advantage_to", "clear"]
    return pd.DataFrame(rows, columns=[*keys, *columns])


def _pairwise_claims(pairwise: pd.DataFrame) -> Iterator[ClaimTest]:
    def interval(rows: pd.DataFrame, measure: str) -> Interval:
        # The pairings share their deals, and errors of a mean add at worst.
        mean, reach = rows[measure].mean(), BAND.reach * rows[f"{measure}_std_error"].mean()
        return mean - reach, mean + reach

    def gains(row: pd.DataFrame) -> float:
        return _exceeds(interval(row, "chips"), (0, 0))

    pairings = [pairwise.loc[[label]] for label in pairwise.index]
    gains_on_fewer_wins = (
        min(gains(row), _exceeds((0.5, 0.5), interval(row, "win_rate"))) for row in pairings
    )
    yield "hands_are_not_chips", "", max(gains_on_fewer_wins)
    rational = (row for row in pairings if row["strategy"].item() == "rational")
    yield "rational_gains", "", min(map(gains, rational))
    folds = {
        strategy: interval(_where(pairwise, random="broad", strategy=strategy), "fold_rate")
        for strategy in STRATEGIES
    }
    random = folds.pop("random")
    yield "broad_random_folds_most", "", min(_exceeds(random, other) for other in folds.values())


def _death_claims(death: pd.DataFrame) -> Iterator[ClaimTest]:
    for agents, shares in death.groupby("agents"):
        leads = (_wins_most(_where(shares, random=random), "rational") for random in RANDOM_KINDS)
        yield "rational_outlasts", str(agents), min(leads)


def _learning_claims(learning: pd.DataFrame) -> Iterator[ClaimTest]:
    for stacks, shares in learning.groupby("stacks"):
        broad, tight = (_where(shares, information="complete", random=r) for r in RANDOM_KINDS)
        if broad.empty:
            continue
        yield "broad_random_accumulates", str(stacks), _densest(broad, "random")
        thinned = _exceeds(_density(broad, "random"), _density(tight, "random"))
        yield "tight_random_does_not", str(stacks), min(thinned, -_densest(tight, "random"))
        if shares["information"].nunique() > 1:
            slowed = (_slowed(_where(shares, random=random))[1] for random in RANDOM_KINDS)
            yield "incomplete_is_slower", str(stacks), min(slowed)


def _slowed(shares: pd.DataFrame) -> tuple[str, float]:
    """The leader under complete information, and whether it has fewer agents under incomplete."""
    informed, uninformed = (_where(shares, information=kind) for kind in ("complete", "incomplete"))
    leader = informed.nlargest(1, "density")["strategy"].item()
    return leader, _exceeds(_density(informed, leader), _density(uninformed, leader))


def _imitation_claims(imitation: pd.DataFrame) -> Iterator[ClaimTest]:
    for row in imitation.to_dict("records"):
        yield f"rational_displaces_{row['random']}", row["encounter"], _takes_over(row)


def _halfway(learning: pd.DataFrame) -> pd.DataFrame:
    """By the last epoch, a population with carried stacks is too small to tell anything from."""
    return _where(learning, epoch=(learning["epoch"].max() + 1) // 2)


def _wins_most(shares: pd.DataFrame, strategy: str) -> float:
    wins = dict(zip(shares["strategy"], shares["wins"], strict=True))
    own = wins.pop(strategy)
    return min(_sign_test(own, other) for other in wins.values())


def _densest(shares: pd.DataFrame, strategy: str) -> float:
    rivals = (_density(shares, other) for other in STRATEGIES if other != strategy)
    return min(_exceeds(_density(shares, strategy), rival) for rival in rivals)


def _density(shares: pd.DataFrame, strategy: str) -> Interval:
    row = _where(shares, strategy=strategy)
    return row["low"].item(), row["high"].item()


def _takes_over(row: dict[Any, Any]) -> float:
    return _sign_test(row["takeovers"], row["runs"] - row["takeovers"])


def _sign_test(won: int, lost: int) -> float:
    return (won - lost) / math.sqrt(max(1, won + lost))


def _exceeds(first: Interval, second: Interval) -> float:
    """In the sum of the two errors, which bounds that of the gap however the two are correlated."""
    gap = (sum(first) - sum(second)) / 2
    error = (first[1] - first[0] + second[1] - second[0]) / 2 / BAND.reach
    return gap / error if error else gap and math.copysign(math.inf, gap)


def _clear(margin: float) -> bool:
    return abs(margin) > BAND.reach


def _outcome(margin: float) -> str:
    return ("holds" if margin > 0 else "fails") if _clear(margin) else "unclear"


def _where(table: pd.DataFrame, **values: Any) -> pd.DataFrame:
    return table[(table[list(values)] == list(values.values())).all(axis=1)]
