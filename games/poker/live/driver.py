"""Poker tables, as the lobby runs them."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from django.utils import timezone

from games.kit.errors import IllegalMove, require_choice
from games.lobby.errors import Busy, Forbidden, Stale
from games.lobby.live.hosts import require_host
from games.lobby.live.records import Change, GameDriver, LiveGame, Seat
from games.lobby.records import Json
from games.poker.bots.roster import table_bots
from games.poker.engine.betting.actions import Action
from games.poker.engine.hand.state import Cards
from games.poker.engine.table import moves
from games.poker.engine.table.config import TableConfig
from games.poker.engine.table.moves import HostRequest, PlayerRequest, Waiting
from games.poker.engine.table.rules import Table
from games.poker.engine.table.view import Views
from games.poker.live.all_ins import equities
from games.poker.live.bots import opponents, require_plays
from games.poker.live.change import TableChange
from games.poker.live.timing import seconds_until_step
from games.poker.live.tournament.change import after_hand
from games.poker.live.view import LiveTableView
from games.poker.records import LiveTable, Pace
from games.poker.repository.codecs import tables

NEXT_HAND, CALL, SHOW_CARDS = "next_hand", "call", "show_cards"
REQUESTS = (*PlayerRequest, CALL, SHOW_CARDS, NEXT_HAND, *Pace, *HostRequest)
FOR_ONE_HAND = (
    CALL,
    SHOW_CARDS,
    PlayerRequest.CHECK_FOLD,
    PlayerRequest.RUN_TWICE,
    PlayerRequest.RUN_ONCE,
    PlayerRequest.RABBIT,
)


class TableDriver(GameDriver[LiveTableView]):
    one_seat_each = True

    def bots(self, live: LiveGame) -> Mapping[str, str]:
        return {} if live.parent_row else table_bots()

    def setup_again(self, live: LiveGame) -> Json:
        """The rules as the host last changed them."""
        if live.parent_row:
            raise IllegalMove("This table was part of a tournament. Set up another tournament to play again.")
        return tables.write_config(tables.read_state(live.state).table.config)

    def seats_to_move(self, live: LiveGame) -> Sequence[int]:
        table = tables.read_state(live.state).table
        player = None if table.paused else table.to_act
        waited_for = [player] if player else filter(table.is_asked, table.dealt_in)
        return [each.table_seat for each in waited_for if each.table_seat is not None]

    def seats_again(self, live: LiveGame) -> Sequence[Seat]:
        """Every seat, so one that was closed is open again."""
        return [Seat(seat.name) if seat.closed else seat for seat in live.seats]

    def begin(self, kind: str, setup: Json, seats: Sequence[Seat]) -> Change:
        change = TableChange(LiveTable(Table(tables.read_config(setup), calculator=equities)), seats)
        change.follow_seats(opening=True)
        return change.finish()

    def reseat(self, live: LiveGame, seat: int) -> Change:
        return TableChange.of(live).finish()

    def step(self, live: LiveGame) -> Change:
        change = TableChange.of(live)
        if change.table.waiting_for() is Waiting.DIRECTOR:
            return after_hand(change)
        if seconds_until_step(change.live) is not None:
            change.step()
        return change.finish(restart_clock=True)

    def accept(self, live: LiveGame, visitor: int) -> Change | None:
        change = TableChange.of(live)
        table_seat = _own_seat(change.table, live, live.seats_of(visitor))
        if table_seat is None or not change.table.seated[table_seat].sitting_out:
            return None
        change.apply(moves.Ask(table_seat, PlayerRequest.COME_BACK))
        return change.finish()

    def needs_company(self, live: LiveGame) -> bool:
        """A cash table deals no new hand to an empty room."""
        table = tables.read_state(live.state).table
        return not table.is_tournament and table.waiting_for() is Waiting.DEAL

    def with_visitor_replaced(self, state: Json, old: int, new: int) -> Json:
        """If both have played here, the line of the ledger that goes on is the one that is seated."""
        stored = tables.read_state(state)
        theirs = [player for player in stored.table.players if player.owner in (old, new)]
        for place, player in enumerate(sorted(theirs, key=lambda player: player.table_seat is None)):
            player.owner = new if place == 0 else None
        return tables.write_state(stored)

    def changes_others(self, live: LiveGame) -> bool:
        return live.parent_row is not None and tables.is_between_directed_hands(live.state)

    def moved_to(self, live: LiveGame, visitor: int) -> str:
        """Their next table, or else the tournament's lobby."""
        if live.in_play and live.seats_of(visitor):
            return ""
        stored = tables.read_state(live.state)
        player = next((each for each in stored.table.players if each.owner == visitor), None)
        return (player.moved_to or stored.tournament.id) if player and stored.tournament else ""

    def is_behind(self, live: LiveGame) -> bool:
        return any(owner not in live.keepers for owner in tables.read_owners(live.state))

    def catch_up(self, live: LiveGame) -> Change:
        """Stand up and forget whoever no longer keeps the table. A restore could reuse their number."""
        change = TableChange.of(live)
        for player in change.table.players:
            if player.owner not in live.keepers:
                player.owner = None
        return change.as_it_stands()  # A fold that this brings due is a step of its own.

    def recover(self, live: LiveGame) -> Change:
        change = TableChange(tables.read_state(live.state), live.seats)
        change.apply(moves.CallOff())
        return change.as_it_stands()

    def view(self, live: LiveGame, seats: Sequence[int]) -> LiveTableView:
        return self.viewer(live)(seats)

    def viewer(self, live: LiveGame) -> Callable[[Sequence[int]], LiveTableView]:
        stored = tables.read_state(live.state, equities)
        table, views, seconds_left = stored.table, Views(stored.table), None
        if live.due and table.waiting_for() in (Waiting.PERSON, Waiting.AGREEMENT):
            seconds_left = max((live.due - timezone.now()).total_seconds(), 0)
        level_ends = stored.tournament.level_ends if stored.tournament else None
        return lambda seats: LiveTableView(
            table=table.view(_own_seat(table, live, seats), views),
            pace=stored.pace,
            seconds_left=seconds_left,
            last_hand=stored.last_hand,
            notice=stored.notice,
            news=stored.news,
            tournament=stored.tournament,
            level_seconds_left=level_ends and max(level_ends - timezone.now().timestamp(), 0),
            opponents=partial(opponents, stored),
        )


def bet(live: LiveGame, visitor: int, action: Action) -> Change:
    change = TableChange.of(live)
    seconds_left = int((live.due - timezone.now()).total_seconds()) if live.due else 0
    change.apply(moves.Act(_require_seat(change.table, live, visitor), action, max(seconds_left, 0)))
    return change.finish()


def change_rules(live: LiveGame, visitor: int, changed: Callable[[TableConfig], TableConfig]) -> Change:
    """`changed` gives the new rules from those that the next hand would have had."""
    require_host(live, visitor)
    change = TableChange.of(live)
    table = change.table
    config = changed(table.next_config or table.config).check()
    for player in table.seated.values():
        if player.bot:
            require_plays(player.bot, config)
    change.apply(moves.ChangeRules(config))
    return change.finish()


def ask(
    live: LiveGame, visitor: int, request: str, hand: int | None, *, amount: int = 0, cards: Cards = ()
) -> Change | None:
    """Anything but a bet. `hand` guards the requests that would mean something else in the next hand."""
    require_choice(request, REQUESTS, field="request")
    change = TableChange.of(live)
    if hand not in (None, change.table.hands_dealt):
        if request == NEXT_HAND:
            return None
        if request in FOR_ONE_HAND:
            raise Stale("That hand was already over, so that was not done.")
    if request in tuple(HostRequest):
        require_host(live, visitor)
        change.apply(HostRequest(request))
        return change.finish()

    table_seat = _require_seat(change.table, live, visitor)
    if request in tuple(PlayerRequest):
        change.apply(moves.Ask(table_seat, PlayerRequest(request), amount))
        return change.finish()
    if request == SHOW_CARDS:
        change.apply(moves.ShowCards(table_seat, cards))
        return change.finish()
    if request == CALL:
        change.apply(moves.CallInAdvance(table_seat, amount))
        return change.finish()
    if not change.table.has_one_person:
        raise IllegalMove("That is only for a table where all your opponents are bots.")
    if request == NEXT_HAND:
        _hurry(change, table_seat)
        return change.finish()
    change.live.chosen_pace = Pace(request)
    return change.finish(restart_clock=True)


def _hurry(change: TableChange, table_seat: int) -> None:
    """Finish the hand with no pauses, and deal the next."""
    table = change.table
    if table.paused:
        raise IllegalMove("The table is paused.")
    if not table.is_done_with_hand(table.seated[table_seat]):
        raise IllegalMove("Finish this hand first.")
    with suppress(Busy):  # The hand goes on at its own pace.
        while table.in_hand:
            change.step(hurried=True)
        change.step()


def _own_seat(table: Table, live: LiveGame, seats: Sequence[int]) -> int | None:
    """The seat, of these, whose player is the visitor too. So a newcomer never sees a leaver's cards."""
    seated = table.seated
    return next(
        (seat for seat in seats if seat in seated and seated[seat].owner == live.seats[seat].visitor), None
    )


def _require_seat(table: Table, live: LiveGame, visitor: int) -> int:
    table_seat = _own_seat(table, live, live.seats_of(visitor))
    if table_seat is None:
        raise Forbidden("You have no seat at this table.")
    return table_seat
