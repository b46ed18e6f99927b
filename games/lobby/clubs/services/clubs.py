"""Starting, running and ending a club."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date

from django.utils import timezone

from games.kit.errors import InvalidInput, blame
from games.kit.names import LONGEST_NAME, clean_label
from games.kit.words import is_you, quote
from games.lobby.clubs.records import MOST_CLUBS, MOST_SEASONS, Club, Season, night_of
from games.lobby.clubs.repository import clubs, games
from games.lobby.errors import Forbidden
from games.lobby.live import in_progress
from games.lobby.live.records import InProgress
from games.lobby.records import LONGEST_CLUB_NAME
from games.lobby.saved.records import SaveRequest
from games.lobby.throttling import limits


def of_visitor(visitor: int | None) -> list[Club]:
    return clubs.of_visitor(visitor)


def read(club_id: str, visitor: int | None) -> Club:
    """The club, if the visitor is a member. To anybody else there is no such club."""
    return clubs.read(club_id, visitor)


def of_game(game_id: str, visitor: int | None) -> Club | None:
    return clubs.of_game(game_id, visitor)


def require_organiser(club: Club) -> Club:
    if not club.you.is_organiser:
        raise Forbidden("Only an organiser of the club can do that.")
    return club


@contextmanager
def changing(club_id: str, visitor: int) -> Iterator[Club]:
    """One member's change to a club. It is stored whole, or not at all."""
    limits.spend(limits.SAVES)
    with clubs.locked(club_id, visitor) as club:
        yield club


@contextmanager
def organising(club_id: str, visitor: int) -> Iterator[Club]:
    with changing(club_id, visitor) as club:
        yield require_organiser(club)


def require_room(held: int, most: int, what: str) -> None:
    """`held` counts the new ones too."""
    if held > most:
        raise InvalidInput(f"A club can have at most {most:,} {what}.", code="too_many")


def require_room_to_join(visitor: int) -> None:
    if len(clubs.of_visitor(visitor)) >= MOST_CLUBS:
        raise InvalidInput(f"You are in {MOST_CLUBS} clubs, which is the limit. Leave one first.")


def clean_name(text: str) -> str:
    """A member's name."""
    name = _filled(text, what="name", longest=LONGEST_NAME, field="name")
    if is_you(name):
        raise InvalidInput("Everybody would read “You” as themselves. Give a name.", field="name")
    return name


def _filled(text: str, *, what: str, longest: int, field: str) -> str:
    with blame(field):
        if not (label := clean_label(text, what=what, longest=longest)):
            raise InvalidInput(f"The {what} is blank.", code="blank_name")
    return label


def _clean_club_name(text: str) -> str:
    return _filled(text, what="club's name", longest=LONGEST_CLUB_NAME, field="club_name")


def create(name: str, *, founder: str, minutes_behind_utc: int, save_request: SaveRequest) -> str:
    name, founder = _clean_club_name(name), clean_name(founder)
    limits.spend(limits.SAVES)
    require_room_to_join(save_request.visitor)
    return clubs.create(
        name, founder=founder, minutes_behind_utc=minutes_behind_utc, save_request=save_request
    )


def rename(club_id: str, visitor: int, name: str) -> None:
    with organising(club_id, visitor) as club:
        clubs.rename(club.row, _clean_club_name(name))


def renew_invitation(club_id: str, visitor: int) -> None:
    with organising(club_id, visitor) as club:
        clubs.renew_invitation(club.row)


def delete(club_id: str, visitor: int) -> None:
    with organising(club_id, visitor) as club:
        clubs.delete(club.row)


def being_played(club: Club, visitor: int | None) -> list[InProgress]:
    return in_progress.listed(games.in_play(club.row, in_progress.MOST), visitor)


def latest_game(club: Club, game: str, kind: str) -> str | None:
    """The id of the last game of this kind that was started from the club, and that somebody still keeps."""
    return games.latest(club.row, game, kind)


def tonight(club: Club) -> date:
    return night_of(timezone.now(), club.minutes_behind_utc)


def seasons(club: Club) -> list[Season]:
    """The oldest first."""
    return clubs.seasons(club.row)


def store_season(
    club_id: str, visitor: int, season: int | None, *, name: str, starts: date | None, points: Sequence[int]
) -> None:
    """Change a season, or with no `season`, start one. The first has no start: it takes all early nights."""
    name = _filled(name, what="season's name", longest=LONGEST_CLUB_NAME, field="name")
    with organising(club_id, visitor) as club:
        known = clubs.seasons(club.row)
        if season is not None and _season(known, season).is_first:
            starts = date.min
        if starts is None:
            raise InvalidInput("Give the season's first day.", field="starts")
        others = [each for each in known if each.id != season]
        if rival := next((each for each in others if each.starts == starts), None):
            if season is None and rival.name == name:
                return  # A second click.
            raise InvalidInput(f"{quote(rival.name)} already starts on that day.", field="starts")
        require_room(len(others) + 1, MOST_SEASONS, "seasons")
        clubs.store_season(club.row, season, name=name, starts=starts, points=points)


def delete_season(club_id: str, visitor: int, season: int | None) -> None:
    """Its nights go to the season before."""
    with organising(club_id, visitor) as club:
        if clubs.seasons(club.row)[0].id == season:
            raise InvalidInput("The first season cannot be deleted, since no season comes before it.")
        if season:
            clubs.delete_season(club.row, season)


def _season(known: Sequence[Season], season: int) -> Season:
    if found := next((each for each in known if each.id == season), None):
        return found
    raise InvalidInput("That season has been deleted.")
