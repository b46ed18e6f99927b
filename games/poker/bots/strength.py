"""How good each of the 1,326 holdings is, quickly enough to ask at every turn."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from games.kit.cards import DECK
from games.kit.chance import seeded_source
from games.kit.jit import kept_array
from games.kit.shuffle import shuffled
from games.poker.bots import kernels
from games.poker.engine.hand.state import Cards
from games.poker.engine.ranking.masks import mask_of
from games.poker.equity import Range, exact, preflop
from games.poker.equity.combos import CARD_MASKS, CARDS, HANDS, MASKS, MEMBERS, SIZES, Floats

ANY_TWO = np.ones(len(MASKS))
DECKS = 100
"""Each gives ten of `some_boards`, so that all cards come about equally often."""


class Runouts:
    """Some ways to finish a board, with the holdings sorted on each."""

    def __init__(self, boards: NDArray[np.uint64]) -> None:
        shape = len(boards), comb(52 - int(boards[0]).bit_count(), 2)
        self.boards = boards
        self.orders, self.starts, self.ends = (np.empty(shape, np.uint16) for _ in range(3))
        kernels.sort_holdings(boards, exact.COMBOS, self.orders, self.starts, self.ends)
        self._possible = np.maximum((boards[:, None] & MASKS == 0).sum(axis=0), 1)
        self._shares = lru_cache(maxsize=8)(self._shares_against)

    def shares(self, weights: Floats) -> NDArray[np.float32]:
        """By board and combo, against one range."""
        return self._shares(weights.tobytes())

    def equity(self, rivals: Sequence[Floats]) -> Floats:
        """Against several ranges, it takes their hands to be independent."""
        shares = self.shares(rivals[0])
        for weights in rivals[1:]:
            shares = shares * self.shares(weights)
        result: Floats = shares.sum(axis=0) / self._possible
        return result

    def _shares_against(self, weights: bytes) -> NDArray[np.float32]:
        shares = np.zeros((len(self.boards), len(MASKS)), np.float32)
        kernels.shares_against(np.frombuffer(weights), exact.COMBOS, self.orders, self.ends, shares)
        return shares


@lru_cache(maxsize=16)
def runouts(board: Cards) -> Runouts:
    """Every river.

    On the flop, 49 pairs in which each card comes twice and each pair of suits as often as it should.
    """
    dealt = np.uint64(mask_of(board))
    left = CARD_MASKS[CARD_MASKS & dealt == 0]
    if len(board) == 3:
        by_suit = np.sort(left)
        tour = by_suit[np.argsort(_FLOP_TOUR[: len(left)], kind="stable")]
        return Runouts(dealt | tour | np.roll(tour, 1))
    return Runouts(dealt | left if len(board) == 4 else np.array([dealt]))


def _flop_tour() -> NDArray[np.intp]:
    """A ring of 49 cards sorted by suit, in which every ordered pair of suits is next to each other
    three times.
    """
    suits = np.array([int(suit) for suit in "0010203112132233" * 3 + "0"])
    places = np.argsort(suits, kind="stable")
    return places[np.lexsort((np.arange(49) * 5 % 13, suits[places]))]


_FLOP_TOUR = _flop_tour()


@lru_cache(maxsize=16)
def made_hands(board: Cards) -> Runouts:
    """The board as it is, for who is ahead now."""
    return runouts(board) if len(board) == 5 else Runouts(np.array([mask_of(board)], np.uint64))


def equity(board: Cards, rivals: Sequence[Floats]) -> Floats:
    if board:
        return runouts(board).equity(rivals)
    shares, meetings = hand_matchups()
    each = [
        (shares @ weights) / (meetings @ weights + 1e-12)
        for weights in (np.bincount(HANDS, r) / SIZES for r in rivals)
    ]
    # Beating one rival makes beating the next likelier, so a plain product would be too low.
    result: Floats = (np.prod(each, axis=0) ** (len(rivals) ** -0.28))[HANDS]
    return result


@cache
def hand_matchups() -> Floats:
    """For each two hands of the grid, before the flop: the first one's total share, and the combos
    that it can meet.
    """

    def add_up() -> Floats:
        firsts = [members[0] for members in MEMBERS]
        wins = preflop.wins()
        meets = MASKS[firsts, None] & MASKS == 0
        shares = meets * (0.5 + (wins[firsts] - wins[:, firsts].T) / (2 * preflop.BOARDS))
        return np.array([[np.bincount(HANDS, row) for row in table] for table in (shares, meets)])

    return kept_array("hand-matchups", add_up)


@cache
def starting_rank() -> Floats:
    """The share of holdings that are better to start with.

    Suits and connection count, since they make strong hands.
    """
    high, low = (CARDS[:, side].astype(int) // 4 for side in range(2))
    suited, gap = CARDS[:, 0] % 4 == CARDS[:, 1] % 4, high - low
    score = equity((), [ANY_TWO]) + 2 * equity((), [Range.parse("25%").weights])
    connection = np.where((gap > 0) & (low > 1), 0.08 / np.maximum(gap, 1), 0)
    score += np.where(suited, 0.07, 0) + np.where(gap == 0, 0.1, 0) + connection
    by_hand = np.bincount(HANDS, score) / SIZES
    better: Floats = ((by_hand[None, :] > by_hand[:, None]) @ SIZES + SIZES / 2) / len(MASKS)
    return better[HANDS]


@cache
def some_boards() -> tuple[Runouts, NDArray[np.float32]]:
    """A fixed sample of boards, and for each a 1 for every combo that it leaves in the deck."""
    source = seeded_source(0, "boards")
    decks = [shuffled(DECK, source) for _ in range(DECKS)]
    masks = np.array([mask_of(deck[at : at + 5]) for deck in decks for at in range(0, 50, 5)], np.uint64)
    return Runouts(masks), (masks[:, None] & MASKS == 0).astype(np.float32)
