import numpy as np
import pytest

from pokerlab import solve_ncard
from pokerlab.cards.deck import STARTING_HAND_OF
from pokerlab.cards.parsing import parse_cards
from pokerlab.game import solver as solver_module
from pokerlab.game.best_response import Subgame
from pokerlab.game.equilibrium import papers_range, solver_on
from pokerlab.game.flop import Flop
from pokerlab.game.payoffs import betting_tree
from pokerlab.game.regrets import Regrets, discounts, match_regrets, update_regrets
from pokerlab.game.rules import Game
from pokerlab.game.solver import FlopSolver

LEVEL, RISING = (1, 1, 1, 1), (1, 2, 4, 8)
MONOTONE = np.array(parse_cards("Qh8h3h"))  # Its suits' symmetry makes it the quickest kind.


@pytest.fixture(scope="module")
def paper(tables):
    return papers_range(tables)[STARTING_HAND_OF]


@pytest.mark.parametrize(("cards", "pot"), [(8, 2), (16, 1), (24, 3)])
def test_the_regret_update_solves_the_n_card_game(cards, pot):
    lead = np.sign(np.arange(cards)[:, None] - np.arange(cards))
    # What a bet gains over a showdown, by the bettor's card and the caller's.
    if_folded, if_called = pot * (lead < 0), lead
    bettor, caller = Regrets.of(cards), Regrets.of(cards)

    def chances(spots):
        match_regrets(spots, found := np.empty(cards, np.float32))
        return found

    def update(spots, gain, iteration):
        nothing, values = np.zeros((2, cards), np.float32)
        update_regrets(spots, nothing, gain.astype(np.float32), discounts(iteration), values)

    def gain_by_betting(calls):
        return if_folded @ (1 - calls) + if_called @ calls

    played = []
    for iteration in range(1, 501):
        update(bettor, gain_by_betting(chances(caller)), iteration)
        update(caller, chances(bettor) @ (if_folded - if_called), iteration)
        played.append([chances(bettor), chances(caller)])
    bets, calls = np.average(played, axis=0, weights=np.arange(1, 501) ** 4.0)

    deals = cards * (cards - 1)
    low = np.minimum(bets @ if_folded, bets @ if_called).sum() / deals
    high = gain_by_betting(calls).clip(0).sum() / deals
    assert low - 1e-9 < solve_ncard(cards, pot).value < high + 1e-9 < low + 0.001


@pytest.mark.parametrize(
    ("flop", "stakes", "least", "most", "gap"),
    [
        ("Ks9h4d", LEVEL, 0.174115, 0.174134, 0.003),
        ("Ks9h4d", RISING, 0.167172, 0.167368, 0.03),
        ("7s6s5h", LEVEL, -0.069280, -0.069257, 0.003),
        ("7s6s5h", RISING, -0.083681, -0.083530, 0.03),
    ],
)
def test_the_bounds_close_in_on_those_of_another_solver(
    tables, paper, flop, stakes, least, most, gap
):
    solver = solver_on(np.array(parse_cards(flop)), paper, stakes, tables)
    found = [solver.run_to(1), solver.run_to(3), solver.solve(gap)]
    assert all(each.value_low <= most and least <= each.value_high for each in found)
    assert found[0].gap > found[1].gap > gap >= found[2].gap > 0


def test_equal_ranges_give_the_value_zero(tables):
    found = solver_on(MONOTONE, np.ones((52, 52)), LEVEL, tables).solve(0.001)
    assert -0.001 <= found.value_low <= 0 <= found.value_high <= 0.001


def test_the_two_strategies_meet_between_their_bounds(tables, paper):
    solver = solver_on(MONOTONE, paper, (2, 1, 3, 5), tables)
    for iterations in (1, 2, 5, 12):
        found, (forced, free) = solver.run_to(iterations), solver.plays()
        amounts, chances = solver.subgame.endings(free, forced)
        assert found.value_low < amounts @ chances < found.value_high
        assert chances.sum() == pytest.approx(free.opens.mean(), rel=1e-5)


def test_a_range_that_tells_suits_apart_is_solved_as_without_suit_isomorphism(tables):
    opens = np.zeros((52, 52))
    for first, second in map(parse_cards, ["AsKs", "7s7h"]):
        opens[first, second] = opens[second, first] = 1
    all_distinct = Flop(MONOTONE, tables, np.arange(52.0**2).reshape(52, 52))
    subgame = Subgame(all_distinct, betting_tree(Game()).after(bets=True))
    plain = FlopSolver(subgame, opens[*all_distinct.held.T]).run_to(4)
    found = solver_on(MONOTONE, opens, LEVEL, tables).run_to(4)
    assert found[1:3] == pytest.approx(plain[1:3], rel=0.01)


def test_a_narrow_range_converges(tables):
    # Its few holdings would be swamped by any trace of the other seat's reach.
    opens = 1.0 * np.equal(STARTING_HAND_OF, STARTING_HAND_OF[*parse_cards("7s7h")])
    solver = solver_on(MONOTONE, opens, LEVEL, tables)
    assert solver.run_to(10).gap > 5 * solver.run_to(40).gap


def test_the_limit_on_iterations_ends_a_solve(tables, paper, monkeypatch):
    monkeypatch.setattr(solver_module, "ITERATION_LIMIT", 12)
    found = solver_on(MONOTONE, paper, LEVEL, tables).solve(1e-5)
    assert (found.iterations, found.gap > 1e-5) == (12, True)
