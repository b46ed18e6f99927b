"""The trained strategies before the flop, as they are stored."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from games.poker.bots.shark.tree import Tree
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.posts import usual_posts
from games.poker.engine.betting.rules import Betting
from games.poker.equity.combos import Floats
from games.poker.solver.kernels.state import Vectors
from games.poker.solver.tree import Ints

FOLDER = Path(__file__).parents[1] / "trained"
GAINS = "gains.npy"
TABLES = (2, 6, 9)
DEPTHS = (4, 7, 10, 15, 25, 50, 100, 200)
"""In big blinds."""
BIG_BLIND = 100
KINDS = ("fold", "check", "call", "raise", "all-in")
FOLD, CHECK, CALL, RAISE, ALL_IN = range(5)
LEAST_CHANCE = 0.03
"""A smaller one is only what is left of the first iterations."""
SMALL_COST, COST_STEPS = 0.1, 10
"""A cost is stored as a whole number of these steps of `log(1 + cost / SMALL_COST)`, so to about 5%."""


class Table(NamedTuple):
    """What a chart is for."""

    players: int
    depth: int
    ante: bool = False
    """Whether antes come to a big blind, beside the stacks."""

    @property
    def file_name(self) -> str:
        return f"{self.players}-players-{self.depth}{'-ante' if self.ante else ''}.npz"

    def first_turn(self) -> Betting:
        ante = BIG_BLIND if self.ante else 0
        stacks = [self.depth * BIG_BLIND] * self.players
        stacks[0 if self.players == 2 else 1] += ante
        return Betting(stacks, usual_posts(self.players, BIG_BLIND // 2, BIG_BLIND, 0, ante), BIG_BLIND)


@dataclass(frozen=True)
class Chart:
    """A node stands for the action that leads to it. A turn with no children was too rare to keep."""

    actors: Ints
    firsts: Ints
    kinds: Ints
    totals: Ints
    """What a raise is to. In this and the next two, the big blind is 100."""
    calls: Ints
    pots: Ints
    """At the turn that follows: what there is to call, and the pot after calling it."""
    sizes: Floats
    """A raise as a share of the pot."""
    chances: NDArray[np.uint8]
    losses: NDArray[np.uint8]
    """Each action's value, as what it gives up against the chart's own play. See `costs`."""

    @classmethod
    def of(cls, tree: Tree, strategy: Vectors, worth: Vectors, kept: NDArray[np.bool_] | None = None) -> Self:
        """`worth` is each action's value in big blinds, and `kept` says which turns keep their actions."""
        nodes, firsts = [0], []
        facts = np.zeros((5, len(strategy)))
        chances = np.where(strategy < LEAST_CHANCE, 0, np.round(250 * strategy))
        costs = np.zeros_like(strategy)
        for node in nodes:
            firsts.append(len(nodes))
            if tree.actors[node] < 0 or not (kept is None or kept[node]):
                continue
            state, children = tree.states[node], tree.children(node)
            call = state.legal_actions().call
            facts[2:4, node] = call, state.pot + call
            for action, child in children.items():
                size = max(action.to - state.bet, 0) / (state.pot + call)
                facts[[0, 1, 4], child] = kind_of(action, state), action.to, size
            rows = list(children.values())
            played = (chances[rows] * worth[rows]).sum(axis=0) / chances[rows].sum(axis=0)
            costs[rows] = np.where(chances[rows], 0, np.maximum(played - worth[rows], 0))
            nodes += rows
        kinds, totals, calls, pots = facts[:4, nodes].astype(int)
        return cls(
            actors=tree.actors[nodes],
            firsts=np.array([*firsts, len(nodes)]),
            kinds=kinds,
            totals=totals,
            calls=calls,
            pots=pots,
            sizes=facts[4, nodes],
            chances=chances[nodes].astype(np.uint8),
            losses=np.round(COST_STEPS * np.log1p(costs[nodes] / SMALL_COST)).astype(np.uint8),
        )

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

    def costs(self, node: int) -> dict[int, Floats]:
        """What each kind of action gives up, in big blinds. It is 0 for a hand that the chart plays so."""
        return {kind: cost_of(self.losses[child]) for kind, child in self.children(node).items()}

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **vars(self))


def cost_of(losses: NDArray[np.uint8]) -> Floats:
    """Stored costs, in big blinds."""
    return SMALL_COST * np.expm1(losses / COST_STEPS)


def kind_of(action: Action, betting: Betting) -> int:
    return ALL_IN if action.to and action == betting.largest_raise() else KINDS.index(action.kind)


@cache
def chart(table: Table) -> Chart:
    return Chart(**np.load(FOLDER / table.file_name))
