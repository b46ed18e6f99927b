"""Playing the flops that the charts lead to, to learn what each starting hand makes of them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from games.kit.cards import DECK
from games.kit.chance import below, seeded_source
from games.kit.shuffle import shuffled
from games.poker.bots.shark import gains, solver, streets
from games.poker.bots.shark.training import Trainer
from games.poker.engine.betting import Betting
from games.poker.engine.masks import mask_of
from games.poker.engine.play import Cards
from games.poker.equity.combos import HANDS, MASKS, SIZES, Floats, without

STRAYS = 0.002
"""The weight of a hand that the chart does not play so. With none, the solve could not value it."""


class Meeting(NamedTuple):
    """Two players about to see a flop."""

    betting: Betting
    ranges: Floats
    chance: float


def meetings(trainers: Iterable[Trainer], room: int) -> Iterator[Meeting]:
    for trainer in trainers:
        reach = trainer.reach(trainer.strategy())
        for leaf in trainer.leaves.tolist():
            betting, ranges = trainer.tree.states[leaf], reach[trainer.latest[leaf]].astype(float)
            if len(betting.still_in) == 2 and gains.room(betting) == room:
                chance = float(np.prod(ranges @ SIZES / len(MASKS)))
                yield Meeting(betting, ranges / ranges.max(axis=1, keepdims=True), chance)


def lessons(found: list[Meeting], count: int, name: str) -> Iterator[gains.Lesson]:
    """A meeting keeps one deck for 17 flops, so that it sees every card about equally often.

    Rare meetings get more than their share, since each story must be learnt.
    """
    source, chances = seeded_source(0, f"training/{name}"), np.cumsum([each.chance**0.5 for each in found])
    for number in range(count if found else 0):
        if not (place := 3 * (number % 17)):
            deck = shuffled(DECK, source)
            meeting = found[np.searchsorted(chances, chances[-1] * below(1 << 32, source) / (1 << 32))]
        yield _lesson(meeting, tuple(deck[place : place + 3]))


def _lesson(meeting: Meeting, flop: Cards) -> gains.Lesson:
    betting, alive = meeting.betting, without(np.ones(len(MASKS)), mask_of(flop))
    solved = streets.solve(betting, flop, (meeting.ranges[:, HANDS] + STRAYS) * alive)
    hands, present, rows = solved.game.hands, np.bincount(HANDS, alive).astype(float), []
    for player in range(2):
        values, theirs = solver.values(solved.game, solved.strategy, player)[0][0], hands.weights[1 - player]
        gain = (values / betting.pot - theirs @ (1 + hands.edges[0, 0, player]) / 2) / theirs.sum()
        rows.append(np.bincount(HANDS, alive * gain[solved.hands[player]]) / np.maximum(present, 1))
    return gains.Lesson(
        gains.story(betting, betting.still_in[-1]), meeting.ranges[betting.still_in], np.array(rows), present
    )
