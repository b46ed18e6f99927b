"""Seats changing hands."""

from collections.abc import Callable
from dataclasses import replace

from games.kit.errors import IllegalMove, InvalidInput, blame, require_between, require_choice
from games.kit.names import LONGEST_NAME, clean_label, name_key
from games.kit.words import quote, somebody_else, whose
from games.lobby.accounts.names import is_given_out
from games.lobby.errors import Forbidden
from games.lobby.live import services
from games.lobby.live.records import Change, LiveGame, Seat
from games.lobby.registry import driver_of

ME, OPEN, NOBODY = "me", "open", "nobody"


def join(game_id: str, visitor: int, name: str) -> None:
    """Take the open seat that was kept under this name, or else the first that was kept for nobody."""
    with blame("name"):
        if not (name := clean_label(name, what="name", longest=LONGEST_NAME)):
            raise InvalidInput("Give a name, so that the others know who you are.", code="blank_name")

    def sit(live: LiveGame) -> tuple[int, Seat] | None:
        if any(name_key(seat.name) == name_key(name) for seat in live.seats if seat.visitor == visitor):
            return None  # A second click.
        free = [number for number, seat in enumerate(live.seats) if seat.open]
        if not driver_of(live.game, live.kind).has_room(live):
            raise IllegalMove(driver_of(live.game, live.kind).no_room)
        if not free:
            return len(live.seats), Seat(name, visitor)
        number = min(free, key=lambda number: _fit(live.seats[number].name, name))
        others = [name_key(seat.name) for other, seat in enumerate(live.seats) if other != number]
        if name_key(name) in others and live.seats[number].name != name:
            message = f"Somebody here is already called {quote(name)}."
            raise InvalidInput(message, code="duplicate_name", field="name")
        return number, Seat(name, visitor)

    _reseat(game_id, sit)


def _fit(kept_for: str, name: str) -> tuple[bool, bool, bool]:
    """The least is the best: the seat kept for this name, and else one that is kept for nobody."""
    return kept_for != name, name_key(kept_for) != name_key(name), not is_given_out(kept_for)


def hand_over(game_id: str, visitor: int, number: int, to: str) -> None:
    """Give a seat to a bot, to `ME`, to whoever has the link (`OPEN`), or to `NOBODY`."""

    def pass_on(live: LiveGame) -> tuple[int, Seat] | None:
        seat = live.seats[require_between(number, 0, len(live.seats) - 1, field="seat", what="The seat")]
        driver = driver_of(live.game, live.kind)
        people = [ME, OPEN, NOBODY] if driver.can_drop else [ME, OPEN]
        require_choice(to, [*people, *driver.bots(live)], field="to")
        vacated = (to == OPEN and seat.open) or (to in (OPEN, NOBODY) and seat.closed)
        if vacated and visitor in live.keepers:
            return None  # A second click.
        if visitor not in (live.host, seat.visitor):
            raise Forbidden("Only the host can change somebody else's seat.")
        if visitor != seat.visitor and driver.seats_move_up:
            raise IllegalMove("In this game the host removes a player by name.")
        if seat.closed:
            raise IllegalMove(f"{seat.name} has left the game.")
        if to == ME and seat.visitor not in (None, visitor):
            raise IllegalMove(f"That seat belongs to {somebody_else(seat.name)}.")
        if to == OPEN and seat.visitor not in (None, visitor) and driver.keeps_secrets(live):
            raise IllegalMove(f"Nobody else may see {whose(seat.name)} cards. A bot can play them.")
        changed = _handed_over(seat, to, visitor)
        return None if changed == seat else (number, changed)

    _reseat(game_id, pass_on)


def _handed_over(seat: Seat, to: str, visitor: int) -> Seat:
    if to == ME:
        return Seat(seat.name, visitor)
    if to == OPEN:
        return Seat(seat.name)
    if to == NOBODY:
        return Seat(seat.name, seat.visitor, closed=True)
    return Seat(seat.name, seat.visitor, bot=to)


def _reseat(game_id: str, choose: Callable[[LiveGame], tuple[int, Seat] | None]) -> None:
    """Change or add one seat. `choose` returns its number and what it becomes, or None for no change."""

    def decide(live: LiveGame) -> Change | None:
        if not live.in_play:
            raise IllegalMove("This game is over.")
        if (chosen := choose(live)) is None:
            return None
        number, seat = chosen
        seats = [*live.seats[:number], seat, *live.seats[number + 1 :]]
        change = driver_of(live.game, live.kind).reseat(replace(live, seats=seats), number)
        return replace(change, seats=seats) if change.seats is None else change

    services.change(game_id, decide)
