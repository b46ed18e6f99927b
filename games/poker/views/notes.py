"""A visitor's private note on one player."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from games.kit.errors import InvalidInput
from games.lobby.accounts.visitors import get_or_create_visitor, visitor_of
from games.lobby.web.pages import get_or_post, refused
from games.poker.forms.notes import PlayerNoteForm
from games.poker.services import notes

TEMPLATE = "poker/statistics/note.html"


@get_or_post
@never_cache
def on_player(request: HttpRequest) -> HttpResponse:
    name = notes.checked_name(PlayerNoteForm(request.GET).value("player"))
    back = request.GET.get("next", "")
    if not (back.startswith("/") and back.isprintable() and url_has_allowed_host_and_scheme(back, None)):
        back = f"{reverse('poker:statistics')}?{urlencode({'player': name})}"
    context = {"name": name, "back": back}
    if request.method != "POST":
        note = notes.on_players(visitor_of(request), [name]).get(name, "")
        return render(request, TEMPLATE, context | {"note": note})
    note = PlayerNoteForm(request.POST).value("note")
    try:
        notes.put_on_player(get_or_create_visitor(request), name, note)
    except InvalidInput as error:
        return refused(request, TEMPLATE, context | {"note": note}, error)
    messages.success(request, "Saved.")
    return redirect(back)
