"""Who sits where, and who moves, by the rules of the Tournament Directors Association."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import count
from math import ceil
from typing import NamedTuple

from games.kit.chance import Source, below
from games.kit.shuffle import shuffled
from games.poker.engine.tournament.news import Moved, News, TableBroken

HALT_WHEN_SHORT_BY = 3


class Chair(NamedTuple):
    table: int
    """From 1."""
    seat: int
    """From 0."""


@dataclass
class SeatPlan:
    """One table."""

    seats: list[str | None]
    in_hand: bool = False
    big_blind: int | None = None
    """The seat that last had it."""
    hands_dealt: int = 0

    @property
    def names(self) -> list[str]:
        return [name for name in self.seats if name]

    @property
    def size(self) -> int:
        return len(self.seats) - self.seats.count(None)

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat, name in enumerate(self.seats) if not name]

    def first_to_post(self, seats: Iterable[int]) -> int:
        """The one of these seats that the big blind will reach first."""
        last = self.big_blind or 0
        return min(seats, key=lambda seat: (seat - last - 1) % len(self.seats))


@dataclass
class Seating:
    """Nobody is moved from a table that is in a hand."""

    table_size: int
    tables: dict[int, SeatPlan] = field(default_factory=dict)

    @property
    def chairs(self) -> dict[str, Chair]:
        return {
            name: Chair(number, seat)
            for number, table in self.tables.items()
            for seat, name in enumerate(table.seats)
            if name
        }

    def draw(self, names: Collection[str], source: Source) -> None:
        """Seat everybody afresh, at as few tables as will hold them."""
        self.tables = {}
        for _ in range(ceil(len(names) / self.table_size)):
            self._open_table()
        for name in shuffled(names, source):
            self.seat(name, source)

    def seat(self, name: str, source: Source, *, former: Chair | None = None) -> Chair:
        """Draw a seat at one of the shortest tables. A player gets their `former` one if they can."""
        if not any(table.free_seats for table in self.tables.values()):
            self._open_table()
        fewest = min(table.size for table in self.tables.values())
        free = [
            Chair(number, seat)
            for number, table in self.tables.items()
            if table.size == fewest
            for seat in table.free_seats
        ]
        chair = former if former in free else free[below(len(free), source)]
        self.tables[chair.table].seats[chair.seat] = name
        return chair

    def unseat(self, name: str) -> Chair | None:
        if chair := self.chairs.get(name):
            self.tables[chair.table].seats[chair.seat] = None
        return chair

    def move(self, name: str, chair: Chair) -> Moved:
        self.unseat(name)
        self.tables[chair.table].seats[chair.seat] = name
        return Moved(name, *chair)

    def break_tables(self, source: Source) -> list[News]:
        """Break the last tables that can be, while the rest can seat everybody."""
        needed = max(ceil(len(self.chairs) / self.table_size), 1)
        idle = sorted((number for number, table in self.tables.items() if not table.in_hand), reverse=True)
        broken = {number: self.tables.pop(number) for number in idle[: max(len(self.tables) - needed, 0)]}
        names = shuffled([name for table in broken.values() for name in table.names], source)
        return [*map(TableBroken, broken), *(Moved(name, *self.seat(name, source)) for name in names)]

    def next_move(self) -> tuple[int, int] | None:
        """A longest table that can give a player now, and the shortest, if they differ by more than one."""
        sizes = {number: table.size for number, table in self.tables.items()}
        for number, size in sizes.items():
            if size == max(sizes.values()) > min(sizes.values()) + 1 and not self.tables[number].in_hand:
                return number, min(sizes, key=sizes.__getitem__)
        return None

    def balance(self) -> list[News]:
        """The player who is due the big blind moves, to the free seat that will have it soonest."""
        moved: list[News] = []
        while move := self.next_move():
            giver, taker = (self.tables[number] for number in move)
            taken = {seat: name for seat, name in enumerate(giver.seats) if name}
            chair = Chair(move[1], taker.first_to_post(taker.free_seats))
            moved.append(self.move(taken[giver.first_to_post(taken)], chair))
        return moved

    def is_too_short(self, number: int) -> bool:
        """Whether a table must wait for players before it deals."""
        size = self.tables[number].size
        return size < 2 or max(table.size for table in self.tables.values()) - size >= HALT_WHEN_SHORT_BY

    def _open_table(self) -> None:
        number = next(number for number in count(1) if number not in self.tables)
        self.tables[number] = SeatPlan([None] * self.table_size)
