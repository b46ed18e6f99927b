"""Hands as bit masks, for ranking by the million."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from games.kit.cards import Card
from games.kit.errors import InvalidInput
from games.poker.engine.ranking.kernels.ranking import rank_hands


def mask_of(cards: Iterable[Card]) -> int:
    """Each card is bit `16 * suit + rank`, counting ranks from 0."""
    mask = 0
    for rank, suit in cards:
        mask |= 1 << (16 * suit + rank - 2)
    return mask


def evaluate_many(masks: NDArray[np.uint64]) -> NDArray[np.uint32]:
    """The strengths of hands of five to seven cards: higher is better, and equal is a tie.

    For speed, the cards in each mask are not counted; any other number gives a meaningless strength.
    """
    if not isinstance(masks, np.ndarray) or masks.dtype != np.uint64:
        found = masks.dtype if isinstance(masks, np.ndarray) else type(masks).__name__
        raise InvalidInput(f"Hands must be a NumPy array of uint64, not {found}.", field="masks")
    strengths = np.empty(masks.size, np.uint32)
    rank_hands(masks.ravel(), strengths)
    return strengths.reshape(masks.shape)
