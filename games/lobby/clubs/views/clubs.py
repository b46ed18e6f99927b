"""A visitor's clubs, joining one, and its settings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.kit.errors import InvalidInput, require_choice
from games.lobby.accounts.names import GUEST, default_name
from games.lobby.accounts.visitors import get_or_create_visitor, read_save_request, visitor_of
from games.lobby.clubs.forms import JoinForm, NewClubForm, SeasonRow, SettingsForm
from games.lobby.clubs.records import Club
from games.lobby.clubs.services import clubs, members
from games.lobby.clubs.views.common import for_members
from games.lobby.web import forms
from games.lobby.web.pages import get_or_post, refused


@get_or_post
@never_cache
def your_clubs(request: HttpRequest) -> HttpResponse:
    template = "lobby/clubs/list.html"
    context = {"clubs": clubs.of_visitor(visitor_of(request)), "sent": _sent_or_own_name(request)}
    if request.method != "POST":
        return render(request, template, context)
    form = NewClubForm(request.POST)
    try:
        club_id = clubs.create(
            form.value("club_name"),
            founder=form.value("name"),
            minutes_behind_utc=form.time_difference(),
            save_request=read_save_request(request),
        )
    except InvalidInput as error:
        return refused(request, template, context, error)
    return redirect("club", club_id)


@get_or_post
@never_cache
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    template, invited = "lobby/clubs/join.html", members.invited(invitation, visitor_of(request))
    if invited.is_member:
        return redirect("club", invited.id)
    context = {"invited": invited, "sent": _sent_or_own_name(request)}
    if request.method != "POST":
        return render(request, template, context)
    form = JoinForm(request.POST)
    try:
        members.join(
            invitation, get_or_create_visitor(request), name=form.value("name"), claim=form.value("claim")
        )
    except InvalidInput as error:
        return refused(request, template, context, error)
    return redirect("club", invited.id)


def _sent_or_own_name(request: HttpRequest) -> dict[str, str]:
    if request.POST:
        return forms.echo(request.POST)
    name = default_name(visitor_of(request))
    return {"name": "" if name == GUEST else name}


@get_or_post
@for_members
def settings(request: HttpRequest, club: Club) -> HttpResponse:
    template, seasons = "lobby/clubs/settings.html", clubs.seasons(clubs.require_organiser(club))
    form, rows = SettingsForm(request.POST), [SeasonRow.of(season) for season in reversed(seasons)]
    new = SeasonRow("", f"Season {len(rows) + 1}", clubs.tonight(club).isoformat(), rows[0].points)
    context = {"club": club, "seasons": map(form.as_typed, [new, *rows]), "sent": forms.echo(request.POST)}
    if request.method != "POST":
        return render(request, template, context)
    try:
        return _change_settings(request, club, form)
    except InvalidInput as error:
        return refused(request, template, context, error)


def _change_settings(request: HttpRequest, club: Club, form: SettingsForm) -> HttpResponse:
    visitor = get_or_create_visitor(request)
    match require_choice(
        form.value("request"), ["rename", "season", "drop_season", "delete"], field="request"
    ):
        case "rename":
            clubs.rename(club.id, visitor, form.value("club_name"))
        case "season":
            clubs.store_season(
                club.id,
                visitor,
                form.value("season"),
                name=form.value("name"),
                starts=form.first_day(),
                points=form.points_by_place(),
            )
        case "drop_season":
            clubs.delete_season(club.id, visitor, form.value("season"))
        case _:
            clubs.delete(club.id, visitor)
            messages.success(request, f"{club.name} has been deleted.")
            return redirect("clubs")
    messages.success(request, "Saved.")
    return redirect("club-settings", club.id)
