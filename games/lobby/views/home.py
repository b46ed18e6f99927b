from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.lobby import services
from games.lobby.records import Filters
from games.lobby.registry import all_games
from games.lobby.visitors import visitor_of


@require_safe
@cache_control(private=True, no_cache=True)
def home(request: HttpRequest) -> HttpResponse:
    recent = services.list_saved(visitor_of(request), Filters(), per_page=5)
    return render(request, "lobby/home.html", {"games": all_games(), "recent": recent})
