"""The code that the lobby calls."""

from games.lobby.parts import GameParts, LiveParts, RunKind
from games.lobby.runs.records import LargeJob
from games.poker import api, clubs, jobs, urls
from games.poker.api.schemas.table_view import TableViewOut
from games.poker.api.schemas.tournaments import TournamentViewOut
from games.poker.live.driver import TableDriver
from games.poker.live.tournament.clock import ClockDriver
from games.poker.live.tournament.driver import TournamentDriver
from games.poker.services.solver import solutions
from games.poker.views import live, runs, saved
from games.poker.views.tournaments import clock, lobby
from games.poker.visitor_data import PokerData

PARTS = GameParts(
    urls=urls.urlpatterns,
    router=api.router,
    saved_page=saved.show,
    live=LiveParts(
        driver=TableDriver(),
        template="poker/tables/live.html",
        screen=live.screen,
        move=live.move,
        view_schema=TableViewOut,
        shared_parts=live.shared_parts,
        page_context=live.page_context,
    ),
    live_kinds={
        "tournament": LiveParts(
            driver=TournamentDriver(),
            template="poker/tournaments/lobby.html",
            screen=lobby.screen,
            move=lobby.move,
            view_schema=TournamentViewOut,
            shared_parts=lobby.shared_parts,
        ),
        "clock": LiveParts(
            driver=ClockDriver(),
            template="poker/tournaments/clock.html",
            screen=clock.screen,
            move=clock.move,
            view_schema=TournamentViewOut,
            shared_parts=clock.shared_parts,
            page_context=clock.page_context,
        ),
    },
    runs={
        "equity": RunKind(job=jobs.equity, page=runs.equity),
        "solve": RunKind(job=LargeJob(solutions.chunks), page=runs.solve),
        "hands": RunKind(job=jobs.hands, page=runs.hands),
        "update": RunKind(job=jobs.update, page=runs.update),
        "review": RunKind(job=jobs.review, page=runs.review),
    },
    clubs=clubs.PARTS,
    visitor_data=PokerData(),
)
