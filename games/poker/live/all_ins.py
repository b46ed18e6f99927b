"""The equities that a table shows during an all-in."""

from collections.abc import Sequence
from functools import lru_cache

from games.poker.engine.hand.state import Cards
from games.poker.equity.calculator import of_hands


def equities(hands: Sequence[Cards], board: Cards, dead: Cards) -> Sequence[float]:
    return _remembered(tuple(hands), board, dead)


@lru_cache(maxsize=512)
def _remembered(hands: tuple[Cards, ...], board: Cards, dead: Cards) -> Sequence[float]:
    """Every view of an all-in shows them again."""
    return of_hands(hands, board, dead)
