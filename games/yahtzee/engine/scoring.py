"""What a roll scores, and where it may go."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Self

from games.kit.errors import InvalidInput, require_between, require_choice
from games.kit.words import listed
from games.yahtzee.engine.dice import FACES, Dice, require_dice

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
LOWER = (
    "three_of_a_kind", "four_of_a_kind", "full_house",
    "small_straight", "large_straight", "yahtzee", "chance",
)  # fmt: skip
CATEGORIES = UPPER + LOWER
LABELS = {category: category.replace("_", " ").capitalize() for category in CATEGORIES}
FIXED = {"full_house": 25, "small_straight": 30, "large_straight": 40}
YAHTZEE, YAHTZEE_BONUS = 50, 100
UPPER_TARGET, UPPER_BONUS = 63, 35
JOKERS = ("forced", "free", "none")


def yahtzee_scores(dice: Iterable[int]) -> dict[str, int]:
    """What five dice score in each of the thirteen categories, with no joker."""
    counts = Counter(require_dice(dice))
    total, most = sum(counts.elements()), max(counts.values())

    def in_a_row(length: int) -> bool:
        return any(all(counts[low + step] for step in range(length)) for low in FACES)

    return {category: face * counts[face] for face, category in enumerate(UPPER, 1)} | {
        "three_of_a_kind": total if most >= 3 else 0,
        "four_of_a_kind": total if most >= 4 else 0,
        "full_house": FIXED["full_house"] if sorted(counts.values()) == [2, 3] else 0,
        "small_straight": FIXED["small_straight"] if in_a_row(4) else 0,
        "large_straight": FIXED["large_straight"] if in_a_row(5) else 0,
        "yahtzee": YAHTZEE if most == 5 else 0,
        "chance": total,
    }


_scores = cache(yahtzee_scores)


@dataclass(frozen=True)
class Position:
    """All of a scorecard that matters to the rest of the game."""

    used: frozenset[str] = frozenset()
    upper: int = 0
    yahtzee_scored: bool = False
    """Whether the yahtzee box holds 50."""
    joker: str = "forced"

    @classmethod
    def of(
        cls, used: Iterable[str] = (), upper: int = 0, yahtzee_scored: bool = False, joker: str = "forced"
    ) -> Self:
        """Refuses a card that no game could reach."""
        filled: set[str] = set()
        for category in used:
            if require_choice(category, CATEGORIES, field="used", what="category") in filled:
                raise InvalidInput(f"“{category}” is among the used boxes twice.", field="used")
            filled.add(category)
        require_choice(joker, JOKERS, field="joker", what="joker rule")
        if yahtzee_scored and "yahtzee" not in filled:
            raise InvalidInput("The yahtzee box cannot hold 50 while it is open.", field="yahtzee_scored")
        _require_reachable(require_between(upper, 0, 105, field="upper", what="The upper subtotal"), filled)
        return cls(frozenset(filled), upper, yahtzee_scored, joker)

    def is_joker(self, dice: Dice) -> bool:
        return len(set(dice)) == 1 and "yahtzee" in self.used and self.joker != "none"

    def boxes(self, dice: Dice) -> dict[str, int]:
        """The boxes that these dice may go in, and the points in each."""
        scores = _scores(tuple(sorted(dice)))
        allowed = [category for category in CATEGORIES if category not in self.used]
        if self.is_joker(dice):
            own = UPPER[dice[0] - 1]
            if own in self.used:
                scores = scores | FIXED
            if self.joker == "forced":
                allowed = [own] if own in allowed else [box for box in allowed if box in LOWER] or allowed
        return {category: scores[category] for category in allowed}

    def yahtzee_bonus(self, dice: Dice) -> int:
        return YAHTZEE_BONUS if self.yahtzee_scored and self.is_joker(dice) else 0

    def upper_bonus(self, category: str, points: int) -> int:
        """What filling this box earns by taking the upper section to its target."""
        return UPPER_BONUS if category in UPPER and self.upper < UPPER_TARGET <= self.upper + points else 0

    def after(self, category: str, points: int) -> "Position":
        upper = self.upper + points * (category in UPPER)
        scored = self.yahtzee_scored or (category == "yahtzee" and points > 0)
        return Position(self.used | {category}, upper, scored, self.joker)


def _require_reachable(upper: int, used: set[str]) -> None:
    boxes, subtotals = [category for category in UPPER if category in used], {0}
    for face in (UPPER.index(category) + 1 for category in boxes):
        subtotals = {subtotal + face * count for subtotal in subtotals for count in range(6)}
    # 63 may stand for “63 or more”.
    if upper not in subtotals and not upper == UPPER_TARGET < max(subtotals):
        where = f"in {listed(boxes)}" if boxes else "while no upper box is used"
        raise InvalidInput(f"An upper subtotal of {upper} cannot be scored {where}.", field="upper")
