"""Following best play forwards, to the chance of each score."""

import numpy as np

from games.kit.jit import inlined, kernel
from games.yahtzee.engine.kernels.lanes import FIRST_ROLL, KEEPS, ROLLS, Floats, Integers, Numbers

SAME = 1e-9
"""Of choices that differ by less than this the first is taken, as the coach lists them."""


@inlined
def first_best(worth: Floats, choices: Numbers) -> int:
    best = choices[0]
    for choice in choices:
        if worth[choice] > worth[best] + SAME:
            best = choice
    return int(best)


@kernel
def fill_keeps(keeps: Floats, one_more: Numbers) -> None:
    """From the worth of the whole rolls, that of every keep."""
    for keep in range(FIRST_ROLL - 1, -1, -1):
        total = 0.0
        for face in range(6):
            total += keeps[one_more[keep, face]]
        keeps[keep] = total / 6


@kernel
def roll_the_rest(chances: Floats, one_more: Numbers) -> None:
    """From the chance that each keep is made, that of each whole roll."""
    for keep in range(FIRST_ROLL):
        for face in range(6):
            chances[one_more[keep, face]] += chances[keep] / 6


@kernel
def ending_chances(endings: Floats, of_roll: Numbers, one_more: Numbers, parts: Numbers) -> Floats:
    """How often best play ends a turn in each way. Both it and the worth of each are by card and ending."""
    result = np.zeros(endings.shape)
    keeps, chances = np.zeros(KEEPS), np.zeros((3, KEEPS))
    chosen = np.zeros((3, ROLLS), np.int64)  # By rolls left: the ending, and then the keeps.
    for card in range(len(endings)):
        for roll in range(ROLLS):
            chosen[0, roll] = first_best(endings[card], of_roll[roll])
            keeps[FIRST_ROLL + roll] = endings[card, chosen[0, roll]]
        for left in range(1, 3):
            fill_keeps(keeps, one_more)
            for roll in range(ROLLS):
                chosen[left, roll] = first_best(keeps, parts[roll])
            for roll in range(ROLLS):
                keeps[FIRST_ROLL + roll] = keeps[chosen[left, roll]]

        chances.fill(0.0)
        chances[2, 0] = 1.0
        for left in range(2, -1, -1):
            roll_the_rest(chances[left], one_more)
            following = chances[left - 1] if left else result[card]
            for roll in range(ROLLS):
                following[chosen[left, roll]] += chances[left, FIRST_ROLL + roll]
    return result


@kernel
def spread(so_far: Floats, chances: Floats, gains: Integers, uppers: Integers, after: Floats) -> None:
    """Add to `after[upper, points]` what `so_far[card, points]` becomes. The rest are by card and ending."""
    for card in range(len(so_far)):
        most = so_far.shape[1]
        while so_far[card, most - 1] == 0:
            most -= 1
        for ending in range(chances.shape[1]):
            chance = chances[card, ending]
            if chance > 0:
                row = after[uppers[card, ending], gains[card, ending] :]
                for points in range(most):
                    row[points] += chance * so_far[card, points]
