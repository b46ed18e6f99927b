"""Every heads-up match-up before the flop, from a table that `cardsite preflop_table` rebuilds."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations
from math import comb
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from games.kit.jit import kept_array
from games.poker.equity.combos import CARDS, HANDS, MASKS, MEMBERS, Floats
from games.poker.equity.kernels.matchups import weigh_matchups
from games.poker.equity.tally import Tally

TABLE = Path(__file__).with_name("preflop.npz")
"""`wins[hand, combo]`: the boards on which the first combo of a hand of the grid beats that combo."""
BOARDS = comb(48, 5)


def two_ranges(weights: Floats) -> Tally:
    tally = Tally.empty(2)
    weigh_matchups(wins(), BOARDS, weights, MASKS, HANDS, tally)
    return tally


@cache
def ordering() -> list[int]:
    """The 169 hands, by their equity against a random hand."""
    firsts = [members[0] for members in MEMBERS]
    leads = wins()[firsts].sum(axis=1) - wins()[:, firsts].sum(axis=0)
    return [int(hand) for hand in np.argsort(-leads, kind="stable")]


@cache
def wins() -> NDArray[np.int32]:
    """For every combo against every combo. Renaming suits gives the rest from the shipped rows."""

    def expand() -> NDArray[np.int32]:
        rows = np.load(TABLE)["wins"]
        firsts = [members[0] for members in MEMBERS]
        whole = np.zeros((len(MASKS), len(MASKS)), np.int32)
        for renamed in _suit_renamings():
            whole[np.ix_(renamed[firsts], renamed)] = rows
        return whole

    return kept_array("preflop-wins", expand)


def _suit_renamings() -> Iterator[NDArray[np.intp]]:
    numbers = np.zeros((52, 52), np.intp)
    numbers[CARDS[:, 0], CARDS[:, 1]] = numbers[CARDS[:, 1], CARDS[:, 0]] = range(len(CARDS))
    for suits in permutations(range(4)):
        cards = CARDS // 4 * 4 + np.array(suits)[CARDS % 4]
        yield numbers[cards[:, 0], cards[:, 1]]
