"""A club as plain values. Money and luck are whole numbers of hundredths."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from games.lobby.clubs.parts import Leaderboard, Played

MOST_CLUBS, MOST_NAMES, MOST_SEASONS = 20, 500, 100
MOST_NIGHTS, MOST_PAYMENTS, MOST_CORRECTIONS = 10_000, 20_000, 100
MOST_IN_A_NIGHT = 200
LARGEST_AMOUNT = 10**13
NIGHT_ENDS = timedelta(hours=5)
"""After midnight. A game that begins before then belongs to the evening before."""


def night_of(moment: datetime, minutes_behind_utc: int) -> date:
    return (moment.astimezone(UTC) - timedelta(minutes=minutes_behind_utc) - NIGHT_ENDS).date()


@dataclass(frozen=True)
class Club:
    """A club, for one of its members."""

    row: int
    id: str
    name: str
    invitation: str
    minutes_behind_utc: int
    you: "Member"


class Member(NamedTuple):
    id: int
    name: str
    is_organiser: bool
    has_device: bool
    """False for a plain name."""

    @property
    def role(self) -> str:
        if not self.has_device:
            return "Plain name"
        return "Organiser" if self.is_organiser else "Member"


class Names(dict[int, str]):
    """Members' names by their ids. One may have been merged or added since a page read its results."""

    def __missing__(self, member: int) -> str:
        return "Somebody"


class Invited(NamedTuple):
    """What the holder of an invitation may see."""

    row: int
    id: str
    name: str
    plain_names: Sequence[Member]
    is_member: bool


class Season(NamedTuple):
    id: int
    name: str
    starts: date
    """The first season starts on `date.min`."""
    ends: date
    """Its last day. The latest season ends on `date.max`."""
    points: Sequence[int]
    """For each place in a tournament. With none, a point for playing and one for each player beaten."""

    @property
    def is_first(self) -> bool:
        return self.starts == date.min


class Result(NamedTuple):
    """One member's part in one night."""

    member: int
    net: int | None
    place: int | None
    score: int | None
    luck: int | None


def digest_of(results: Iterable[Result]) -> str:
    """The same for the same results, in any order, and whatever their luck."""
    written = sorted(repr(result._replace(luck=None)) for result in results)
    return hashlib.sha256("".join(written).encode()).hexdigest()


@dataclass(frozen=True)
class Night:
    """A cash game, a tournament or a game of dice, with its results, the best first."""

    id: str
    leaderboard: Leaderboard
    title: str
    date: date
    results: Sequence[Result]
    counts: bool = True
    adds_debts: bool = True
    is_corrected: bool = False
    game_id: str | None = None
    """The game that it was, if it was played here and somebody still keeps it."""
    in_play: bool = False
    had_bots: bool = False

    @property
    def digest(self) -> str:
        return digest_of(self.results)

    @property
    def discrepancy(self) -> int:
        """What the nets add up to. It should be nothing, unless bots had a part in it."""
        return 0 if self.had_bots else sum(result.net or 0 for result in self.results)


@dataclass(frozen=True)
class TypedNight:
    """A night as an organiser has entered or corrected it."""

    leaderboard: Leaderboard
    title: str
    date: date
    people: Sequence[Played]
    adds_debts: bool
    fingerprint: str = ""
    """Of the other site's record that it came from."""
    is_from_file: bool = False


class Correction(NamedTuple):
    made: datetime
    by: str
    """Blank if the game itself was changed after it had ended."""
    changes: Sequence[str]
    reason: str


class Debt(NamedTuple):
    payer: int
    payee: int
    amount: int


class Payment(NamedTuple):
    id: int
    payer: int
    payee: int
    amount: int
    made: datetime
    marked_by: str
    taken_back_by: str
    """Blank while it stands."""


class Paged(NamedTuple):
    """What `components/pages.html` takes."""

    number: int
    pages: int
