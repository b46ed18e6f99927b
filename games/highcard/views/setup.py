"""The pages that set up one game, or many."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from games.highcard import services, wording
from games.highcard.engine.game import MAX_PLAYERS
from games.highcard.engine.setup import Setup
from games.highcard.forms.pages import DealForm, SimulationForm
from games.highcard.forms.presets import PRESETS, with_preset
from games.highcard.forms.setups import NUMBERS, SECOND, TWO_BOTS, SetupForm, fields_for
from games.kit.chance import parse_seed
from games.kit.errors import InvalidInput
from games.lobby.accounts.names import with_own_name
from games.lobby.accounts.visitors import read_save_request, visitor_of
from games.lobby.live.records import PEOPLE, PERSON
from games.lobby.runs import services as runs
from games.lobby.web.forms import PlayerRow, echo
from games.lobby.web.pages import LONGEST_ADDRESS, get_or_post, refused, to_saved_game


@dataclass(frozen=True)
class DrawnSetup:
    """One setup's fields, as `highcard/options.html` draws them."""

    prefix: str
    who: Mapping[str, str]
    open: bool
    rows: Sequence[PlayerRow]
    options: Sequence[tuple[str, wording.Option, str]]
    """Each menu's name, its choices, and what is chosen."""
    typed: Mapping[str, str]
    fields: Mapping[str, str]
    """The name that each of `typed` is sent under."""
    most: int = MAX_PLAYERS


def game_address(setup: Setup, seed: int) -> str:
    return f"{reverse('highcard:game')}?{urlencode({**fields_for(setup), 'seed': seed}, doseq=True)}"


@get_or_post
def set_up(request: HttpRequest) -> HttpResponse:
    sent = request.POST or _with_own_name(with_preset(request.GET, usual="highcard"), visitor_of(request))
    context = {"presets": PRESETS, "sent": echo(sent), "form": _draw(sent, who=wording.BOTS | PEOPLE)}
    if request.method != "POST":
        return render(request, "highcard/setup.html", context)
    try:
        return _deal(request, _with_own_name(sent, visitor_of(request)))
    except InvalidInput as error:
        return refused(request, "highcard/setup.html", context, error)


def _with_own_name(sent: QueryDict, visitor: int | None) -> QueryDict:
    """The form with the visitor named, and in the first seat if they asked for it in a game of bots."""
    rows = list(SetupForm(sent).typed_players())
    if DealForm(sent).value("sit") and not any(row.who in PEOPLE for row in rows):
        is_bots_name = rows[0].name == TWO_BOTS[0].name
        rows[0] = PlayerRow("" if is_bots_name else rows[0].name, PERSON)
    rows = with_own_name(rows, visitor)
    named = sent.copy()
    named.setlist("name", [row.name for row in rows])
    named.setlist("who", [row.who for row in rows])
    return named


def _deal(request: HttpRequest, sent: QueryDict) -> HttpResponse:
    setup_form, form = SetupForm.from_page(sent), DealForm(sent)
    # Whoever takes a seat in a game of bots wants its rules, and cannot have its deal.
    setup, seed = setup_form.setup(people=True), None if form.value("sit") else form.typed_seed()
    players = [row.who for row in setup_form.players()]
    if not any(who in PEOPLE for who in players):
        return _watch_bots(request, setup, seed)
    game_id = services.start(setup, players, read_save_request(request), choosing=form.choosing(), seed=seed)
    return redirect("play", game_id)


def _watch_bots(request: HttpRequest, setup: Setup, seed: str | None) -> HttpResponse:
    address = game_address(setup, parse_seed(seed))
    if len(address) <= LONGEST_ADDRESS:
        return redirect(address)
    # A proxy would refuse so long an address, so the game is saved instead.
    return to_saved_game(request, services.save(services.play(setup, seed), read_save_request(request)))


@get_or_post
def simulate(request: HttpRequest) -> HttpResponse:
    sent = request.POST or with_preset(request.GET, usual="war")
    context = {
        "sent": echo(sent),
        "form": _draw(sent, who=wording.BOTS),
        "second": _draw(sent, who=wording.BOTS, prefix=SECOND),
        "comparing": "versus" in sent,
        "runs": runs.recent(visitor_of(request), "highcard"),
    }
    if request.method != "POST":
        return render(request, "highcard/simulate.html", context)
    form = SimulationForm(sent)
    try:
        run_id = services.simulate(
            setups=form.setups(),
            games=form.value("games"),
            seed=form.typed_seed(),
            save_request=read_save_request(request),
        )
    except InvalidInput as error:
        return refused(request, "highcard/simulate.html", context, error)
    return redirect("run", run_id)


def _draw(sent: QueryDict, *, who: Mapping[str, str], prefix: str = "") -> DrawnSetup:
    # Until it has been sent, the second setup is a copy of the first.
    form = SetupForm(sent, prefix=prefix if f"{prefix}deck" in sent else "")
    typed_fields = ["deck", *NUMBERS]
    return DrawnSetup(
        prefix=prefix,
        who=who,
        open=bool(prefix) or not sent.get("preset"),
        rows=form.typed_players(),
        options=[(name, option, form.typed(name)) for name, option in wording.OPTIONS.items()],
        typed={name: form.typed(name) for name in typed_fields},
        fields={name: prefix + name for name in typed_fields},
    )
