# Opponents who play Alice's rule, less precisely than she does. These games have no exact law.
# snakemake --cores 8 --configfile config/examples/thinking_opponents.yaml
strategy:
  variants:
    rival:
      noise: 0.05
      opponent_strategy: paper
      opponent_noise: 0.3
    six_max:
      opponents: 5
      preflop_threshold: pot_odds
      opponent_strategy: paper
      opponent_noise: 0.3
