"""One decision, for all hands. An action's chance follows its regret, which is never let below zero.

Most decisions have two or three actions. Given that number as a constant, LLVM unrolls the inner loops,
which takes over a third off a whole solve.
"""

from typing import NamedTuple, Protocol, cast

import numpy as np

from games.kit.jit import lean_inlined, prefetch
from games.kit.lanes import LANES, LEAST, Lanes, eight, larger, load, store
from games.poker.solver.kernels.state import Stored, Vectors

TRACE = 1e-8
"""Every hand counts a little towards the average, so that one that never gets here has a strategy too."""
FORESIGHT = 0.4
"""How far a node's value is taken towards that of its new strategy. It saves a fifth of the iterations."""
NEGLIGIBLE = 1e-15
"""Taken off every reach, since processors are slow with the very smallest floats."""
AHEAD = 1024
TWO, THREE = cast(int, np.int64(2)), cast(int, np.int64(3))
"""Numba would compile a helper again for each plain number that it is given."""


class Learning(Protocol):
    """The solver's game, or the shark's."""

    @property
    def regrets(self) -> Stored: ...
    @property
    def averages(self) -> Stored: ...


class Place(NamedTuple):
    """Where a decision's numbers are. Rows are given as offsets into the flat arrays."""

    stored: int
    row: int
    first_child: int
    width: int
    hands: int


@lean_inlined
def _total(amounts: Stored, at: int, actions: int) -> Lanes:
    total = load(amounts, at)
    for action in range(1, actions):
        total = total + load(amounts, at + LANES * action)
    return total


@lean_inlined
def _expected(amounts: Stored, at: int, values: Vectors, place: Place, actions: int, hand: int) -> Lanes:
    total = load(amounts, at)
    value = total * load(values, place.first_child + hand)
    for action in range(1, actions):
        amount = load(amounts, at + LANES * action)
        total = total + amount
        value = value + amount * load(values, place.first_child + action * place.width + hand)
    return value / total


@lean_inlined
def _play(game: Learning, reach: Vectors, place: Place, actions: int, kept: float) -> None:
    at = place.stored
    for hand in range(0, place.hands, LANES):
        prefetch(game.regrets, at + AHEAD)
        prefetch(game.averages, at + AHEAD)
        scale = eight(1) / _total(game.regrets, at, actions)
        arrived = load(reach, place.row + hand) * scale
        counted = arrived + eight(TRACE) * scale
        for action in range(actions):
            regret = load(game.regrets, at)
            going_on = larger(regret * arrived - eight(NEGLIGIBLE), eight(0))
            store(reach, place.first_child + action * place.width + hand, going_on)
            average = load(game.averages, at) * eight(kept) + regret * counted
            store(game.averages, at, larger(average, eight(LEAST)))
            at += LANES


@lean_inlined
def play(game: Learning, reach: Vectors, place: Place, actions: int, kept: float) -> None:
    """Split the opponent's range by their regrets, and add that strategy to their average."""
    if actions == TWO:
        _play(game, reach, place, TWO, kept)
    elif actions == THREE:
        _play(game, reach, place, THREE, kept)
    else:
        _play(game, reach, place, actions, kept)


@lean_inlined
def play_average(averages: Stored, reach: Vectors, place: Place, actions: int) -> None:
    at = place.stored
    for hand in range(0, place.hands, LANES):
        prefetch(averages, at + AHEAD)
        arrived = load(reach, place.row + hand) / _total(averages, at, actions)
        for action in range(actions):
            going_on = larger(load(averages, at) * arrived - eight(NEGLIGIBLE), eight(0))
            store(reach, place.first_child + action * place.width + hand, going_on)
            at += LANES


@lean_inlined
def _learn(
    regrets: Stored, values: Vectors, place: Place, actions: int, kept: float, to_next_board: int
) -> None:
    at = place.stored
    for hand in range(0, place.hands, LANES):
        prefetch(regrets, at + to_next_board)
        before = _expected(regrets, at, values, place, actions, hand)
        total = after = eight(0)
        for action in range(actions):
            value = load(values, place.first_child + action * place.width + hand)
            regret = larger(load(regrets, at) * eight(kept) + (value - before), eight(LEAST))
            store(regrets, at, regret)
            total = total + regret
            after = after + regret * value
            at += LANES
        store(values, place.row + hand, before + eight(FORESIGHT) * (after / total - before))


@lean_inlined
def learn(
    regrets: Stored, values: Vectors, place: Place, actions: int, kept: float, to_next_board: int
) -> None:
    """Add to each action's regret what it would have gained, and value the node."""
    if actions == TWO:
        _learn(regrets, values, place, TWO, kept, to_next_board)
    elif actions == THREE:
        _learn(regrets, values, place, THREE, kept, to_next_board)
    else:
        _learn(regrets, values, place, actions, kept, to_next_board)


@lean_inlined
def follow(averages: Stored, values: Vectors, place: Place, actions: int) -> None:
    for hand in range(0, place.hands, LANES):
        value = _expected(averages, place.stored + hand * actions, values, place, actions, hand)
        store(values, place.row + hand, value)


@lean_inlined
def respond(values: Vectors, place: Place, actions: int) -> None:
    for action in range(actions):
        child = place.first_child + action * place.width
        so_far = place.row if action else child
        for hand in range(0, place.hands, LANES):
            store(values, place.row + hand, larger(load(values, so_far + hand), load(values, child + hand)))


@lean_inlined
def _add_up(values: Vectors, place: Place, actions: int) -> None:
    for hand in range(0, place.hands, LANES):
        total = load(values, place.first_child + hand)
        for action in range(1, actions):
            total = total + load(values, place.first_child + action * place.width + hand)
        store(values, place.row + hand, total)


@lean_inlined
def add_up(values: Vectors, place: Place, actions: int) -> None:
    """Value a node at which the opponent acts."""
    if actions == TWO:
        _add_up(values, place, TWO)
    elif actions == THREE:
        _add_up(values, place, THREE)
    else:
        _add_up(values, place, actions)
