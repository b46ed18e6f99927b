"""The 462 sets of dice that can be kept, of which 252 are whole rolls, and how they lead to one another."""

from itertools import combinations_with_replacement

import numpy as np

from games.yahtzee.engine.dice import FACES, Dice

KEEPS: list[Dice] = [keep for size in range(6) for keep in combinations_with_replacement(FACES, size)]
NUMBER = {keep: number for number, keep in enumerate(KEEPS)}
FIRST_ROLL = NUMBER[1, 1, 1, 1, 1]
ROLLS = KEEPS[FIRST_ROLL:]
FIVE_ALIKE = [NUMBER[(face,) * 5] - FIRST_ROLL for face in FACES]

# `ONE_MORE[keep, face - 1]` is the keep with that die added, and `ONE_FEWER[keep, place]` with one taken.
ONE_MORE = np.array(
    [[NUMBER[tuple(sorted((*keep, face)))] for face in FACES] for keep in KEEPS[:FIRST_ROLL]], np.uint32
)
ONE_FEWER = np.array(
    [[NUMBER[keep[:at] + keep[at + 1 :]] if at < len(keep) else 0 for at in range(5)] for keep in KEEPS],
    np.uint32,
)
"""Padded with the empty keep."""


def parts_of(dice: Dice) -> list[Dice]:
    """Every different way to keep some of these sorted dice, from all five down to none."""
    parts = {tuple(die for at, die in enumerate(dice) if kept >> at & 1) for kept in range(32)}
    return sorted(parts, key=NUMBER.__getitem__, reverse=True)


def _chances() -> np.ndarray:
    chances = np.zeros((len(KEEPS), len(ROLLS)))
    chances[FIRST_ROLL:] = np.eye(len(ROLLS))
    for keep in reversed(range(FIRST_ROLL)):
        chances[keep] = chances[ONE_MORE[keep]].mean(axis=0)
    return chances


CHANCES = _chances()
"""`CHANCES[keep, roll]`, when the other dice are rolled."""
PARTS = np.array([([NUMBER[part] for part in parts_of(dice)] + [0] * 32)[:32] for dice in ROLLS], np.uint32)
"""Each roll's keeps, padded with the empty one."""
