"""What the kernels work on."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.kit.lanes import LANES, aligned_zeros
from games.poker.solver.betting import Kind
from games.poker.solver.boards import Deals
from games.poker.solver.tree import Ints, Tree

Vectors = NDArray[np.float32]
Stored = NDArray[np.uint16]
"""Short floats. A node's lie together: eight hands for each action, and then the next eight."""

FIRST_FOLDED, SHOWDOWN, DEAL = int(Kind.FIRST_FOLDED), int(Kind.SHOWDOWN), int(Kind.DEAL)
LEARN, FOLLOW, RESPOND = range(3)
"""A pass updates the regrets; or values the average strategy; or values the best response to it."""


class Game(NamedTuple):
    tree: Tree
    deals: Deals
    starts: Ints
    """By batch and player, where its regrets begin. Its boards follow each other, as a pass takes them."""
    regrets: Stored
    averages: Stored


class Pass(NamedTuple):
    """One walk over the tree, which finds one player's values."""

    player: int
    aim: int
    regret_kept: float = 1.0
    average_kept: float = 1.0


class Scratch(NamedTuple):
    """One thread's room for one batch on one board. Rows count from the batch's first node."""

    reach: Vectors
    """By row and hand: how much of the opponent's range gets there."""
    source: Ints
    """The row of `reach` that holds each node's. The player's own actions leave it as it was."""
    values: Vectors
    """By row and hand: the player's winnings, in pots, summed over the opponent's hands that get there."""
    dealt: Vectors
    """The same for each round that follows from the batch, summed over the cards that can come."""
    waiting: Ints
    """The rows of up to eight endings that are to be settled together."""
    stakes: Vectors
    theirs: Vectors
    ours: Vectors
    """Those eight rows of `reach` and of `values`, turned so that a hand's eight lie together."""
    by_card: Vectors


def new_scratch(nodes: int, deals: int, width: int) -> Scratch:
    return Scratch(
        reach=aligned_zeros((nodes, width)),
        source=np.zeros(nodes, np.int64),
        values=aligned_zeros((nodes, width)),
        dealt=aligned_zeros((deals, width)),
        waiting=np.zeros(LANES, np.int64),
        stakes=aligned_zeros((LANES,)),
        theirs=aligned_zeros((LANES * (width + 1),)),
        ours=aligned_zeros((LANES * width,)),
        by_card=aligned_zeros((LANES * 52,)),
    )
