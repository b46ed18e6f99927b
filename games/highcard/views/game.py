"""A game among bots. Its address holds the setup and the seed, and a POST saves it."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.highcard import forms, services, wording
from games.highcard.views import story
from games.highcard.views.setup import game_address
from games.lobby import forms as shared_forms
from games.lobby.gate import costly
from games.lobby.views.pages import to_saved_game, tool
from games.lobby.visitors import form_saver


@tool
def watch(request: HttpRequest) -> HttpResponse:
    setup, seed = forms.read_setup(forms.with_preset(request.GET, "")), shared_forms.seed(request.GET)
    with costly():
        played = services.play(setup, seed)
        if request.method == "POST":
            return to_saved_game(request, services.save(played, form_saver(request)))
        log = services.round_log(played)
    # Every round's address is made from this one, and needs the seed.
    request.GET = forms.as_query({**dict(request.GET.lists()), "seed": played.seed})  # type: ignore[assignment]
    context = {
        "title": wording.title(setup),
        "link": game_address(setup, played.seed),
        "options": urlencode(forms.write_setup(setup), doseq=True),
        "strategies_shown": True,
    }
    with costly(when=len(log) > services.LONG_GAME):
        told = story.tell(setup.names, setup, log, request.GET)
    response = render(request, "highcard/game.html", context | told)
    if seed is None:
        response["HX-Push-Url"] = f"{request.path}?{request.GET.urlencode()}"
    return response
