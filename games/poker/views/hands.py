"""The list of a visitor's hands, and the page of one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.kit.errors import InvalidInput
from games.lobby.accounts.visitors import get_or_create_visitor, visitor_of
from games.lobby.web.pages import get_or_post, refused
from games.lobby.web.uploads import takes_uploads
from games.poker.forms.hands import HandForm, PageNumberForm, ShareForm
from games.poker.services import exports, imports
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
        if visitor:
            context["page"] = services.find(visitor, wanted, PageNumberForm(request.GET).number())
    except InvalidInput as error:
        return refused(request, "poker/hands/hands.html", context, error)
    return render(request, "poker/hands/hands.html", context)


@get_or_post
@never_cache
def hand(request: HttpRequest, number: int) -> HttpResponse:
    """One of the visitor's hands, replayed or downloaded. A POST shares it, or stops sharing it."""
    if request.method == "POST":
        form = ShareForm(request.POST)
        visitor = get_or_create_visitor(request)
        if form.value("unshare"):
            services.unshare(number, visitor)
            messages.success(request, "The link no longer works.")
        else:
            services.share(number, visitor, names_hidden=form.value("hide_names"))
        return redirect("poker:hand", number)

    kept = services.read(number, visitor_of(request))
    if HandForm(request.GET).value("download"):
        return download_hand(kept.hand)
    own = {"kept": kept, "unfit": exports.why_unfit(kept.hand, raked=True)}
    return render(
        request, "poker/hands/hand.html", replay.context(request, kept.hand, f"hand={number}") | own
    )


@require_safe
@never_cache
def shared(request: HttpRequest, link_id: str) -> HttpResponse:
    context = replay.context(request, services.read_shared(link_id), f"shared={link_id}")
    return render(request, "poker/hands/hand.html", context)
