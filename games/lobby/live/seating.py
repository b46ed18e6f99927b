"""Seats changing hands."""

from collections.abc import Callable
from dataclasses import replace

from games.kit.errors import IllegalMove, InvalidInput, blame, require_between, require_choice
from games.kit.names import LONGEST_NAME, clean_label
from games.kit.words import quote
from games.lobby.errors import Forbidden
from games.lobby.live import services
from games.lobby.live.records import Change, Live, Seat
from games.lobby.registry import game_named

ME, OPEN, NOBODY = "me", "open", "nobody"


def join(game_id: str, visitor: int, name: str) -> None:
    """Take the open seat that was kept under this name, or else the first."""
    with blame("name"):
        if not (name := clean_label(name, what="name", longest=LONGEST_NAME)):
            raise InvalidInput("Give a name, so that the others know who you are.", code="blank_name")

    def sit(live: Live) -> tuple[int, Seat] | None:
        if any(seat.name == name for seat in live.seats if seat.visitor == visitor):
            return None  # A second click.
        free = [number for number, seat in enumerate(live.seats) if seat.open]
        if not free:
            raise IllegalMove("Every seat is taken. You can still watch.")
        number = next((number for number in free if live.seats[number].name == name), free[0])
        if any(seat.name == name for other, seat in enumerate(live.seats) if other != number):
            message = f"Somebody here is already called {quote(name)}."
            raise InvalidInput(message, code="duplicate_name", field="name")
        return number, Seat(name, visitor)

    _reseat(game_id, sit)


def hand_over(game_id: str, visitor: int, number: int, to: str) -> None:
    """Give a seat to a bot, to `ME`, to whoever has the link (`OPEN`), or to `NOBODY`."""

    def pass_on(live: Live) -> tuple[int, Seat] | None:
        seat = live.seats[require_between(number, 0, len(live.seats) - 1, field="seat", what="The seat")]
        dealer = game_named(live.game).dealer
        require_choice(to, [ME, OPEN, *[NOBODY] * dealer.can_drop, *dealer.bots(live)], field="to")
        if visitor not in (live.host, seat.visitor):
            raise Forbidden("Only the host can change somebody else's seat.")
        if seat.closed:
            raise IllegalMove(f"{seat.name} has left the game.")
        if to == ME and seat.visitor not in (None, visitor):
            raise IllegalMove(f"That seat is {seat.name}'s.")
        if to == OPEN and seat.visitor not in (None, visitor) and dealer.keeps_secrets(live):
            raise IllegalMove(f"Nobody else may see {seat.name}'s cards. A bot can play them.")
        changed = {
            ME: Seat(seat.name, visitor),
            OPEN: Seat(seat.name),
            NOBODY: Seat(seat.name, seat.visitor, closed=True),
        }.get(to, Seat(seat.name, seat.visitor, bot=to))
        return None if changed == seat else (number, changed)

    _reseat(game_id, pass_on)


def _reseat(game_id: str, choose: Callable[[Live], tuple[int, Seat] | None]) -> None:
    def decide(live: Live) -> Change | None:
        if not live.in_play:
            raise IllegalMove("This game is over.")
        if (chosen := choose(live)) is None:
            return None
        number, seat = chosen
        seats = [seat if other == number else each for other, each in enumerate(live.seats)]
        change = game_named(live.game).dealer.reseat(replace(live, seats=seats), number)
        return replace(change, seats=change.seats or seats)

    services.change(game_id, decide)
