"""Bringing a tournament's tables into line with it."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from games.lobby.live import repository
from games.lobby.live.records import Change, LiveGame
from games.lobby.records import LONGEST_TITLE, new_id
from games.lobby.saved.records import Draft
from games.poker.engine.table import moves
from games.poker.engine.table.moves import HostRequest
from games.poker.engine.table.player import Player
from games.poker.engine.table.rules import Table
from games.poker.engine.tournament.seating import Chair
from games.poker.engine.tournament.state import Stage
from games.poker.live.change import TableChange, empty_seat
from games.poker.records import LiveTable, TournamentNote
from games.poker.repository.codecs import tables as codec
from games.poker.tournament_records import LiveTournament


class Tables:
    """Made before a change to the tournament. Afterwards `update` opens only those that it has touched."""

    def __init__(self, game: LiveGame, live: LiveTournament) -> None:
        self._game, self._live, self._tournament = game, live, live.tournament
        self._before = self._orders()
        self._changes: dict[int, TableChange] = {}
        self._loaded: dict[int, LiveGame] = {}
        self._new: dict[int, str] = {}

    def include(self, number: int, change: TableChange) -> None:
        """A table that is being changed already. Whoever opened it stores it."""
        self._changes[number] = change

    def update(self, dealing: Collection[int], owners: Mapping[str, int | None], *, every: bool) -> None:
        after = self._orders()
        for number in sorted({*self._before, *after}):
            is_touched = every or number in dealing or self._before.get(number) != after.get(number)
            if is_touched and number not in self._changes:
                self._changes[number] = self._load(number) if number in self._before else self._open(number)
        travellers = self._stand_players_up()
        for number, change in self._changes.items():
            if number in after:
                self._seat_players(number, change, travellers, owners)
                self._instruct(number, change, deals=number in dealing)
            else:
                change.apply(HostRequest.CLOSE)
                del self._live.table_ids[number]

    def changed(self) -> list[tuple[LiveGame, Change]]:
        return [(game, self._changes[number].as_it_stands()) for number, game in self._loaded.items()]

    def opened(self) -> list[tuple[Draft, Change]]:
        return [self._draft(number, table_id) for number, table_id in self._new.items()]

    def _orders(self) -> dict[int, object]:
        """All that each table must be told of at once. The rest can wait for its next hand."""
        tournament = self._tournament
        common = tournament.stage, tournament.timer.level, tournament.is_hand_for_hand, self._live.pace
        return {
            number: (
                [name and (name, tournament.entrants[name].has_left) for name in table.seats],
                tournament.hold_on(number),
                common,
            )
            for number, table in tournament.seating.tables.items()
        }

    def _load(self, number: int) -> TableChange:
        self._loaded[number] = repository.load(self._live.table_ids[number])
        return TableChange.of(self._loaded[number])

    def _open(self, number: int) -> TableChange:
        self._live.table_ids[number] = self._new[number] = new_id()
        config = self._tournament.config.table
        seats = [empty_seat(seat) for seat in range(config.seats)]
        return TableChange(LiveTable(Table(config, is_directed=True)), seats)

    def _stand_players_up(self) -> dict[str, Player]:
        """Those who are no longer to sit where they do, by name."""
        chairs, places = self._tournament.seating.chairs, self._tournament.places()
        travellers = {}
        for number, change in self._changes.items():
            if self._tournament.stage is Stage.FINISHED:
                change.apply(moves.ClearHand())
            for seat, player in change.table.seated.items():
                if (chair := chairs.get(player.name)) != Chair(number, seat):
                    moved_to = self._live.table_ids[chair.table] if chair else ""
                    change.apply(moves.Depart(seat, moved_to, places.get(player.name)))
                    travellers[player.name] = player
        return travellers

    def _seat_players(
        self,
        number: int,
        change: TableChange,
        travellers: Mapping[str, Player],
        owners: Mapping[str, int | None],
    ) -> None:
        for seat, name in enumerate(self._tournament.seating.tables[number].seats):
            if name is None:
                continue
            entrant = self._tournament.entrants[name]
            if seat not in change.table.seated:
                newcomer = Player(name, owners.get(name), entrant.bot, None, stack=entrant.chips, bought=0)
                change.apply(moves.Arrive(seat, travellers.get(name, newcomer)))
            player = change.table.seated[seat]
            if entrant.has_left and not (player.has_left and player.sitting_out):
                change.apply(moves.Leave(seat))

    def _instruct(self, number: int, change: TableChange, *, deals: bool) -> None:
        tournament = self._tournament
        seconds_left = tournament.timer.seconds_left(tournament.config.levels)
        is_counting = tournament.is_timer_running and seconds_left is not None
        change.live.tournament = TournamentNote(
            id=self._game.id,
            level_ends=tournament.now + (seconds_left or 0) if is_counting else None,
            next_blinds=tournament.config.blinds_after(tournament.timer.level),
            hold=tournament.hold_on(number),
            players_left=tournament.players_left,
            is_hand_for_hand=tournament.is_hand_for_hand,
            prizes=self._final_prizes(),
        )
        change.live.chosen_pace = self._live.pace
        change.table.is_held = change.live.tournament.hold is not None
        change.apply(HostRequest.PAUSE if tournament.stage is Stage.PAUSED else HostRequest.RESUME)
        if deals:
            assert tournament.level.blinds
            change.apply(moves.DealAt(tournament.level.blinds))
            assert change.table.positions
            tournament.seating.tables[number].big_blind = change.table.positions.big

    def _final_prizes(self) -> tuple[float, ...]:
        tournament = self._tournament
        if len(tournament.seating.tables) > 1 or tournament.takes_players or tournament.takes_rebuys:
            return ()
        return tuple(map(float, tournament.payouts[: tournament.players_left]))

    def _draft(self, number: int, table_id: str) -> tuple[Draft, Change]:
        config, first = self._tournament.config.table, self._changes[number].as_it_stands()
        draft = Draft(
            id=table_id,
            game="poker",
            kind=codec.KIND,
            format_version=codec.VERSION,
            title=f"Table {number} · {self._game.title}"[:LONGEST_TITLE],
            names=[seat.name for seat in first.seats or ()],
            setup={**codec.write_config(config), "tournament": self._game.id},
            log=[],
            result=first.result,
        )
        return draft, replace(first, outdates_moves=True)
