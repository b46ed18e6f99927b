"""The list of a club's members, and each one's page."""

from itertools import accumulate
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.kit.errors import InvalidInput, require_choice
from games.lobby.accounts.visitors import get_or_create_visitor
from games.lobby.clubs import amounts
from games.lobby.clubs.forms import MembersForm
from games.lobby.clubs.parts import Scoring
from games.lobby.clubs.records import Club, Member, Paged
from games.lobby.clubs.services import clubs, members
from games.lobby.clubs.services.standings import Selection
from games.lobby.clubs.standings import head_to_head, running_totals, score, standings
from games.lobby.clubs.views.common import chart_over, for_members, invitation_to, page_number, selection
from games.lobby.web import forms
from games.lobby.web.pages import get_or_post, refused

RESULTS_A_PAGE = 25


@get_or_post
@for_members
def everybody(request: HttpRequest, club: Club) -> HttpResponse:
    template, form = "lobby/clubs/members.html", MembersForm(request.POST)
    context = {
        "club": club,
        "members": members.all_of(club).values(),
        "invitation": invitation_to(request, club),
        "sent": forms.echo(request.POST),
    }
    if request.method != "POST":
        return render(request, template, context)
    try:
        if form.value("request") == "renew":
            clubs.renew_invitation(club.id, get_or_create_visitor(request))
            messages.success(request, "There is a new link. The old one no longer works.")
        else:
            members.add_names(club.id, get_or_create_visitor(request), form.typed_names())
    except InvalidInput as error:
        return refused(request, template, context, error)
    return redirect("club-members", club.id)


@get_or_post
@for_members
def member(request: HttpRequest, club: Club, member_id: int) -> HttpResponse:
    template = "lobby/clubs/member.html"
    if request.method != "POST":
        return render(request, template, _context(request, club, member_id))
    try:
        return _change(request, club, member_id)
    except InvalidInput as error:
        return refused(request, template, _context(request, club, member_id), error)


def _change(request: HttpRequest, club: Club, member_id: int) -> HttpResponse:
    form, visitor = MembersForm(request.POST), get_or_create_visitor(request)
    requests = ["rename", "promote", "demote", "merge", "take_out"]
    match require_choice(form.value("request"), requests, field="request"):
        case "rename":
            members.rename(club.id, visitor, member_id, form.value("name"))
        case "promote" | "demote" as asked:
            members.set_organiser(club.id, visitor, member_id, is_organiser=asked == "promote")
        case "merge":
            members.merge(club.id, visitor, gone=member_id, kept=form.value("other"))
            messages.success(request, "Merged.")
            return redirect("club-member", club.id, form.value("other"))
        case _:
            members.take_out(club.id, visitor, member_id)
            if member_id == club.you.id:
                messages.success(request, f"You have left {club.name}.")
                return redirect("clubs")
            messages.success(request, "Removed. A name that has results or payments stays, as a plain name.")
            return redirect("club-members", club.id)
    messages.success(request, "Saved.")
    return redirect("club-member", club.id, member_id)


def _context(request: HttpRequest, club: Club, member_id: int) -> dict[str, Any]:
    everybody = members.all_of(club)
    member = members.one_of(everybody, member_id)
    chosen = selection(request, club, member.id)
    return {
        "club": club,
        "member": member,
        "names": members.names_of(club),
        "other_names": members.other_names(member),
        "others": [each for each in everybody.values() if each != member],
        "is_last": not any(each.has_device for each in everybody.values() if each != member),
        "can_be_deleted": not members.has_history(member),
        "chosen": chosen,
        "board": chosen.leaderboard,
        "sent": forms.echo(request.POST),
        **(_record(member, chosen, page_number(request)) if chosen.nights else {}),
    }


def _record(member: Member, chosen: Selection, page_number: int) -> dict[str, Any]:
    """How they did on the nights that they played."""
    nights, seasons, board = chosen.nights, chosen.seasons, chosen.leaderboard
    own = [(night, scored) for night in nights for scored in score(night, seasons, only=[member.id])]
    (standing,) = standings(board, nights, seasons, only=[member.id])
    results = [scored.result for _, scored in own]
    series: dict[str, list[float]]
    if board.scoring is Scoring.SCORE:
        totals = accumulate(result.score or 0 for result in results)
        averages = [total / games for games, total in enumerate(totals, 1)]
        series = {"Average score": [averages[0], *averages]}
    else:
        what = "Points" if board.has_points else "Net"
        series = {what: running_totals(nights, seasons, [member.id])[member.id]}
    if board.scoring is Scoring.NET and standing.luck:
        earned = (((result.net or 0) - (result.luck or 0)) / 100 for result in results)
        series["Without the luck"] = list(accumulate(earned, initial=0.0))
    page = Paginator(own[::-1], RESULTS_A_PAGE).get_page(page_number)
    return {
        "standing": standing,
        "decimals": amounts.decimals_needed(result.net for result in results),
        "has_luck": standing.luck is not None,
        "chart": chart_over(nights, series) if len(nights) > 1 else None,
        "drawn": next(iter(series)),
        "rivals": head_to_head(member.id, nights),
        "results": page,
        "page": Paged(page.number, page.paginator.num_pages),
    }
