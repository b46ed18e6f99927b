"""One change to a tournament, and so to its tables. All of it is stored in one transaction."""

from dataclasses import replace

from django.utils import timezone

from games.kit.errors import IllegalMove
from games.lobby.live import repository
from games.lobby.live.records import Change, LiveGame, Seat
from games.poker.engine.table import moves
from games.poker.engine.text.tournament import tournament_note
from games.poker.engine.tournament.state import Stage
from games.poker.live.change import TableChange
from games.poker.live.tournament.progress import to_change
from games.poker.live.tournament.tables import Tables
from games.poker.records import Pace
from games.poker.repository.codecs import tournaments
from games.poker.tournament_records import LiveTournament

NEWS_KEPT = 30


class TournamentChange:
    def __init__(self, game: LiveGame) -> None:
        if not game.in_play:
            raise IllegalMove("This tournament is over.")
        self.live = tournaments.read_state(game.state)
        self.tournament = self.live.tournament
        self.tables = Tables(game, self.live)
        self._owners = {seat.name: seat.visitor for seat in game.seats}
        self.tournament.tick(timezone.now().timestamp())
        self._follow_seats(game)

    def finish(self, *, tell_every_table: bool = False) -> Change:
        if (starts_at := next_start(self.live)) is not None and starts_at <= self.tournament.now:
            self.tournament.start()
        dealing = self.tournament.direct(hurried=self.live.pace is Pace.INSTANT)
        self.tables.update(dealing, self._owners, every=tell_every_table)
        change = without_tables(self.live, self._owners)
        return replace(change, others=self.tables.changed(), children=self.tables.opened())

    def _follow_seats(self, game: LiveGame) -> None:
        """Register whoever has joined, and let go of whoever has given up their seat or deleted it."""
        entrants = list(self.tournament.entrants.values())
        for entrant, seat in zip(entrants, game.seats, strict=False):
            if seat.open:
                self.tournament.leave(entrant.name)
            elif entrant.bot and seat.visitor:
                raise IllegalMove("Nobody can take over a seat in a tournament.")
        for seat in game.seats[len(entrants) :]:
            if len(game.seats_of(seat.visitor)) > 1:
                raise IllegalMove("You have already registered.")
            self.tournament.register(seat.name)


def without_tables(live: LiveTournament, owners: dict[str, int | None]) -> Change:
    """The tournament's own part of a change. `owners` are its players' visitors, by name."""
    tournament = live.tournament
    notes = [tournament_note(event) for event in tournament.news]
    live.news = [*live.news, *notes][-NEWS_KEPT:]
    seats = [
        Seat(name, owners.get(name), each.bot, closed=each.has_left and not owners.get(name))
        for name, each in tournament.entrants.items()
    ]
    due = next_start(live) or tournament.next_due()
    return to_change(tournament, state=tournaments.write_state(live), notes=notes, seats=seats, due=due)


def next_start(live: LiveTournament) -> float | None:
    """When it starts by itself. Past its time, it waits for a second player."""
    is_ready = live.tournament.stage is Stage.REGISTERING and len(live.tournament.entrants) > 1
    return live.starts_at if is_ready else None


def after_hand(table: TableChange) -> Change:
    """The change to a table once its hand has been seen, with that to its tournament and the other tables."""
    assert table.live.tournament
    game = repository.load(table.live.tournament.id)
    change = TournamentChange(game)
    tournament, players = change.tournament, table.table.seated.values()
    number = tournament.seating.chairs[next(iter(players)).name].table
    for player in players:
        if player.has_left:
            tournament.leave(player.name)
    stacks = {player.name: player.stack for player in players}
    tournament.finish_hand(number, stacks, hurried=change.live.pace is Pace.INSTANT)
    table.apply(moves.ClearHand())
    change.tables.include(number, table)
    others = [(game, change.finish())]
    return replace(table.as_it_stands(restart_clock=True), others=others)
