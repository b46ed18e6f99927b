"""How good an Omaha hand is before the flop."""

from functools import cache, lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from games.kit.cards import DECK
from games.poker.bots import strength
from games.poker.engine.hand.state import Cards
from games.poker.equity.combos import CARDS, Floats

PAIRS = np.array(list(combinations(range(4), 2)))
"""The six ways to take two of four cards."""
WEIGHTS = np.array([0.1, 0.2, 0.3, 0.4, 0.5, 1.0])
"""For a hand's six pairs of cards, from the worst to the best."""
FOR_A_SUIT = 0.7
YARDSTICK_HANDS = 5000


@lru_cache(maxsize=64)
def starting_rank(cards: Cards) -> float:
    """About the share of hands that are better to start with. It is never quite 0 or 1."""
    [score] = _scores(np.array([[DECK.index(card) for card in cards]]))
    better = YARDSTICK_HANDS - int(np.searchsorted(_yardstick(), score))
    return (better + 1) / (YARDSTICK_HANDS + 2)


def _scores(hands: NDArray[np.intp]) -> Floats:
    """An Omaha hand is six Hold'em hands, of which the best counts most. A card is its place in DECK."""
    ranks, suits = np.divmod(hands, 4)
    worth = np.sort(_holdem_worth()[hands[:, PAIRS[:, 0]], hands[:, PAIRS[:, 1]]], axis=1) @ WEIGHTS
    flush_draws = sum((suits == suit).sum(axis=1) >= 2 for suit in range(4))
    # Only two cards of a rank can play, and a third in the hand is one that cannot come.
    has_three_alike = (ranks[:, PAIRS[:, 0]] == ranks[:, PAIRS[:, 1]]).sum(axis=1) >= 3
    scores: Floats = np.where(has_three_alike, 0.35, 1) * worth + FOR_A_SUIT * flush_draws
    return scores


@cache
def _holdem_worth() -> Floats:
    """By two cards. The logarithm sets the few best hands well apart from the merely good."""
    worth = np.zeros((len(DECK), len(DECK)))
    worth[CARDS[:, 0], CARDS[:, 1]] = -np.log(strength.starting_rank())
    return worth + worth.T


@cache
def _yardstick() -> Floats:
    """The scores of some fixed random hands, in order."""
    decks = np.tile(np.arange(len(DECK)), (YARDSTICK_HANDS, 1))
    return np.sort(_scores(np.random.default_rng(0).permuted(decks, axis=1)[:, :4]))
