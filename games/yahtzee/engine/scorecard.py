"""One player's card."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.yahtzee.engine.keeps import ROLLS
from games.yahtzee.engine.scoring import CATEGORIES, UPPER, UPPER_BONUS, UPPER_TARGET, Position


@dataclass(frozen=True)
class Scorecard:
    boxes: Mapping[str, int] = field(default_factory=dict)
    yahtzee_bonus: int = 0

    @property
    def upper(self) -> int:
        return sum(self.boxes.get(category, 0) for category in UPPER)

    @property
    def upper_bonus(self) -> int:
        return UPPER_BONUS if self.upper >= UPPER_TARGET else 0

    @property
    def total(self) -> int:
        return sum(self.boxes.values()) + self.upper_bonus + self.yahtzee_bonus

    @property
    def is_full(self) -> bool:
        return len(self.boxes) == len(CATEGORIES)

    def position(self, joker: str) -> Position:
        return Position(frozenset(self.boxes), self.upper, bool(self.boxes.get("yahtzee")), joker)

    def possible(self, category: str, joker: str) -> list[tuple[int, int]]:
        """Each score that some roll could put in this box, with the yahtzee bonus that comes with it."""
        position = self.position(joker)
        rolls = [(position.boxes(dice), position.yahtzee_bonus(dice)) for dice in ROLLS]
        return sorted({(boxes[category], bonus) for boxes, bonus in rolls if category in boxes})
