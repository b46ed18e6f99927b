"""Choosing a season and a game, and the nights that count for them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from games.kit.errors import InvalidInput
from games.lobby.clubs.leaderboards import all_leaderboards, leaderboard_named
from games.lobby.clubs.parts import Leaderboard
from games.lobby.clubs.records import Club, Night, Season
from games.lobby.clubs.repository import clubs, nights
from games.lobby.clubs.services.clubs import tonight

ALL_TIME = "all"


@dataclass(frozen=True)
class Selection:
    seasons: Sequence[Season]
    season: Season | None
    """None for all time."""
    leaderboards: Sequence[Leaderboard]
    """Those to choose from: the ones that have been played in this season."""
    leaderboard: Leaderboard
    nights: Sequence[Night]
    """The oldest first."""

    @property
    def season_key(self) -> str:
        return str(self.season.id) if self.season else ALL_TIME


def select(club: Club, *, season: str, game: str, member: int | None = None) -> Selection:
    """Unless they are given, tonight's season, and the game that the club or this member played last."""
    seasons = clubs.seasons(club.row)
    chosen = _season(seasons, season, tonight(club))
    first, last = (chosen.starts, chosen.ends) if chosen else (date.min, date.max)
    played = nights.played(club.row, first=first, last=last, member=member)
    leaderboard = leaderboard_named(game or next(iter(played or all_leaderboards())))
    return Selection(
        seasons=seasons,
        season=chosen,
        leaderboards=[
            each for key, each in all_leaderboards().items() if key in played or each is leaderboard
        ],
        leaderboard=leaderboard,
        nights=nights.counted(club.row, leaderboard.key, first=first, last=last, member=member),
    )


def _season(seasons: Sequence[Season], key: str, today: date) -> Season | None:
    if key == ALL_TIME:
        return None
    for season in seasons:
        if str(season.id) == key or (not key and season.starts <= today <= season.ends):
            return season
    raise InvalidInput("The club has no such season. It may have been deleted.", field="season")


def every_night(club: Club) -> Iterator[Night]:
    """Of every game and season, the oldest first, with those that do not count."""
    return nights.each(club.row)
