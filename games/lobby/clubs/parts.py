"""What a game hands to clubs. Money and luck are whole numbers of hundredths."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from games.lobby.live.records import LiveGame
from games.lobby.saved.records import Draft


class Scoring(Enum):
    """What decides who did better on a night."""

    NET = auto()
    PLACE = auto()
    SCORE = auto()


@dataclass(frozen=True)
class Leaderboard:
    """One table of a club's standings, such as its cash games."""

    key: str
    """It is stored with each night, so it must never change."""
    label: str
    title: str
    """For a night that is given none."""
    scoring: Scoring
    luck: str
    """A sentence that says what its luck is, and in what unit."""

    @property
    def has_money(self) -> bool:
        return self.scoring is not Scoring.SCORE

    @property
    def has_places(self) -> bool:
        return self.scoring is not Scoring.NET

    @property
    def has_points(self) -> bool:
        return self.scoring is Scoring.PLACE

    @property
    def has_scores(self) -> bool:
        return self.scoring is Scoring.SCORE


class Start(NamedTuple):
    """A set-up page that a club's page links to. Its view uses `clubs.starting`."""

    label: str
    route: str
    icon: str

    @property
    def icon_path(self) -> str:
        return f"img/icons/{self.icon}.svg"


@dataclass(frozen=True)
class Played:
    """One person's part in a night, before it is known which member they are."""

    name: str
    net: int | None = None
    place: int | None = None
    score: int | None = None
    luck: int | None = None
    """None if it cannot be known. The luck of their hands is added to it."""
    key: str = ""
    """Who they are within a game that is played here. It stays the same if they change their name."""
    visitor: int | None = None
    may_share_device: bool = False
    """If so, a name that the club knows says more than the visitor does."""
    outside_id: str = ""
    """What another site knows them by."""


class DealtIn(NamedTuple):
    """One player of one hand."""

    key: str
    """As in `Played`."""
    visitor: int | None
    luck: float


@dataclass(frozen=True)
class Outcome:
    leaderboard: Leaderboard
    people: Sequence[Played]
    """Without the bots. A club works out their places again, among themselves."""
    had_bots: bool = False


@dataclass(frozen=True)
class OutsideNight:
    """A night that another site has recorded."""

    leaderboard: Leaderboard
    people: Sequence[Played]
    identity: str
    """The same for every copy of the record, however it was saved."""
    began: datetime | None
    may_be_cents: bool
    """Whether the amounts are all whole, and the record does not say of what."""


@dataclass(frozen=True)
class ClubParts:
    leaderboards: Sequence[Leaderboard] = ()
    starts: Sequence[Start] = ()
    outcome: Callable[[LiveGame], Outcome | None] = lambda live: None
    """The results so far, or None. It is asked when a game ends, and when it saves a part."""
    dealt_in: Callable[[LiveGame, Draft], Sequence[DealtIn]] = lambda live, part: ()
    """The players of a part that a game or its child has saved, such as a hand."""
    readers: Sequence[Callable[[Sequence[Sequence[str]]], OutsideNight | None]] = ()
    """Each is given a spreadsheet's rows, and gives None if they are not of its kind."""
