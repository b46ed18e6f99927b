"""Forced posts, actions, and what is legal."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Self

from games.kit.errors import InvalidInput
from games.kit.notation import parse_number, plain_text
from games.kit.words import listed, quote

ANTE, SMALL_BLIND, BIG_BLIND, BIG_BLIND_ANTE = "ante", "small_blind", "big_blind", "big_blind_ante"
_WAGER = re.compile(r"(?:raise|bet)(?: ?to)? ?([0-9][0-9, _]*)")


class Post(NamedTuple):
    """Blinds are live.

    An ante is dead but counts towards side pots, and a big-blind ante goes to the main pot.
    """

    seat: int
    amount: int
    kind: str


def usual_posts(
    players: int,
    small_blind: int,
    big_blind: int,
    ante: int = 0,
    big_blind_ante: int = 0,
    *,
    dead_small: bool = False,
) -> tuple[Post, ...]:
    """Seats count from the button's left. Heads-up, the button is seat 1 and posts the small blind."""
    small, big = (1, 0) if players == 2 or dead_small else (0, 1)
    posts = [
        *(Post(seat, ante, ANTE) for seat in range(players)),
        Post(small, 0 if dead_small else small_blind, SMALL_BLIND),
        Post(big, big_blind, BIG_BLIND),
        Post(big, big_blind_ante, BIG_BLIND_ANTE),
    ]
    return tuple(post for post in posts if post.amount)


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
    """A player may always fold."""

    call: int
    """The chips to add. With none, the player may check."""
    min_raise_to: int | None
    max_raise_to: int | None

    @property
    def stay(self) -> Action:
        return CALL if self.call else CHECK

    @property
    def give_up(self) -> Action:
        return FOLD if self.call else CHECK

    def raise_near(self, to: float) -> Action:
        """The nearest legal raise, or a check or call if there is none."""
        if self.min_raise_to is None or self.max_raise_to is None:
            return self.stay
        return Action("raise", min(max(round(to), self.min_raise_to), self.max_raise_to))

    def __str__(self) -> str:
        choices: Sequence[str] = ["fold", f"call {self.call:,}" if self.call else "check"]
        low, high = self.min_raise_to, self.max_raise_to
        if low is not None:
            choices = [
                *choices,
                f"raise to {low:,}" if low == high else f"raise to between {low:,} and {high:,}",
            ]
        return listed(choices, "or")
