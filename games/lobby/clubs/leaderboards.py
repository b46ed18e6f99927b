"""The leaderboards that the games have registered."""

from functools import cache

from games.kit.errors import require_choice
from games.lobby.clubs.parts import Leaderboard
from games.lobby.registry import all_games


@cache
def all_leaderboards() -> dict[str, Leaderboard]:
    return {board.key: board for game in all_games() for board in game.parts.clubs.leaderboards}


def leaderboard_named(key: str) -> Leaderboard:
    return all_leaderboards()[require_choice(key, all_leaderboards(), field="game", what="game")]
