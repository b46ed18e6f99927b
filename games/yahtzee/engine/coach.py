"""Every choice in a position, ranked by the points that it leads to."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from games.kit.errors import InvalidInput, require_between
from games.yahtzee.engine import solver
from games.yahtzee.engine.dice import Dice, require_dice
from games.yahtzee.engine.keeps import CHANCES, NUMBER, PARTS, POINTS, ROLLS, YAHTZEES, parts_of
from games.yahtzee.engine.kernels import Floats
from games.yahtzee.engine.scoring import CATEGORIES, UPPER, UPPER_BONUS, UPPER_TARGET, Position

NEW_CARD = Position()


@dataclass(frozen=True)
class Option:
    """Keep some dice and roll the rest, or score in a category. The other is None."""

    keep: Dice | None
    category: str | None
    expected: float
    """The points still to come: this turn's box, later boxes, and bonuses not yet earned."""
    cost: float
    """What it gives up against the best."""


def expected_score(position: Position = NEW_CARD) -> float:
    return solver.value(position)


def advise(dice: Iterable[int], rolls_left: int, position: Position = NEW_CARD) -> list[Option]:
    """Best first. Keeping all five dice is listed as scoring them."""
    roll = tuple(sorted(require_dice(dice)))
    require_between(rolls_left, 0, 2, field="rolls_left", what="The rolls left")
    if len(position.used) == len(CATEGORIES):
        raise InvalidInput("Every box is used, so the game is over.", field="used")

    choices: list[tuple[Dice | None, str | None, float]]
    choices = [(None, box, worth) for box, worth in solver.box_values(position, roll).items()]
    if rolls_left:
        keeps = keep_values(every_box_value(position).max(axis=1))[rolls_left - 1]
        choices += [(keep, None, float(keeps[NUMBER[keep]])) for keep in parts_of(roll)[1:]]
    # Rounded, so that of equal choices a box comes first whatever the last bits say.
    choices.sort(key=lambda choice: -round(choice[2], 9))
    return [Option(*choice, cost=round(choices[0][2] - choice[2], 9) + 0.0) for choice in choices]


def every_box_value(position: Position) -> Floats:
    """`solver.box_values` for all 252 rolls at once, with -1 for a box that is not allowed."""
    values, used = solver.solution(position.joker), solver.used_bits(position)
    upper, scored = min(position.upper, UPPER_TARGET), int(position.yahtzee_scored)
    worth = np.full(POINTS.shape, -1.0)
    for column, box in enumerate(CATEGORIES):
        if box not in position.used:
            points, later = POINTS[:, column], values[used | solver.BITS[box]]
            if box in UPPER:
                reached = np.minimum(upper + points, UPPER_TARGET)
                bonus = UPPER_BONUS * (upper < UPPER_TARGET) * (reached == UPPER_TARGET)
                worth[:, column] = points + bonus + later[scored, reached]
            else:
                worth[:, column] = (
                    points + later[np.minimum(points, 1) if box == "yahtzee" else scored, upper]
                )
    for roll in YAHTZEES if position.is_joker(ROLLS[0]) else ():
        allowed = solver.box_values(position, ROLLS[roll])
        worth[roll] = [allowed.get(box, -1.0) for box in CATEGORIES]
    return worth


def keep_values(rolls: Floats) -> tuple[Floats, Floats]:
    """From what each final roll is worth, what each keep is worth with one roll left and with two."""
    last = CHANCES @ rolls
    return last, CHANCES @ last[PARTS].max(axis=1)
