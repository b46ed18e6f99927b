"""The Fisher-Yates shuffle, one deck at a time and in bulk."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from games.kit.cards import DECK
from games.kit.chance import Source, below, secure_source
from games.kit.kernels import shuffle_decks

T = TypeVar("T")

_BATCH_BYTES = 1 << 18


def shuffled(cards: Iterable[T], source: Source = secure_source) -> list[T]:
    deck = list(cards)
    for last in range(len(deck) - 1, 0, -1):
        pick = below(last + 1, source)
        deck[last], deck[pick] = deck[pick], deck[last]
    return deck


def shuffled_decks(
    count: int, source: Source = secure_source, *, biased: bool = False
) -> Iterator[NDArray[np.uint8]]:
    """Batches of decks, a row each, as indexes into DECK: what `shuffled` makes of the same bytes.

    `biased` makes the classic mistake of swapping every card with any card, for comparison.
    """
    unused = b""
    while count:
        noise = unused + source(min(_BATCH_BYTES, count * 64))
        decks = np.empty((min(count, len(noise) // 50), len(DECK)), np.uint8)
        done, used = shuffle_decks(decks, np.frombuffer(noise, np.uint8), biased)
        unused = noise[used:]
        count -= done
        yield decks[:done]
