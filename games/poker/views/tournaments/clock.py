"""A clock for real tables, as the parts of its page: the board that the room sees, and the host's remote."""

from typing import Any

from django.http import QueryDict

from games.kit.names import name_key
from games.lobby.live.records import GameView
from games.lobby.live.screens import Part, Parts, Screen
from games.poker.engine.tournament.state import Stage
from games.poker.forms.tournaments import RemoteForm
from games.poker.live.tournament.views import ClockView
from games.poker.services import clocks as services
from games.poker.views.tournaments import parts

PRIZES_SHOWN = 6
MOST_IN_A_DEAL = 10

Clock = GameView[ClockView]


def shared_parts(live: Clock) -> Parts:
    view = live.view.tournament
    board = {
        "view": view,
        "news": live.view.news,
        "next_move": live.view.next_move,
        "winner": view.ranked[0].name if view.players_left == 1 else "",
        "prizes": view.prizes[:PRIZES_SHOWN] if view.pool else [],
        "more_prizes": len(view.prizes[PRIZES_SHOWN:]),
    }
    return {
        "board": Part("poker/tournaments/board.html", board),
        "seats": Part(
            "poker/tournaments/seats.html",
            {"tables": view.tables, "is_drawing": view.stage is Stage.REGISTERING},
        ),
        "prizes": parts.prizes(view),
        "levels": parts.structure(view),
    }


def screen(live: Clock, query: QueryDict) -> Screen:
    offered_key = "" if live.hosting else query.get("remote", "")
    own = {
        "door": Part("poker/tournaments/remote_door.html", {"key": offered_key}),
        "chat": Part("lobby/live/chat.html", {"chat": None}),
        "remote": Part("poker/tournaments/remote.html", _remote(live) if live.hosting else {}),
        "players": Part("poker/tournaments/clock_players.html", _players(live) if live.hosting else {}),
    }
    return Screen(own, your_turn=False)


def page_context(live: Clock, query: QueryDict) -> dict[str, Any]:
    return {"remote_key": services.remote_key(live.id) if live.hosting else ""}


def move(sent: QueryDict, game_id: str, visitor: int, version: int) -> None:
    if "remote" in sent:
        services.take_remote(game_id, visitor, sent.get("remote", ""))
    else:
        services.ask(game_id, visitor, version, RemoteForm(sent).asked())


def _remote(live: Clock) -> dict[str, Any]:
    view = live.view.tournament
    context = {
        "stage": view.stage,
        "undo": live.view.undo,
        "is_last_level": view.seconds_left is None,
        "is_won": view.players_left == 1,
        "offers_rebuys": bool(view.config.rebuy_levels),
        # Nobody's row moves when they go out, so a second tap cannot land on somebody else.
        "players": sorted(view.players, key=lambda player: _in_natural_order(player.name)),
        "game_id": live.id,
    }
    if live.view.next_move:
        giver, taker = live.view.next_move
        taken = {player.chair.seat for player in view.tables.get(taker, ()) if player.chair}
        free = [seat for seat in range(view.config.table_size) if seat not in taken]
        context["move"] = {"giver": giver, "taker": taker, "players": view.tables[giver], "seats": free}
    return context


def _players(live: Clock) -> dict[str, Any]:
    view = live.view.tournament
    return {
        "left": [player.name for player in view.players if not player.place],
        "size": len(view.players),
        "has_begun": view.stage is not Stage.REGISTERING,
        "unpaid": sum(view.prizes[: view.players_left]) if 1 < view.players_left <= MOST_IN_A_DEAL else 0,
        "game_id": live.id,
    }


def _in_natural_order(name: str) -> tuple[str, int]:
    """`Player 9` comes before `Player 10`."""
    stem = name.rstrip("0123456789")
    return name_key(stem), int(name[len(stem) :] or 0)
