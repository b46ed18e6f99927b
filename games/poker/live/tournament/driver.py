"""Online tournaments, as the lobby runs them. Their seats are their players, in the order that they came."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from enum import StrEnum

from django.utils import timezone

from games.kit.errors import IllegalMove, require_between
from games.lobby.errors import Forbidden
from games.lobby.live.hosts import require_host
from games.lobby.live.records import Change, GameDriver, LiveGame, Seat
from games.lobby.records import Json
from games.poker.bots.roster import bot_named
from games.poker.engine.text.tournament import summary
from games.poker.engine.tournament.config import MOST_PLAYERS, TournamentConfig
from games.poker.engine.tournament.online import OnlineTournament
from games.poker.engine.tournament.seating import Seating
from games.poker.engine.tournament.view import TournamentView
from games.poker.live.bots import require_plays
from games.poker.live.tournament.change import TournamentChange, without_tables
from games.poker.live.tournament.views import LobbyView
from games.poker.records import Pace
from games.poker.repository.codecs import tournaments
from games.poker.tournament_records import LiveTournament


class Request(StrEnum):
    """Each says what is wanted, so asking twice is harmless. All but the first two are the host's."""

    REBUY = "rebuy"
    LEAVE = "leave"
    START = "start"
    PAUSE = "pause"
    RESUME = "resume"
    FILL = "fill"
    """With bots, up to a number of players."""
    REMOVE = "remove"
    FINISH = "finish"
    NORMAL = "normal"
    FAST = "fast"
    INSTANT = "instant"


class TournamentDriver(GameDriver[LobbyView]):
    one_seat_each = True
    seats_move_up = True
    no_room = f"Registration has closed, or all {MOST_PLAYERS} places are taken. You can still watch."

    def bots(self, live: LiveGame) -> Mapping[str, str]:
        return {}

    def seats_to_move(self, live: LiveGame) -> Sequence[int]:
        return []

    def has_room(self, live: LiveGame) -> bool:
        return _as_it_is_now(live).tournament.takes_players

    def is_out(self, live: LiveGame, visitor: int) -> bool:
        entrants = tournaments.read_state(live.state).tournament.entrants
        theirs = [entrants[live.seats[seat].name] for seat in live.seats_of(visitor)]
        return all(each.has_left or not each.chips for each in theirs)

    def status(self, live: LiveGame) -> str:
        return summary(TournamentView.of(_as_it_is_now(live).tournament))

    def changes_others(self, live: LiveGame) -> bool:
        return True

    def setup_again(self, live: LiveGame) -> Json:
        raise IllegalMove("Set up another tournament, and its players can register.")

    def begin(self, kind: str, setup: Json, seats: Sequence[Seat]) -> Change:
        config, bots, starts_at = tournaments.read_setup(setup)
        tournament = OnlineTournament(config, Seating(config.table_size))
        for seat in seats:
            tournament.register(seat.name)
        for bot in bots:
            _add_bot(tournament, bot)
        return without_tables(
            LiveTournament(tournament, starts_at=starts_at), {seat.name: seat.visitor for seat in seats}
        )

    def reseat(self, live: LiveGame, seat: int) -> Change:
        return TournamentChange(live).finish()

    def step(self, live: LiveGame) -> Change:
        return TournamentChange(live).finish()

    def is_behind(self, live: LiveGame) -> bool:
        return any(seat.open for seat in live.seats)

    def catch_up(self, live: LiveGame) -> Change:
        return TournamentChange(live).finish()

    def view(self, live: LiveGame, seats: Sequence[int]) -> LobbyView:
        return self.viewer(live)(seats)

    def viewer(self, live: LiveGame) -> Callable[[Sequence[int]], LobbyView]:
        stored = _as_it_is_now(live)
        tournament, ends = stored.tournament, stored.tournament.last_chance_ends
        public = LobbyView(
            TournamentView.of(tournament),
            table_ids=stored.table_ids,
            starts_at=datetime.fromtimestamp(stored.starts_at, UTC) if stored.starts_at else None,
            is_hand_for_hand=tournament.is_hand_for_hand,
            last_chance=max(ends - tournament.now, 0) if ends and live.in_play else None,
            pace=stored.pace,
            paces=stored.paces,
            news=stored.news,
        )
        standings = {player.name: player for player in public.tournament.players}

        def view(seats: Sequence[int]) -> LobbyView:
            if not seats or (name := live.seats[seats[0]].name) not in standings:
                return public
            return replace(
                public, you=standings[name], may_rebuy=tournament.may_rebuy(tournament.entrants[name])
            )

        return view


def ask(
    live: LiveGame, visitor: int, request: Request, *, name: str, bot: str, players: int
) -> Change | None:
    """`name` is whom to remove. `bot` and `players` are for filling."""
    if request in (Request.REBUY, Request.LEAVE):
        return _for_player(live, visitor, request)
    require_host(live, visitor)
    if request is Request.FINISH and not live.in_play:
        return None
    change = TournamentChange(live)
    tournament = change.tournament
    match request:
        case Request.START:
            tournament.start()
        case Request.PAUSE:
            tournament.pause()
        case Request.RESUME:
            tournament.resume()
        case Request.FILL:
            require_between(players, 2, MOST_PLAYERS, field="players", what="The number of players")
            while len(tournament.entrants) < players:
                _add_bot(tournament, bot)
        case Request.REMOVE:
            tournament.leave(name)
        case Request.FINISH:
            tournament.finish_now()
        case _:
            if Pace(request) not in change.live.paces:
                raise IllegalMove("Too many people are still in the tournament for that pace.")
            change.live.chosen_pace = Pace(request)
    return change.finish(tell_every_table=request in (Request.PAUSE, Request.RESUME))


def change_structure(live: LiveGame, visitor: int, config: TournamentConfig) -> Change:
    require_host(live, visitor)
    change = TournamentChange(live)
    change.tournament.change_structure(config)
    return change.finish(tell_every_table=True)


def _for_player(live: LiveGame, visitor: int, request: Request) -> Change | None:
    if not (seats := live.seats_of(visitor)):
        if request is Request.LEAVE and visitor in live.keepers:
            return None  # A second click.
        raise Forbidden("You are not in this tournament.")
    change = TournamentChange(live)
    act = change.tournament.rebuy if request is Request.REBUY else change.tournament.leave
    act(live.seats[seats[0]].name)
    return change.finish()


def _add_bot(tournament: OnlineTournament, bot: str) -> None:
    require_plays(bot_named(bot).name, tournament.config.table)
    tournament.add_bot(bot)


def _as_it_is_now(live: LiveGame) -> LiveTournament:
    stored = tournaments.read_state(live.state)
    stored.tournament.tick(timezone.now().timestamp())
    return stored
