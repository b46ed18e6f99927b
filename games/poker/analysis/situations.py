"""The kinds of spot before the flop that the leak report tells apart, and their words."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.kit.words import does
from games.poker.analysis.choices import Act, Choices, Facing
from games.poker.analysis.positions import Position

SHAPE = (len(Position), len(Facing), len(Position), len(Act))

_PLACES = {position: f"the {position.label.lower()}" for position in Position} | {
    Position.EARLY: "early position",
    Position.MIDDLE: "middle position",
}
_RAISES = {position: f"a {position.label.lower().replace(' ', '-')} raise" for position in Position} | {
    Position.EARLY: "an early raise",
    Position.MIDDLE: "a middle-position raise",
}
_FACED = {
    Facing.LIMP: "a limp",
    Facing.RAISE_AND_CALL: "a raise and a call",
    Facing.THREE_BET: "a 3-bet",
    Facing.TWO_RAISES: "two raises",
    Facing.FOUR_BET: "a 4-bet",
    Facing.ALL_IN: "an all-in",
}
_VERBS = {
    (Act.CALL, Facing.NOTHING): "limp",
    (Act.RAISE, Facing.RAISE): "3-bet",
    (Act.RAISE, Facing.RAISE_AND_CALL): "squeeze",
    (Act.RAISE, Facing.THREE_BET): "4-bet",
    (Act.RAISE, Facing.TWO_RAISES): "4-bet",
}


class Habit(NamedTuple):
    """One action in one kind of spot. It is a leak if it is taken with the wrong hands."""

    position: Position
    facing: Facing
    raiser: Position
    """As in `Choice`."""
    act: Act

    @property
    def slug(self) -> str:
        """Its name in a page's address. A drill's progress is stored under it."""
        faced = f"{self.raiser.slug}_raise" if self.facing is Facing.RAISE else self.facing.name.lower()
        return f"{self.position.slug}-{faced}-{self.act.name.lower()}"

    @property
    def number(self) -> int:
        """Its place in `SHAPE`, flattened."""
        number = 0
        for value, size in zip(self, SHAPE, strict=True):
            number = number * size + value
        return number

    @property
    def verb(self) -> str:
        usual = "shove" if self.act is Act.ALL_IN else self.act.name.lower()
        return _VERBS.get((self.act, self.facing), usual)

    @property
    def when(self) -> str:
        """Such as `to a button raise`, to follow the verb."""
        if self.facing is Facing.NOTHING:
            return "when nobody has entered the pot"
        faced = _RAISES[self.raiser] if self.facing is Facing.RAISE else _FACED[self.facing]
        return f"{'to' if self.act is Act.FOLD else 'against'} {faced}"

    @property
    def title(self) -> str:
        return f"{self.position.label}: {self.verb} {self.when}"

    def sentence(self, yours: float, charts: float) -> str:
        """It compares how often you act so with how often the charts would, with the same cards."""
        return (
            f"From {_PLACES[self.position]} you {self.verb} {yours:.0%} {self.when}; "
            f"{does('the chart', self.verb)} {charts:.0%}."
        )


HABITS = {
    habit.slug: habit
    for position in Position
    for facing in Facing
    for raiser in (Position if facing is Facing.RAISE else [Position.EARLY])
    for act in Act
    for habit in [Habit(position, facing, raiser, act)]
}
BY_NUMBER = {habit.number: habit for habit in HABITS.values()}


def situations_of(choices: Choices) -> NDArray[np.intp]:
    """For each decision, the `number` of its `Habit` if the action were a fold. Add an `Act` for another."""
    position, facing = choices["position"].astype(np.intp), choices["facing"]
    found: NDArray[np.intp] = ((position * len(Facing) + facing) * len(Position) + choices["raiser"]) * len(
        Act
    )
    return found


def is_in_situation(choices: Choices, habit: Habit) -> NDArray[np.bool_]:
    found: NDArray[np.bool_] = situations_of(choices) == habit.number - habit.act
    return found
