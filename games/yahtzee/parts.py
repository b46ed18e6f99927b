"""The code that the lobby calls."""

from games.lobby.parts import GameParts, LiveParts
from games.yahtzee import api, clubs, urls
from games.yahtzee.api.game_view import YahtzeeViewOut
from games.yahtzee.live.driver import YahtzeeDriver
from games.yahtzee.views import live, people, saved

PARTS = GameParts(
    urls=urls.urlpatterns,
    router=api.router,
    saved_page=saved.show,
    clubs=clubs.PARTS,
    beside_saved_games=people.beside_saved_games,
    live=LiveParts(
        driver=YahtzeeDriver(),
        template="yahtzee/live.html",
        screen=live.screen,
        shared_parts=live.shared_parts,
        move=live.move,
        view_schema=YahtzeeViewOut,
    ),
)
