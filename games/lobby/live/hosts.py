"""What only a game's host may do."""

from games.lobby.errors import Forbidden
from games.lobby.live.records import LiveGame
from games.lobby.registry import driver_of


def require_host(live: LiveGame, visitor: int) -> None:
    if not driver_of(live.game, live.kind).is_host(live, visitor):
        raise Forbidden("Only the host can do that.")
