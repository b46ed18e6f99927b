"""Downloading one's hands."""

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.lobby.accounts.visitors import visitor_of
from games.lobby.web.pages import attachment, long_download, long_spreadsheet
from games.poker.forms.exports import ExportForm, ExportFormat
from games.poker.histories.history import HandHistory
from games.poker.services import exports, hands
from games.poker.views import search

TOML = "application/toml; charset=utf-8"


@require_safe
@never_cache
def export(request: HttpRequest) -> HttpResponseBase:
    """The hands that match as a download, or the page that offers one."""
    visitor = visitor_of(request) or 0
    form = search.form_of(request)
    wanted = search.read(request, form)
    chosen = ExportForm(request.GET).chosen()
    if chosen is ExportFormat.CSV:
        return long_spreadsheet("hands", exports.as_rows(visitor, wanted))
    if chosen is not None:
        raked = chosen is ExportFormat.PHH_WITH_RAKE
        return long_download("hands.phhs", TOML, exports.as_phhs(visitor, wanted, raked=raked))

    preview = exports.preview_phh(visitor, wanted)
    context = search.context(request, form) | {
        "total": hands.find(visitor, wanted, page=1).total,
        "checked": exports.CHECKED_FOR_EXPORT,
        "raked": preview.raked,
        "unfit": preview.unfit,
    }
    return render(request, "poker/hands/export.html", context)


def download_hand(hand: HandHistory) -> HttpResponse:
    return HttpResponse(exports.as_phh(hand), TOML, headers=attachment("hand.phh"))
