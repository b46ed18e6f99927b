"""The name that a visitor plays under when they give none."""

import re
from collections.abc import Sequence

from games.kit.names import LONGEST_NAME, numbered
from games.kit.words import is_you
from games.lobby.accounts.repository import visitors
from games.lobby.live.records import FRIEND, PERSON
from games.lobby.web.forms import PlayerRow

GUEST = "Guest"


def is_given_out(name: str) -> bool:
    """Whether it is a name that the site gives a person who has none, such as `Player 2`."""
    return is_you(name) or bool(re.fullmatch(rf"Host|{GUEST}( \d+)?|(Player|Seat) \d+", name))


def _may_not_be_theirs(name: str) -> bool:
    """High Card gives out letters too, and a player may have taken over the seat of `Shark 1`."""
    return is_given_out(name) or bool(re.fullmatch(r"[A-Z]|.+ \d+", name))


def default_name(visitor: int | None) -> str:
    """Their account's name, or else the last of their own that they played under, or else `GUEST`."""
    if visitor is None:
        return GUEST
    account = visitors.account_name(visitor)
    if account and not is_you(account):
        return account[:LONGEST_NAME]
    return next((name for name in visitors.recent_names(visitor) if not _may_not_be_theirs(name)), GUEST)


def with_own_name(rows: Sequence[PlayerRow], visitor: int | None) -> list[PlayerRow]:
    """A set-up form's rows, with the visitor's name in the first person's seat if it has none.

    Where friends can join, “You” counts as no name, since each of them would read it as themselves.
    """
    has_friends = any(row.who == FRIEND for row in rows)
    named = [PlayerRow("", row.who) if has_friends and is_you(row.name) else row for row in rows]
    own = next((seat for seat, row in enumerate(named) if row.who == PERSON), None)
    if own is not None and not named[own].name.strip():
        taken = [row.name.strip() for row in named]
        named[own] = PlayerRow(_unlike(taken, default_name(visitor)), PERSON)
    return named


def _unlike(taken: Sequence[str], name: str) -> str:
    """The name, with a number after it if another seat has it."""
    if name not in taken:
        return name
    return next(each for each in numbered(name) if each not in taken)
