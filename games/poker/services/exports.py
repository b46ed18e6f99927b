"""A visitor's hands as PHH and CSV."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from games.lobby.gate import costly
from games.poker.histories import Hand
from games.poker.histories.hand import FORMATS
from games.poker.histories.money import unit_name
from games.poker.histories.search import Search
from games.poker.histories.writing import Unfit, write_phh, write_phhs
from games.poker.records import Kept
from games.poker.repository import collection
from games.poker.services.study import position

CHECKED_FOR_EXPORT = 1000
HEADINGS = (
    "Played",
    "Source",
    "Hand",
    "Table",
    "Unit",
    "Small blind",
    "Big blind",
    "Players",
    "You",
    "Position",
    "Cards",
    "Board",
    "Pot",
    "Net",
)


def why_unfit(hand: Hand, *, raked: bool) -> str:
    """Why PHH cannot hold the hand, if it cannot."""
    try:
        write_phh(hand, raked=raked)
    except Unfit as reason:
        return str(reason)
    return ""


def unfit(visitor: int, search: Search) -> dict[str, list[Kept]]:
    """By reason, among the first hands of an export."""
    found: dict[str, list[Kept]] = {}
    with costly():
        for kept in collection.each(visitor, search, CHECKED_FOR_EXPORT):
            if reason := why_unfit(kept.hand, raked=False):
                found.setdefault(reason, []).append(kept)
    return found


def as_phhs(visitor: int, search: Search, *, raked: bool) -> Iterator[str]:
    oldest_first = replace(search, order=search.order or "oldest")
    return write_phhs((kept.hand for kept in collection.each(visitor, oldest_first)), raked=raked)


def as_rows(visitor: int, search: Search) -> Iterator[Sequence[object]]:
    yield HEADINGS
    for kept in collection.each(visitor, search):
        hand, you = kept.hand, kept.hand.you
        small, big, pot = (
            Decimal(each).scaleb(-hand.decimals) for each in (hand.small_blind, hand.big_blind, hand.pot)
        )
        own: list[object] = ["", "", ""]
        if you is not None:
            own = [hand.names[you], position(hand), " ".join(hand.cards.get(you, ()))]
        boards = " / ".join(map(" ".join, hand.boards))
        net = None if you is None else hand.results[hand.names[you]]
        yield (
            hand.played,
            FORMATS[hand.format],
            hand.id,
            hand.table,
            unit_name(hand.unit),
            small,
            big,
            ", ".join(hand.names),
            *own,
            boards,
            pot,
            net,
        )
