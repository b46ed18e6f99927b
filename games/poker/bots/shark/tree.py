"""A street's betting as flat arrays, a level at a time, so that a node's children lie together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from games.poker.bots.habits.model import Move, Situation
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.rules import Betting

Menu = Callable[[Betting], Sequence[Action]]


@dataclass(frozen=True)
class Tree:
    states: Sequence[Betting]
    actors: NDArray[np.int64]
    """The seat to act, or -1 where the street has ended."""
    firsts: NDArray[np.int64]
    """Node n's children run from `firsts[n]` up to `firsts[n + 1]`."""
    _turns: dict[int, tuple[Situation, list[Move]]] = field(default_factory=dict)

    @classmethod
    def grow(cls, root: Betting, menu: Menu) -> "Tree":
        states, actors, firsts = [root], [], []
        for state in states:
            firsts.append(len(states))
            acts = state.to_act is not None and state.street == root.street
            actors.append(state.to_act if acts else -1)
            if acts:
                states += [state.after(action) for action in menu(state)]
        return cls(states, np.array(actors), np.array([*firsts, len(states)]))

    def children(self, node: int) -> dict[Action, int]:
        return {
            self.states[child].turns[-1].action: child
            for child in range(self.firsts[node], self.firsts[node + 1])
        }

    def turn_at(self, node: int) -> tuple[Situation, list[Move]]:
        """A decision as the habits see it, and the move that each of its children is."""
        if node not in self._turns:
            betting = self.states[node]
            self._turns[node] = (
                Situation.of(betting),
                [Move.of(each, betting) for each in self.children(node)],
            )
        return self._turns[node]


def raises_so_far(betting: Betting) -> int:
    return sum(turn.street == betting.street and turn.action.kind == "raise" for turn in betting.turns)


def deepest_bet(betting: Betting) -> int:
    """The largest total for this street that two players could both put in."""
    return sorted(betting.bets[seat] + betting.stacks[seat] for seat in betting.still_in)[-2]
