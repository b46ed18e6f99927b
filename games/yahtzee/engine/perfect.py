"""The exact chance of each final score under best play. `cardsite yahtzee_odds` rebuilds the table."""

import json
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from games.yahtzee.engine.coach import every_box_value, keep_values
from games.yahtzee.engine.keeps import CHANCES, PARTS, POINTS, ROLLS, YAHTZEES
from games.yahtzee.engine.kernels import Floats
from games.yahtzee.engine.scoring import CATEGORIES, UPPER_TARGET, Position

TABLE = Path(__file__).with_name("perfect.json")


@cache
def chances(joker: str) -> dict[int, float]:
    return {score: chance for score, chance in enumerate(json.loads(TABLE.read_text())[joker]) if chance}


def share_below(score: int, joker: str) -> float:
    return sum(chance for lower, chance in chances(joker).items() if lower < score)


def distribution(start: Position, on_turn: Callable[[], object] = lambda: None) -> Floats:
    """The chance of each number of points still to come, by following every card that best play can reach."""
    cards = {start: np.ones(1)}
    for _ in range(len(CATEGORIES) - len(start.used)):
        following: dict[Position, Floats] = {}
        while cards:
            position, so_far = cards.popitem()
            for (box, points, extra), chance in _endings(position).items():
                after = position.after(box, points)
                after = Position(
                    after.used, min(after.upper, UPPER_TARGET), after.yahtzee_scored, after.joker
                )
                gain = points + extra + position.upper_bonus(box, points)
                following[after] = _add(following.get(after), chance * so_far, gain)
        cards = following
        on_turn()
    total = np.zeros(1)
    for so_far in cards.values():
        total = _add(total, so_far, 0)
    return total


def _endings(position: Position) -> dict[tuple[str, int, int], float]:
    """The chance that a turn ends with each box, points and yahtzee bonus."""
    worth = every_box_value(position).round(9)
    rolls = CHANCES[0]
    for keeps in reversed(keep_values(worth.max(axis=1))):
        best = PARTS[np.arange(len(ROLLS)), keeps.round(9)[PARTS].argmax(axis=1)]
        rolls = np.bincount(best, rolls, len(CHANCES)) @ CHANCES

    columns = worth.argmax(axis=1)
    endings: dict[tuple[str, int, int], float] = defaultdict(float)
    for roll in YAHTZEES:  # Jokers may change their points.
        box = CATEGORIES[columns[roll]]
        endings[box, position.boxes(ROLLS[roll])[box], position.yahtzee_bonus(ROLLS[roll])] += rolls[roll]
        rolls[roll] = 0
    merged = np.bincount(64 * columns + POINTS[np.arange(len(ROLLS)), columns], rolls)
    for key in np.flatnonzero(merged).tolist():
        endings[CATEGORIES[key // 64], key % 64, 0] += merged[key]
    return endings


def _add(total: Floats | None, more: Floats, shift: int) -> Floats:
    size = shift + len(more)
    total = np.zeros(size) if total is None else total
    if len(total) < size:
        total = np.concatenate([total, np.zeros(size - len(total))])
    total[shift:size] += more
    return total
