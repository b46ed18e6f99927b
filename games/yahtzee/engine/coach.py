"""Every choice in a position, ranked by the points that it leads to, or by its chance of being enough."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from games.kit.errors import InvalidInput, require_between
from games.yahtzee.engine import solver, targets
from games.yahtzee.engine.dice import Dice, require_dice
from games.yahtzee.engine.endings import Endings, endings_of, stage_of, upper_of
from games.yahtzee.engine.keeps import CHANCES, FIRST_ROLL, NUMBER, PARTS, parts_of
from games.yahtzee.engine.kernels.lanes import Floats
from games.yahtzee.engine.scoring import Position

NEW_CARD = Position()

Choice = tuple[Dice | None, str | None]
"""The dice to keep, or the box to fill."""


@dataclass(frozen=True)
class Option:
    """Keep some dice and roll the rest, or score in a category. The other is None."""

    keep: Dice | None
    category: str | None
    expected: float
    """The points still to come: this turn's box, later boxes, and bonuses not yet earned."""
    cost: float
    """What it gives up against the choice that scores most."""
    chance: float | None = None
    """Of reaching the target, or of winning, when the rest of the game is played for just that."""


def expected_score(position: Position = NEW_CARD) -> float:
    """The points still to come under best play, before the turn's first roll."""
    return solver.value(position)


def advise(
    dice: Iterable[int], rolls_left: int, position: Position = NEW_CARD, need: int | None = None
) -> list[Option]:
    """Every choice, best first. Keeping all five dice is listed as scoring them.

    With `need`, the best is the likeliest to score at least that many more points.
    """
    roll = require_dice(dice)
    require_between(rolls_left, 0, 2, field="rolls_left", what="The rolls left")
    if not position.open:
        raise InvalidInput("Every box is used, so the game is over.", field="used")
    chances = None if need is None else targets.ending_prizes(position, targets.prizes_for(need))
    return ranked(roll, rolls_left, position, chances)


def ranked(dice: Dice, rolls_left: int, position: Position, of_endings: Floats | None) -> list[Option]:
    """The choices by their chance, given that of each ending, and then by their points."""
    turn, roll = endings_of(stage_of(position)), tuple(sorted(dice))
    points = _choice_values(turn, turn.expected(upper_of(position))[:, 0], roll, rolls_left)
    chances = {} if of_endings is None else _choice_values(turn, of_endings, roll, rolls_left)
    most = max(points.values())
    options = [
        Option(
            keep=keep,
            category=box,
            expected=worth,
            cost=round(most - worth, 9),
            chance=min(chances[keep, box], 1.0) if chances else None,
        )
        for (keep, box), worth in points.items()
    ]
    # Rounded, so that of equal choices a box comes first whatever the last bits say.
    return sorted(options, key=lambda each: (-_significant(each.chance or 0), -round(each.expected, 9)))


def differs_from_points(options: Sequence[Option]) -> Option | None:
    """The choice that scores most, if it is not the first of these."""
    return next(option for option in options if not option.cost) if options[0].cost else None


def turn_value(position: Position, of_endings: Floats) -> float:
    """What the turn is worth before its first roll, given what each ending is."""
    keeps = _keep_values(endings_of(stage_of(position)), of_endings, rolls_left=3)
    return float(keeps[NUMBER[()]])


def _significant(chance: float) -> float:
    """To twelve figures and not twelve places, since the least chance is better than none."""
    return float(f"{chance:.12g}")


def _choice_values(turn: Endings, of_endings: Floats, roll: Dice, rolls_left: int) -> dict[Choice, float]:
    endings = turn.of_roll[NUMBER[roll] - FIRST_ROLL].tolist()
    values: dict[Choice, float] = {(None, turn.boxes[each]): float(of_endings[each]) for each in endings}
    if rolls_left:
        keeps = _keep_values(turn, of_endings, rolls_left)
        values |= {(keep, None): float(keeps[NUMBER[keep]]) for keep in parts_of(roll)[1:]}
    return values


def _keep_values(turn: Endings, of_endings: Floats, rolls_left: int) -> Floats:
    keeps: Floats = CHANCES @ of_endings[turn.of_roll].max(axis=1)
    for _ in range(rolls_left - 1):
        keeps = CHANCES @ keeps[PARTS].max(axis=1)
    return keeps
