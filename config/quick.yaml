# The whole graph, small: snakemake --cores 8 --configfile config/quick.yaml
# Exact results are the same as at full size. Sampled ones are rough, and are not judged.
preflop:
  trials: 1_000
strategy:
  games: 2_000
  p: [1, 0.5]
  judging_games: 2_000
beyond:
  games: 4_000
  p: [1, 0.5]
  stakes: [[1, 1, 1, 1]]
  ladder_noise: [0, 0.3]
  most_players: 4
draws:
  hands: 30_000
