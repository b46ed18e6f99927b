"""Folds and showdowns, eight at a time.

A running total of the opponent's range, less its totals for a hand's own two cards, is the weight of
the hands so far that share no card with it. Each step of that sweep waits for the last, so the lanes hold
eight endings.
"""

import numpy as np
from numpy.typing import NDArray

from games.kit.jit import lean_inlined, lean_kernel
from games.kit.lanes import LANES, Lanes, eight, load, store, transpose
from games.poker.solver.kernels.state import FIRST_FOLDED, SHOWDOWN, Scratch, Vectors

Hands = NDArray[np.void]
_TOGETHER = tuple(range(0, LANES * LANES, LANES))


@lean_inlined
def _starts(rows: NDArray[np.int64], width: int) -> tuple[int, ...]:
    a, b, c, d = rows[0] * width, rows[1] * width, rows[2] * width, rows[3] * width
    return a, b, c, d, rows[4] * width, rows[5] * width, rows[6] * width, rows[7] * width


@lean_inlined
def _add(hands: Hands, start: int, end: int, theirs: Vectors, by_card: Vectors, total: Lanes) -> Lanes:
    for place in range(np.uint64(start), np.uint64(end)):
        high, low = LANES * hands[place]["high"], LANES * hands[place]["low"]
        weight = load(theirs, LANES * np.int64(place))
        store(by_card, high, load(by_card, high) + weight)
        store(by_card, low, load(by_card, low) + weight)
        total = total + weight
    return total


@lean_inlined
def _apart(hands: Hands, place: int, by_card: Vectors, total: Lanes) -> Lanes:
    """The weight so far that shares no card with a hand. Its own two cards' weight is taken off twice."""
    hand = hands[np.uint64(place)]
    return total - (load(by_card, LANES * hand["high"]) + load(by_card, LANES * hand["low"]))


@lean_kernel
def settle_all(nodes: NDArray[np.void], player: int, scratch: Scratch, own: Hands, others: Hands) -> None:
    """Fill the values of a batch's folds, and then of its showdowns."""
    for are_showdowns in (False, True):
        waiting = 0
        for row in range(len(nodes)):
            kind, stake = nodes[row]["kind"], nodes[row]["stake"]
            if kind == SHOWDOWN if are_showdowns else FIRST_FOLDED <= kind < SHOWDOWN:
                scratch.waiting[waiting] = row
                scratch.stakes[waiting] = -stake if kind == FIRST_FOLDED + player else stake
                waiting += 1
            if waiting == LANES or (waiting and row == len(nodes) - 1):
                for empty in range(waiting, LANES):
                    scratch.waiting[empty], scratch.stakes[empty] = scratch.waiting[0], scratch.stakes[0]
                _settle_eight(scratch, are_showdowns, own, others)
                waiting = 0


@lean_kernel
def _settle_eight(scratch: Scratch, are_showdowns: bool, own: Hands, others: Hands) -> None:
    theirs, ours, by_card = scratch.theirs, scratch.ours, scratch.by_card
    rows, width = scratch.waiting, scratch.values.shape[1]
    targets = _starts(rows, width)
    for lane in range(LANES):
        rows[lane] = scratch.source[rows[lane]]
    sources = _starts(rows, width)
    for place in range(0, len(others), LANES):
        transpose(scratch.reach, sources, place, theirs, _TOGETHER, LANES * place)
    total = eight(0)
    for card in range(52):
        store(by_card, LANES * card, total)

    stakes = load(scratch.stakes, 0)
    if are_showdowns:
        # Wins less losses is the weight that is weaker, and that which is no stronger, less all the weight.
        start = added = 0
        while start < len(own):
            first = own[np.uint64(start)]
            end, weaker = int(first["end"]), int(first["weaker"])
            total = _add(others, added, weaker, theirs, by_card, total)
            for place in range(start, end):
                store(ours, LANES * place, _apart(own, place, by_card, total))
            added = int(first["no_stronger"])
            total = _add(others, weaker, added, theirs, by_card, total)
            for place in range(start, end):
                store(ours, LANES * place, load(ours, LANES * place) + _apart(own, place, by_card, total))
            start = end
        total = _add(others, added, len(others), theirs, by_card, total)
        for place in range(len(own)):
            store(
                ours, LANES * place, stakes * (load(ours, LANES * place) - _apart(own, place, by_card, total))
            )
    else:
        store(theirs, LANES * len(others), eight(0))  # For hands that the opponent never holds.
        total = _add(others, 0, len(others), theirs, by_card, total)
        for place in range(len(own)):
            same = load(theirs, LANES * own[place]["same"])
            store(ours, LANES * place, stakes * (_apart(own, place, by_card, total) + same))

    for place in range(0, len(own), LANES):
        transpose(ours, _TOGETHER, LANES * place, scratch.values, targets, place)
