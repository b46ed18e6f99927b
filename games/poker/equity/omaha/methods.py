"""Counting Omaha showdowns: every board where the hands are known, and random deals where they are not."""

from itertools import combinations

import numpy as np

from games.kit.cards import DECK, Card
from games.poker.equity.exact import board_shapes
from games.poker.equity.kernels import omaha as kernels
from games.poker.equity.kernels.deals import PLAIN_SHAPES, count_boards
from games.poker.equity.kernels.shared import Bytes, Ints, Strengths
from games.poker.equity.omaha.question import OmahaQuestion
from games.poker.equity.omaha.tables import tables
from games.poker.equity.tally import OUTCOMES, Tally

DEALS_AT_ONCE = 8192
_PLACES = {card: place for place, card in enumerate(DECK)}


def every_board(question: OmahaQuestion) -> Tally:
    """The exact tally of known hands."""
    tally = Tally.empty(len(question.ranges))
    if not question.board:
        _before_the_flop(question, tally)
        return tally
    deals, places = _blank_deals(question, len(question.runouts))
    deals[:, places] = question.runouts[:, : question.to_come]
    kernels.count_deals(deals, question.to_come, tables(), tally)
    return tally


def sample(question: OmahaQuestion, key: np.uint64, deals: int, tally: Tally) -> None:
    """Add so many random deals. Each comes from the cards that are left, so none is ever rejected."""
    rows, places = _blank_deals(question, min(deals, DEALS_AT_ONCE))
    deck = question.unseen.astype(np.uint8)
    for first in range(0, deals, DEALS_AT_ONCE):
        block = rows[: deals - first]
        kernels.deal_at_random(key, first, deck, places, block)
        kernels.count_deals(block, question.to_come if question.board else 0, tables(), tally)


def _blank_deals(question: OmahaQuestion, count: int) -> tuple[Bytes, Ints]:
    """Rows for `count_deals` with the known cards filled in, and the places that are still to fill."""
    row: list[Card | None] = []
    for held in question.ranges:
        row += held.cards or [None] * kernels.HOLE_CARDS
    row += [*question.board, *[None] * question.to_come]
    known = np.array([_PLACES[card] if card else 0 for card in row], np.uint8)
    return np.tile(known, (count, 1)), np.flatnonzero([card is None for card in row])


def _before_the_flop(question: OmahaQuestion, tally: Tally) -> None:
    """Boards go by their ranks, and by their suits only where somebody can make a flush."""
    hands = [held.cards for held in question.ranges]
    shapes, _ = board_shapes()
    used, last = np.uint64(question.seen), shapes.shape[1]
    ways = np.empty(last, np.uint16)
    counts = np.zeros((len(hands), 4, tally.categories.shape[1], OUTCOMES), np.int64)
    plain = _best_of_pairs(tables().plain[:, :PLAIN_SHAPES], hands)

    count_boards(shapes, 0, PLAIN_SHAPES, used, -1, ways)
    for suit in range(4):
        in_suit = [tuple(card for card in hand if card.suit == suit) for hand in hands]
        if max(map(len, in_suit)) >= 2:
            count_boards(shapes, PLAIN_SHAPES, last, used, suit, ways)
            flushes = _best_of_pairs(tables().flushes, in_suit)
            kernels.count_shapes(shapes, PLAIN_SHAPES, last, ways, plain, flushes, counts)
    no_flushes = np.zeros((len(hands), 1), np.uint32)
    kernels.count_shapes(shapes, 0, PLAIN_SHAPES, ways, plain, no_flushes, counts)

    tally.hands[:, 0] = counts.sum(axis=(1, 2))
    tally.categories[:] = counts.sum(axis=(1, 3))


def _best_of_pairs(table: Strengths, hands: list[tuple[Card, ...]]) -> Strengths:
    """For each hand and board, the best that any two of its cards make, or 0 if it has fewer."""
    best = np.zeros((len(hands), table.shape[1]), np.uint32)
    for row, hand in zip(best, hands, strict=True):
        for one, other in combinations(hand, 2):
            np.maximum(row, table[tables().pairs[_PLACES[one], _PLACES[other]]], out=row)
    return best
