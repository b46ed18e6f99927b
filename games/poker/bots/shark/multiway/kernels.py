"""Predictive counterfactual regret minimisation (Farina and others, 2021) for any number of players.

Card removal counts only between a player and each other one. Their twin is in the tests.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.kit.jit import inlined, kernel
from games.poker.solver.kernels.state import Vectors
from games.poker.solver.tree import Ints

f32 = np.float32
TREMBLE = 0.001
"""Every action is taken now and then, so that each has a sound answer."""
CLAIM = np.dtype(
    [
        ("amount", np.float32),
        ("rivals", np.int64),  # A bit for each seat that must be beaten to win it.
        ("flat", np.float32),  # With more betting to come, a share s of it is worth s * (flat + steep * s).
        ("steep", np.float32),
    ]
)


class Nodes(NamedTuple):
    """A node stands for the action that leads to it. A slot is a node and a seat that is still in there."""

    actors: Ints
    firsts: Ints
    latest: Ints
    """By node and seat: the row of the range that they have left. Whole ranges follow the nodes' rows."""
    slots: Ints
    """By node and seat, or -1."""
    sure: Vectors
    """By node and seat: what they have where the betting ends, if they win no pot."""
    first_claims: Ints
    """By slot, and one more."""
    claims: NDArray[np.void]
    gain_rows: Ints
    """By slot and rival: the row of what the later play adds to the share of a pot, or -1."""


@kernel
def spread(nodes: Nodes, strategy: Vectors, reach: Vectors) -> None:
    """Fill each node's row with what the player who has just acted has left."""
    for node in range(len(nodes.actors)):
        for child in range(nodes.firsts[node], nodes.firsts[node + 1]):
            before, after, chances = (
                reach[nodes.latest[node, nodes.actors[node]]],
                reach[child],
                strategy[child],
            )
            for hand in range(len(after)):
                after[hand] = before[hand] * max(chances[hand], f32(TREMBLE))


@kernel
def normalise(firsts: Ints, amounts: Vectors, strategy: Vectors) -> None:
    """The actions' chances follow their amounts above zero."""
    total = np.empty(amounts.shape[1], f32)
    for node in range(len(firsts) - 1):
        if firsts[node] == firsts[node + 1]:
            continue
        total[:] = 0
        for child in range(firsts[node], firsts[node + 1]):
            for hand in range(len(total)):
                total[hand] += max(amounts[child, hand], f32(0)) + f32(1e-30)
        for child in range(firsts[node], firsts[node + 1]):
            for hand in range(len(total)):
                strategy[child, hand] = (max(amounts[child, hand], f32(0)) + f32(1e-30)) / total[hand]


class Meetings(NamedTuple):
    """What each hand makes of each row's range."""

    masses: Vectors
    """By row alone."""
    met: Vectors
    equities: Vectors
    gains: Vectors
    swings: Vectors
    """By hand alone: how far beating one rival makes it beat them all, as a draw that comes in does."""


@inlined
def _value_ending(
    nodes: Nodes, node: int, seat: int, meetings: Meetings, value: Vectors, room: Vectors
) -> None:
    slot, (product, least, gained) = nodes.slots[node, seat], room
    value[:] = nodes.sure[node, seat]
    for claim in nodes.claims[nodes.first_claims[slot] : nodes.first_claims[slot + 1]]:
        product[:], least[:], gained[:], rivals = 1, 1, 0, 0
        for rival in range(nodes.latest.shape[1]):
            if not claim["rivals"] >> rival & 1:
                continue
            rivals += 1
            row, gain_row = nodes.latest[node, rival], nodes.gain_rows[slot, rival]
            equities, met = meetings.equities[row], meetings.met[row]
            for hand in range(len(value)):
                product[hand] *= equities[hand]
                least[hand] = min(least[hand], equities[hand])
            if gain_row >= 0:
                gains = meetings.gains[gain_row]
                for hand in range(len(value)):
                    gained[hand] += gains[hand] / met[hand]
        amount, flat, steep, each = claim["amount"], claim["flat"], claim["steep"], f32(1 / max(rivals, 1))
        # The more rivals there are, the less of a draw's chance is left.
        fading = f32(max(rivals - 1, 1) ** -0.25)
        for hand in range(len(value)):
            share = product[hand] + fading * meetings.swings[hand] * (least[hand] - product[hand])
            value[hand] += amount * max(share * (flat + steep * share) + each * gained[hand], f32(0))


@kernel
def evaluate(
    nodes: Nodes, meetings: Meetings, strategy: Vectors, responder: int, values: Vectors, worth: Vectors
) -> None:
    """`worth[node, hand]` becomes the value of that action to its player, and `values` that of each slot.

    `responder` plays the best response, if it is a seat, and all others play the strategy.
    """
    room, outlook = np.empty((3, worth.shape[1]), f32), nodes.sure.copy()
    total = room[0]
    for node in range(len(nodes.actors) - 1, -1, -1):
        actor, first, end = nodes.actors[node], nodes.firsts[node], nodes.firsts[node + 1]
        mass = f32(0)
        total[:] = 0
        for child in range(first, end):
            mass += meetings.masses[child]
            for hand in range(len(total)):
                total[hand] += meetings.met[child, hand]
        for seat in range(nodes.slots.shape[1]):
            if nodes.slots[node, seat] < 0:
                # One who has folded can still gain, when others are knocked out.
                for child in range(first, end):
                    outlook[node, seat] += outlook[child, seat] * meetings.masses[child] / mass
                continue
            value = values[nodes.slots[node, seat]]
            if actor < 0:
                _value_ending(nodes, node, seat, meetings, value, room)
                continue
            value[:] = -np.inf if seat == actor == responder else 0
            for child in range(first, end):
                later, own = values[nodes.slots[child, seat]], worth[child]
                if seat != actor:
                    for hand in range(len(value)):
                        value[hand] += later[hand] * meetings.met[child, hand] / total[hand]
                    continue
                for hand in range(len(value)):
                    own[hand] = outlook[child, seat] if nodes.slots[child, seat] < 0 else later[hand]
                for hand in range(len(value)):
                    if seat == responder:
                        value[hand] = max(value[hand], own[hand])
                    else:
                        value[hand] += own[hand] * strategy[child, hand]


class Learnt(NamedTuple):
    regrets: Vectors
    averages: Vectors
    hopes: Vectors
    """The regrets, with the last iteration's counted twice. The next strategy follows these."""


@kernel
def learn(
    nodes: Nodes,
    step: int,
    masses: Vectors,
    reach: Vectors,
    strategy: Vectors,
    values: Vectors,
    worth: Vectors,
    learnt: Learnt,
) -> None:
    weight = f32(step) ** f32(5)
    for node in range(len(nodes.actors)):
        actor = nodes.actors[node]
        if actor < 0:
            continue
        others = 1.0
        for seat in range(nodes.latest.shape[1]):
            others *= 1 if seat == actor else masses[nodes.latest[node, seat]]
        # By the root, a turn that has become rare can still unlearn what the first iterations taught it.
        arriving = f32(np.sqrt(others + 1e-30))
        value, own = values[nodes.slots[node, actor]], reach[nodes.latest[node, actor]]
        for child in range(nodes.firsts[node], nodes.firsts[node + 1]):
            regrets, averages, hopes = learnt.regrets[child], learnt.averages[child], learnt.hopes[child]
            for hand in range(len(value)):
                regret = arriving * (worth[child, hand] - value[hand])
                total = regrets[hand] + regret
                regrets[hand] = max(total, total * f32(0.5))
                hopes[hand] = regrets[hand] + regret
            for hand in range(len(value)):
                averages[hand] += weight * own[hand] * strategy[child, hand]
