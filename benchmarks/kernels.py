"""The compiled paths, each beside a peer or a plain version that must give the same answer."""

from collections.abc import Iterator
from itertools import combinations

import eval7
import numpy as np
import treys
from phevaluator import evaluate_cards

import pokerlab
from benchmarks.measures import Row, best_of, require
from pokerlab.cards.dealing import deal
from pokerlab.cards.deck import STARTING_HAND_OF, card_name
from pokerlab.cards.parsing import parse_cards
from pokerlab.deals.tables import Tables, stored_arrays, street_arrays
from pokerlab.game.engine import Deals, play
from pokerlab.game.equilibrium import papers_range, solver_on
from pokerlab.game.players import seat_strategies
from pokerlab.game.rules import Game
from pokerlab.game.solver import Certificate, FlopSolver
from pokerlab.runtime.sampling import Shard
from pokerlab.studies.draws.simulation import simulate
from pokerlab.studies.strategy.pools import play_pools
from pokerlab.studies.strategy.variants import Variant

HANDS = deal(np.random.default_rng(1), 1_000_000, 7)


def yardstick() -> float:
    """Y: a million calls of phevaluator on seven ints, in a Python loop.

    It is scaled up from the quickest of many short loops, since a slow spell would flatter us.
    """
    hands = HANDS[:100_000].tolist()
    seconds, theirs = best_of(40, lambda: [evaluate_cards(*hand) for hand in hands])
    require((pokerlab.evaluate(hands) == theirs).all(), "pokerlab.evaluate and phevaluator")
    return seconds * len(HANDS) / len(hands)


def evaluators(y: float) -> Iterator[Row]:
    for cards in (HANDS, HANDS.astype(np.int64)):
        seconds, _ = best_of(30, lambda cards=cards: pokerlab.evaluate(cards))
        yield Row(f"`evaluate`, {cards.dtype} ids", y / seconds, "× phevaluator", 100, 200, True)

    names = [[card_name(card) for card in hand] for hand in HANDS[:20_000].tolist()]
    ours = pokerlab.evaluate(HANDS[: len(names)])
    hands = [[eval7.Card(name) for name in hand] for hand in names]
    seconds, theirs = best_of(3, lambda: [eval7.evaluate(hand) for hand in hands])
    order = [np.unique(ranks, return_inverse=True)[1] for ranks in (-ours, theirs)]
    require((order[0] == order[1]).all(), "pokerlab.evaluate and eval7")
    yield Row("eval7's evaluator", y / seconds * len(hands) / len(HANDS), "× phevaluator")

    evaluator, hands = treys.Evaluator(), [[treys.Card.new(n) for n in hand] for hand in names]
    seconds, theirs = best_of(1, lambda: [evaluator.evaluate(h[:2], h[2:]) for h in hands])
    require((ours == theirs).all(), "pokerlab.evaluate and treys")
    yield Row("treys' evaluator", y / seconds * len(hands) / len(HANDS), "× phevaluator")


def equities(y: float) -> Iterator[Row]:
    trials = 5_000_000
    hand = [eval7.Card("As"), eval7.Card("Ks")]
    anything = [(pair, 1.0) for pair in combinations(eval7.Deck().cards, 2)]
    peer, theirs = best_of(
        5, lambda: eval7.py_hand_vs_range_monte_carlo(hand, anything, [], trials)
    )
    seconds, answer = best_of(
        5, lambda: pokerlab.calculate_equity("AsKs", trials=trials, threads=1)
    )
    ours = answer.players[0]
    require(abs(ours.equity - theirs) < 5 * 2**0.5 * ours.std_error, "sampled equity and eval7")
    yield Row("Sampled AKs against a random hand", peer / seconds, "× eval7", 2, 3, True)

    spot = {"board": "Ac2d9s", "opponents": 2, "exact": True, "threads": 1}
    seconds, answer = best_of(10, lambda: pokerlab.calculate_equity("AhAd", **spot))
    require(round(answer.players[0].win, 6) == 0.950795, "the tutorial's exact equity")
    yield Row("Exact AhAd on Ac2d9s against two", seconds / y, "Y", 0.05, 0.01)


def studies(y: float) -> Iterator[Row]:
    seconds, arrays = best_of(3, lambda: street_arrays(threads=2))
    yield Row("Preflop, flop and turn tables, two threads", seconds / y, "Y", 12, 4)

    games = 500_000
    seconds, _ = best_of(
        3, lambda: play_pools(arrays, "reference", Variant(), (1.0,), games, Shard(1))
    )
    yield Row("Reference pool", games * y / seconds, "games in Y", 300_000, 1_500_000, True)

    tables, game, rng = Tables(arrays), Game(), np.random.default_rng(1)
    deals = Deals.shuffled(rng, 2, 0, 8)
    played = play(game, seat_strategies(game, 1.0, tables), deals, tables, rng)
    plain = zip(deals.held.tolist(), deals.board.tolist(), played.equity[0], strict=True)
    seconds, winnings = best_of(1, lambda: [_plain_game(*dealt) for dealt in plain])
    require(winnings == played.winnings[0].tolist(), "the engine and the plain game")
    yield Row("Reference game in plain phevaluator", len(winnings) * y / seconds, "games in Y")

    seconds, _ = best_of(3, lambda: simulate(5_000_000, Shard(seed=1)))
    yield Row("Five million ten-handed deals", seconds / y, "Y", 1, 0.3)


def solver(y: float) -> Iterator[Row]:
    tables = Tables(stored_arrays())
    flop, opens = np.array(parse_cards("Ks9h4d")), papers_range(tables)[STARTING_HAND_OF]

    def solve() -> tuple[FlopSolver, Certificate]:
        fresh = solver_on(flop, opens, (1, 1, 1, 1), tables)
        return fresh, fresh.solve(0.001)

    seconds, (solved, found) = best_of(3, solve)
    require(found.value_low < 0.17412 < found.value_high, "Ks9h4d and a separate solver")
    yield Row("Ks9h4d to a gap of 0.001, one thread", seconds / y, "Y", 6, 2)

    # An iteration goes through both seats' rivers: two regrets and an average for each spot.
    touched = np.ones(3 * sum(play.river.chances.size for play in solved.plays()), np.float32)
    copy = np.empty_like(touched)
    seconds, _ = best_of(5, lambda: np.copyto(copy, touched))
    work = (
        f"Copying its {touched.nbytes / 1e6:.0f} MB once in each of {found.iterations} iterations"
    )
    yield Row(work, found.iterations * seconds / y, "Y")


def _plain_game(held: list[list[int]], board: list[int], preflop_equity: float) -> int:
    """As the authors played it: a table before the flop, and full enumeration after it."""
    for paid, shown in enumerate((0, 3, 4, 5)):
        equity = _plain_equity(held[0], board[:shown]) if shown else preflop_equity
        if equity < (4 - paid) / 8:
            return -paid
    return 4 * int(np.sign(evaluate_cards(*held[1], *board) - evaluate_cards(*held[0], *board)))


def _plain_equity(holding: list[int], board: list[int]) -> float:
    unseen = set(range(52)) - {*holding, *board}
    halves = showdowns = 0
    for runout in combinations(unseen, 5 - len(board)):
        hers = evaluate_cards(*holding, *board, *runout)
        for other in combinations(unseen - set(runout), 2):
            his = evaluate_cards(*other, *board, *runout)
            halves += (his > hers) + (his >= hers)
            showdowns += 1
    return halves / (2 * showdowns)
