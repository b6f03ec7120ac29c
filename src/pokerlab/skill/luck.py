"""A hand's results with the luck of the board taken out, as far as its cards are known."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import comb
from typing import Any, NamedTuple

import numpy as np

from pokerlab.cards.dealing import draw, random_words
from pokerlab.cards.deck import BOARD_SIZE, DECK_SIZE
from pokerlab.cards.evaluator import BIT, KEY, strength
from pokerlab.histories.hands.hand import Hand, Pot, SeatedPlayer
from pokerlab.runtime.arrays import Floats, Integers
from pokerlab.runtime.jit import kernel
from pokerlab.runtime.sampling import stream

SAMPLED_BOARDS = 1_000
CardIds = tuple[int, ...]
_NO_HAND, _EVERY_BOARD = 1 << 20, np.zeros((0, BOARD_SIZE), np.uint32)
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
    deck = np.array(sorted(set(range(DECK_SIZE)).difference(board, dead, *holes)), np.uint8)
    if len(board) == BOARD_SIZE:  # The kernel deals at least one card.
        board, deck = board[:-1], np.array(board[-1:], np.uint8)
    known, missing = np.array([hole + board for hole in holes]), BOARD_SIZE - len(board)
    words = random_words(rng, SAMPLED_BOARDS, BOARD_SIZE) if rng else _EVERY_BOARD
    contends = np.array(pots)[:, None] >> np.arange(len(holes)) & 1
    places, turns = np.array([*range(1, missing), len(deck)]), comb(len(deck) - 1, missing - 1)
    shares = _deal_out(known, contends, deck, places, len(words) or turns, words)
    return shares / (len(words) or comb(len(deck), missing))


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
def _deal_out(
    known: Integers, contends: Integers, deck: Integers, places: Integers, turns: int, words: Any
) -> Floats:
    """Sum each winner's part of each pot over a random board for each row of `words`, or else all.

    `known` is (player, cards), and `contends` (pot, player). `places` rise: where in the deck all
    but one of the missing cards lie, and then its end. In a turn, that one takes each place before
    them. Listing the boards first, as the calculator does, takes twice as long.
    """
    keys, bits, strengths = np.zeros((3, len(known)), np.int64)
    for (player, _), card in np.ndenumerate(known):
        keys[player] += KEY[card]
        bits[player] += BIT[card]
    shares = np.zeros(contends.shape)
    for turn in range(turns):
        for n in range(BOARD_SIZE if len(words) else 0):
            draw(deck, n, words[turn, n])
        key = suits = 0
        for n in range(len(places) - 1):
            key += KEY[deck[places[n]]]
            suits += BIT[deck[places[n]]]
        for place in range(places[0]):
            board_key, board_bits = key + KEY[deck[place]], suits + BIT[deck[place]]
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
        for n in range(0 if len(words) else len(places) - 1):  # On to the next choice of places.
            places[n] += 1
            if places[n] < places[n + 1]:
                break
            places[n] = n + 1
    return shares
