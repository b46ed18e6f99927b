"""A game among bots. Its address holds the setup and the seed, and a POST saves it."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.highcard import services, wording
from games.highcard.forms.pages import ReplayForm, SeedForm
from games.highcard.forms.presets import as_query, with_preset
from games.highcard.forms.setups import SetupForm, fields_for
from games.highcard.views import replay
from games.highcard.views.setup import game_address
from games.lobby.accounts.visitors import read_save_request
from games.lobby.throttling.gate import costly
from games.lobby.web.pages import LONGEST_ADDRESS, get_or_post, to_saved_game


@get_or_post
def watch(request: HttpRequest) -> HttpResponse:
    setup = SetupForm(with_preset(request.GET)).setup()
    seed = SeedForm(request.GET).typed_seed()
    with costly():
        played = services.play(setup, seed)
        if request.method == "POST":
            return to_saved_game(request, services.save(played, read_save_request(request)))
        log = services.log_of(played)
    # Every round's address is made from this one, and needs the seed.
    request.GET = as_query({**dict(request.GET.lists()), "seed": played.seed})  # type: ignore[assignment]
    with costly(when=len(log.rounds) > services.LONG_GAME):
        context = replay.context(log, ReplayForm(request.GET))
    context |= {
        "title": wording.title(setup),
        "link": game_address(setup, played.seed),
        "options": urlencode(fields_for(setup), doseq=True),
        "strategies_shown": True,
        "seed": str(played.seed),
    }
    response = render(request, "highcard/game.html", context)
    address = f"{request.path}?{request.GET.urlencode()}"
    if seed is None and len(address) <= LONGEST_ADDRESS:
        response["HX-Push-Url"] = address
    return response
