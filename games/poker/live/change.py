"""One change to a table: the moves made, the steps that follow at once, and what is to be stored."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Self

from django.utils import timezone

from games.kit.errors import IllegalMove
from games.kit.words import counted, does
from games.lobby.errors import Busy
from games.lobby.live.records import Change, LiveGame, Seat
from games.lobby.records import new_id
from games.lobby.saved.records import Draft, Event, Result
from games.poker.engine.hand.codec import write_event
from games.poker.engine.table import moves
from games.poker.engine.table.moves import HostRequest, Move, PlayerRequest, Waiting
from games.poker.engine.text.table import table_note
from games.poker.live.all_ins import equities
from games.poker.live.bots import bots_action, require_plays, watch
from games.poker.live.timing import seconds_until_step
from games.poker.records import HandLink, LiveTable, Pace
from games.poker.repository.codecs import played_hands, table_logs, tables

NEWS_KEPT = 4


def empty_seat(number: int) -> Seat:
    """At a tournament's table, where nobody may sit down by themselves."""
    return Seat(f"Seat {number + 1}", closed=True)


class TableChange:
    def __init__(self, live: LiveTable, seats: Sequence[Seat], due: datetime | None = None) -> None:
        self.live = live
        self.table = live.table
        self._seats = list(seats)
        self._due = due
        self._began_at = self._progress()
        self._log: list[Event] = []
        self._hands: list[Draft] = []
        self._extended: list[tuple[str, Sequence[Event]]] = []

    @classmethod
    def of(cls, game: LiveGame) -> Self:
        """A change to a stored table, whose players already agree with the lobby's seats."""
        if not game.in_play:
            raise IllegalMove("This table has closed.")
        change = cls(tables.read_state(game.state, equities), game.seats, game.due)
        change.follow_seats()
        return change

    def apply(self, move: Move) -> None:
        """Make a move, and log what comes of it."""
        for event in self.table.apply(move):
            if isinstance(event, moves.HandFinished):
                self._save(event)
                watch(self.live)
                continue
            if isinstance(event, moves.ShownAfterwards):
                if self.live.last_hand:
                    entries = [Event(*write_event(each)) for each in event.events]
                    self._extended.append((self.live.last_hand.id, entries))
                continue
            self._log.append(table_logs.note_entry(note := table_note(event, self.table.config.decimals)))
            if isinstance(event, moves.CalledOff):
                self.live.notice = note
            else:
                self.live.news = [*self.live.news, note][-NEWS_KEPT:]
        if isinstance(move, moves.DealHand | moves.ClearHand):
            self.live.news = []
        elif move is HostRequest.START:
            self._free_vacated_seats()
        elif isinstance(move, moves.Depart):
            self._seats[move.table_seat] = empty_seat(move.table_seat)
        elif isinstance(move, moves.Arrive):
            player = self.table.seated[move.table_seat]
            self._seats[move.table_seat] = Seat(player.name, player.owner, player.bot, closed=player.has_left)
        elif isinstance(move, moves.Leave) and self.table.is_directed:
            self._seats[move.table_seat] = empty_seat(move.table_seat)

    def _free_vacated_seats(self) -> None:
        for number, seat in enumerate(self._seats):
            if number not in self.table.seated and not seat.closed:
                self._seats[number] = Seat(f"Seat {number + 1}")

    def follow_seats(self, *, opening: bool = False) -> None:
        """Sit players down and stand them up, until the table agrees with the lobby's seats."""
        for number, seat in enumerate(self._seats):
            player = self.table.seated.get(number)
            owner = None if seat.bot else seat.visitor
            if seat.closed or (player and (player.owner, player.bot) == (owner, seat.bot)):
                continue
            if seat.open:
                if player:
                    self.apply(moves.Leave(number))
                self._seats[number] = Seat(f"Seat {number + 1}", closed=self.table.entry_is_closed)
            else:
                if seat.bot:
                    require_plays(seat.bot, self.table.next_config or self.table.config)
                # A bot that is added later would get the name of whoever sat there last.
                name = seat.name if opening or not seat.bot else ""
                self.apply(moves.Sit(number, name, owner=owner, bot=seat.bot))
                self._seats[number] = Seat(self.table.seated[number].name, owner, seat.bot)
                if seat.invited and owner:
                    self.apply(moves.Ask(number, PlayerRequest.SIT_OUT))

    def step(self, *, hurried: bool = False) -> None:
        """Do what the table is waiting for, as if its time had come. `Busy` changes nothing."""
        match self.table.waiting_for():
            case Waiting.DEAL:
                self.apply(moves.DealHand())
            case Waiting.RUN_OUT:
                self.apply(moves.RunOut())
            case Waiting.ABSENT_PLAYER:
                self.apply(moves.ActForAbsent())
            case Waiting.PERSON | Waiting.AGREEMENT:
                self.apply(moves.TimeOut())
            case Waiting.BOT:
                self._move_the_bot(hurried=hurried or self.live.pace is Pace.INSTANT)

    def finish(self, *, restart_clock: bool = False) -> Change:
        """Make every step that needs no pause, and give all that has happened."""
        with suppress(Busy):  # The step stays due.
            while seconds_until_step(self.live) == 0 and self.table.waiting_for() is not Waiting.DIRECTOR:
                self.step()
        return self.as_it_stands(restart_clock=restart_clock)

    def as_it_stands(self, *, restart_clock: bool = False) -> Change:
        """All that has happened, with the next step left due."""
        table = self.table
        has_moved_on = self._progress() != self._began_at
        if table.is_over:
            self._log.append(table_logs.ledger_entry(table.ledger()))
        if table.entry_is_closed:
            self._seats = [replace(seat, closed=True) if seat.open else seat for seat in self._seats]
        return Change(
            state=tables.write_state(self.live),
            result=self._result(),
            log=self._log,
            over=table.is_over,
            due=self._next_due(restart=has_moved_on or restart_clock),
            outdates_moves=has_moved_on,
            seats=self._seats,
            saved=self._hands,
            extended=self._extended,
        )

    def _move_the_bot(self, *, hurried: bool) -> None:
        bot = self.table.to_act
        assert bot
        assert bot.table_seat is not None
        self.apply(moves.Act(bot.table_seat, bots_action(bot.bot, self.live, hurried=hurried)))

    def _save(self, hand: moves.HandFinished) -> None:
        if self.table.is_directed and not any(hand.owners):  # Nobody would keep it, and there are thousands.
            self.live.last_hand = None
            return
        draft = played_hands.to_draft(hand, new_id())
        self._hands.append(draft)
        self.live.last_hand = HandLink(draft.id, hand.number, draft.result.text)
        self.live.notice = ""
        self._log.append(table_logs.hand_entry(self.live.last_hand))

    def _next_due(self, *, restart: bool) -> datetime | None:
        seconds = None if self.table.is_over else seconds_until_step(self.live)
        if seconds is None:
            return None
        # What is shown after a hand needs time to be seen.
        if seconds and self._due and not restart and not self._extended:
            return self._due
        return timezone.now() + timedelta(seconds=seconds)

    def _progress(self) -> object:
        """How far play has got. Once this changes, a move that was on its way is stale."""
        hand = self.table.hand
        return hand and (
            self.table.hands_dealt,
            len(hand.actions),
            bool(hand.asked),
            hand.revealed,
            hand.settled,
        )

    def _result(self) -> Result:
        played = counted(self.table.hands_dealt, "hand")
        winner = self.table.winner
        if winner is None or self.table.is_directed:
            return Result(played, [])
        return Result(f"{does(winner.name, 'win')} after {played}", [winner.name])
