"""Playing the flops that the charts lead to, to learn what each starting hand makes of them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from games.kit.cards import DECK
from games.kit.chance import below, seeded_source
from games.kit.shuffle import shuffled
from games.poker.bots.shark.headsup import solving, streets
from games.poker.bots.shark.preflop import gains
from games.poker.bots.shark.training.trainer import Trainer
from games.poker.engine.betting.rules import Betting
from games.poker.engine.hand.state import Cards
from games.poker.engine.ranking.masks import mask_of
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
        reach = trainer.reach() * len(MASKS) / SIZES
        for leaf in np.flatnonzero(trainer.tree.actors < 0).tolist():
            betting = trainer.tree.states[leaf]
            ranges = reach[trainer.game.nodes.latest[leaf]].astype(float)
            if len(betting.still_in) == 2 and gains.room(betting) == room:
                chance = float(np.prod(ranges @ SIZES / len(MASKS)))
                yield Meeting(betting, ranges / ranges.max(axis=1, keepdims=True), chance)


def lessons(found: list[Meeting], count: int, name: str) -> Iterator[gains.Lesson]:
    """So many solved flops, drawn from these meetings.

    A meeting keeps one deck for 17 flops, so that it sees every card about equally often.
    Rare meetings get more than their share, since each story must be learnt.
    """
    source = seeded_source(0, f"training/{name}")
    chances = np.cumsum([each.chance**0.5 for each in found])
    for number in range(count if found else 0):
        if not (place := 3 * (number % 17)):
            deck = shuffled(DECK, source)
            meeting = found[np.searchsorted(chances, chances[-1] * below(1 << 32, source) / (1 << 32))]
        yield _lesson(meeting, tuple(deck[place : place + 3]))


def _lesson(meeting: Meeting, flop: Cards) -> gains.Lesson:
    betting = meeting.betting
    alive = without(np.ones(len(MASKS)), mask_of(flop))
    solved = streets.solve(betting, flop, (meeting.ranges[:, HANDS] + STRAYS) * alive)
    hands = solved.game.hands
    present = np.bincount(HANDS, alive).astype(float)
    rows = []
    for player in range(2):
        values = solving.values(solved.game, solved.strategy, player)[0][0]
        theirs = hands.weights[1 - player]
        gain = values - theirs @ hands.edges[0, 0, player] / 2
        rows.append(np.bincount(HANDS, alive * gain[solved.hands[player]]) / np.maximum(present, 1))
    return gains.Lesson(
        story=gains.story(betting, betting.still_in[-1]),
        ranges=meeting.ranges[betting.still_in],
        gains=np.array(rows),
        present=present,
    )
