"""For a game's set-up page, which a club's page opens with `?club=`.

Its form includes `lobby/clubs/starting.html`, with `from_club(...)` as `starting`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.http import HttpRequest

from games.lobby.accounts import visitors
from games.lobby.clubs.records import Club
from games.lobby.clubs.services import clubs, members
from games.lobby.saved.records import SaveRequest


@dataclass(frozen=True)
class Starting:
    club: Club
    names: Sequence[str]
    """Of its members, those who played last first."""
    last_game: str | None
    """The id of the club's last game of this kind, whose settings are to be offered."""


def from_club(request: HttpRequest, game: str, kind: str) -> Starting | None:
    if (club := _club(request)) is None:
        return None
    return Starting(club, members.latest_players_first(club), clubs.latest_game(club, game, kind))


def read_save_request(request: HttpRequest) -> SaveRequest:
    """As `accounts.visitors.read_save_request`, with the club that the form names, if it names one."""
    club = _club(request)
    return replace(visitors.read_save_request(request), club=club.row if club else None)


def _club(request: HttpRequest) -> Club | None:
    club_id = request.POST.get("club") or request.GET.get("club")
    return clubs.read(club_id, visitors.visitor_of(request)) if club_id else None
