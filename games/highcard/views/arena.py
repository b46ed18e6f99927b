"""The table of a game in play, as `highcard/arena.html` draws it."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.highcard.live.view import HighCardView
from games.highcard.records import Battles
from games.highcard.views import scene
from games.highcard.views.scene import DrawnSeat
from games.lobby.live.records import GameView, SeatView

GRIDS = (2, 3, 4, 6, 9, 12, 20, 28)
"""The numbers of places that `arena.css` has a layout for."""
MOST_LAID_DRAWN = 9


@dataclass(frozen=True)
class Place:
    seat: DrawnSeat
    is_bot: bool
    is_awaited: bool
    note: str
    laid: Sequence[tuple[int, int | None]]
    """The latest cards of the round, each with its number in the round. None is one face down."""


@dataclass(frozen=True)
class Arena:
    round_number: int
    caption: str
    pot: int
    winner: int | None
    grid: int
    places: Sequence[Place]
    sound: str


def arena(live: GameView[HighCardView]) -> Arena:
    view = live.view
    now = scene.in_play(view, live.names)
    places = [
        Place(
            seat=drawn,
            is_bot=bool(seat.bot),
            is_awaited=live.in_play and seat.number in view.waiting,
            note=_note(seat, view, held=drawn.held) if live.in_play else "",
            laid=_laid(now.battles, seat.number),
        )
        for drawn, seat in zip(now.seats, live.seats, strict=True)
    ]
    return Arena(
        round_number=now.round_number,
        caption=now.caption,
        pot=now.pot,
        winner=next((seat.number for seat in now.seats if seat.won), None),
        grid=next(size for size in GRIDS if size >= len(places)),
        places=places,
        sound=f"card {now.round_number}-{len(view.war)}-{len(view.waiting)}" if live.in_play else "win",
    )


def _laid(battles: Battles, seat: int) -> list[tuple[int, int | None]]:
    lays = [lay for battle in battles for lay in battle if lay.seat == seat]
    cards = [card for lay in lays for card in (*lay.down, lay.up)]
    return list(enumerate(cards))[-MOST_LAID_DRAWN:]


def _note(seat: SeatView, view: HighCardView, *, held: int) -> str:
    if seat.open:
        return "Open seat"
    if seat.away:
        return "Away"
    if seat.number in view.waiting:
        return "To play"
    if view.war:  # Those who are not awaited may have played, or have no part in the war.
        return ""
    if not held:
        return "Out"
    return "" if seat.bot else "Ready"
