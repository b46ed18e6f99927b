"""A tournament's lobby, as the parts of its page."""

from django.http import QueryDict

from games.lobby.live.records import GameView
from games.lobby.live.screens import Part, Parts, Screen
from games.poker.bots.roster import plays, table_bots
from games.poker.engine.tournament.config import MOST_PLAYERS
from games.poker.engine.tournament.state import Stage
from games.poker.forms.tournaments import LobbyForm
from games.poker.live.tournament.driver import Request
from games.poker.live.tournament.views import LobbyView
from games.poker.services import tournaments as services
from games.poker.views.tournaments import parts

Lobby = GameView[LobbyView]


def shared_parts(live: Lobby) -> Parts:
    lobby, view = live.view, live.view.tournament
    tables = [
        (number, lobby.table_ids[number], len(players), max(player.chips for player in players))
        for number, players in view.tables.items()
    ]
    return {
        "summary": Part("poker/tournaments/summary.html", {"view": view, "lobby": lobby, "game_id": live.id}),
        "standings": parts.standings(view, lobby.table_ids),
        "tables": Part("poker/tournaments/tables.html", {"tables": tables}),
        "prizes": parts.prizes(view),
        "levels": parts.structure(view),
        "log": Part("poker/tournaments/log.html", {"news": lobby.news[::-1]}),
    }


def screen(live: Lobby, query: QueryDict) -> Screen:
    lobby, view = live.view, live.view.tournament
    you = {
        "you": lobby.you,
        "table_id": lobby.table_of(lobby.you),
        "may_rebuy": lobby.may_rebuy,
        "is_last_chance": lobby.last_chance is not None,
        "buy_in": view.config.buy_in,
        "has_begun": view.stage is not Stage.REGISTERING,
    }
    host: dict[str, object] = {"hosting": live.hosting and live.in_play}
    if live.hosting:
        variants, seats = view.config.table.variants, view.config.table_size
        host |= {
            "stage": view.stage,
            "size": len(view.players),
            "fill_to": min((len(view.players) // seats + 1) * seats, MOST_PLAYERS),
            "has_room": live.has_room,
            "bots": {bot: bot for bot in table_bots() if all(plays(bot, each) for each in variants)},
            "paces": lobby.paces if len(lobby.paces) > 1 and view.stage is not Stage.REGISTERING else [],
            "pace": lobby.pace,
            "game_id": live.id,
        }
    return Screen(
        {
            "you": Part("poker/tournaments/you.html", you),
            "hosting": Part("poker/tournaments/hosting.html", host),
            "players": _players(live),
        },
        your_turn=False,
    )


def move(sent: QueryDict, game_id: str, visitor: int, version: int) -> None:
    form = LobbyForm(sent)
    request = Request.REMOVE if form.value("remove") else form.value("request")
    services.ask(
        game_id,
        visitor,
        request,
        name=form.value("remove"),
        bot=form.value("bot"),
        players=form.value("players"),
    )


def _players(live: Lobby) -> Part:
    """For the drawer: what this visitor may do about the players, themselves included."""
    view, you = live.view.tournament, live.view.you
    playing = (
        [player.name for player in view.players if not player.place and not player.has_left]
        if live.hosting
        else []
    )
    context = {
        "hosting": live.hosting,
        "has_chat": live.chat is not None,
        "people": [seat for seat in live.seats if seat.has_person and not seat.yours] if live.hosting else [],
        "removable": playing,
        "can_leave": you is not None and not you.place and not you.has_left,
        "has_begun": view.stage is not Stage.REGISTERING,
    }
    return Part("poker/tournaments/players.html", context)
