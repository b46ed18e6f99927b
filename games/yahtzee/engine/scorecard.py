"""One player's card."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from games.yahtzee.engine.dice import FACES
from games.yahtzee.engine.keeps import ROLLS
from games.yahtzee.engine.scoring import Position
from games.yahtzee.engine.variants import UPPER, UPPER_TARGET, Rules


class Points(NamedTuple):
    """What is written for one box."""

    points: int
    bonus: int = 0
    """For an extra Yahtzee."""


@dataclass(frozen=True)
class Scorecard:
    rules: Rules
    written: Mapping[str, Points] = field(default_factory=dict)

    @cached_property
    def boxes(self) -> Mapping[str, int]:
        return {box: each.points for box, each in self.written.items()}

    @property
    def upper(self) -> int:
        return sum(self.boxes.get(category, 0) for category in UPPER)

    @property
    def upper_bonus(self) -> int:
        return self.rules.variant.upper_bonus if self.upper >= UPPER_TARGET else 0

    @property
    def yahtzee_scored(self) -> bool:
        joker = self.rules.variant.joker
        return bool(joker and self.boxes.get(joker.box))

    @property
    def yahtzee_bonus(self) -> int:
        """It lapses if the 50 that it rests on is rubbed out."""
        return sum(each.bonus for each in self.written.values()) if self.yahtzee_scored else 0

    @property
    def total(self) -> int:
        return sum(self.boxes.values()) + self.upper_bonus + self.yahtzee_bonus

    @property
    def is_full(self) -> bool:
        return len(self.written) == len(self.rules.variant.boxes)

    @property
    def position(self) -> Position:
        return Position(
            used=frozenset(self.written),
            upper=self.upper,
            yahtzee_scored=self.yahtzee_scored,
            joker=self.rules.joker,
            variant=self.rules.variant.name,
        )

    def with_box(self, category: str, points: Points | None) -> Self:
        """The card with this box filled, changed, or with None emptied."""
        if points is None:
            return replace(self, written={box: each for box, each in self.written.items() if box != category})
        return replace(self, written={**self.written, category: points})

    def possible(self, category: str) -> list[Points]:
        """Each score that some roll could put in this box: now if it is open, and else at any turn so far."""
        if category in self.written:
            return self._ever_possible(category)
        position = self.position
        rolls = [(position.boxes(dice), position.yahtzee_bonus(dice)) for dice in ROLLS]
        return sorted({Points(boxes[category], bonus) for boxes, bonus in rolls if category in boxes})

    def _ever_possible(self, category: str) -> list[Points]:
        box = self.rules.variant.boxes[category]
        found = {Points(box.score(dice)) for dice in ROLLS} | {self.written[category]}
        joker = self.position.live_joker
        if joker and self.yahtzee_scored and category != joker.box:
            found |= {Points(box.score((face,) * 5), joker.bonus) for face in FACES}
            if category in joker.points:
                found.add(Points(joker.points[category], joker.bonus))
        return sorted(found)
