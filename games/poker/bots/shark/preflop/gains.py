"""What the play after the flop adds to a hand's equity, as a share of the pot.

It is a linear model of the two starting hands, fitted to the shark's own solves of random flops.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from games.poker.bots import strength
from games.poker.engine.betting.rules import Betting
from games.poker.equity.combos import CARDS, MEMBERS, SIZES, Floats

ROOMS = (0.01, 1.2, 3, 7, 14, 30)
"""Each of these stack-to-pot ratios starts a class with models of its own."""
STORIES = 9
CAUTION = 1500
"""How hard a story's model is pulled towards that of all the stories together."""
UNPLAYED = 0.15
"""How much a hand counts in the fit though it is not in the range: it must learn whether to join."""


class Lesson(NamedTuple):
    """One solved flop. Ranges and gains go by player, first to act first, and by the 169 hands."""

    story: int
    ranges: Floats
    gains: Floats
    present: Floats
    """The combos that the flop left."""


def room(betting: Betting) -> int:
    """The class of a hand that has reached the flop, or -1 if it is all-in."""
    return int(np.digitize(min(betting.stacks[seat] for seat in betting.still_in) / betting.pot, ROOMS)) - 1


def story(betting: Betting, last_to_act: int) -> int:
    """How two players came to the flop: how early the pot was opened, and whether the later one raised last.

    A hand makes less of a flop when its own range is known to be strong.
    """
    raisers = [turn.seat for turn in betting.turns if turn.action.kind == "raise"]
    if not raisers:
        return 0
    earliness = 0 if raisers[0] < 2 else min(len(betting.stacks) - raisers[0], 3)
    return 2 * earliness + (2 if raisers[-1] == last_to_act else 1)


def no_gains() -> Floats:
    return np.zeros((len(ROOMS), STORIES, _terms().shape[-1]))


def matrix(model: Floats, *, acts_last: bool) -> Floats:
    """By the player's hand and the opponent's."""
    gains: Floats = _terms() @ model
    return gains if acts_last else -gains.T


def fit(lessons: Iterable[Lesson]) -> Floats:
    """A model for each story, by least squares."""
    meetings = strength.hand_matchups()[1]
    size = _terms().shape[-1]
    squares = np.zeros((STORIES, size, size))
    products = np.zeros((STORIES, size, 1))
    sides = np.ascontiguousarray(-_terms().swapaxes(0, 1)), _terms()
    for number, ranges, gains, present in lessons:
        for player, terms in enumerate(sides):
            met = meetings * ranges[1 - player]
            rows = (met[:, None] @ terms)[:, 0] / met.sum(axis=1, keepdims=True)
            weighted = rows.T * present * (UNPLAYED + ranges[player])
            squares[number] += weighted @ rows
            products[number, :, 0] += weighted @ gains[player]
    together = np.linalg.solve(squares.sum(axis=0) + np.eye(size), products.sum(axis=0))
    apart = np.linalg.solve(squares + CAUTION * np.eye(size), products - squares @ together)
    return np.asarray((together + apart)[..., 0], float)


@cache
def _terms() -> Floats:
    """By the hand of the player who acts last, the other's hand, and term."""
    cards = CARDS[[members[0] for members in MEMBERS]].astype(int)
    high = cards[:, 0] // 4
    low = cards[:, 1] // 4
    suited = cards[:, 0] % 4 == cards[:, 1] % 4
    pair = high == low
    gap = np.where((high == 12) & (low < 4), 4, high - low)  # An ace is low in a wheel.
    traits = np.column_stack(
        [
            *(~pair & (high == rank) for rank in range(5, 13)),
            *(~pair & (low == rank) for rank in range(12)),
            *(gap == apart for apart in range(1, 5)),
            *(suited * each for each in (1, high / 12, high == 12, gap < 4)),
            *(pair * each for each in (1, high / 12, (high / 12) ** 4, high == 12)),
        ]
    )
    shares, meetings = strength.hand_matchups()
    lead = 4 * (shares / meetings - 0.5)[..., None]
    own, theirs = np.broadcast_arrays(traits[:, None], traits[None, :])
    even = np.ones((len(SIZES), len(SIZES), 1))
    return np.dstack(
        [even, lead, lead**2, lead**3, lead * pair[:, None, None], lead * pair[:, None], own, theirs]
    )
