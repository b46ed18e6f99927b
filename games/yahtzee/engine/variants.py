"""The rules of each game as data: its boxes, its bonus and its joker."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple, Self

from games.kit.errors import require_choice
from games.yahtzee.engine import patterns
from games.yahtzee.engine.dice import Dice

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
UPPER_TARGET = 63
JOKERS = ("forced", "free", "none")


@dataclass(frozen=True)
class Box:
    name: str
    score: Callable[[Dice], int]
    about: str
    example: str
    """Dice that score in it."""


@dataclass(frozen=True)
class Joker:
    """What five alike are worth once their own box is filled."""

    box: str
    bonus: int
    """For each, if that box scored."""
    points: Mapping[str, int]
    """In the boxes whose pattern a joker stands in for."""


@dataclass(frozen=True, eq=False)
class Variant:
    name: str
    label: str
    lower: tuple[Box, ...]
    upper_bonus: int
    joker: Joker | None

    @cached_property
    def boxes(self) -> dict[str, Box]:
        """By name, in the order of the card."""
        return {box.name: box for box in (*_UPPER_BOXES, *self.lower)}


def _fixed(points: int, fits: Callable[[Dice], int]) -> Callable[[Dice], int]:
    return lambda dice: points if fits(dice) else 0


def _all_five_if(fits: Callable[[Dice], int]) -> Callable[[Dice], int]:
    return lambda dice: sum(dice) if fits(dice) else 0


_UPPER_BOXES = tuple(
    Box(
        name,
        partial(patterns.sum_of_face, face),
        about=f"The sum of the {name}. Aim for {3 * face} or more, to reach the bonus.",
        example=f"{face}{face}{face}{face % 6 + 1}{(face + 2) % 6 + 1}",
    )
    for face, name in enumerate(UPPER, 1)
)
_CHANCE = Box("chance", sum, about="Any dice. It scores their sum.", example="24566")
_FIVE_ALIKE = "All five dice alike. It scores 50."

YAHTZEE = Variant(
    name="yahtzee",
    label="Yahtzee",
    lower=(
        Box(
            "three_of_a_kind",
            _all_five_if(patterns.groups(3)),
            about="At least three dice alike. It scores the sum of all five.",
            example="44425",
        ),
        Box(
            "four_of_a_kind",
            _all_five_if(patterns.groups(4)),
            about="At least four dice alike. It scores the sum of all five.",
            example="22226",
        ),
        Box(
            "full_house",
            _fixed(25, patterns.groups(3, 2)),
            about="Three of one number and two of another. It scores 25.",
            example="33355",
        ),
        Box(
            "small_straight",
            _fixed(30, patterns.any_run("1234", "2345", "3456")),
            about="Four numbers in a row, such as 2, 3, 4, 5. It scores 30.",
            example="23455",
        ),
        Box(
            "large_straight",
            _fixed(40, patterns.any_run("12345", "23456")),
            about="Five numbers in a row. It scores 40.",
            example="12345",
        ),
        Box("yahtzee", _fixed(50, patterns.groups(5)), about=_FIVE_ALIKE, example="66666"),
        _CHANCE,
    ),
    upper_bonus=35,
    joker=Joker("yahtzee", bonus=100, points={"full_house": 25, "small_straight": 30, "large_straight": 40}),
)

YATZY = Variant(
    name="yatzy",
    label="Yatzy",
    lower=(
        Box("one_pair", patterns.groups(2), about="Two dice alike. It scores those two.", example="66124"),
        Box(
            "two_pairs",
            patterns.groups(2, 2),
            about="Two of one number and two of another. It scores those four.",
            example="55442",
        ),
        Box(
            "three_of_a_kind",
            patterns.groups(3),
            about="Three dice alike. It scores those three.",
            example="44425",
        ),
        Box(
            "four_of_a_kind",
            patterns.groups(4),
            about="Four dice alike. It scores those four.",
            example="55556",
        ),
        Box(
            "small_straight",
            _fixed(15, patterns.any_run("12345")),
            about="1, 2, 3, 4 and 5. It scores 15.",
            example="12345",
        ),
        Box(
            "large_straight",
            _fixed(20, patterns.any_run("23456")),
            about="2, 3, 4, 5 and 6. It scores 20.",
            example="23456",
        ),
        Box(
            "full_house",
            patterns.groups(3, 2),
            about="Three of one number and two of another. It scores all five.",
            example="33355",
        ),
        _CHANCE,
        Box("yatzy", _fixed(50, patterns.groups(5)), about=_FIVE_ALIKE, example="66666"),
    ),
    upper_bonus=50,
    joker=None,
)

VARIANTS = {variant.name: variant for variant in (YAHTZEE, YATZY)}
LABELS = {box: box.replace("_", " ").capitalize() for variant in VARIANTS.values() for box in variant.boxes}


def variant_named(name: str) -> Variant:
    return VARIANTS[require_choice(name, VARIANTS, field="variant")]


class Rules(NamedTuple):
    """A variant, and which of `JOKERS` it is played with."""

    variant: Variant = YAHTZEE
    joker: str = "forced"

    @classmethod
    def of(cls, variant: str = "yahtzee", joker: str = "forced") -> Self:
        """Checked rules. A variant that has no joker is played with none, whichever is asked for."""
        chosen = variant_named(variant)
        require_choice(joker, JOKERS, field="joker", what="joker rule")
        return cls(chosen, joker if chosen.joker else "none")

    @property
    def name(self) -> str:
        return f"{self.variant.name}-{self.joker}"


ALL_RULES = list(dict.fromkeys(Rules.of(variant, joker) for variant in VARIANTS for joker in JOKERS))
