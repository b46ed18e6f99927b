"""Spots and trees to start from."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from games.poker.bots.shark.preflop.charts import BIG_BLIND, Table
from games.poker.bots.shark.preflop.spots import flop_after
from games.poker.equity import Range
from games.poker.equity.combos import HANDS
from games.poker.solver.spot import FLOP, RIVER, TURN

CHIPS_A_BLIND = 10
POTS = {
    "button": ("Button against big blind", "fffrfc"),
    "three-bet": ("Three-bet pot", "fffrfrc"),
    "blinds": ("Blind against blind", "ffffrc"),
}
"""A name, and a line of the six-player charts at 100 big blinds. In the second, the big blind re-raises."""


class Sizes(NamedTuple):
    """As they are typed."""

    flop: str
    turn: str
    river: str
    raises: str


# Each street multiplies a tree by some fifty cards, so what is small on a flop is very small indeed.
TREES = {
    "small": {
        FLOP: Sizes("33%", "75%", "75%", raises=""),
        TURN: Sizes("", "66%", "75%", raises="3x"),
        RIVER: Sizes("", "", "75%", raises="3x"),
    },
    "medium": {
        FLOP: Sizes("33%", "75%", "75%", raises="100%"),
        TURN: Sizes("", "50%, 100%", "50%, 100%", raises="3x"),
        RIVER: Sizes("", "", "33%, 75%, all-in", raises="3x"),
    },
    "large": {
        FLOP: Sizes("33%, 75%", "50%, 100%", "50%, 100%", raises="3x"),
        TURN: Sizes("", "33%, 75%, 125%", "33%, 75%, 125%, all-in", raises="3x, all-in"),
        RIVER: Sizes("", "", "25%, 50%, 75%, 125%, all-in", raises="2.5x, 4x, all-in"),
    },
}


@dataclass(frozen=True)
class Pot:
    ranges: list[str]
    pot: int
    stack: int


@cache
def pot_named(name: str) -> Pot:
    betting, weights = flop_after(Table(players=6, depth=100), line=POTS[name][1])
    return Pot(
        ranges=[str(Range(np.round(4 * weights[seat][HANDS]) / 4)) for seat in betting.still_in],
        pot=round(betting.pot * CHIPS_A_BLIND / BIG_BLIND),
        stack=round(betting.stacks[betting.still_in[0]] * CHIPS_A_BLIND / BIG_BLIND),
    )
