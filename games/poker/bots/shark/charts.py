"""The trained strategies before the flop, as they are stored."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from games.poker.bots.shark.kernels import Ints, Vectors
from games.poker.bots.shark.tree import Tree
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.rules import Betting
from games.poker.equity.combos import Floats

FOLDER = Path(__file__).with_name("trained")
GAINS = "gains.npy"
TABLES = (2, 6)
DEPTHS = (4, 7, 10, 15, 25, 50, 100, 200)
"""In big blinds."""
KINDS = ("fold", "check", "call", "raise", "all-in")
FOLD, CHECK, CALL, RAISE, ALL_IN = range(5)


@dataclass(frozen=True)
class Chart:
    """A node stands for the action that leads to it."""

    actors: Ints
    firsts: Ints
    kinds: Ints
    totals: Ints
    """What a raise is to, where the big blind is 100."""
    sizes: Floats
    """A raise as a share of the pot."""
    chances: NDArray[np.uint8]

    @classmethod
    def of(cls, tree: Tree, strategy: Vectors) -> Self:
        kinds = np.zeros(len(strategy), int)
        totals = np.zeros(len(strategy), int)
        sizes = np.zeros(len(strategy))
        for node in np.flatnonzero(tree.actors >= 0).tolist():
            state = tree.states[node]
            for action, child in tree.children(node).items():
                kinds[child] = kind_of(action, state)
                totals[child] = action.to
                sizes[child] = max(action.to - state.bet, 0) / (state.pot + state.legal_actions().call)
        chances = np.where(strategy < 0.03, 0, np.round(250 * strategy)).astype(np.uint8)
        return cls(tree.actors, tree.firsts, kinds, totals, sizes, chances)

    def children(self, node: int) -> dict[int, int]:
        """By kind."""
        return {int(self.kinds[child]): child for child in range(self.firsts[node], self.firsts[node + 1])}

    def covers(self, node: int) -> bool:
        """Whether training had a choice here. Where it had none, the fold is only the edge of its tree."""
        return len(self.children(node)) > 1

    def omits_call(self, node: int) -> bool:
        """Whether training had no way to stay in here without raising."""
        return self.children(node).keys().isdisjoint((CHECK, CALL))

    def action(self, node: int) -> Action:
        return Action(KINDS[min(self.kinds[node], RAISE)], int(self.totals[node]))

    def mix(self, node: int) -> dict[int, Floats]:
        """Each kind of action's chance, for the 169 hands."""
        children = self.children(node)
        chances = self.chances[list(children.values())].astype(float)
        return dict(zip(children, chances / chances.sum(axis=0), strict=True))

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **vars(self))


def kind_of(action: Action, betting: Betting) -> int:
    return ALL_IN if action.to and action == betting.largest_raise() else KINDS.index(action.kind)


def file_name(players: int, depth: int) -> str:
    return f"{players}-players-{depth}.npz"


@cache
def chart(players: int, depth: int) -> Chart:
    return Chart(**np.load(FOLDER / file_name(players, depth)))
