"""A game in play as plain values, and what a game supplies to be playable."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Generic, NamedTuple, Self, TypeVar

from games.lobby.chat.records import ChatView
from games.lobby.records import Json
from games.lobby.saved.records import Draft, Event, Result

V = TypeVar("V")
"""A game's own type of view."""

PERSON, FRIEND = "person", "friend"
"""Who a new seat is for, when it is not for a bot: the host, or whoever joins by link."""
PEOPLE = {PERSON: "On this device", FRIEND: "A friend"}
AWAY_AFTER = timedelta(seconds=20)


@dataclass(frozen=True)
class Seat:
    name: str
    visitor: int | None = None
    bot: str = ""
    """A bot can stand in for a visitor, who may take the seat back."""
    closed: bool = False
    invited: bool = False
    """Only in a new game: somebody else has asked to play again, and this visitor has yet to agree."""

    @classmethod
    def new(cls, name: str, who: str, *, host: int) -> Self:
        """A seat in a new game. `who` is `PERSON`, `FRIEND` or a bot's name."""
        if who == PERSON:
            return cls(name, visitor=host)
        if who == FRIEND:
            return cls(name)
        return cls(name, bot=who)

    @property
    def open(self) -> bool:
        return self.visitor is None and not self.bot and not self.closed

    def played_by(self, visitor: int | None) -> bool:
        return visitor is not None and self.visitor == visitor and not self.bot and not self.closed


@dataclass(frozen=True)
class LiveGame:
    """A game with its hidden state. It stays within services: pages and routes get a `GameView`."""

    id: str
    game: str
    kind: str
    title: str
    setup: Json
    seats: Sequence[Seat]
    host: int | None
    keepers: Collection[int]
    """The visitors who have the game in their list: its host, and all who have sat in it."""
    state: Json
    version: int
    oldest_valid_version: int
    """A move that was chosen at an older version than this is stale."""
    due: datetime | None
    in_play: bool
    row: int
    """Its primary key."""
    seen: Mapping[int, datetime]
    """When each seated visitor last had the game open."""
    chat_is_public: bool
    parent_row: int | None = None
    """The game that runs this one, as a tournament does its tables. A game that has one has no host."""
    club: int | None = None
    """The club that it, or the game that runs it, was started from."""

    def seats_of(self, visitor: int | None) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.played_by(visitor)]

    def away(self, now: datetime) -> frozenset[int]:
        """The seats of people who do not have the game open."""
        present = {visitor for visitor, seen in self.seen.items() if seen > now - AWAY_AFTER}
        return frozenset(
            number
            for number, seat in enumerate(self.seats)
            if seat.played_by(seat.visitor) and seat.visitor not in present
        )


@dataclass(frozen=True)
class Change:
    """All that one move does. It is stored whole, or not at all."""

    state: Json
    result: Result
    log: Sequence[Event] = ()
    over: bool = False
    due: datetime | None = None
    """When `GameDriver.step` is next to be called."""
    outdates_moves: bool = True
    """False if a move that somebody was about to make still makes sense."""
    seats: Sequence[Seat] | None = None
    saved: Sequence[Draft] = ()
    """Parts of the game that are saved as games of their own, such as a table's hands."""
    extended: Sequence[tuple[str, Sequence[Event]]] = ()
    """More entries for parts that are saved already, each with its id."""
    others: Sequence[tuple[LiveGame, "Change"]] = ()
    """Changes to its parent or its children. See `GameDriver.changes_others`."""
    children: Sequence[tuple[Draft, "Change"]] = ()
    """New games that this one runs, each with its first change."""
    keepers: Sequence[int] = ()
    """Visitors who are to have the game in their list, though they have no seat."""


class SeatView(NamedTuple):
    number: int
    name: str
    bot: str
    open: bool
    closed: bool
    away: bool
    has_person: bool
    """Whether it is somebody's, though a bot may be standing in for them."""
    yours: bool = False
    muted: bool = False
    """Only the host is told."""


@dataclass(frozen=True)
class GameView(Generic[V]):
    """A game in play as one visitor may see it."""

    id: str
    game: str
    kind: str
    title: str
    setup: Json
    version: int
    in_play: bool
    hosting: bool
    seats: Sequence[SeatView]
    bots: Mapping[str, str]
    can_drop: bool
    chat: ChatView | None
    """None in a game with no friends, and for a spectator who may not read it."""
    view: V
    has_room: bool = False
    """Whether another player can join."""
    moved_to: str = ""
    """The game that has taken this visitor from here, if one has."""

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def seated(self) -> bool:
        return any(seat.yours for seat in self.seats)

    @property
    def open_seats(self) -> list[SeatView]:
        return [seat for seat in self.seats if seat.open]


@dataclass(frozen=True)
class InProgress:
    """A game in play, for a visitor's list."""

    id: str
    game: str
    kind: str
    title: str
    names: Sequence[str]
    """Of those who are seated."""
    your_turn: bool
    waiting_for: Sequence[str]
    """Whose turn it is. It is empty if it is nobody's, as between hands."""
    open_seats: int
    status: str = ""
    """For a game that has no turns."""


@dataclass(frozen=True)
class Rematch:
    """The next game of a finished game's players, while it is in play."""

    id: str
    present: Sequence[str]
    """The other people who have opened it."""


class GameDriver(ABC, Generic[V]):
    """Runs one game's tables. Its methods store nothing, and run again if another move gets in first."""

    can_drop = False
    """Whether the game can go on without a player."""
    one_seat_each = False
    """Whether a visitor may have only one seat."""
    seats_move_up = False
    """Whether seats are numbered again when a player goes, so that a number sent twice means two players."""
    no_room = "Every seat is taken. You can still watch."

    @abstractmethod
    def bots(self, live: LiveGame) -> Mapping[str, str]:
        """The bots that can take over a seat, each with its label."""

    @abstractmethod
    def begin(self, kind: str, setup: Json, seats: Sequence[Seat]) -> Change:
        """A new game's first change."""

    @abstractmethod
    def reseat(self, live: LiveGame, seat: int) -> Change:
        """Go on now that this seat has changed hands."""

    @abstractmethod
    def seats_to_move(self, live: LiveGame) -> Sequence[int]:
        """The seats whose turn it is."""

    def has_room(self, live: LiveGame) -> bool:
        """Whether another player can join. If no seat is open, `reseat` gets them in a new one."""
        return any(seat.open for seat in live.seats)

    def is_host(self, live: LiveGame, visitor: int) -> bool:
        return visitor == live.host

    def is_out(self, live: LiveGame, visitor: int) -> bool:
        """Whether this visitor still has a seat, but no further part in the play."""
        return False

    def moved_to(self, live: LiveGame, visitor: int) -> str:
        """The id of the game that has taken this visitor from here, if one has."""
        return ""

    def status(self, live: LiveGame) -> str:
        """A few words for a list of games in progress, where whose turn it is would say nothing."""
        return ""

    def changes_others(self, live: LiveGame) -> bool:
        """Whether a change from here may have `others`.

        It is then decided with the parent and all its children locked, so it must be quick: no bot may think.
        """
        return False

    def seats_again(self, live: LiveGame) -> Sequence[Seat]:
        """For the next game: those who stayed, with anybody whom a bot stood in for back in their seat."""
        return [
            Seat(seat.name, seat.visitor, bot="" if seat.visitor else seat.bot)
            for seat in live.seats
            if not seat.closed
        ]

    def setup_again(self, live: LiveGame) -> Json:
        """For the next game."""
        return live.setup

    def accept(self, live: LiveGame, visitor: int) -> Change | None:
        """The change when an `invited` visitor agrees to play. Most games just wait for their move."""
        return None

    def needs_company(self, live: LiveGame) -> bool:
        """Whether the step that is due should wait while all the players are away."""
        return False

    def with_visitor_replaced(self, state: Json, old: int, new: int) -> Json:
        """The hidden state, once a guest has become another visitor by signing in."""
        return state

    def keeps_secrets(self, live: LiveGame) -> bool:
        """Whether somebody who took over a seat would see what only its player should."""
        return False

    def step(self, live: LiveGame) -> Change:
        """Do what has fallen due. Only a game that sets `Change.due` needs this."""
        raise NotImplementedError

    def is_behind(self, live: LiveGame) -> bool:
        """Whether it needs a change because somebody has deleted the game or their account."""
        return False

    def catch_up(self, live: LiveGame) -> Change:
        """That change."""
        raise NotImplementedError

    def recover(self, live: LiveGame) -> Change | None:
        """A way on after a fault in our own code, which tells the players. None if there is no such way."""
        return None

    @abstractmethod
    def view(self, live: LiveGame, seats: Sequence[int]) -> V:
        """The game as these seats may see it. With no seats, it is a spectator's view."""

    def viewer(self, live: LiveGame) -> Callable[[Sequence[int]], V]:
        """`view`, for many visitors. A game can use it to work out what is public only once."""
        return partial(self.view, live)
