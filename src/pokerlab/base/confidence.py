"""The 99% level of the ledger's bands, and of the intervals that are shown beside them."""

from statistics import NormalDist

CONFIDENCE = 0.99
TAILS = ((1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2)
REACH = NormalDist().inv_cdf(TAILS[1])
"""Standard errors on either side of an estimate."""
