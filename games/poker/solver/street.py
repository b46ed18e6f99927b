"""One solved street. It is all that a stored solution keeps, and all that a page needs at a time."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.kit.cards import Card
from games.poker.equity.combos import COMBOS, Floats
from games.poker.solver.betting import Point, action_name, start_of
from games.poker.solver.spot import Spot
from games.poker.solver.tree import grow_round

FAINT = 1e-7
"""On a later street every hand keeps this much weight, so that one that should not be there has an answer."""


class Runout(NamedTuple):
    """How the next street begins, on one card."""

    ev: float
    """The first player's, in chips."""
    first: tuple[float, ...]
    """How often the first player takes each action."""
    second: tuple[float, ...]
    """And the second, after a check."""


class Round:
    """The betting of a spot's first street. Nodes count from 0, its start."""

    def __init__(self, spot: Spot) -> None:
        self.points, self.children = grow_round(spot, start_of(spot, spot.street))
        self.parents = {child: node for node, children in enumerate(self.children) for child in children}

    def actions(self, node: int) -> dict[str, int]:
        """Each action's name, and the node that it leads to."""
        return {action_name(self.points[node], self.points[child]): child for child in self.children[node]}

    def path(self, node: int) -> list[int]:
        """The nodes after the start, down to this one."""
        nodes = []
        while node:
            nodes.append(node)
            node = self.parents[node]
        return nodes[::-1]


@dataclass(frozen=True, eq=False)
class Street:
    spot: Spot
    """As this street begins."""
    chances: NDArray[np.floating]
    """By node, and by place in the `spot.combos` of the player who led to it: how often they did."""
    values: NDArray[np.floating]
    """Likewise, the chips that the action is worth from there on, where a fold is worth none.

    It is NaN for a hand that the opponent's cards rule out there.
    """
    runouts: Mapping[int, Mapping[Card, Runout]]
    """For each node at which a card comes."""

    @cached_property
    def round(self) -> Round:
        return Round(self.spot)

    def point(self, node: int) -> Point:
        return self.round.points[node]

    def chances_at(self, node: int) -> Floats:
        """By action and combo."""
        chances = self._by_combo(node, self.chances)
        chances /= np.maximum(chances.sum(axis=0), 1e-30)
        return chances

    def values_at(self, node: int) -> Floats:
        return self._by_combo(node, self.values)

    def weights_at(self, node: int) -> Floats:
        """By player and combo: how much of the range gets here."""
        weights = self.spot.weights.copy()
        for child in self.round.path(node):
            parent = self.round.parents[child]
            weights[self.point(parent).kind] *= self.chances_at(parent)[
                self.round.children[parent].index(child)
            ]
        return weights

    def next_spot(self, node: int, card: Card) -> Spot:
        """The spot that this card makes, where the street has ended with both players in."""
        spot = self.spot.with_card(card)
        held = spot.weights > 0
        arrived = self.weights_at(node) * held
        scaled = arrived / np.maximum(arrived.max(axis=1, keepdims=True), 1e-300)
        matched = self.point(node).matched
        return replace(
            spot,
            weights=np.maximum(scaled, FAINT) * held,
            pot=self.spot.pot + 2 * matched,
            stack=self.spot.stack - matched,
        )

    def _by_combo(self, node: int, table: NDArray[np.floating]) -> Floats:
        children, combos = self.round.children[node], self.spot.combos[self.point(node).kind]
        found = np.zeros((len(children), len(COMBOS)))
        found[:, combos] = table[children, : len(combos)]
        return found
