"""Which suits can be swapped without changing a spot. Cards that a swap joins are solved only once."""

from collections.abc import Sequence
from functools import cache
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from games.kit.cards import DECK, Card
from games.poker.equity.combos import CARDS
from games.poker.solver.spot import Spot

Swap = tuple[int, ...]
"""The suit that each suit becomes."""


def swaps_of(spot: Spot) -> list[Swap]:
    """Those that leave the board and both ranges as they are. The first swaps nothing."""
    return [
        swap
        for swap in permutations(range(4))
        if {swapped(card, swap) for card in spot.board} == set(spot.board)
        and np.array_equal(spot.weights, spot.weights[:, swapped_combos(swap)])
    ]


def keeping(card: Card, swaps: Sequence[Swap]) -> list[Swap]:
    """The swaps that are left once this card has come."""
    return [swap for swap in swaps if swap[card.suit] == card.suit]


def next_cards(board: Sequence[Card], swaps: Sequence[Swap]) -> dict[Card, int]:
    """The cards that need solving, and how many cards each stands for."""
    alike = [{swap[suit] for swap in swaps} for suit in range(4)]
    return {
        card: len(alike[card.suit])
        for card in DECK
        if card not in board and card.suit == min(alike[card.suit])
    }


def swap_to_solved(card: Card, swaps: Sequence[Swap]) -> Swap:
    """A swap that turns the card into the one that stands for it."""
    return min(swaps, key=lambda swap: swap[card.suit])


def swapped(card: Card, swap: Swap) -> Card:
    return Card(card.rank, swap[card.suit])


@cache
def swapped_combos(swap: Swap) -> NDArray[np.int64]:
    """The number of the combo that each combo becomes."""
    numbers = np.zeros((len(DECK), len(DECK)), np.int64)
    numbers[CARDS[:, 0], CARDS[:, 1]] = numbers[CARDS[:, 1], CARDS[:, 0]] = np.arange(len(CARDS))
    places = np.array([DECK.index(swapped(card, swap)) for card in DECK])[CARDS]
    return np.asarray(numbers[places[:, 0], places[:, 1]])


@cache
def families(swaps: tuple[Swap, ...]) -> NDArray[np.int64]:
    """For each combo, the lowest that a swap turns it into."""
    lowest: NDArray[np.int64] = np.min([swapped_combos(swap) for swap in swaps], axis=0)
    return lowest
