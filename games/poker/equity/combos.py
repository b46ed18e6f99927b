"""The 1,326 two-card holdings, and the 169 hands of the grid that they fall into."""

from collections.abc import Iterable
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from games.kit.cards import ACE, DECK, RANK_LETTERS, Card
from games.poker.engine.ranking.masks import mask_of

Floats = NDArray[np.float64]

COMBOS = [(high, low) for low, high in combinations(DECK, 2)]
MASKS = np.array([mask_of(combo) for combo in COMBOS], np.uint64)
CARD_MASKS = np.array([mask_of([card]) for card in DECK], np.uint64)
CARDS = np.array([(high, low) for low, high in combinations(range(len(DECK)), 2)], np.uint8)
"""Each combo's places in DECK."""
_NUMBERS = {combo: number for number, combo in enumerate(COMBOS)}


def number_of(cards: Iterable[Card]) -> int:
    low, high = sorted(cards)
    return _NUMBERS[high, low]


def cell(high: int, low: int, suited: bool) -> int:
    """A place on the grid, read row by row from the aces. Suited hands lie above the pairs."""
    row, column = (ACE - high, ACE - low) if suited else (ACE - low, ACE - high)
    return 13 * row + column


HANDS = np.array([cell(high.rank, low.rank, high.suit == low.suit) for high, low in COMBOS], np.uint8)
"""Each combo's cell."""
MEMBERS = [np.flatnonzero(hand == HANDS) for hand in range(169)]
SIZES = np.bincount(HANDS)


def _name(high: Card, low: Card) -> str:
    kind = "" if high.rank == low.rank else "s" if high.suit == low.suit else "o"
    return RANK_LETTERS[high.rank] + RANK_LETTERS[low.rank] + kind


NAMES = [_name(*COMBOS[members[0]]) for members in MEMBERS]


def without(weights: Floats, cards: int) -> Floats:
    """The same weights, less the combos that hold a card of this mask."""
    return np.where(MASKS & np.uint64(cards), 0.0, weights)


def weights_met(weights: Floats) -> Floats:
    """For each combo, the weight of the combos that share no card with it."""
    by_card = np.bincount(CARDS.ravel(), np.repeat(weights, 2), len(DECK))
    met: Floats = weights.sum() - by_card[CARDS[:, 0]] - by_card[CARDS[:, 1]] + weights
    return np.maximum(met, 0)
