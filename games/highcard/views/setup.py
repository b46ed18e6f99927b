"""The two forms: set up one game, or many."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from games.highcard import forms, services, wording
from games.highcard.engine.game import MAX_PLAYERS
from games.highcard.engine.setup import Setup
from games.kit.chance import parse_seed
from games.kit.errors import InvalidInput
from games.lobby import forms as shared_forms
from games.lobby.live.records import PEOPLE, PERSON
from games.lobby.runs import services as runs
from games.lobby.views.pages import refused, to_saved_game, tool
from games.lobby.visitors import form_saver, visitor_of

SECOND = "b_"
LONGEST_ADDRESS = 4000
"""Proxies refuse much longer ones, so a game with a longer address is saved instead."""


def game_address(setup: Setup, seed: int) -> str:
    return f"{reverse('highcard:game')}?{urlencode({**forms.write_setup(setup), 'seed': seed}, doseq=True)}"


@tool
def set_up(request: HttpRequest) -> HttpResponse:
    sent = request.POST or forms.with_preset(request.GET, "highcard")
    context = {
        "presets": forms.PRESETS,
        "sent": shared_forms.echo(sent),
        "form": _form(sent, wording.BOTS | PEOPLE),
    }
    if request.method != "POST":
        return render(request, "highcard/setup.html", context)
    try:
        return _deal(request, forms.without_hidden(sent))
    except InvalidInput as error:
        return refused(request, "highcard/setup.html", context, error)


def _deal(request: HttpRequest, sent: QueryDict) -> HttpResponse:
    setup, seed = forms.read_setup(sent, people=True), shared_forms.seed(sent)
    players = [row.who for row in forms.players(sent)]
    has_people = any(who in PEOPLE for who in players)
    if not has_people and "sit" not in sent:
        if len(address := game_address(setup, parse_seed(seed))) <= LONGEST_ADDRESS:
            return redirect(address)
        return to_saved_game(request, services.save(services.play(setup, seed), form_saver(request)))
    if not has_people:
        players[0] = PERSON
    choosing = sent.get("people") == "choose"
    return redirect("play", services.start(setup, players, form_saver(request), choosing=choosing, seed=seed))


@tool
def simulate(request: HttpRequest) -> HttpResponse:
    sent = request.POST or forms.with_preset(request.GET, "war")
    comparing = "versus" in sent
    context = {
        "sent": shared_forms.echo(sent),
        "form": _form(sent, wording.BOTS),
        "second": _form(sent, wording.BOTS, SECOND, copy=f"{SECOND}deck" not in sent),
        "comparing": comparing,
        "runs": runs.recent(visitor_of(request), "highcard"),
    }
    if request.method != "POST":
        return render(request, "highcard/simulate.html", context)
    try:
        setups = [forms.read_setup(forms.without_hidden(sent)), *([_second(sent)] if comparing else [])]
        games = shared_forms.required(sent, "games", "The number of games")
        return redirect("run", services.simulate(setups, games, shared_forms.seed(sent), form_saver(request)))
    except InvalidInput as error:
        return refused(request, "highcard/simulate.html", context, error)


def _second(sent: QueryDict) -> Setup:
    try:
        return forms.read_setup(forms.without_hidden(sent, SECOND), SECOND)
    except InvalidInput as error:
        field = SECOND + (error.field or "").removeprefix(SECOND)
        raise InvalidInput(f"In the second setup: {error.message}", code=error.code, field=field) from None


def _form(sent: QueryDict, who: dict[str, str], prefix: str = "", *, copy: bool = False) -> dict[str, Any]:
    """What `highcard/options.html` draws. A second setup starts as a copy of the first."""
    source = "" if copy else prefix
    return {
        "prefix": prefix,
        "who": who,
        "open": bool(prefix) or not sent.get("preset"),
        "most": MAX_PLAYERS,
        "rows": shared_forms.player_rows(sent, source, usual="top") or forms.TWO_BOTS,
        "options": [(name, option, sent.get(source + name, "")) for name, option in wording.OPTIONS.items()],
        "typed": {name: sent.get(source + name, "") for name in ("deck", *forms.NUMBERS)},
        "fields": {name: prefix + name for name in ("deck", *forms.NUMBERS)},
    }
