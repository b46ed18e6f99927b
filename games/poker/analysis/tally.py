"""Following a hand's events, to note what each seat does."""

from collections.abc import Sequence
from math import inf

from games.poker.analysis.flags import Flag
from games.poker.analysis.positions import Position
from games.poker.engine.betting.posts import NOT_BETS, PostKind
from games.poker.engine.hand.events import (
    CASHED_OUT,
    Bet,
    Board,
    Call,
    CardNames,
    Check,
    Fold,
    HandEvent,
    Post,
    PotPaid,
    Raise,
    Rake,
    Wager,
)

FLOP, TURN = 3, 4
"""In cards."""
_STEALERS = (Position.CUTOFF, Position.BUTTON, Position.SMALL_BLIND)
_BLINDS = (Position.SMALL_BLIND, Position.BIG_BLIND)
_RAISES = (Bet, Raise)


class Tally:
    def __init__(self, seats: Sequence[Position], stacks: Sequence[int | None]) -> None:
        size = len(seats)
        self.flags = [0] * size
        self.bets = [0] * size
        self.calls = [0] * size
        self.put_in = [0] * size
        """In bets, with any that was not called."""
        self.stacks = [inf if stack is None else stack for stack in stacks]
        """At the deal, less the antes."""
        self.won = [0] * size
        self.rake = 0
        self.still_in = set(range(size))
        self.board: CardNames = ()
        self.board_size_at_last_wager = 0
        self.raisers_before_flop: list[int] = []
        self.is_bomb_pot = False
        self._positions = seats
        self._entries = 0
        """The calls and raises before the flop."""
        self._bettors: list[int] = []
        """Who has bet or raised on this street, in order."""
        self._checkers: set[int] = set()
        self._began_heads_up = False
        self._c_bettor: int | None = None
        """Whose c-bet is the last bet of the flop."""

    def add(self, event: HandEvent) -> None:
        if isinstance(event, Wager):
            self.board_size_at_last_wager = len(self.board)
            if self.board:
                self._after_flop(event)
            elif not self.is_bomb_pot:  # Some files have checks there, which are nobody's choice.
                self._before_flop(event)
            self.put_in[event.seat] += event.amount
            if isinstance(event, Fold):
                self.still_in.discard(event.seat)
        elif isinstance(event, Post):
            if event.kind in NOT_BETS:
                self.stacks[event.seat] -= event.amount
            else:
                self.put_in[event.seat] += event.amount
            self.is_bomb_pot |= event.kind is PostKind.BOMB_POT
        elif isinstance(event, Board) and event.run == 0:
            self._deal(event.cards)
        elif isinstance(event, PotPaid):
            for seat, amount in event.awards:
                self.flags[seat] |= Flag.WON
                self.won[seat] += amount
        elif isinstance(event, Rake) and event.kind != CASHED_OUT:
            self.rake += event.amount

    def _deal(self, board: CardNames) -> None:
        if not self.board:
            for seat in self.still_in:
                self.flags[seat] |= Flag.SAW_FLOP
        self.board = board
        self._bettors, self._checkers = [], set()
        self._began_heads_up = len(self.still_in) == 2

    def _could_raise(self, wager: Wager) -> bool:
        """Against an all-in there may be no chips to raise with, or nobody to raise."""
        bet = max(self.put_in)
        deeper = [seat for seat in self.still_in if self.stacks[seat] > bet]
        return isinstance(wager, _RAISES) or (wager.seat in deeper and len(deeper) > 1)

    def _before_flop(self, wager: Wager) -> None:
        seat, raisers = wager.seat, self.raisers_before_flop
        raises, folds = isinstance(wager, _RAISES), isinstance(wager, Fold)
        flags: int = Flag.HAD_A_DECISION
        if not self._entries and self._positions[seat] in _STEALERS:
            flags |= Flag.COULD_STEAL | Flag.STEAL * raises
        elif len(raisers) == 1:
            flags |= Flag.COULD_THREE_BET * self._could_raise(wager) | Flag.THREE_BET * raises
            if (
                self._entries == 1
                and self.flags[raisers[0]] & Flag.STEAL
                and self._positions[seat] in _BLINDS
            ):
                flags |= Flag.FACED_STEAL | Flag.FOLDED_TO_STEAL * folds
        elif len(raisers) == 2:
            flags |= Flag.COULD_FOUR_BET * self._could_raise(wager) | Flag.FOUR_BET * raises
            if raisers[0] == seat:
                flags |= Flag.FACED_THREE_BET | Flag.FOLDED_TO_THREE_BET * folds
        if wager.amount:
            flags |= Flag.PUT_CHIPS_IN
            self._entries += 1
        if raises:
            flags |= Flag.RAISED
            raisers.append(seat)
        self.flags[seat] |= flags

    def _after_flop(self, wager: Wager) -> None:
        seat, bets, street = wager.seat, isinstance(wager, _RAISES), len(self.board)
        flags = 0
        if street == FLOP and not self._bettors and self.raisers_before_flop[-1:] == [seat]:
            flags |= Flag.COULD_C_BET | Flag.C_BET * bets
        elif street == FLOP and self._c_bettor is not None:
            flags |= Flag.FACED_C_BET | Flag.FOLDED_TO_C_BET * isinstance(wager, Fold)
        elif street == TURN and not self._bettors and self._c_bettor == seat:
            flags |= Flag.COULD_C_BET_TURN | Flag.C_BET_TURN * bets
        if self._bettors and seat in self._checkers:
            flags |= Flag.COULD_CHECK_RAISE * self._could_raise(wager) | Flag.CHECK_RAISE * bets
            self._checkers.remove(seat)
        if street > FLOP and self._began_heads_up:
            flags |= Flag.HEADS_UP_LATE
        self.flags[seat] |= flags | Flag.BET_AFTER_FLOP * bets

        if bets:
            self.bets[seat] += 1
            self._bettors.append(seat)
            if street == FLOP:
                self._c_bettor = seat if flags & Flag.C_BET else None
        elif isinstance(wager, Call):
            self.calls[seat] += 1
        elif isinstance(wager, Check):
            self._checkers.add(seat)
