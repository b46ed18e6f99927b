from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.lobby.accounts.visitors import visitor_of
from games.lobby.clubs.services import clubs
from games.lobby.live.in_progress import games_of
from games.lobby.registry import Group, all_games, game_named, tools_by_game
from games.lobby.saved import services
from games.lobby.saved.records import Filters


@require_safe
@cache_control(private=True, no_cache=True)
def home(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    context = {
        "in_progress": [(game_named(each.game), each) for each in games_of(visitor)],
        "clubs": clubs.of_visitor(visitor),
        "playable": [(game, game.tools_in(Group.PLAY)) for game in all_games()],
        "shelves": [(group, tools_by_game(group)) for group in Group if group is not Group.PLAY],
        "recent": services.list_saved(visitor, Filters(), per_page=5),
    }
    return render(request, "lobby/home.html", context)
