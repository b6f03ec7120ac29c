"""`make bench`: pokerlab against its peers, as ratios within one run."""
