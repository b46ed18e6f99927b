"""A club's nights: the list, each one's page, and the form that enters or corrects one."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.kit.errors import InvalidInput
from games.kit.spreadsheet import read_file, read_rows
from games.lobby.accounts.visitors import get_or_create_visitor, read_save_request
from games.lobby.clubs import amounts
from games.lobby.clubs.forms import NightForm, ResultRow, rows_for
from games.lobby.clubs.leaderboards import all_leaderboards, leaderboard_named
from games.lobby.clubs.parts import Leaderboard, Played
from games.lobby.clubs.records import MOST_IN_A_NIGHT, Club, Night
from games.lobby.clubs.services import clubs, members, nights
from games.lobby.clubs.standings import score, season_of
from games.lobby.clubs.views.common import for_members, page_number
from games.lobby.web import forms
from games.lobby.web.pages import get_or_post, refused

NIGHTS_A_PAGE, BLANK_ROWS = 25, 4
FORM = "lobby/clubs/night_form.html"
COUNTED_ALREADY = "That file has been counted already, as this night."


@require_safe
@for_members
def all_nights(request: HttpRequest, club: Club) -> HttpResponse:
    found, page = nights.page_of(club, page_number(request), NIGHTS_A_PAGE)
    context = {"club": club, "nights": found, "page": page, "names": members.names_of(club)}
    return render(request, "lobby/clubs/nights.html", context)


@get_or_post
@for_members
def night(request: HttpRequest, club: Club, night_id: str) -> HttpResponse:
    template, found, seasons = "lobby/clubs/night.html", nights.read(club, night_id), clubs.seasons(club)
    context = {
        "club": club,
        "night": found,
        "board": found.leaderboard,
        "season": season_of(found, seasons),
        "results": score(found, seasons),
        "decimals": amounts.decimals_needed(result.net for result in found.results),
        "has_luck": any(result.luck is not None for result in found.results),
        "has_money": any(result.net is not None for result in found.results),
        "names": members.names_of(club),
        "corrections": nights.corrections_of(found),
    }
    if request.method != "POST":
        return render(request, template, context)
    try:
        nights.set_counts(club.id, get_or_create_visitor(request), night_id, counts="counts" in request.POST)
    except InvalidInput as error:
        return refused(request, template, context, error)
    return redirect("club-night", club.id, night_id)


@get_or_post
@for_members
def add(request: HttpRequest, club: Club) -> HttpResponse:
    clubs.require_organiser(club)
    board = leaderboard_named(
        request.POST.get("game") or request.GET.get("game") or next(iter(all_leaderboards()))
    )

    def save(form: NightForm) -> str:
        added = nights.add(
            club.id, form.night(board), read_save_request(request), anyway=form.value("anyway")
        )
        if not added.is_new:
            messages.info(request, COUNTED_ALREADY)
        return added.night_id

    blank = {"date": clubs.tonight(club).isoformat(), "adds_debts": "on"}
    context = {"board": board, "boards": all_leaderboards().values(), "sent": blank, "rows": []}
    return _form(request, club, context, save)


@get_or_post
@for_members
def correct(request: HttpRequest, club: Club, night_id: str) -> HttpResponse:
    found, names = nights.read(clubs.require_organiser(club), night_id), members.names_of(club)

    def save(form: NightForm) -> str:
        nights.correct(
            club.id,
            get_or_create_visitor(request),
            night_id,
            form.night(found.leaderboard),
            seen=form.value("seen"),
            reason=form.value("reason"),
            anyway=form.value("anyway"),
        )
        return night_id

    people = [Played(names[each.member], each.net, each.place, each.score) for each in found.results]
    stored = {
        "title": found.title,
        "date": found.date.isoformat(),
        "adds_debts": "on" if found.adds_debts else "",
        "seen": found.digest,
    }
    context = {"night": found, "board": found.leaderboard, "sent": stored, "rows": rows_for(people)}
    return _form(request, club, context, save)


def _form(
    request: HttpRequest, club: Club, context: dict[str, Any], save: Callable[[NightForm], str]
) -> HttpResponse:
    """`context` is that of the form before anything is typed. `save` gives the night's id."""
    form, error = NightForm(request.POST), None
    try:
        if "read" in request.POST:
            context["pasted"] = form.value("pasted")
            sheet = _read_sheet(request, club, context["board"], context.get("night"))
            if "night" not in context and (earlier := nights.from_file(club, sheet.fingerprint)):
                return _counted_already(request, club, earlier, sheet.people)
            context |= _filled_in(sheet, context)
            context["sent"]["from_file"] = "yes" if request.FILES else ""
        elif request.method == "POST":
            context |= {"sent": forms.echo(request.POST), "rows": form.rows()}
            return redirect("club-night", club.id, save(form))
    except InvalidInput as refusal:
        error = refusal
        if error.code == "stale":  # They have now been told.
            context["sent"]["seen"] = context["night"].digest
    context |= {
        "club": club,
        "known": members.latest_players_first(club),
        "most": MOST_IN_A_NIGHT,
        "rows": context["rows"] or [ResultRow()] * BLANK_ROWS,
        "is_doubtful": error and error.code == nights.DOUBTFUL,
    }
    return refused(request, FORM, context, error) if error else render(request, FORM, context)


def _read_sheet(
    request: HttpRequest, club: Club, board: Leaderboard, correcting: Night | None
) -> nights.ReadResults:
    file = request.FILES.get("file")
    rows = read_file(file) if file else read_rows(request.POST.get("pasted", ""))
    if not rows:
        raise InvalidInput(
            "The file is empty." if file else "Paste some rows, or choose a file.", field="pasted"
        )
    sheet = nights.read_rows(club, rows, board)
    if correcting and sheet.leaderboard != board:
        raise InvalidInput(f"That belongs with {sheet.leaderboard.label}, and this night with {board.label}.")
    return sheet


def _filled_in(sheet: nights.ReadResults, context: dict[str, Any]) -> dict[str, Any]:
    sent = context["sent"] | {
        "fingerprint": sheet.fingerprint,
        "may_be_cents": "yes" if sheet.may_be_cents else "",
    }
    if (sheet.day or sheet.day_is_unclear) and "night" not in context:
        sent["date"] = sheet.day.isoformat() if sheet.day else ""
    return {"board": sheet.leaderboard, "sent": sent, "rows": rows_for(sheet.people), "was_read": True}


def _counted_already(
    request: HttpRequest, club: Club, earlier: Night, people: Sequence[Played]
) -> HttpResponse:
    """A ledger that was downloaded again later in the game is the same night, with other amounts."""
    stored, read = sorted(each.net or 0 for each in earlier.results), sorted(each.net or 0 for each in people)
    is_same = read in (stored, [100 * net for net in stored])
    advice = "" if is_same else " Its amounts differ. To use them, choose Correct, and read the file there."
    messages.info(request, COUNTED_ALREADY + advice)
    return redirect("club-night", club.id, earlier.id)
