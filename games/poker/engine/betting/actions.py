"""A player's actions, and which are legal."""

import re
from typing import NamedTuple, Self

from games.kit.errors import InvalidInput
from games.kit.money import write_amount
from games.kit.notation import parse_number, plain_text
from games.kit.words import listed, quote

_WAGER = re.compile(r"(?:raise|bet)(?: ?to)? ?([0-9][0-9, _]*)")


class Action(NamedTuple):
    kind: str
    """fold, check, call, raise or all-in."""
    to: int = 0
    """For a raise, the player's total for the street."""

    def __str__(self) -> str:
        return f"raise {self.to}" if self.kind == "raise" else self.kind

    @classmethod
    def parse(cls, text: str) -> Self:
        words = " ".join(plain_text(text[:200]).lower().split())
        if words in ("fold", "check", "call"):
            return cls(words)
        if re.fullmatch("all[-_ ]?in", words):
            return cls("all-in")
        if found := _WAGER.fullmatch(words):
            return cls("raise", parse_number(found[1], field="action", what="A raise"))
        message = f"{quote(text)} is not an action. Write fold, check, call, raise N, bet N or all-in."
        raise InvalidInput(message, code="unknown_action", field="action")


FOLD, CHECK, CALL = Action("fold"), Action("check"), Action("call")


class Legal(NamedTuple):
    """What the player to act may do. They may always fold."""

    call: int
    """The chips to add. With none, the player may check."""
    min_raise_to: int | None
    max_raise_to: int | None

    @property
    def stay(self) -> Action:
        """Call, or check if there is nothing to call."""
        return CALL if self.call else CHECK

    @property
    def give_up(self) -> Action:
        """Fold, or check if that is free."""
        return FOLD if self.call else CHECK

    def raise_near(self, to: float) -> Action:
        """The nearest legal raise, or a check or call if there is none."""
        if self.min_raise_to is None or self.max_raise_to is None:
            return self.stay
        return Action("raise", min(max(round(to), self.min_raise_to), self.max_raise_to))

    def __str__(self) -> str:
        return self.in_words(decimals=0)

    def in_words(self, decimals: int) -> str:
        choices = ["fold", f"call {write_amount(self.call, decimals)}" if self.call else "check"]
        if self.min_raise_to is not None and self.max_raise_to is not None:
            low, high = (write_amount(each, decimals) for each in (self.min_raise_to, self.max_raise_to))
            choices.append(f"raise to {low}" if low == high else f"raise to between {low} and {high}")
        return listed(choices, "or")
