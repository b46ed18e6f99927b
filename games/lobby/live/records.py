"""A game in play as plain values, and what a game supplies to be playable."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from games.lobby.records import Draft, Event, Json, Result

PERSON, FRIEND = "person", "friend"
"""Who a new seat is for, when it is not for a bot: the host, or whoever joins by link."""
PEOPLE = {PERSON: "Person on this device", FRIEND: "Friend, by link"}


@dataclass(frozen=True)
class Seat:
    name: str
    visitor: int | None = None
    bot: str = ""
    """A bot can stand in for a visitor, who may take the seat back."""
    closed: bool = False

    @property
    def open(self) -> bool:
        return self.visitor is None and not self.bot and not self.closed

    def played_by(self, visitor: int | None) -> bool:
        return visitor is not None and self.visitor == visitor and not self.bot and not self.closed


@dataclass(frozen=True)
class Live:
    """It holds the hidden state, so it stays within services. Pages and routes get a `Glimpse`."""

    id: str
    game: str
    kind: str
    title: str
    setup: Json
    seats: Sequence[Seat]
    host: int | None
    state: Json
    version: int
    asked: int
    """The version that put the question now open. A move made on an older one is stale."""
    due: datetime | None
    in_play: bool

    def seats_of(self, visitor: int | None) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.played_by(visitor)]


@dataclass(frozen=True)
class Change:
    """All that one move does. It is stored whole, or not at all."""

    state: Json
    result: Result
    log: Sequence[Event] = ()
    over: bool = False
    due: datetime | None = None
    """When `Dealer.step` is next to be called."""
    asks_anew: bool = True
    """False if a move that somebody was about to make still makes sense."""
    seats: Sequence[Seat] | None = None
    saved: Sequence[Draft] = ()
    """Parts of the game that are saved as games of their own, such as a table's hands."""


@dataclass(frozen=True)
class SeatGlimpse:
    number: int
    name: str
    bot: str
    open: bool
    closed: bool
    yours: bool


@dataclass(frozen=True)
class Glimpse:
    """A game in play as one visitor may see it."""

    id: str
    game: str
    kind: str
    title: str
    setup: Json
    version: int
    in_play: bool
    hosting: bool
    seats: Sequence[SeatGlimpse]
    bots: Mapping[str, str]
    can_drop: bool
    view: Json

    @property
    def seated(self) -> bool:
        return any(seat.yours for seat in self.seats)

    @property
    def open_seats(self) -> list[SeatGlimpse]:
        return [seat for seat in self.seats if seat.open]


class Dealer(ABC):
    """Runs one game's tables. Its methods store nothing, and run again if another move gets in first."""

    format_version: int
    can_drop = False
    """Whether the game can go on without a player."""
    one_seat_each = False
    """Whether a visitor may have only one seat."""

    @abstractmethod
    def bots(self, live: Live) -> Mapping[str, str]:
        """The bots that can take over a seat, each with its label."""

    @abstractmethod
    def begin(self, kind: str, setup: Json, seats: Sequence[Seat]) -> Change: ...

    @abstractmethod
    def reseat(self, live: Live, seat: int) -> Change:
        """Go on now that this seat has changed hands."""

    def seats_again(self, live: Live) -> Sequence[Seat]:
        """For the next game: those who stayed, with anybody whom a bot stood in for back in their seat."""
        return [Seat(s.name, s.visitor, "" if s.visitor else s.bot) for s in live.seats if not s.closed]

    def renumbered(self, state: Json, old: int, new: int) -> Json:
        """The hidden state, once a guest has become another visitor by signing in."""
        return state

    def keeps_secrets(self, live: Live) -> bool:
        """Whether somebody who took over a seat would see what only its player should."""
        return False

    def step(self, live: Live) -> Change:
        """Do what has fallen due. Only a game that sets `Change.due` needs this."""
        raise NotImplementedError

    @abstractmethod
    def view(self, live: Live, seats: Sequence[int]) -> Json:
        """Built from what these seats may see; with none, a spectator."""
