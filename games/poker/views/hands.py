"""The list of a visitor's hands, one of them, and exports."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.kit.errors import InvalidInput, require_choice
from games.lobby import forms
from games.lobby.views.pages import attachment, long_download, long_spreadsheet, refused, tool
from games.lobby.views.uploads import takes_uploads
from games.lobby.visitors import admit, visitor_of
from games.poker.histories.writing import RAKED, Unfit, write_phh
from games.poker.services import exports, imports, study
from games.poker.views import replay, search
from games.poker.views.imports import upload

TOML = "application/toml; charset=utf-8"


@takes_uploads
@tool
@never_cache
def hands(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    played = study.stakes(visitor)
    context = search.form(request, played) | {
        "asking": [each for each in imports.recent(visitor) if each.asks][:3]
    }
    try:
        if request.method == "POST":
            return upload(request)
        wanted = search.read(request, played)
        context["mixed"] = not wanted.unit
        context["page"] = visitor and study.find(visitor, wanted, forms.page(request.GET))
    except InvalidInput as error:
        return refused(request, "poker/hands.html", context, error)
    return render(request, "poker/hands.html", context)


@tool
@never_cache
def hand(request: HttpRequest, number: int) -> HttpResponse:
    if request.method == "POST":
        if "unshare" in request.POST:
            study.unshare(number, admit(request))
            messages.success(request, "The link no longer works.")
        else:
            study.share(number, admit(request), names_hidden="hide_names" in request.POST)
        return redirect("poker:hand", number)

    kept = study.read(number, visitor_of(request))
    if "download" in request.GET:
        try:
            return HttpResponse(write_phh(kept.hand, raked=True), TOML, headers=attachment("hand.phh"))
        except Unfit as reason:
            raise InvalidInput(f"PHH cannot hold this hand: {reason}.") from None
    own = {"kept": kept, "unfit": exports.why_unfit(kept.hand, raked=True)}
    return render(request, "poker/hand.html", replay.context(request, kept.hand) | own)


@require_safe
@never_cache
def shared(request: HttpRequest, link_id: str) -> HttpResponse:
    return render(request, "poker/hand.html", replay.context(request, study.read_shared(link_id)))


@require_safe
@never_cache
def export(request: HttpRequest) -> HttpResponseBase:
    visitor = visitor_of(request) or 0
    played = study.stakes(visitor)
    wanted = search.read(request, played)
    if kind := request.GET.get("as"):
        if require_choice(kind, ["csv", "phh", "phh-with-rake"], field="as", what="format") == "csv":
            return long_spreadsheet("hands", exports.as_rows(visitor, wanted))
        return long_download("hands.phhs", TOML, exports.as_phhs(visitor, wanted, raked=kind != "phh"))
    unfit = exports.unfit(visitor, wanted)
    context: dict[str, Any] = {
        "total": study.find(visitor, wanted, 1).total,
        "checked": exports.CHECKED_FOR_EXPORT,
    }
    context |= {"raked": len(unfit.pop(RAKED, ())), "unfit": unfit}
    return render(request, "poker/export.html", search.form(request, played) | context)
