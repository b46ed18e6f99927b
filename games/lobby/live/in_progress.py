"""A visitor's games in play, and whose turn it is in each."""

import logging
from collections.abc import Iterable
from contextlib import suppress

from games.kit.versions import NewerFormat
from games.lobby.errors import NotFound
from games.lobby.live import repository
from games.lobby.live.records import InProgress, LiveGame
from games.lobby.registry import driver_of

MOST = 12

logger = logging.getLogger(__name__)


def games_of(visitor: int | None, game: str | None = None) -> list[InProgress]:
    """Those in which it is their turn come first. It makes no step, so looking moves no game on."""
    found = []
    for game_id in repository.in_play_for(visitor, game, MOST) if visitor else ():
        with suppress(NotFound, NewerFormat):
            live = repository.load(game_id)
            is_seated = any(seat.visitor == visitor for seat in live.seats)
            if is_seated or (visitor and driver_of(live.game, live.kind).is_host(live, visitor)):
                found.append(_describe(live, visitor))
    return sorted(found, key=lambda game: not game.your_turn)


def listed(game_ids: Iterable[str], visitor: int | None) -> list[InProgress]:
    """These games, whether the visitor has a part in them or not."""
    found = []
    for game_id in game_ids:
        with suppress(NotFound, NewerFormat):
            found.append(_describe(repository.load(game_id), visitor))
    return found


def _describe(live: LiveGame, visitor: int | None) -> InProgress:
    driver = driver_of(live.game, live.kind)
    try:
        to_move, status = [live.seats[seat] for seat in driver.seats_to_move(live)], driver.status(live)
    except Exception:  # One broken game must not take the home page with it. Opening it mends it.
        logger.exception("A fault in listing a game of %s", live.game)
        to_move, status = [], ""
    return InProgress(
        id=live.id,
        game=live.game,
        kind=live.kind,
        title=live.title,
        names=[seat.name for seat in live.seats if not seat.open and not seat.closed],
        your_turn=any(seat.played_by(visitor) for seat in to_move),
        waiting_for=[seat.name for seat in to_move if not seat.open],
        open_seats=len([seat for seat in live.seats if seat.open]),
        status=status,
    )
