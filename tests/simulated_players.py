"""Players whose true rates are known. A draw has a row for each player, and a mean of zero."""

from decimal import Decimal

import numpy as np

from pokerlab.skill.judging import Judge
from pokerlab.skill.records import SESSIONS, Record

SIZES, ODDS = np.array([0, 0.5, 1, 3, 10, 35, 100]), [0.6, 0.1, 0.12, 0.1, 0.06, 0.015, 0.005]
HAND_VARIANCE = SIZES**2 @ ODDS


def hands(rng, shape):
    """Mostly nothing, and now and then a stack."""
    return rng.choice(SIZES, shape, p=ODDS) * rng.choice([-1, 1], shape)


def sessions(rng, shape):
    return rng.normal(size=shape)


def tournaments(rng, shape, prizes=(20,) + (0,) * 19):
    """For a buy-in of 1, with a prize for each place."""
    return rng.choice(prizes, shape) / np.mean(prizes) - 1


def until_down(players, loss):
    """Each stops for good on having lost so much."""
    return [row[: 1 + np.append(row.cumsum()[:-1] < -loss, True).argmax()] for row in players]


def judge(players, scale=SESSIONS, dated=False):
    """With dates, all start together and play at one pace."""
    records = [
        Record(str(n), "", Decimal(0), None, {"raw": row}, when=_times(row) if dated else None)
        for n, row in enumerate(players)
    ]
    return Judge(records, scale, ()), records


def _times(row):
    return 20240101000000.0 + np.arange(len(row))


def slack(rate, runs):
    """Rates of error are held to three standard errors."""
    return 3 * (rate * (1 - rate) / runs) ** 0.5
