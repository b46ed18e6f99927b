"""One hand's showdowns against a sample of others, on some of the ways to finish the board."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from games.poker.engine.hand.state import Cards, View
from games.poker.engine.ranking.masks import evaluate_many, mask_of
from games.poker.engine.variants import Variant
from games.poker.equity.combos import CARD_MASKS, Floats

Masks = NDArray[np.uint64]

SAMPLED = {3: 110, 4: 110, 5: 440}
"""How many other hands to try, by the size of the board. The river is cheap, having one runout."""


@dataclass(frozen=True)
class Showdowns:
    """Each table is by runout, and then by sampled hand. Two boards' runouts are simply listed together."""

    shares: Floats
    """Our share of the pot against that hand alone."""
    possible: Floats
    """0 where the hand holds a card of the runout, and otherwise 1."""
    standing: Floats
    """By sampled hand only: about the share of the others that it beats, draws included."""

    def equity(self, rivals: Sequence[Floats]) -> float:
        """Each rival is a weight for every sampled hand. It takes their hands to be independent."""
        weights = np.array(rivals).T
        against_each = (self.shares @ weights) / (self.possible @ weights)
        return float(against_each.prod(axis=1).mean())

    @property
    def against_any_hand(self) -> float:
        return float(self.shares.sum() / self.possible.sum())


def showdowns(view: View) -> Showdowns:
    """The same cards always get the same sample, so that a spot always gets the same policy."""
    boards = (view.board, view.second_board) if view.second_board else (view.board,)
    return _showdowns(view.cards, boards, view.variant)


@lru_cache(maxsize=32)
def _showdowns(cards: Cards, boards: tuple[Cards, ...], variant: Variant) -> Showdowns:
    seen = mask_of(sum(boards, cards))
    chance, unseen = np.random.default_rng(seen), CARD_MASKS[CARD_MASKS & np.uint64(seen) == 0]
    others = _deal(chance, unseen, hands=SAMPLED[len(boards[0])], size=len(cards))
    # Two boards share the work of one.
    runouts = np.vstack([_runouts(chance, unseen, board)[:: len(boards)] for board in boards])

    strengths = _strengths(np.vstack([_masks(cards), others]), runouts, variant)
    possible = runouts.sum(axis=1)[:, None] & others.sum(axis=1) == 0
    ours, theirs = strengths[:, :1], strengths[:, 1:] * possible
    shares = possible * (0.5 * (ours > theirs) + 0.5 * (ours >= theirs))
    return Showdowns(shares, possible.astype(float), _standing(theirs, possible))


def _masks(cards: Cards) -> Masks:
    return np.array([mask_of([card]) for card in cards], np.uint64)


def _deal(chance: np.random.Generator, unseen: Masks, *, hands: int, size: int) -> Masks:
    """A row for each hand. Whole decks are dealt out, so that every card comes about as often."""
    from_each = len(unseen) // size
    decks = chance.permuted(np.tile(unseen, (-(-hands // from_each), 1)), axis=1)
    return decks[:, : from_each * size].reshape(-1, size)


def _runouts(chance: np.random.Generator, unseen: Masks, board: Cards) -> Masks:
    """Rows of five cards. Every unseen card comes once as the turn, and once as the river."""
    if len(board) == 5:
        return _masks(board)[None, :]
    ring = chance.permutation(unseen)
    to_come = [np.roll(ring, step) for step in range(5 - len(board))]
    return np.column_stack([np.tile(_masks(board), (len(ring), 1)), *to_come])


def _strengths(hands: Masks, boards: Masks, variant: Variant) -> NDArray[np.uint32]:
    """By board and hand."""
    own = _subsets(hands, variant.must_play or variant.hole_cards)
    shared = _subsets(boards, 5 - (variant.must_play or 0))
    best = np.zeros((len(boards), len(hands)), np.uint32)
    for part in shared:
        np.maximum(best, evaluate_many(own[:, None, :] | part[:, None]).max(axis=0), out=best)
    return best


def _subsets(rows: Masks, size: int) -> Masks:
    """By way of taking so many of a row's cards, and then by row."""
    ways = np.array(list(combinations(range(rows.shape[1]), size)))
    subsets: Masks = np.ascontiguousarray(rows[:, ways].sum(axis=2).T)
    return subsets


def _standing(strengths: NDArray[np.uint32], possible: NDArray[np.bool]) -> Floats:
    """Each hand's place among the others on the average runout, from 0 for the worst to 1 for the best."""
    impossible = (~possible).sum(axis=1, keepdims=True)
    beaten = np.array([np.sort(row).searchsorted(row, "right") for row in strengths]) - impossible
    average = (beaten / possible.sum(axis=1, keepdims=True)).sum(axis=0) / np.maximum(possible.sum(axis=0), 1)
    places: Floats = np.sort(average).searchsorted(average, "right") / len(average)
    return places
