"""Scorecards as the rows and cells that `yahtzee/sheet.html` draws."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from games.lobby.live.records import SeatView
from games.yahtzee import wording
from games.yahtzee.engine.game import Correction, Score
from games.yahtzee.engine.scorecard import Scorecard
from games.yahtzee.engine.variants import LABELS, UPPER, Variant

CROWD = 7
"""So many cards need short labels and upright names to fit a phone."""


@dataclass(frozen=True)
class Column:
    name: str
    has_turn: bool
    dropped: bool
    is_bot: bool
    note: str


@dataclass(frozen=True)
class Cell:
    seat: int
    name: str
    points: int | None
    offer: int | None
    """What the dice would score here."""
    latest: bool
    has_turn: bool


@dataclass(frozen=True)
class Row:
    box: str
    label: str
    short_label: str
    about: str
    cells: Sequence[Cell]


@dataclass(frozen=True)
class Sheet:
    players: Sequence[Column]
    upper: Sequence[Row]
    lower: Sequence[Row]
    cards: Sequence[Scorecard]
    variant: Variant
    chances: Sequence[str]
    """Of winning, near the end."""

    @property
    def is_crowded(self) -> bool:
        return len(self.cards) >= CROWD


def lay_out(
    names: Sequence[str],
    cards: Sequence[Scorecard],
    *,
    turn: int | None = None,
    offers: Mapping[str, int] | None = None,
    latest: Score | Correction | None = None,
    chances: Sequence[float] = (),
    dropped: Collection[int] = (),
    seats: Sequence[SeatView] = (),
) -> Sheet:
    """The cards side by side. `offers` are what the dice would score on the card whose turn it is.

    A game in play gives its `seats`, so that the columns can say who is away.
    """
    variant = cards[0].rules.variant

    def column(seat: int) -> Column:
        return Column(
            name=names[seat],
            has_turn=seat == turn,
            dropped=seat in dropped,
            is_bot=bool(seats and seats[seat].bot),
            note=_note(seats[seat]) if seats else "",
        )

    def cell(seat: int, box: str) -> Cell:
        return Cell(
            seat=seat,
            name=names[seat],
            points=cards[seat].boxes.get(box),
            offer=offers.get(box) if offers and seat == turn else None,
            latest=latest is not None and latest.seat == seat and latest.category == box,
            has_turn=seat == turn,
        )

    def row(box: str) -> Row:
        cells = [cell(seat, box) for seat in range(len(cards))]
        return Row(
            box=box,
            label=LABELS[box],
            short_label=wording.SHORT_LABELS[box],
            about=variant.boxes[box].about,
            cells=cells,
        )

    return Sheet(
        players=[column(seat) for seat in range(len(names))],
        upper=[row(box) for box in UPPER],
        lower=[row(box.name) for box in variant.lower],
        cards=cards,
        variant=variant,
        chances=["" if seat in dropped else wording.chance(each) for seat, each in enumerate(chances)],
    )


def _note(seat: SeatView) -> str:
    if seat.open:
        return "Open"
    return "Away" if seat.away else ""
