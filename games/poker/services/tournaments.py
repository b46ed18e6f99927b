"""Online tournaments."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.utils import timezone

from games.kit.errors import InvalidInput, require_between, require_choice
from games.lobby.errors import NotFound
from games.lobby.live import seating
from games.lobby.live import services as live
from games.lobby.live.records import GameView, Seat
from games.lobby.saved.records import Record, SaveRequest
from games.poker.bots.roster import BOTS
from games.poker.engine.tournament.config import MOST_PLAYERS, TournamentConfig
from games.poker.live.tournament import clock, driver
from games.poker.live.tournament.driver import Request
from games.poker.live.tournament.views import ClockView, LobbyView
from games.poker.repository.codecs import table_logs
from games.poker.repository.codecs.tournaments import CLOCK_KIND, KIND, write_setup

MOST_HOSTED = 10
"""In play at once. Each can keep a score of tables of bots busy."""
FURTHEST_START = timedelta(days=366)


def open_tournament(
    config: TournamentConfig,
    save_request: SaveRequest,
    *,
    bots: Sequence[str] = (),
    starts_at: datetime | None = None,
    hosts_name: str = "",
) -> str:
    """Open it for registration, and return its id. With a name, the host plays."""
    config.check()
    require_between(len(bots), 0, MOST_PLAYERS, field="bots", what="The number of bots")
    for bot in bots:
        require_choice(bot, BOTS, field="bots", what="bot")
    if starts_at and not timedelta(0) < starts_at - timezone.now() < FURTHEST_START:
        raise InvalidInput("The start must be in the future, and within a year.", field="starts_at")
    live.require_room_to_host(save_request.visitor, KIND, MOST_HOSTED)
    title = "Tournament" if config.variant == "holdem" else f"{config.variant.capitalize()} tournament"
    setup = write_setup(config, bots=bots, starts_at=starts_at.timestamp() if starts_at else None)
    seats = [Seat(hosts_name, save_request.visitor)] if hosts_name.strip() else []
    return live.start("poker", KIND, title=title, setup=setup, seats=seats, save_request=save_request)


def join(tournament_id: str, visitor: int, name: str) -> None:
    lobby(tournament_id, visitor)  # Any other kind of game is not found.
    seating.join(tournament_id, visitor, name)


def ask(
    tournament_id: str, visitor: int, request: str, *, name: str = "", bot: str = "regular", players: int = 0
) -> None:
    asked = Request(require_choice(request, list(Request), field="request"))
    require_choice(bot, BOTS, field="bot", what="bot")
    decide = partial(driver.ask, visitor=visitor, request=asked, name=name, bot=bot, players=players)
    live.change(tournament_id, decide, game="poker", kind=KIND)


def change_structure(game_id: str, visitor: int, config: TournamentConfig) -> None:
    """Of a tournament or a clock."""
    kind = either(game_id, visitor).kind
    change = clock.change_structure if kind == CLOCK_KIND else driver.change_structure
    live.change(game_id, partial(change, visitor=visitor, config=config))


def lobby(tournament_id: str, visitor: int | None) -> GameView[LobbyView]:
    return _view_of(tournament_id, visitor, kinds=[KIND])


def either(game_id: str, visitor: int | None) -> GameView[LobbyView | ClockView]:
    """A tournament or a clock, in play or finished."""
    return _view_of(game_id, visitor, kinds=[KIND, CLOCK_KIND])


def notes_of(record: Record) -> list[str]:
    """What happened in one that has finished, the oldest first."""
    return table_logs.read_notes(record)


def _view_of(game_id: str, visitor: int | None, *, kinds: Sequence[str]) -> GameView[Any]:
    game, kind = live.game_and_kind(game_id)
    if game != "poker" or kind not in kinds:
        raise NotFound("That game is no tournament.")
    return live.view_of(game_id, visitor)
