"""Ranking on a board that is known only by its ranks and its flush cards, and counting showdowns."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.kit.jit import count_bits, inlined, kernel
from games.poker.engine.ranking.kernels.ranking import NONE, pick, rank_tally

u16 = np.uint16
u32 = np.uint32
u64 = np.uint64
Floats = NDArray[np.float64]
Masks = NDArray[np.uint64]
Ints = NDArray[np.int64]
Strengths = NDArray[np.uint32]
Bytes = NDArray[np.uint8]

CATEGORY_SHIFT = 26
NO_CARD = 52


class Combos(NamedTuple):
    masks: Masks
    cards: Bytes
    hands: NDArray[np.uint16]
    """The row of the tally that each combo counts in."""


@inlined
def card_mask(card: int) -> u64:
    return u64(card < NO_CARD) << u64(16 * (card & 3) + (card >> 2))


@inlined
def add_rank(layers: tuple[u16, u16, u16, u16], rank: u16) -> tuple[u16, u16, u16, u16]:
    """Layers are the ranks held at least once, twice, three times and four times."""
    held, twice, thrice, quads = layers
    return (
        u16(held | rank),
        u16(twice | u16(held & rank)),
        u16(thrice | u16(twice & rank)),
        u16(quads | u16(thrice & rank)),
    )


@inlined
def rank_with(board: tuple[u16, u16, u16, u16], first: u16, second: u16, suited: u16) -> u32:
    """`suited` is the ranks, on the board and in the hand, of the one suit that could make a flush."""
    held, twice, thrice, quads = add_rank(add_rank(board, first), second)
    low, high = rank_tally(held, twice, thrice, quads, pick(u16(count_bits(suited)) >= u16(5), suited, NONE))
    return u32(u32(u32(high) << u32(16)) | u32(low))


@kernel
def judge_all(strengths: Strengths, count: int, best: Strengths, outcomes: Bytes) -> None:
    """`outcomes[player, n]` becomes 0 for a loser of showdown n, and otherwise the number of winners."""
    winners = outcomes[len(strengths)]
    for n in range(count):
        best[n], winners[n] = 0, 0
    for player in range(len(strengths)):
        own = strengths[player]
        for n in range(count):
            best[n] = max(best[n], own[n])
    for player in range(len(strengths)):
        own = strengths[player]
        for n in range(count):
            winners[n] += np.uint8(own[n] == best[n])
    for player in range(len(strengths)):
        own, results = strengths[player], outcomes[player]
        for n in range(count):
            results[n] = winners[n] * np.uint8(own[n] == best[n])
