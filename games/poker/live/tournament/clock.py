"""Clocks for real tables, as the lobby runs them. Everybody who keeps one is its host."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from django.utils import timezone

from games.kit.errors import IllegalMove
from games.lobby.live.hosts import require_host
from games.lobby.live.records import Change, GameDriver, LiveGame, Seat
from games.lobby.records import Json
from games.poker.engine.text.tournament import summary, tournament_note
from games.poker.engine.tournament import news
from games.poker.engine.tournament.clock import Clock
from games.poker.engine.tournament.config import TournamentConfig
from games.poker.engine.tournament.seating import Seating
from games.poker.engine.tournament.view import TournamentView
from games.poker.live.tournament.progress import to_change
from games.poker.live.tournament.views import ClockView
from games.poker.repository.codecs import tournaments
from games.poker.tournament_records import LiveClock, Undo

UNDOS_KEPT = 20
_FOR_THE_ROOM = (news.Registered, news.Rebought, news.KnockedOut, news.Moved, news.TableBroken)


class ClockDriver(GameDriver[ClockView]):
    no_room = "This is a clock for real tables. Its host adds the players."

    def bots(self, live: LiveGame) -> Mapping[str, str]:
        return {}

    def seats_to_move(self, live: LiveGame) -> Sequence[int]:
        return []

    def is_host(self, live: LiveGame, visitor: int) -> bool:
        return visitor in live.keepers

    def status(self, live: LiveGame) -> str:
        return summary(self.view(live, []).tournament)

    def setup_again(self, live: LiveGame) -> Json:
        raise IllegalMove("Set up another clock to play again.")

    def begin(self, kind: str, setup: Json, seats: Sequence[Seat]) -> Change:
        config = tournaments.read_config(setup)
        clock = Clock(config, Seating(config.table_size))
        for seat in seats:
            clock.register(seat.name)
        clock.draw_seats()
        clock.news.clear()
        return _to_change(LiveClock(clock))

    def reseat(self, live: LiveGame, seat: int) -> Change:
        raise IllegalMove(self.no_room)

    def step(self, live: LiveGame) -> Change:
        """A new level, which every screen must be told of."""
        return replace(_to_change(_as_it_is_now(live)), outdates_moves=False)

    def view(self, live: LiveGame, seats: Sequence[int]) -> ClockView:
        stored = _as_it_is_now(live)
        return ClockView(
            TournamentView.of(stored.clock),
            next_move=stored.clock.seating.next_move(),
            undo=stored.undo[-1].what if stored.undo else "",
            news=stored.news,
        )


def act(live: LiveGame, visitor: int, action: Callable[[Clock], None], *, what: str = "") -> Change:
    """Do something for the host. With `what`, which says what it was, it can be undone."""
    stored = _open(live, visitor)
    if what:
        stored.undo = [*stored.undo, Undo(what, tournaments.write_progress(stored.clock))][-UNDOS_KEPT:]
    action(stored.clock)
    return _to_change(stored)


def undo(live: LiveGame, visitor: int) -> Change:
    stored = _open(live, visitor)
    if not stored.undo:
        raise IllegalMove("There is nothing to undo.")
    last = stored.undo.pop()
    stored.clock.go_back_to(tournaments.read_progress(Clock, stored.clock.config, last.progress))
    stored.news = []
    return _to_change(stored, f"Undone: {last.what}")


def change_structure(live: LiveGame, visitor: int, config: TournamentConfig) -> Change:
    """Nothing earlier can be undone, since its levels may have gone."""
    stored = _open(live, visitor)
    stored.clock.change_structure(config)
    stored.undo = []
    return _to_change(stored)


def add_host(live: LiveGame, visitor: int) -> Change | None:
    if visitor in live.keepers or not live.in_play:
        return None
    return replace(_to_change(_as_it_is_now(live)), keepers=[visitor], outdates_moves=False)


def _open(live: LiveGame, visitor: int) -> LiveClock:
    require_host(live, visitor)
    if not live.in_play:
        raise IllegalMove("This tournament is over.")
    return _as_it_is_now(live)


def _as_it_is_now(live: LiveGame) -> LiveClock:
    stored = tournaments.read_clock(live.state)
    stored.clock.tick(timezone.now().timestamp())
    return stored


def _to_change(stored: LiveClock, *notes: str) -> Change:
    clock = stored.clock
    if for_the_room := [event for event in clock.news if isinstance(event, _FOR_THE_ROOM)]:
        stored.news = [tournament_note(event) for event in for_the_room]
    elif news.Announcement.SEATS_DRAWN in clock.news:
        stored.news = []
    seconds_left = clock.timer.seconds_left(clock.config.levels)
    return to_change(
        clock,
        state=tournaments.write_clock(stored),
        notes=[*notes, *map(tournament_note, clock.news)],
        seats=[Seat(name, closed=True) for name in clock.entrants],
        due=clock.now + seconds_left if clock.is_timer_running and seconds_left is not None else None,
    )
