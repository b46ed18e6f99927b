"""Every board that needs solving, and the players' hands on it, laid out flat for the kernels.

On each board a player's hands are those that it leaves possible. On the river they are sorted weakest first.
Hands that a swap of suits joins lie together, so that sums treat them exactly alike.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.kit.cards import Card
from games.kit.jit import kernel
from games.kit.lanes import padded
from games.poker.engine.ranking.masks import evaluate_many, mask_of
from games.poker.equity.combos import CARDS, MASKS
from games.poker.solver import suits
from games.poker.solver.spot import Spot
from games.poker.solver.suits import Swap

BOARD = np.dtype(
    [
        ("first_next", np.int64),  # The boards that one more card makes.
        ("end_next", np.int64),
        ("share", np.float64),  # The chance of its last card, or one like it, once both hands are known.
        ("has_swaps", np.int64),
        ("hands", np.int64, 2),  # The count for each player.
        ("ahead", np.int64, 2),  # The same, padded, and summed over the street's earlier boards.
    ]
)
HAND = np.dtype(
    [
        ("high", np.uint8),  # Its cards' places in the deck.
        ("low", np.uint8),
        ("combo", np.uint16),
        ("before", np.uint16),  # Its place on the board before this one.
        ("same", np.uint16),  # The place of the opponent's same two cards, or else one past their last.
        ("end", np.uint16),  # Where its equals end: in strength on the river, and before that by a swap.
        ("weaker", np.uint16),  # How many of the opponent's hands are weaker,
        ("no_stronger", np.uint16),  # and how many are weaker or equal.
    ]
)


class Deals(NamedTuple):
    boards: NDArray[np.void]
    hands: NDArray[np.void]
    """By board, player and place."""


@dataclass
class Board:
    cards: tuple[Card, ...]
    swaps: Sequence[Swap]
    share: float = 1
    parent: int = 0
    following: range = range(0)


def list_boards(spot: Spot) -> list[Board]:
    """The spot's own board first. Those that follow from one board lie together."""
    boards = [Board(spot.board, suits.swaps_of(spot))]
    for number, board in enumerate(boards):
        if len(board.cards) == 5:
            break
        unseen = 52 - len(board.cards) - 4
        first = len(boards)
        for card, copies in suits.next_cards(board.cards, board.swaps).items():
            boards.append(
                Board((*board.cards, card), suits.keeping(card, board.swaps), copies / unseen, number)
            )
        board.following = range(first, len(boards))
    return boards


def count_hands(spot: Spot, boards: Sequence[Board]) -> NDArray[np.int64]:
    """By board and player."""
    masks = np.array([mask_of(board.cards) for board in boards], np.uint64)[:, None]
    return np.stack([(MASKS[combos] & masks == 0).sum(axis=1) for combos in spot.combos], axis=1)


def by_street(boards: Sequence[Board], counts: NDArray[np.int64]) -> NDArray[np.int64]:
    """Counts by board and player, padded, and summed by street and player."""
    totals = np.zeros((3, 2), np.int64)
    np.add.at(totals, [len(board.cards) - 3 for board in boards], padded(counts))
    return totals


def width_of(spot: Spot) -> int:
    """The length of a row of hands."""
    return padded(max(map(len, spot.combos)))


def lay_out(spot: Spot, boards: Sequence[Board]) -> Deals:
    table, hands = np.zeros(len(boards), BOARD), np.zeros((len(boards), 2, width_of(spot)), HAND)
    table["first_next"] = [board.following.start for board in boards]
    table["end_next"] = [board.following.stop for board in boards]
    table["share"] = [board.share for board in boards]
    table["has_swaps"] = [len(board.swaps) > 1 for board in boards]

    held = np.flatnonzero(spot.weights.any(axis=0))
    holders = np.ascontiguousarray(spot.weights[:, held] > 0)
    for number, board in enumerate(boards):
        mask = np.uint64(mask_of(board.cards))
        free = np.flatnonzero(MASKS[held] & mask == 0)
        combos = held[free]
        family = suits.families(tuple(board.swaps))[combos]
        level = evaluate_many(MASKS[combos] | mask).astype(np.int64) if len(board.cards) == 5 else family
        order = np.argsort(level * len(MASKS) + family, kind="stable")
        table["hands"][number] = _fill_hands(
            combos[order],
            level[order],
            np.ascontiguousarray(holders[:, free[order]]),
            CARDS,
            hands[board.parent],
            table["hands"][board.parent],
            hands[number],
        )

    streets = np.array([len(board.cards) - 3 for board in boards])
    for street in range(spot.street, 3):
        counts = padded(table["hands"][streets == street])
        table["ahead"][streets == street] = np.cumsum(counts, axis=0) - counts
    return Deals(table, hands)


@kernel
def _fill_hands(
    combos: NDArray[np.int64],
    levels: NDArray[np.int64],
    holders: NDArray[np.bool],
    cards: NDArray[np.uint8],
    earlier: NDArray[np.void],
    earlier_counts: NDArray[np.int64],
    hands: NDArray[np.void],
) -> tuple[int, int]:
    """Fill one board's hands from sorted combos, and return each player's count."""
    before = np.zeros((2, len(cards)), np.int64)
    ahead = np.zeros((2, len(combos) + 1), np.int64)
    for player in range(2):
        for place in range(earlier_counts[player]):
            before[player, earlier[player, place]["combo"]] = place
        for at in range(len(combos)):
            ahead[player, at + 1] = ahead[player, at] + holders[player, at]
    start = end = 0
    for at, combo in enumerate(combos):
        if at == end:
            start = at
            while end < len(combos) and levels[end] == levels[at]:
                end += 1
        for player in range(2):
            if holders[player, at]:
                hand, theirs = hands[player, ahead[player, at]], ahead[1 - player]
                hand["high"], hand["low"] = cards[combo, 0], cards[combo, 1]
                hand["combo"], hand["before"] = combo, before[player, combo]
                hand["same"] = theirs[at if holders[1 - player, at] else len(combos)]
                hand["end"] = ahead[player, end]
                hand["weaker"], hand["no_stronger"] = theirs[start], theirs[end]
    return ahead[0, -1], ahead[1, -1]
