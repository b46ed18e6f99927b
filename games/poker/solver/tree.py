"""The betting of every street, laid out flat for the kernels. It knows no cards.

A *round* is one street's betting after one line of the streets before. Rounds are worked on in *batches*,
which are large enough to fill the lanes and small enough to stay in the processor's cache.
"""

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.poker.solver.betting import Kind, Point, after_deal, choices, start_of
from games.poker.solver.spot import Spot

Ints = NDArray[np.int64]
BATCH = 128
"""In nodes. A round that is larger is a batch by itself."""

NODE = np.dtype(
    [
        ("kind", np.int64),
        ("first_child", np.int64),  # Children lie together. After a deal, it is the next round's number.
        ("children", np.int64),
        ("row", np.int64),  # Of the first action, among the actor's actions in the batch.
        ("stake", np.float64),  # What the loser loses here, in pots, with half of the pot counted as theirs.
    ]
)
BATCH_SPAN = np.dtype(
    [
        ("first_round", np.int64),
        ("end_round", np.int64),
        ("first_next", np.int64),  # The batches of the next street that follow from it.
        ("end_next", np.int64),
        ("street", np.int64),
        ("rows", np.int64, 2),  # The count of each player's actions.
    ]
)


class Tree(NamedTuple):
    nodes: NDArray[np.void]
    roots: Ints
    """Round r's nodes run from `roots[r]` up to `roots[r + 1]`."""
    deal_rows: Ints
    """For each round, the deal that leads to it, counted from the first node of that deal's batch."""
    batches: NDArray[np.void]


def grow_round(spot: Spot, root: Point) -> tuple[list[Point], list[range]]:
    """A round's points, a level at a time, and each one's children."""
    points, children = [root], []
    for point in points:
        found = choices(spot, point)
        children.append(range(len(points), len(points) + len(found)))
        points += found
    return points, children


def grow(spot: Spot) -> Tree:
    round_from = cache(partial(grow_round, spot))
    nodes: list[tuple[int, int, int, int, float]] = []
    roots, batches = [], []
    waiting = [[start_of(spot, spot.street)]]
    deal_rows = [0]
    for batch in waiting:
        following, rows, first_node = [], [0, 0], len(nodes)
        for root in batch:
            roots.append(base := len(nodes))
            for point, children in zip(*round_from(root), strict=True):
                first, row = base + children.start, 0
                if point.is_decision:
                    row = rows[point.kind]
                    rows[point.kind] += len(children)
                elif point.kind is Kind.DEAL:
                    first = len(deal_rows)
                    deal_rows.append(len(nodes) - first_node)
                    following.append(after_deal(spot, point))
                nodes.append((point.kind, first, len(children), row, 0.5 + point.matched / spot.pot))
        first_next = len(waiting)
        waiting += _batched(following, [len(round_from(root)[0]) for root in following])
        batches.append((len(roots) - len(batch), len(roots), first_next, len(waiting), batch[0].street, rows))
    return Tree(
        nodes=np.array(nodes, NODE),
        roots=np.array([*roots, len(nodes)]),
        deal_rows=np.array(deal_rows),
        batches=np.array(batches, BATCH_SPAN),
    )


def _batched(roots: list[Point], sizes: list[int]) -> Iterator[list[Point]]:
    batch: list[Point] = []
    nodes = 0
    for root, size in zip(roots, sizes, strict=True):
        if batch and nodes + size > BATCH:
            yield batch
            batch, nodes = [], 0
        batch.append(root)
        nodes += size
    if batch:
        yield batch
