"""What a history format must supply."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TextIO

from games.poker.histories.history import HandHistory


class HandText(NamedTuple):
    """One hand, cut from its file but not yet read."""

    line: int
    text: str


class BadText(NamedTuple):
    """A part of a file that is skipped unread. The reason is for its owner."""

    line: int
    reason: str


@dataclass(frozen=True, kw_only=True)
class Format:
    """How to recognise a kind of file, cut it into hands, and read each one."""

    name: str
    """It is stored with each hand that waits to be read, so it must never change."""

    signature: re.Pattern[str]
    """It is searched for in a file's first block. The format whose signature comes first gets the file."""

    split: Callable[[TextIO], Iterator[HandText | BadText]]
    """Cuts a file into hands, and never holds much more than one. `splitting.split_at` does most of this.

    A hand's text must hold all that `read` needs: it is stored, and may be read by a later release.
    """

    read: Callable[[str], HandHistory]
    """Reads one hand's text, or raises `Unreadable` with the reason.

    It enters the action in a `HandBuilder`, and gives that to `closing.close`. Those two check the money.
    """
