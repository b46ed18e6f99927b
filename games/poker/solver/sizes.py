"""The sizes of bets and raises, as people type them."""

import re
from collections.abc import Sequence
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple, Self

from games.kit.errors import InvalidInput
from games.kit.notation import plain_text
from games.kit.words import quote

MOST_SIZES = 12
_NUMBER = r"[0-9]{1,6}(?:\.[0-9]{0,9})?|\.[0-9]{1,9}"
_SIZE = re.compile(rf"({_NUMBER}) ?([%x×])")
_ALL_IN = re.compile("all[-_ ]?in")


class Unit(StrEnum):
    POT = "%"
    BET = "x"
    STACK = "all-in"


class Size(NamedTuple):
    unit: Unit
    number: Decimal = Decimal(0)

    @classmethod
    def parse(cls, text: str, *, is_raise: bool) -> Self:
        words = " ".join(plain_text(text[:200]).lower().split())
        if _ALL_IN.fullmatch(words):
            return cls(Unit.STACK)
        found = _SIZE.fullmatch(words)
        if found and Decimal(found[1]) and (is_raise or found[2] == "%"):
            return cls(Unit.POT if found[2] == "%" else Unit.BET, Decimal(found[1]))
        if is_raise:
            advice = "a raise. Write a multiple of the bet, such as 3x; a share of the pot, such as 50%;"
        else:
            advice = "a bet. Write a share of the pot above zero, such as 75%,"
        raise InvalidInput(f"{quote(text)} is not a size for {advice} or all-in.", code="unknown_size")

    def __str__(self) -> str:
        return self.unit.value if self.unit is Unit.STACK else f"{self.number.normalize():f}{self.unit}"

    def total(self, faced: int, pot: int, stack: int) -> int:
        """The player's total for the street, to the nearest chip. `pot` is the pot after a call."""
        if self.unit is Unit.STACK:
            return stack
        above, below = self.number.as_integer_ratio()
        if self.unit is Unit.BET:
            return _nearest(faced * above, below)
        return faced + _nearest(pot * above, 100 * below)


def parse_sizes(texts: Sequence[str], *, is_raise: bool) -> tuple[Size, ...]:
    if isinstance(texts, str):
        raise InvalidInput(f"Sizes must be a list, such as [“75%”], not {quote(texts)}.")
    if len(texts) > MOST_SIZES:
        raise InvalidInput(f"There are {len(texts):,} sizes; the most is {MOST_SIZES}.", code="too_many")
    return tuple(dict.fromkeys(Size.parse(text, is_raise=is_raise) for text in texts))


def _nearest(above: int, below: int) -> int:
    """Halves go up."""
    return (2 * above + below) // (2 * below)
