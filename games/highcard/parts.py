"""The code that the lobby calls."""

from games.highcard import api, jobs, urls
from games.highcard.api.game_view import HighCardViewOut
from games.highcard.live.driver import HighCardDriver
from games.highcard.views import live, runs, saved
from games.lobby.parts import GameParts, LiveParts, RunKind

PARTS = GameParts(
    urls=urls.urlpatterns,
    router=api.router,
    saved_page=saved.show,
    live=LiveParts(
        driver=HighCardDriver(),
        template="highcard/live.html",
        screen=live.screen,
        shared_parts=live.shared_parts,
        page_context=live.page_context,
        move=live.move,
        view_schema=HighCardViewOut,
    ),
    runs={"simulation": RunKind(job=jobs.simulation, page=runs.simulation, can_resume=True)},
)
