# Alice plays the optimal strategy that the paper derives, or the best reply to Bob's p.
# snakemake --cores 8 --configfile config/examples/better_alice.yaml
strategy:
  variants:
    optimal:
      stakes: [1, 2, 4, 8]
      strategy: optimal
    best_reply:
      strategy: best_reply
