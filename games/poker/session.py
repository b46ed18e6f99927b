"""One change to a table: what is done at once, what falls due, and what is logged."""

import logging
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from datetime import timedelta
from itertools import count

from django.utils import timezone

from games.kit.chance import secure_source
from games.kit.errors import IllegalMove
from games.kit.words import counted, does
from games.lobby import gate
from games.lobby.errors import Busy
from games.lobby.live.records import Change, Live, Seat
from games.lobby.records import Draft, Event, Json, Result, new_id
from games.poker.bots.policy import draw
from games.poker.bots.roster import BOTS, QUICK
from games.poker.engine.actions import Action
from games.poker.engine.betting import RIVER
from games.poker.engine.play import View
from games.poker.engine.table import Player, Stakes, Table
from games.poker.engine.telling import Happening, tell
from games.poker.equity.calculator import of_hands
from games.poker.repository import hands

PACES = {"slow": 2.0, "normal": 1.0, "fast": 0.4, "instant": 0.0}
"""Seconds for a bot's move."""
RUNOUT_PAUSE, RESULT_PAUSE, SHOWDOWN_PAUSE = 1.8, 3.0, 6.5

logger = logging.getLogger(__name__)


def _ask(bot: str, view: View) -> Action:
    """A user's bot that breaks must not hold the table up."""
    with nullcontext() if bot in QUICK else gate.THINKING.turn():
        try:
            return draw(BOTS[bot](view), secure_source)
        except Exception:
            logger.exception("The bot %s failed, so it checks or folds", bot)
            return view.betting.legal_actions().give_up


class Session:
    def __init__(self, state: Json, seats: Sequence[Seat], live: Live | None = None) -> None:
        self.table = Table.from_json(state["table"])
        self.paused: bool = state["paused"]
        self.started: bool = state["started"]
        self.closing: bool = state["closing"]
        self.chosen_pace: str = state["pace"]
        self.last: Json | None = state["last"]
        self.seats = list(seats)
        self._log: list[Event] = []
        self._saved: list[Draft] = []
        self._live, self._asked = live, self._question()

    @classmethod
    def opening(cls, stakes: Stakes, seats: Sequence[Seat]) -> "Session":
        flags = {"paused": False, "started": False, "closing": False, "pace": "normal", "last": None}
        return cls({"table": Table(stakes).to_json(), **flags}, seats)

    @classmethod
    def of(cls, live: Live) -> "Session":
        return cls(live.state, live.seats, live)

    @property
    def people(self) -> list[Player]:
        return [player for player in self.table.players if player.chair is not None and player.visitor]

    @property
    def pace(self) -> str:
        """Only somebody who plays alone sets it."""
        return self.chosen_pace if len(self.people) == 1 else "normal"

    def note(self, text: str) -> None:
        self._log.append(Event("note", {"text": text}))

    def events(self) -> list[Happening]:
        """The hand so far, with every seat's cards."""
        hand = self.table.hand
        if hand is None:
            return []
        names = [self.table.players[number].name for number in hand.players]
        events, streets = [], 0
        for event in tell(hand.play(), names, of_hands, hand.muckers):
            events.append(event)
            if (streets := streets + (event.kind == "equity")) > hand.revealed:
                break
        return events

    def follow_seats(self) -> None:
        """Make the chairs agree with the lobby's seats."""
        table = self.table
        for chair, seat in enumerate(self.seats):
            player, visitor = table.at(chair), None if seat.bot else seat.visitor
            if seat.closed or (player and (player.visitor, player.bot) == (visitor, seat.bot)):
                continue
            if table.is_tournament and table.hands_dealt and not seat.open:
                raise IllegalMove("Once a sit-and-go has begun, nobody can take over a seat.")
            if player and (seat.bot or seat.visitor) and not (seat.bot and player.bot):
                raise IllegalMove(f"{player.name} is in that seat. Remove them first.")
            if player:
                self.note(f"{does(player.name, 'leave')} the table")
                table.leave(player)
            if seat.open or (table.is_tournament and table.hands_dealt):
                self.seats[chair] = Seat(
                    f"Seat {chair + 1}", closed=table.is_tournament and table.hands_dealt > 0
                )
                continue
            taken = {each.name for each in table.players}
            numbered = (f"{seat.bot.capitalize()} {number}" for number in count(1))
            keeps_name = not seat.bot or (self._live is None and seat.name not in taken)
            name = seat.name if keeps_name else next(name for name in numbered if name not in taken)
            table.sit(chair, name, visitor, seat.bot)
            self.seats[chair] = Seat(name, visitor, seat.bot)
            self.note(f"{does(name, 'sit')} down")

    def act(self, action: Action) -> None:
        hand = self.table.hand
        assert hand
        betting = hand.play().betting
        betting.apply(action)
        hand.actions.append(betting.turns[-1].action)
        if betting.to_act is None:
            hand.muckers = [
                seat for seat, number in enumerate(hand.players) if self.table.players[number].mucks
            ]
            if betting.street == RIVER or len(betting.still_in) == 1:
                self._settle()

    def step(self) -> None:
        """Whatever comes next when nobody acts. `Busy` changes nothing: a bot found no turn to think."""
        table = self.table
        if not table.hand or not table.in_hand:
            return self._deal()
        play = table.hand.play()
        if play.betting.to_act is None:
            table.hand.revealed += 1
            return self._settle() if play.betting.street + table.hand.revealed >= RIVER else None
        player = table.players[table.hand.players[play.betting.to_act]]
        if player.bot in BOTS and player.chair is not None:
            return self.act(_ask(player.bot, play.view()))
        if not player.bot and player.chair is not None and not player.gives_up:
            self.note(f"{does(player.name, 'run')} out of time")
            player.sitting_out = True
        player.gives_up = player.sitting_out
        return self.act(Action("fold") if player.chair is None else play.betting.legal_actions().give_up)

    def wait(self) -> float | None:
        """Seconds until the next step, or None if only a person can move things on."""
        table, speed = self.table, min(PACES[self.pace] + 0.3, 1)
        if self.paused:
            return None
        if not table.hand or not table.in_hand:
            if not self.can_deal():
                return None
            showdown = table.hand and len(table.hand.play().betting.still_in) > 1
            return speed * (SHOWDOWN_PAUSE if showdown else RESULT_PAUSE) if table.hand else 0
        seat = table.hand.play().betting.to_act
        if seat is None:
            return RUNOUT_PAUSE * min(PACES[self.pace], 1)
        player = table.players[table.hand.players[seat]]
        if player.chair is None or player.gives_up:
            return 0
        return PACES[self.pace] if player.bot else table.stakes.clock or None

    def can_deal(self) -> bool:
        table = self.table
        if self.closing or table.is_won or len(table.ready()) < 2:
            return False
        if table.is_tournament:
            return self.started or not any(seat.open for seat in self.seats)
        return any(not player.bot for player in table.ready())  # Bots do not play on in an empty room.

    def change(self, *, restart_clock: bool = False) -> Change:
        with suppress(Busy):  # The step stays due.
            while (wait := self.wait()) == 0:
                self.step()
        table, asks_anew = self.table, self._question() != self._asked
        over = table.is_won or (self.closing and not table.in_hand)
        if over:
            self._log.append(Event("ledger", {"players": self.ledger()}))
        due = None if wait is None or over else timezone.now() + timedelta(seconds=wait)
        if due and self._live and self._live.due and not (asks_anew or restart_clock):
            due = self._live.due
        flags = {
            "paused": self.paused,
            "started": self.started,
            "closing": self.closing,
            "pace": self.chosen_pace,
        }
        state = {"table": table.to_json(), "last": self.last, **flags}
        return Change(state, self._result(), self._log, over, due, asks_anew, self.seats, self._saved)

    def ledger(self) -> list[Json]:
        """As of the end of the last hand, so that it always adds up to zero."""
        rows = [
            {
                "name": p.name,
                "bot": p.bot,
                "bought": p.bought,
                "stack": p.stack,
                "net": p.stack - p.bought,
                "place": p.place,
            }
            for p in self.table.players
        ]
        return [*sorted(rows, key=lambda row: (row["place"] or 0, -int(row["net"] or 0)))]

    def _deal(self) -> None:
        self.table.deal()
        if self.table.is_tournament:
            self.started = True
            self.seats = [replace(seat, closed=True) if seat.open else seat for seat in self.seats]

    def _settle(self) -> None:
        table = self.table
        table.settle()
        draft = hands.to_draft(table, self.events(), new_id())
        self._saved.append(draft)
        self.last = {"id": draft.id, "number": table.hands_dealt, "text": draft.result.text}
        self._log.append(Event("hand", self.last))
        for player in table.players:
            if player.bot and player.chair is not None and not player.stack and not table.is_tournament:
                self.note(f"{does(player.name, 'rebuy')} for {table.rebuy(player):,}")

    def _question(self) -> object:
        hand = self.table.hand
        return hand and (self.table.hands_dealt, len(hand.actions), hand.revealed, hand.settled)

    def _result(self) -> Result:
        played = counted(self.table.hands_dealt, "hand")
        winners = [player.name for player in self.table.players if player.place == 1]
        return Result(f"{does(winners[0], 'win')} after {played}" if winners else played, winners)
