"""The list of a visitor's hands, and the page of one."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.kit.errors import InvalidInput
from games.lobby.accounts.visitors import get_or_create_visitor, visitor_of
from games.lobby.errors import Busy
from games.lobby.web.forms import PageNumberForm
from games.lobby.web.pages import get_or_post, refused
from games.lobby.web.uploads import takes_uploads
from games.poker.engine.variants import HOLDEM
from games.poker.forms.hands import HandForm, SearchForm, ShareForm
from games.poker.forms.notes import HandNoteForm
from games.poker.services import exports, imports, notes
from games.poker.services import hands as services
from games.poker.views import replay, search
from games.poker.views.exports import download_hand
from games.poker.views.imports import upload

MOST_REMINDERS = 3
"""Of imports that do not know which player you are."""


@takes_uploads
@get_or_post
@never_cache
def hands(request: HttpRequest) -> HttpResponse:
    """The visitor's hands that match the filter. A POST is an upload."""
    visitor = visitor_of(request)
    form = search.form_of(request)
    context = search.context(request, form)
    context["asking"] = [batch for batch in imports.recent(visitor) if batch.asks][:MOST_REMINDERS]
    try:
        if request.method == "POST":
            return upload(request)
        wanted = search.read(request, form)
        context["mixed"] = not wanted.unit
        context["in_this_list"] = _list_query(form)
        if visitor:
            context["page"] = services.find(visitor, wanted, PageNumberForm(request.GET).number())
    except InvalidInput as error:
        return refused(request, "poker/hands/hands.html", context, error)
    return render(request, "poker/hands/hands.html", context)


@get_or_post
@never_cache
def hand(request: HttpRequest, number: int) -> HttpResponse:
    """One of the visitor's hands, replayed or downloaded. A POST shares it, stops sharing it, or notes it."""
    if request.method == "POST":
        try:
            _change(request, number, get_or_create_visitor(request))
        except InvalidInput as error:
            return refused(request, "poker/hands/hand.html", _hand_context(request, number), error)
        return redirect(request.get_full_path())
    if HandForm(request.GET).value("download"):
        return download_hand(services.read(number, visitor_of(request)).hand)
    return render(request, "poker/hands/hand.html", _hand_context(request, number))


def _change(request: HttpRequest, number: int, visitor: int) -> None:
    form = ShareForm(request.POST)
    if "note" in request.POST:
        typed = HandNoteForm(request.POST)
        notes.put_on_hand(number, visitor, typed.value("note"), typed.value("tags"))
        messages.success(request, "Saved.")
    elif form.value("unshare"):
        services.unshare(number, visitor)
        messages.success(request, "The link no longer works.")
    else:
        services.share(number, visitor, names_hidden=form.value("hide_names"))


def _hand_context(request: HttpRequest, number: int) -> dict[str, Any]:
    visitor = visitor_of(request) or 0
    kept = services.read(number, visitor)
    others = [name for seat, name in enumerate(kept.hand.names) if seat != kept.hand.you]
    noted = notes.on_players(visitor, others)
    context = replay.context(request, kept.hand, f"hand={number}") | {
        "kept": kept,
        "unfit": exports.why_unfit(kept.hand, raked=True),
        "note": request.POST.get("note", kept.note),
        "tags": request.POST.get("tags", ", ".join(kept.tags)),
        "player_notes": [(name, noted.get(name, "")) for name in others],
    }
    with suppress(InvalidInput, Busy):  # That costs only the links to its neighbours.
        form = SearchForm(request.GET, services.stakes(visitor), kept.hand.variant)
        context["place"] = services.place_of(number, visitor, search.read(request, form))
        context["in_this_list"] = _list_query(form)
    return context


def _list_query(form: SearchForm) -> str:
    """The query that gives this list of hands, in this order."""
    game = form.variant.name if len(form.games) > 1 and form.variant != HOLDEM else ""
    query = {"game": game, **form.filters(), "order": form.value("order")}
    return urlencode({name: value for name, value in query.items() if value})


@require_safe
@never_cache
def shared(request: HttpRequest, link_id: str) -> HttpResponse:
    context = replay.context(request, services.read_shared(link_id), f"shared={link_id}")
    return render(request, "poker/hands/hand.html", context)
