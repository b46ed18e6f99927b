"""What a roll scores, and where it may go."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from games.kit.errors import InvalidInput, require_between, require_choice
from games.kit.words import listed
from games.yahtzee.engine.dice import Dice, require_dice
from games.yahtzee.engine.variants import UPPER, UPPER_TARGET, VARIANTS, YAHTZEE, Joker, Rules, variant_named

CATEGORIES = tuple(YAHTZEE.boxes)


def yahtzee_scores(dice: Iterable[int], variant: str = "yahtzee") -> dict[str, int]:
    """What five dice score in each of a variant's boxes, with no joker."""
    roll = require_dice(dice)
    return {name: box.score(roll) for name, box in variant_named(variant).boxes.items()}


_scores = cache(yahtzee_scores)


@dataclass(frozen=True)
class Position:
    """All of a scorecard that matters to the rest of the game."""

    used: frozenset[str] = frozenset()
    upper: int = 0
    yahtzee_scored: bool = False
    """Whether the yahtzee box holds 50."""
    joker: str = "forced"
    variant: str = "yahtzee"

    @classmethod
    def of(
        cls,
        used: Iterable[str] = (),
        upper: int = 0,
        yahtzee_scored: bool = False,
        joker: str = "forced",
        variant: str = "yahtzee",
    ) -> Self:
        """A checked position. A card that no game could reach is refused."""
        rules = Rules.of(variant, joker)
        filled: set[str] = set()
        for category in used:
            if require_choice(category, rules.variant.boxes, field="used", what="category") in filled:
                raise InvalidInput(f"“{category}” is among the used boxes twice.", field="used")
            filled.add(category)
        jokers_box = rules.variant.joker.box if rules.variant.joker else None
        if yahtzee_scored and jokers_box and jokers_box not in filled:
            raise InvalidInput("The yahtzee box cannot hold 50 while it is open.", field="yahtzee_scored")
        _require_reachable(require_between(upper, 0, 105, field="upper", what="The upper subtotal"), filled)
        return cls(
            used=frozenset(filled),
            upper=upper,
            yahtzee_scored=yahtzee_scored and jokers_box is not None,
            joker=rules.joker,
            variant=variant,
        )

    def __repr__(self) -> str:
        shown = [name for name in vars(self) if name != "variant" or self.variant != "yahtzee"]
        return f"Position({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    @property
    def rules(self) -> Rules:
        return Rules.of(self.variant, self.joker)

    @property
    def open(self) -> list[str]:
        return [box for box in VARIANTS[self.variant].boxes if box not in self.used]

    @property
    def live_joker(self) -> Joker | None:
        """The variant's joker, if five alike would now be one."""
        joker = VARIANTS[self.variant].joker
        return joker if joker and joker.box in self.used and self.joker != "none" else None

    def boxes(self, dice: Dice) -> dict[str, int]:
        """The boxes that these dice may go in, and the points in each."""
        scores, allowed = _scores(tuple(sorted(dice)), self.variant), self.open
        if len(set(dice)) == 1 and (joker := self.live_joker):
            own = UPPER[dice[0] - 1]
            if own in self.used:
                scores = {**scores, **joker.points}
            if self.joker == "forced":
                open_lower = [box for box in allowed if box not in UPPER]
                if own in allowed:
                    allowed = [own]
                elif open_lower:
                    allowed = open_lower
        return {category: scores[category] for category in allowed}

    def yahtzee_bonus(self, dice: Dice) -> int:
        joker = self.live_joker
        return joker.bonus if joker and self.yahtzee_scored and len(set(dice)) == 1 else 0

    def upper_bonus(self, category: str, points: int) -> int:
        """What filling this box earns by taking the upper section to its target."""
        reaches = category in UPPER and self.upper < UPPER_TARGET <= self.upper + points
        return VARIANTS[self.variant].upper_bonus if reaches else 0

    def after(self, category: str, points: int) -> Self:
        joker = VARIANTS[self.variant].joker
        return replace(
            self,
            used=self.used | {category},
            upper=self.upper + points if category in UPPER else self.upper,
            yahtzee_scored=self.yahtzee_scored or bool(joker and category == joker.box and points),
        )


def _require_reachable(upper: int, used: set[str]) -> None:
    boxes, subtotals = [category for category in UPPER if category in used], {0}
    for face in (UPPER.index(category) + 1 for category in boxes):
        subtotals = {subtotal + face * count for subtotal in subtotals for count in range(6)}
    means_or_more = upper == UPPER_TARGET and max(subtotals) > UPPER_TARGET  # 63 may stand for “63 or more”.
    if upper not in subtotals and not means_or_more:
        where = f"in {listed(boxes)}" if boxes else "while no upper box is used"
        raise InvalidInput(f"An upper subtotal of {upper} cannot be scored {where}.", field="upper")
