"""How each person in a visitor's games has done."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.kit.names import name_key
from games.lobby.accounts.visitors import visitor_of
from games.lobby.parts import Page
from games.yahtzee import services
from games.yahtzee.forms import PersonForm


@require_safe
@never_cache
def scores(request: HttpRequest) -> HttpResponse:
    visitor, asked = visitor_of(request), name_key(PersonForm(request.GET).value("name"))
    tallies = services.tallies(visitor)
    names = [tally.name for each in tallies.values() for tally in each]
    person = next((name for name in names if name_key(name) == asked), "")
    context = {
        "tallies": tallies,
        "person": person,
        "rivals": services.head_to_head(visitor, person) if person else {},
    }
    return render(request, "yahtzee/people.html", context)


def beside_saved_games(visitor: int | None) -> Page:
    return "yahtzee/tallies.html", {"tallies": services.tallies(visitor)}
