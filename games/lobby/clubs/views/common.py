"""What a club's pages share."""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.views.decorators.cache import never_cache

from games.lobby.accounts.visitors import visitor_of
from games.lobby.clubs.records import Club, Night
from games.lobby.clubs.services import clubs, standings
from games.lobby.clubs.services.standings import Selection
from games.lobby.live.invitations import Invitation, invite
from games.lobby.web import charts
from games.lobby.web.forms import PageNumberForm


def for_members(view: Callable[..., HttpResponseBase]) -> Callable[..., Any]:
    """Decorate a view that takes a `Club`. To anybody but a member, its page does not exist."""

    @never_cache
    @wraps(view)
    def route(request: HttpRequest, club_id: str, **path: object) -> HttpResponseBase:
        return view(request, clubs.read(club_id, visitor_of(request)), **path)

    return route


def invitation_to(request: HttpRequest, club: Club) -> Invitation | None:
    """Only for an organiser."""
    link = request.build_absolute_uri(reverse("club-join", args=[club.invitation]))
    return invite(link) if club.you.is_organiser else None


def page_number(request: HttpRequest) -> int:
    number: int = PageNumberForm(request.GET).value("page")
    return number


def selection(request: HttpRequest, club: Club, member: int | None = None) -> Selection:
    """The season and the game that the address asks for."""
    asked = request.GET
    return standings.select(club, season=asked.get("season", ""), game=asked.get("game", ""), member=member)


def chart_over(nights: Sequence[Night], series: Mapping[str, Sequence[float]]) -> charts.Chart:
    """Each series has a value at the start, and one after each night. The nights are named by their dates."""
    steps = next((steps for steps in (4, 3, 2) if len(nights) % steps == 0 or len(nights) > 20), 1)
    ticks = [len(nights) * step / steps for step in range(steps + 1)]
    days = [nights[max(round(tick) - 1, 0)].date for tick in ticks]
    is_long = (days[-1] - days[0]).days > 300
    labels = [f"{day:%b %Y}" if is_long else f"{day.day} {day:%b}" for day in days]
    return charts.lines(series, across=charts.NamedAxis(ticks, ["Start", *labels[1:]]))
