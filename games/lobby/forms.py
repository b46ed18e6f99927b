"""Reading what pages send. Services check the values, so that pages and API routes refuse alike."""

from collections import defaultdict
from itertools import zip_longest
from typing import NamedTuple

from django.http import QueryDict

from games.kit.notation import parse_number
from games.lobby.records import Filters


def echo(sent: QueryDict) -> defaultdict[str, str]:
    """What was typed, for a template to show again."""
    return defaultdict(str, {name: sent.get(name, "") for name in sent})


def number(sent: QueryDict, field: str, what: str) -> int | None:
    text = sent.get(field, "").strip()
    return parse_number(text, field=field, what=what) if text else None


def seed(sent: QueryDict) -> str | None:
    return sent.get("seed", "").strip() or None


def page(sent: QueryDict) -> int:
    return number(sent, "page", "The page") or 1


def saved_filters(sent: QueryDict) -> Filters:
    return Filters(
        search=sent.get("search", ""),
        game=sent.get("game", ""),
        winning_hand=sent.get("winning_hand", ""),
        players=number(sent, "players", "The number of players"),
        days=number(sent, "days", "The number of days"),
    )


def required(sent: QueryDict, field: str, what: str) -> int:
    return parse_number(sent.get(field, ""), field=field, what=what)


class PlayerRow(NamedTuple):
    name: str
    who: str


def player_rows(sent: QueryDict, prefix: str = "", *, usual: str) -> list[PlayerRow]:
    """The rows of `components/players.html`, less the empty ones. A row with only a name gets `usual`."""
    rows = zip_longest(sent.getlist(f"{prefix}name"), sent.getlist(f"{prefix}who"), fillvalue="")
    return [PlayerRow(name, who or usual) for name, who in rows if who or name.strip()]
