# Every parameter, at the sources' values. Edit this file, or lay your own over it with
# `--configfile`. Set a study or a variant to `false` to leave it out. README.md gives the limits.

# Every random stream derives from this. Exact results do not depend on it.
seed: 2007

# How many jobs each large simulation is split into; `auto` follows from its size. Results are the
# same for any number.
shards: auto

# The equity of the 169 starting hands.
preflop:
  # Deals for each hand against 2 to 9 opponents. Against one opponent the table is exact.
  trials: 100000

# Elie & Elie, "Chance and strategy in Poker".
strategy:
  # Games in a pool. There is a pool for each variant, reading and p.
  games: 30000
  # A random opponent's probabilities of betting on a street.
  p: [0.5, 0.6, 0.7, 0.8, 0.9, 1.0]
  # The chips that both players start a knockout match with.
  stacks: [10, 25, 50, 100]
  # The numbers of games after which the tables give Alice's odds of not being ahead.
  horizons: [50, 100, 500]
  # Whether to keep every game's cards, actions and winnings in Parquet.
  keep_games: true
  # Games in the larger pools that stand in for an exact law when the ledger judges the four-player
  # table. Below ten times the paper's pool, those rows are not comparable.
  judging_games: 300000
  # The games to play, by name. Add your own, or set one to `false` to leave it out.
  variants:
    reference:
      # The bet before the flop and on the flop, turn and river, in whole chips.
      stakes: [1, 1, 1, 1]
      # Whether the players take turns at having to bet before the flop.
      blind: false
      # The standard deviation of the error in Alice's equity, drawn afresh on each street.
      noise: 0.0
      # How many play against Alice.
      opponents: 1
      # How Alice plays.
      strategy: paper
      # How her opponents play. A random one bets with probability p on each street.
      opponent_strategy: random
      # The standard deviation of the error in an opponent's equity.
      opponent_noise: 0.0
      # What a tie counts for in a player's equity after the flop. A tied showdown always splits.
      ties: half
      # The streets on which random opponents bet whatever p is.
      opponents_always_bet: []
      # The paper prints 1/2 for any table; its own pot odds give 1/(n + 1) against n opponents.
      preflop_threshold: printed
      # The rules that we infer the authors' program followed. With this section, the variant is
      # played in both readings; without it, only as written.
      as_computed:
        # Replaces the variant's `ties`.
        ties: strict
        # Replaces the variant's `opponents_always_bet`.
        opponents_always_bet: [river]
        # Replaces the variant's `preflop_threshold`.
        preflop_threshold: pot_odds
    increasing_stakes:
      stakes: [1, 2, 4, 8]
      as_computed: {ties: strict, opponents_always_bet: [preflop, river], preflop_threshold: pot_odds}
    blind:
      blind: true
      as_computed: {ties: strict, opponents_always_bet: [river], preflop_threshold: pot_odds}
    noisy:
      noise: 0.1
      as_computed: {ties: strict, opponents_always_bet: [preflop, river], preflop_threshold: pot_odds}
    four_players:
      opponents: 3
      as_computed: {ties: strict, opponents_always_bet: [], preflop_threshold: pot_odds}

# Beyond that paper: optimal play, opponents who think, larger tables.
beyond:
  # Deals for each rung of the skill ladder, each table size, and each check of an exact mean.
  games: 100000
  # A random Bob's probabilities of betting, at which Alice's strategies are compared.
  p: [0.5, 0.6, 0.7, 0.8, 0.9, 1.0]
  # The stake structures to compare them under. The ladder and the tables use the first.
  stakes: [[1, 1, 1, 1], [1, 2, 4, 8]]
  # The noise of a threshold-playing Bob on each rung, after the coin-flipper.
  ladder_noise: [0.0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5]
  # The largest table to play.
  most_players: 10

# Teplitz & Kling, on the rule of four.
draws:
  # Ten-handed deals to simulate. The exact results do not depend on it.
  hands: 5000000

# The Monte Carlo equity tutorial.
tutorial:

# From the AKQ game to the [0, 1] game.
toy_games:

# Foote, "Loser Takes All".
population:
