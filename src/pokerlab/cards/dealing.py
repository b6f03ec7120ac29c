"""Fair deals, fast enough to sit under a simulation."""

import numpy as np
from numpy.typing import ArrayLike

from pokerlab.cards.deck import DECK_SIZE
from pokerlab.runtime.arrays import Integers
from pokerlab.runtime.jit import kernel

_DECK = range(DECK_SIZE)


def deal(rng: np.random.Generator, deals: int, cards: int, deck: ArrayLike = _DECK) -> Integers:
    """The top `cards` cards of `deck`, after each of `deals` fresh shuffles."""
    dealt = np.empty((deals, cards), np.uint8)
    _deal(np.array(deck, np.uint8), random_words(rng, deals, cards), dealt)
    return dealt


def random_words(rng: np.random.Generator, rows: int, columns: int) -> Integers:
    """Uniform 32-bit words. Drawing them in bulk is far cheaper than calling `rng` in a kernel."""
    count = rows * columns
    pairs = np.asarray(rng.bit_generator.random_raw((count + 1) // 2))
    return pairs.view(np.uint32)[:count].reshape(rows, columns)


@kernel
def draw(deck: Integers, dealt: int, word: int) -> int:
    """Swap a random card of `deck[dealt:]` into `deck[dealt]`, and return it.

    This is one step of a Fisher-Yates shuffle, so the deck needs no sorting between deals. Scaling
    a 32-bit word favours no card by more than one part in 80 million.
    """
    top = np.uint64(dealt)  # Unsigned indices spare Numba its test for negative ones.
    chosen = top + (np.uint64(word) * np.uint64(len(deck) - dealt) >> np.uint64(32))
    card = deck[chosen]
    deck[chosen] = deck[top]
    deck[top] = card
    return card


@kernel
def _deal(deck: Integers, words: Integers, dealt: Integers) -> None:
    """Fill `dealt` (deals, cards) by partial shuffles, using one of `words` for each card."""
    for row in range(len(words)):
        for position in range(words.shape[1]):
            dealt[row, position] = draw(deck, position, words[row, position])
