"""A visitor's hands as PHH and CSV."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from games.kit.errors import InvalidInput
from games.lobby.throttling.gate import costly
from games.poker.analysis.positions import own_position
from games.poker.analysis.search import Order, Search
from games.poker.engine.variants import game_name
from games.poker.histories.dates import write_date
from games.poker.histories.formats.phh.writer import Unfit, UnfitReason, write_phh, write_phhs
from games.poker.histories.history import SITE_NAMES, HandHistory
from games.poker.histories.money import unit_name
from games.poker.records import Kept
from games.poker.repository import collection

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
    "Time zone",
    "Game",
)


class PhhPreview(NamedTuple):
    """What an export as PHH would leave out, among its first hands."""

    raked: int
    """How many are left out only for their rake."""
    unfit: dict[UnfitReason, list[Kept]]
    """The others."""


def why_unfit(hand: HandHistory, *, raked: bool) -> UnfitReason | None:
    """Why PHH cannot hold the hand, if it cannot."""
    try:
        write_phh(hand, raked=raked)
    except Unfit as unfit:
        return unfit.reason
    return None


def preview_phh(visitor: int, search: Search) -> PhhPreview:
    unfit: dict[UnfitReason, list[Kept]] = {}
    with costly():
        for kept in collection.each(visitor, search, CHECKED_FOR_EXPORT):
            if reason := why_unfit(kept.hand, raked=False):
                unfit.setdefault(reason, []).append(kept)
    raked = unfit.pop(UnfitReason.RAKED, [])
    return PhhPreview(raked=len(raked), unfit=unfit)


def as_phh(hand: HandHistory) -> str:
    """One hand as PHH, raked or not."""
    try:
        return write_phh(hand, raked=True)
    except Unfit as unfit:
        raise InvalidInput(f"PHH cannot hold this hand: {unfit.reason}.") from None


def as_phhs(visitor: int, search: Search, *, raked: bool) -> Iterator[str]:
    """A file of the hands that match. Unless they are sorted by an amount, the oldest comes first."""
    if search.order is Order.LATEST:
        search = replace(search, order=Order.OLDEST)
    return write_phhs((kept.hand for kept in collection.each(visitor, search)), raked=raked)


def as_rows(visitor: int, search: Search) -> Iterator[Sequence[object]]:
    """A spreadsheet's headings, and then a row for each hand that matches."""
    yield HEADINGS
    for kept in collection.each(visitor, search):
        yield _row(kept.hand)


def _row(hand: HandHistory) -> Sequence[object]:
    def amount(units: int) -> Decimal:
        return Decimal(units).scaleb(-hand.decimals)

    your_name, your_cards, your_net = "", "", None
    if hand.you is not None:
        your_name = hand.names[hand.you]
        your_cards = " ".join(hand.cards.get(hand.you, ()))
        your_net = hand.results[your_name]
    return (
        write_date(hand.date_parts),
        SITE_NAMES[hand.format],
        hand.id,
        hand.table,
        unit_name(hand.unit),
        amount(hand.small_blind),
        amount(hand.big_blind),
        ", ".join(hand.names),
        your_name,
        own_position(hand),
        your_cards,
        " / ".join(" ".join(board) for board in hand.boards),
        amount(hand.pot),
        your_net,
        hand.zone,
        game_name(hand.variant, hand.limit),
    )
