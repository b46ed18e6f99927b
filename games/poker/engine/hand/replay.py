"""How the table stands after some events. It runs no rule, so it can follow any site's hands."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from games.poker.engine.betting.chips import Chips
from games.poker.engine.hand.events import (
    UNKNOWN,
    Board,
    CardNames,
    Equities,
    Fold,
    Gather,
    HandEvent,
    HoleCards,
    HouseDrop,
    Muck,
    Post,
    PotPaid,
    Rake,
    Show,
    SidePayment,
    UncalledBet,
    Undealt,
    Wager,
)


def count(chips: Chips, event: HandEvent) -> None:
    """Move the chips that the event moves."""
    if isinstance(event, Fold):
        chips.fold(event.seat)
    elif isinstance(event, Wager):
        chips.wager(event.seat, event.amount)
    elif isinstance(event, Post):
        chips.post(event.seat, event.amount, event.kind)
    elif isinstance(event, Gather):
        chips.gather()
    elif isinstance(event, UncalledBet):
        chips.give_back(event.seat, event.amount)
    elif isinstance(event, PotPaid):
        for seat, amount in event.awards:
            chips.pay_winner(seat, amount)
    elif isinstance(event, Rake):
        chips.take_rake(event.amount)
    elif isinstance(event, HouseDrop):
        chips.add_dead_money(event.amount)
    elif isinstance(event, SidePayment):
        chips.pay_outside_the_pot(event.seat, event.amount)


def chips_after(stacks: Sequence[int | None], events: Iterable[HandEvent]) -> Chips:
    chips = Chips(stacks)
    for event in events:
        count(chips, event)
    return chips


class Price(NamedTuple):
    """What a player faces."""

    name: str
    call: int
    pot: int
    """What the player could win, with the call."""

    @property
    def odds(self) -> float:
        return self.call / self.pot


@dataclass
class SeatState:
    """All that can be seen of one player but their chips."""

    name: str
    cards: CardNames = ()
    """As far as they are known."""
    out: bool = False
    """Whether they have folded or mucked."""
    shown: bool = False
    last_action: Wager | Muck | None = None
    went_all_in: bool = False
    """With that action."""
    equity: float | None = None
    won: int = 0


class ReplayState:
    def __init__(self, names: Sequence[str], stacks: Sequence[int | None]) -> None:
        self.seats = [SeatState(name) for name in names]
        self.chips = Chips(stacks)
        self.boards: dict[int, CardNames] = {}
        """By run."""
        self.undealt: dict[int, CardNames] = {}
        """The rest of each board, if somebody looked after the hand."""
        self.gathered: Sequence[int] = ()
        """The size of each pot, when the last street ended."""
        self.paid: list[PotPaid] = []

    @classmethod
    def after(cls, names: Sequence[str], stacks: Sequence[int | None], events: Iterable[HandEvent]) -> Self:
        state = cls(names, stacks)
        for event in events:
            state.apply(event)
        return state

    @property
    def board(self) -> CardNames:
        """The first, if there are several."""
        return self.boards.get(0, ())

    def price(self, seat: int) -> Price:
        bets = self.chips.bets
        call = min(max(bets) - bets[seat], self.chips.stacks[seat])
        out_of_reach = sum(max(bet - bets[seat] - call, 0) for bet in bets)
        return Price(self.seats[seat].name, call, self.chips.pot + call - out_of_reach)

    def apply(self, event: HandEvent) -> None:
        count(self.chips, event)
        if isinstance(event, Wager | Muck):
            seat = self.seats[event.seat]
            seat.out = isinstance(event, Fold | Muck)
            seat.last_action = event
            seat.went_all_in = (
                isinstance(event, Wager) and event.amount > 0 and not self.chips.stacks[event.seat]
            )
        elif isinstance(event, HoleCards | Show):
            seat = self.seats[event.seat]
            # Somebody who shows one card still sees their others.
            known = seat.cards if len(seat.cards) == len(event.cards) else event.cards
            seat.cards = [own if new == UNKNOWN else new for own, new in zip(known, event.cards, strict=True)]
            seat.shown = isinstance(event, Show) and not seat.out
        elif isinstance(event, Gather):
            self.gathered = event.pots
        elif isinstance(event, Board):
            self._deal(event)
        elif isinstance(event, Undealt):
            self.undealt[event.run] = event.cards
        elif isinstance(event, Equities):
            for number, share in event.shares:
                self.seats[number].equity = share
        elif isinstance(event, PotPaid):
            self.paid.append(event)
            for number, amount in event.awards:
                self.seats[number].won += amount

    def _deal(self, board: Board) -> None:
        self.boards[board.run] = board.cards
        for seat, stack in zip(self.seats, self.chips.stacks, strict=True):
            seat.equity = None
            if stack and not seat.out:  # They will act again.
                seat.last_action = None
