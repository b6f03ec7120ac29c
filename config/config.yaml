# Every parameter, at the sources' values. Edit this file, or lay your own over it with
# `--configfile`. Set a study or a variant to `false` to leave it out.

# Every random stream derives from this. Exact results do not depend on it.
# Allowed: whole numbers from 0 to 9,223,372,036,854,775,807
seed: 2007

# How many jobs each large simulation is split into; `auto` follows from its size. Results are the
# same for any number.
# Allowed: whole numbers from 1 to 500
shards: auto

# The equity of the 169 starting hands.
preflop:
  # Deals for each hand against 2 to 9 opponents. Against one opponent the table is exact.
  # Allowed: whole numbers from 100 to 100,000,000
  trials: 100000

# Elie & Elie, Chance and strategy in Poker.
strategy:
  # Games in a pool. There is a pool for each variant, reading and p.
  # Allowed: whole numbers from 2 to 1,000,000,000
  games: 30000
  # A random opponent's probabilities of betting on a street.
  # Allowed: a list of up to 101: numbers from 0 to 1
  p: [0.5, 0.6, 0.7, 0.8, 0.9, 1.0]
  # The chips that both players start a knockout match with.
  # Allowed: a list of up to 50: whole numbers from 1 to 2,000
  stacks: [10, 25, 50, 100]
  # The numbers of games after which the tables give Alice's odds of not being ahead.
  # Allowed: a list of up to 50: whole numbers from 1 to 10,000
  horizons: [50, 100, 500]
  # Whether to keep every game's cards, actions and winnings in Parquet.
  keep_games: true
  # Deals behind our estimate of the four-player table, which has no exact law. Below ten times the
  # paper's pool, its rows in the ledger are not comparable.
  # Allowed: whole numbers from 2 to 1,000,000,000
  judging_games: 3500000
  # The games to play, by name. Add your own, or set one to `false` to leave it out.
  variants:
    reference:
      # The bet before the flop and on the flop, turn and river, in whole chips.
      # Allowed: a list of 4: whole numbers from 1 to 1,000
      stakes: [1, 1, 1, 1]
      # Whether the players take turns at having to bet before the flop.
      blind: false
      # The standard deviation of the error in Alice's equity, drawn afresh on each street.
      # Allowed: numbers from 0 to 10
      noise: 0.0
      # How many play against Alice.
      # Allowed: whole numbers from 1 to 9
      opponents: 1
      # How Alice plays. `optimal` is best only against an opponent who always bets. Naming a file
      # runs its code.
      # Allowed: paper, optimal, best_reply, always, random, FILE.py:FUNCTION
      strategy: paper
      # How her opponents play. A random one bets with probability p on each street.
      # Allowed: paper, optimal, best_reply, always, random, FILE.py:FUNCTION
      opponent_strategy: random
      # The standard deviation of the error in an opponent's equity.
      # Allowed: numbers from 0 to 10
      opponent_noise: 0.0
      # What a tie counts for in a player's equity after the flop. A tied showdown always splits.
      # Allowed: half, strict
      ties: half
      # The streets on which random opponents bet whatever p is.
      # Allowed: a list: preflop, flop, turn, river
      opponents_always_bet: []
      # The paper prints 1/2 for any table; its own pot odds give 1/(n + 1) against n opponents.
      # Allowed: printed, pot_odds
      preflop_threshold: printed
      # The house's share of every pot, however it is won. A bet that nobody matched is not raked.
      # Allowed: numbers from 0 to 1
      rake: 0.0
      # The most chips that the house takes from one pot, or `null` for no cap.
      # Allowed: numbers from 0
      rake_cap: null
      # The rules that we infer the authors' program followed. With this section, the variant is
      # played in both readings; without it, only as written.
      as_computed:
        # Replaces the variant's `ties`.
        # Allowed: half, strict
        ties: strict
        # Replaces the variant's `opponents_always_bet`.
        # Allowed: a list: preflop, flop, turn, river
        opponents_always_bet: [river]
        # Replaces the variant's `preflop_threshold`.
        # Allowed: printed, pot_odds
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

# The solved game.
equilibrium:
  # The blind, and the bet on the flop, turn and river.
  # Allowed: a list of 4: whole numbers from 1 to 1,000
  stakes: [1, 1, 1, 1]
  # A number solves a sample, and `all` the 1,755 distinct flops, in about 90 processor minutes.
  # `null` takes the stored solution at level stakes, and otherwise samples 24.
  # Allowed: whole numbers from 8
  flops: null
  # How far apart each flop's bounds may be, in chips. `null` is 0.001 of the mean stake.
  # Allowed: numbers above 0
  gap: null
  # For the two flops that every run solves afresh.
  # Allowed: whole numbers from 2 to 1,000
  example_iterations: 64

# Beyond the paper.
beyond:
  # Deals for each table size, each rung of the skill ladder, and any other game without an exact
  # law. A rung with a slight edge gets up to 15 times as many.
  # Allowed: whole numbers from 2 to 1,000,000,000
  games: 100000
  # A random Bob's probabilities of betting, for Alice's strategies and her break-even rake.
  # Allowed: a list of up to 101: numbers from 0 to 1
  p: [0.5, 0.6, 0.7, 0.8, 0.9, 1.0]
  # The stake structures to compare them under. The ladder and the tables use the first.
  # Allowed: a list of up to 4: a list of 4: whole numbers from 1 to 1,000
  stakes: [[1, 1, 1, 1], [1, 2, 4, 8]]
  # The noise of a threshold-playing Bob on each rung, after the coin-flipper.
  # Allowed: a list of up to 20: numbers from 0 to 10
  ladder_noise: [0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5]
  # The largest table to play.
  # Allowed: whole numbers from 2 to 10
  most_players: 10
  # Flops sampled for each heads-up variant's exploitability. `all` is exact, and takes about two
  # minutes of processor time a variant.
  # Allowed: whole numbers from 8
  flops: 48
  # Grids of games, by name. Each takes `p` and any settings of a variant but `as_computed`, and
  # crosses those given as lists, up to 500 points. Set one to `false` to leave it out.
  sweeps:
    alice_noise: {noise: [0.0, 0.1, 0.2, 0.3, 0.5], p: [1.0, 0.7]}
    house_rake: {rake: [0.0, 0.025, 0.05, 0.1, 0.125, 0.2], p: [1.0, 0.7]}

# Teplitz & Kling, Validating a frequently used poker-playing heuristic.
draws:
  # Deals to simulate. The exact results do not depend on it.
  # Allowed: whole numbers from 1 to 10,000,000,000
  hands: 5000000
  # Players at the table. One deck serves at most 22, with the board and three burn cards.
  # Allowed: whole numbers from 2 to 22
  players: 10

# Estimating the outcome of a Texas hold'em game using Monte Carlo simulation.
tutorial:
  # Showdowns in one estimate.
  # Allowed: whole numbers from 1 to 1,000,000
  trials: 10000
  # How often the estimate is made afresh, to show how far such estimates scatter.
  # Allowed: whole numbers from 1 to 2,000
  repeats: 200
  # Showdowns in the run that is followed as it converges.
  # Allowed: whole numbers from 100 to 1,000,000,000
  longest_run: 10000000

# From the AKQ Game to the [0, 1] Game.
toy_games:
  # Up to 8 pot sizes, in bets, from 1/1000 to 1000. The source's four are lost with its figures, so
  # the defaults are our choice.
  # Allowed: a list of up to 8: numbers
  pots: [1/2, 1, 2, 5]
  # Every deck of 3 cards up to this many is solved and plotted.
  # Allowed: whole numbers from 3 to 1,000
  max_cards: 50
  # Up to 20 decks, of at most 100 cards, that are also solved by the source's method and simulated.
  # Allowed: a list of up to 20: whole numbers from 3 to 100
  checked_cards: [3, 4, 8, 50, 100]
  # Hands simulated for each checked deck and pot. The source simulates none.
  # Allowed: whole numbers from 1,000 to 100,000,000
  hands: 500000

# Foote, Loser Takes All.
population:
  # The stack and the blinds, in every part of the study.
  stakes:
    # Each agent's chips at the start. Inferred from the poster's tables, like the blinds.
    # Allowed: whole numbers from 1 to 1,000,000,000
    stack: 100000
    # Posted by the player who acts first.
    # Allowed: whole numbers from 1 to 1,000,000,000
    small_blind: 500
    # Posted by the other player. An agent with fewer chips than this is broke.
    # Allowed: whole numbers from 1 to 1,000,000,000
    big_blind: 1000
  # The starting mix of the death dynamic and of weighted learning, as relative weights.
  mix:
    # Weight of the agents who value the holding that they were dealt.
    # Allowed: numbers from 0 to 1,000,000
    rational: 1.0
    # Weight of the agents who always bet as if they held aces.
    # Allowed: numbers from 0 to 1,000,000
    aa_bluffer: 1.0
    # Weight of the agents who always bet as if they held ten-eight offsuit.
    # Allowed: numbers from 0 to 1,000,000
    t8o_bluffer: 1.0
    # Weight of the agents who draw a valuation at random.
    # Allowed: numbers from 0 to 1,000,000
    random: 1.0
  # Every strategy against every other, with fresh stacks for each hand.
  pairwise:
    # Hands for each pairing. Inferred from the gaps between the poster's repeated cells.
    # Allowed: whole numbers from 1,000 to 2,000,000,000
    hands: 10000000
  # Agents play, without learning, until one is left.
  death:
    # Runs for each size, reading and kind of random.
    # Allowed: whole numbers from 2 to 1,000,000
    runs: 500
    # Size of the population that is compared with the poster, which gives none. Tuned.
    # Allowed: whole numbers from 4 to 1,000,000
    agents: 10000
    # More sizes, to show how much the result depends on that one.
    # Allowed: a list of up to 20: whole numbers from 4 to 1,000,000
    other_sizes: [40, 300, 1000]
  # Losers lose confidence in the strategy that they played.
  learning:
    # Runs that each curve averages.
    # Allowed: whole numbers from 2 to 1,000,000
    runs: 100
    # Length of a run. An epoch is one hand for every two living agents.
    # Allowed: whole numbers from 1 to 1,000
    epochs: 40
    # The share of its confidence in a strategy that an agent loses with its whole stack.
    # Allowed: numbers from 0 to 1
    rate: 1.0
    # `complete`: lost confidence goes to the winner's strategy. `incomplete`: to all others.
    # Allowed: a list: complete, incomplete
    information: [complete, incomplete]
    # `carried` from hand to hand, with broke agents removed, or `reset` before every hand.
    # Allowed: a list: carried, reset
    stacks: [carried, reset]
    # Size of the population when stacks are carried. Tuned.
    # Allowed: whole numbers from 4 to 1,000,000
    agents_carried: 10000
    # Size of the population when stacks are reset, as in the author's later code.
    # Allowed: whole numbers from 4 to 1,000,000
    agents_reset: 300
  # Rational against random agents, where the loser copies the winner.
  imitation:
    # Runs for each encounter, reading and kind of random.
    # Allowed: whole numbers from 2 to 1,000,000
    runs: 200
    # Size of the population, half rational and half random.
    # Allowed: even numbers from 2 to 10,000
    agents: 100
    # What an agent must lose to copy the winner: one `hand`, or a `duel` for all its chips.
    # Allowed: a list: hand, duel
    encounters: [duel, hand]
  # The death dynamic from uneven starting mixes, with a correct showdown.
  sweep:
    # Runs of the death dynamic for each starting mix and kind of random.
    # Allowed: whole numbers from 2 to 1,000,000
    runs: 3000
    # Size of the population.
    # Allowed: whole numbers from 4 to 1,000,000
    agents: 120
    # Starting shares that each strategy takes in turn. The other three split the rest evenly.
    # Allowed: a list of up to 20: numbers from 0 below 1
    shares: [0.0, 0.25, 0.5, 0.75]

# Real play: a simulated field, public hands, and your own.
real_play:
  # What to analyse, by name: a file, folder or archive of hand histories, or a results table. Paths
  # start from the run folder, and `false` leaves a source out. `pluribus: download` and `irc:
  # download` fetch public hands. A simulated field (`simulated: simulate`) is added unless you name
  # `pluribus`, whose place it takes.
  sources:
  # For a source whose table leaves something in doubt, under that source's name. docs/your-files.md
  # explains each option.
  tables:
    # NAME:
    #   result_column: null
    #   buy_in_columns: []
    #   cash_out_columns: []
    #   player_column: null
    #   # Allowed: point, comma
    #   decimal: null
    #   kind: null
    #   rebuys_column: null
    #   entries_column: null
    #   # Allowed: rows, columns
    #   players_in: null
    #   # Allowed: absent, played
    #   zeros: null
    #   total_column: null
    #   session_column: null
    #   hands_column: null
    #   count_column: null
    #   # Allowed: dmy, mdy
    #   date_order: null
    #   sheet: []
    #   ignore: []
    #   keep: []
    #   loss: []
