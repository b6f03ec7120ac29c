"""A hand's results with the luck of the board taken out, as far as its cards are known."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from pokerlab.calculator.sums import Sums, finished_boards, sums_of
from pokerlab.cards.dealing import deal
from pokerlab.cards.deck import BOARD_SIZE, DECK_SIZE, RENAMINGS
from pokerlab.cards.evaluator import strength
from pokerlab.histories.hands.hand import Hand, Pot, SeatedPlayer
from pokerlab.runtime.arrays import Floats, Integers
from pokerlab.runtime.jit import kernel
from pokerlab.runtime.sampling import stream

SAMPLED_BOARDS = 1_000
CardIds = tuple[int, ...]
_NO_HAND = 1 << 20
_PARTS = 1 / np.maximum(np.arange(DECK_SIZE), 1)


class Results(NamedTuple):
    """In money, for each seat."""

    raw: list[float]
    all_in: list[float]
    adjusted: list[float] | None
    """None unless the deal shows every card."""
    was_all_in: bool
    """Before the river."""
    hidden: bool
    """Whether an all-in stays as it fell, for want of its cards."""


def results_of(hand: Hand, seed: int) -> Results:
    raw, live = [float(seat.net) for seat in hand.seats], hand.live
    was_all_in = len(live) > 1 and hand.last_action < BOARD_SIZE
    if not was_all_in and not hand.face_up:
        return Results(raw, raw, None, False, False)

    board = hand.board[: hand.last_action]
    usable = len(board) == hand.last_action and not hand.bet_on_two_boards
    shown = usable and _are_known(live, board)
    face_up = usable and hand.face_up and _are_known(hand.seats, board)
    # Folded cards count only if the deal shows them: a player may choose to show them afterwards.
    folded = tuple(card for seat in hand.seats if face_up and seat.folded for card in seat.hole)
    all_in = _expected(hand, board, folded) if was_all_in and shown else raw
    adjusted = None
    if face_up:
        luck = _luck_while_betting(hand, seed)
        adjusted = [end - luck[seat] for end, seat in zip(all_in, hand.seats, strict=True)]
    return Results(raw, all_in, adjusted, was_all_in, was_all_in and not shown)


def _are_known(seats: Sequence[SeatedPlayer], board: tuple[int, ...]) -> bool:
    cards = {*board, *(card for seat in seats for card in seat.hole)}
    return len(cards) == len(board) + 2 * len(seats)


def _contenders(pots: Sequence[Pot], live: Sequence[SeatedPlayer]) -> tuple[int, ...]:
    return tuple(sum(1 << live.index(seat) for seat in pot.contenders) for pot in pots)


def _expected(hand: Hand, board: tuple[int, ...], dead: tuple[int, ...]) -> list[float]:
    """Each player's share of each pot, after fees, in place of the run-out and any bet on it."""
    live, pots = hand.live, hand.pots()
    shares = _all_in_shares([seat.hole for seat in live], _contenders(pots, live), board, dead)
    amounts = [float(pot.amount * (1 - hand.fees / hand.pot)) for pot in pots]
    owed = dict(zip(live, (amounts @ shares).tolist(), strict=True))
    staked = (float(s.net - s.won - s.insured - s.insurance_fee) for s in hand.seats)
    return [net + owed.get(seat, 0.0) for seat, net in zip(hand.seats, staked, strict=True)]


def _luck_while_betting(hand: Hand, seed: int) -> dict[SeatedPlayer, float]:
    """At each deal, the pots times the change in each share. Its mean is zero for any strategy.

    The pots are taken before rake, which depends on what happens after the deal.
    """

    @cache  # The shares after one deal are those before the next, unless someone folds.
    def shares(live: tuple[SeatedPlayer, ...], contenders: tuple[int, ...], size: int) -> Floats:
        dead = tuple(card for seat in hand.seats if seat not in live for card in seat.hole)
        rng = None if size else stream(seed, "board luck", hand.key)
        return pot_shares([seat.hole for seat in live], contenders, hand.board[:size], dead, rng)

    luck = dict.fromkeys(hand.seats, 0.0)
    for size, pots in hand.pots_at_deals.items():
        if size < hand.last_action and pots:
            live = pots[0].contenders
            contenders = _contenders(pots, live)
            change = shares(live, contenders, max(3, size + 1)) - shares(live, contenders, size)
            for seat, gain in zip(live, [float(pot.amount) for pot in pots] @ change, strict=True):
                luck[seat] += gain
    return luck


def pot_shares(
    holes: Sequence[CardIds], pots: tuple[int, ...], board: CardIds, dead: CardIds, rng: Any = None
) -> Floats:
    """An array (pot, player). Each of `pots` has a bit for each player who contends for it.

    It is exact, or sampled with the generator `rng`, which is for an empty board.
    """
    deck = sorted(set(range(DECK_SIZE)).difference(board, dead, *holes))
    if rng:
        keys, bits = sums_of(deal(rng, SAMPLED_BOARDS, BOARD_SIZE, deck))
    else:
        keys, bits, _ = finished_boards(list(board), deck, RENAMINGS[:1])
    contends = np.array(pots)[:, None] >> np.arange(len(holes)) & 1
    shares = np.zeros(contends.shape)
    _share_pots(sums_of(holes), Sums(keys, bits), contends, shares)
    return shares / len(keys)


def _all_in_shares(
    holes: Sequence[CardIds], pots: tuple[int, ...], board: CardIds, dead: CardIds
) -> Floats:
    if board or dead:
        return pot_shares(holes, pots, board, dead)
    # The same all-ins before the flop come again and again, in other suits.
    suits: dict[int, int] = {}
    renamed = [
        tuple(card - card % 4 + suits.setdefault(card % 4, len(suits)) for card in sorted(hole))
        for hole in holes
    ]
    return _remembered_shares(tuple(renamed), pots, (), ())


_remembered_shares = lru_cache(50_000)(pot_shares)


@kernel
def _share_pots(holdings: Sums, boards: Sums, contends: Integers, shares: Floats) -> None:
    """Add each winner's part of each pot to `shares` (pot, player), board by board.

    `contends` is (pot, player), and 1 for a player who can win that pot.
    """
    (keys, bits), strengths = holdings, np.empty(len(holdings.keys), np.int64)
    for board in range(len(boards.keys)):
        board_key, board_bits = boards.keys[board], boards.bits[board]
        for player in range(len(keys)):
            strengths[player] = strength(keys[player] + board_key, bits[player] + board_bits)
        for pot in range(len(contends)):
            best, winners = _NO_HAND, 0
            for player in range(len(keys)):
                best = min(best, strengths[player] + _NO_HAND * (1 - contends[pot, player]))
            for player in range(len(keys)):
                winners += contends[pot, player] & (strengths[player] == best)
            for player in range(len(keys)):
                wins = contends[pot, player] & (strengths[player] == best)
                shares[pot, player] += _PARTS[winners] * wins
