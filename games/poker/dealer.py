"""Hold'em tables, as the lobby runs them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from games.kit.errors import IllegalMove, require_choice
from games.kit.words import does
from games.lobby.errors import Busy, Forbidden
from games.lobby.live import records
from games.lobby.live.records import Change, Live, Seat
from games.lobby.records import Json
from games.poker import table_view
from games.poker.bots.roster import table_bots
from games.poker.engine.actions import Action
from games.poker.engine.table import Player, Stakes, Table
from games.poker.repository import hands
from games.poker.session import PACES, Session

PLAYER_REQUESTS = (
    "sit_out",
    "come_back",
    "rebuy",
    "check_fold",
    "wait_my_turn",
    "muck",
    "show",
    "next_hand",
    *PACES,
)
HOST_REQUESTS = ("pause", "resume", "start", "close", "stay_open")


class Dealer(records.Dealer):
    format_version = hands.FORMAT_VERSION
    one_seat_each = True

    def bots(self, live: Live) -> Mapping[str, str]:
        return table_bots()

    def seats_again(self, live: Live) -> Sequence[Seat]:
        """Every chair, so one that was closed is open again."""
        return [Seat(seat.name) if seat.closed else seat for seat in live.seats]

    def begin(self, kind: str, setup: Json, seats: Sequence[Seat]) -> Change:
        session = Session.opening(Stakes(**setup), seats)
        session.follow_seats()
        return session.change()

    def reseat(self, live: Live, seat: int) -> Change:
        return _open(live).change()

    def renumbered(self, state: Json, old: int, new: int) -> Json:
        """If both have played here, the line of the ledger that goes on is the one with a chair."""
        table = Table.from_json(state["table"])
        theirs = [player for player in table.players if player.visitor in (old, new)]
        for place, player in enumerate(sorted(theirs, key=lambda player: player.chair is None)):
            player.visitor = None if place else new
        return {**state, "table": table.to_json()}

    def step(self, live: Live) -> Change:
        session = _open(live)
        if session.wait() is not None:
            session.step()
        return session.change(restart_clock=True)

    def view(self, live: Live, seats: Sequence[int]) -> Json:
        session = Session.of(live)
        return table_view.view(session, _player(session, live, seats), live.due)


def bet(live: Live, visitor: int, action: Action) -> Change:
    session = _open(live)
    player, table = _seated(session, live, visitor), session.table
    if session.paused:
        raise IllegalMove("The table is paused.")
    if table_view.player_to_act(table) is not player:
        raise IllegalMove("It is not your turn.")
    session.act(action)
    return session.change()


@dataclass(frozen=True)
class Request:
    """Anything but a bet. Each says what is wanted, so asking twice is harmless."""

    name: str
    hand: int | None = None
    """The hand that it was made in, for those that would mean something else in the next."""


def ask(live: Live, visitor: int, request: Request) -> Change | None:
    name = require_choice(request.name, PLAYER_REQUESTS + HOST_REQUESTS, field="request")
    session = _open(live)
    if name in ("check_fold", "next_hand") and request.hand not in (None, session.table.hands_dealt):
        return None
    if name in PLAYER_REQUESTS:
        _for_player(session, _seated(session, live, visitor), name)
    elif visitor != live.host:
        raise Forbidden("Only the host can do that.")
    elif name == "stay_open":
        session.closing = False
    elif name == "start":
        session.started = True
    else:
        session.paused, session.closing = name == "pause", session.closing or name == "close"
    return session.change(restart_clock=name in PACES and len(session.people) == 1)


def _for_player(session: Session, player: Player, name: str) -> None:
    match name:
        case "sit_out" | "come_back":
            player.sitting_out, player.gives_up = name == "sit_out", False
        case "check_fold" | "wait_my_turn":
            player.gives_up = name == "check_fold"
        case "muck" | "show":
            player.mucks = name == "muck"
        case "rebuy":
            if added := session.table.rebuy(player):
                session.note(f"{does(player.name, 'add')} {added:,}")
        case _ if len(session.people) > 1:
            raise IllegalMove("That is only for a table where all your opponents are bots.")
        case "next_hand":
            if session.paused or not table_view.can_hurry(session, player):
                raise IllegalMove("The table is paused." if session.paused else "Finish this hand first.")
            with suppress(Busy):  # The hand goes on at its own pace.
                while session.table.in_hand:
                    session.step()
                if session.can_deal():
                    session.step()
        case _:
            session.chosen_pace = name


def _open(live: Live) -> Session:
    if not live.in_play:
        raise IllegalMove("This table has closed.")
    session = Session.of(live)
    session.follow_seats()
    return session


def _player(session: Session, live: Live, seats: Sequence[int]) -> Player | None:
    """Both the seat and the chair must be the visitor's, so that a newcomer never sees a leaver's cards."""
    players = (session.table.at(seat) for seat in seats)
    return next(
        (p for seat, p in zip(seats, players, strict=True) if p and p.visitor == live.seats[seat].visitor),
        None,
    )


def _seated(session: Session, live: Live, visitor: int) -> Player:
    if player := _player(session, live, live.seats_of(visitor)):
        return player
    raise Forbidden("You have no seat at this table.")
