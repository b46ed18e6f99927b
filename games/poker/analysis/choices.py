"""Your decisions before the flop: what you faced, and what you did.

They say nothing of any chart, so they stay true when the charts are trained again.
"""

from collections.abc import Iterator
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.poker.analysis.facts import NO_CELL
from games.poker.analysis.positions import Position, positions
from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.posts import PostKind
from games.poker.engine.hand.events import UNKNOWN, Bet, Board, Call, Fold, HoleCards, Post, Raise, Wager
from games.poker.engine.variants import HOLDEM
from games.poker.equity.combos import HANDS, number_of
from games.poker.histories.cards import CARDS
from games.poker.histories.history import HandHistory

LONGEST_LINE = 20
MOST_A_HAND = 255
_ANTES = (PostKind.ANTE, PostKind.BIG_BLIND_ANTE)


class Act(IntEnum):
    """The values are stored. They are in the order of the charts' kinds of action."""

    FOLD = 0
    CHECK = 1
    CALL = 2
    RAISE = 3
    ALL_IN = 4


class Facing(IntEnum):
    """What has happened when it is your turn. The values are stored."""

    NOTHING = 0
    LIMP = 1
    RAISE = 2
    RAISE_AND_CALL = 3
    THREE_BET = 4
    """After your own raise."""
    TWO_RAISES = 5
    FOUR_BET = 6
    """Or more."""
    ALL_IN = 7


class Gap(IntEnum):
    """Why a decision cannot be held against a chart. The values are stored."""

    NONE = 0
    CARDS = 1
    RULES = 2
    STACKS = 3
    LIMPERS = 4
    LINE = 5
    SIZES = 6


class Choice(NamedTuple):
    """One decision. Amounts are in big blinds."""

    line: int
    """The actions before it, in order, as digits in base 8. Each is one more than its `Act`."""
    depth: float
    """The most that you can win from one player, or lose."""
    antes: float
    call: float
    pot: float
    """What you could win, with the call."""
    to: float
    """Your total after it."""
    players: int
    position: Position
    cell: int
    facing: Facing
    raiser: Position
    """Where you face a single raise. Otherwise it means nothing, and is `EARLY`."""
    act: Act
    gap: Gap


Choices = NDArray[np.void]
"""A structured array with the fields of `Choice`. `codecs.choices` makes one."""


def acts_of(line: int) -> list[Act]:
    return [Act(int(digit) - 1) for digit in f"{line:o}"] if line else []


def choices_of(hand: HandHistory) -> list[Choice]:
    """Only Hold'em has any."""
    if hand.you is None or hand.variant != HOLDEM or hand.is_bomb_pot:
        return []
    return list(_Round(hand, hand.you).choices())[:MOST_A_HAND]


class _Round:
    """The betting before the flop, as one seat meets it."""

    def __init__(self, hand: HandHistory, you: int) -> None:
        self.hand, self.you = hand, you
        self.positions = positions(hand)
        self.cell = NO_CELL
        self.antes = 0
        self.bets = [0] * len(hand.names)
        self.stacks = [stack or 0 for stack in hand.stacks]
        """Less the antes."""
        self.blinds: list[tuple[PostKind, int]] = []
        self.wagers: list[Wager] = []
        self.still_in = set(range(len(hand.names)))

    def choices(self) -> Iterator[Choice]:
        for event in takewhile(lambda event: not isinstance(event, Board), self.hand.events):
            if isinstance(event, Wager):
                if event.seat == self.you:
                    yield self._choice(event)
                self.wagers.append(event)
                self.bets[event.seat] += event.amount
                if isinstance(event, Fold):
                    if event.seat == self.you:
                        return
                    self.still_in.discard(event.seat)
            elif isinstance(event, Post):
                self._post(event)
            # Cards that are known only from a showdown would make you look as if you never folded.
            elif isinstance(event, HoleCards) and event.seat == self.you and UNKNOWN not in event.cards:
                self.cell = HANDS[number_of(CARDS[card] for card in event.cards)]

    def _post(self, post: Post) -> None:
        if post.kind in _ANTES:
            self.antes += post.amount
            self.stacks[post.seat] -= post.amount
        else:
            self.bets[post.seat] += post.amount
            self.blinds.append((post.kind, post.seat))

    def _choice(self, wager: Wager) -> Choice:
        you, big_blind = self.you, self.hand.big_blind
        others = [self.stacks[seat] for seat in self.still_in if seat != you]
        depth = min(self.stacks[you], max(others, default=0))
        stake = min(max(self.bets), self.stacks[you])
        call = stake - self.bets[you]
        acts = [_act(each, depth) for each in self.wagers]
        gap, facing = self._gap(depth), self._facing(acts)
        line = 0
        for act in () if gap else acts:
            line = 8 * line + act + 1
        raiser = self.wagers[acts.index(Act.RAISE)].seat if facing is Facing.RAISE else None
        return Choice(
            line=line,
            depth=depth / big_blind,
            antes=self.antes / big_blind,
            call=call / big_blind,
            pot=(self.antes + call + sum(min(bet, stake) for bet in self.bets)) / big_blind,
            to=min(wager.to, depth) / big_blind,
            players=len(self.bets),
            position=self.positions[you],
            cell=self.cell,
            facing=facing,
            raiser=Position.EARLY if raiser is None else self.positions[raiser],
            act=_act(wager, depth),
            gap=gap,
        )

    def _facing(self, acts: list[Act]) -> Facing:
        if Act.ALL_IN in acts:
            return Facing.ALL_IN
        raises = acts.count(Act.RAISE)
        if not raises:
            return Facing.LIMP if Act.CALL in acts else Facing.NOTHING
        first = acts.index(Act.RAISE)
        if raises == 1:
            return Facing.RAISE_AND_CALL if Act.CALL in acts[first:] else Facing.RAISE
        if raises == 2:
            return Facing.THREE_BET if self.wagers[first].seat == self.you else Facing.TWO_RAISES
        return Facing.FOUR_BET

    def _gap(self, depth: int) -> Gap:
        if self.cell == NO_CELL:
            return Gap.CARDS
        small, big = (1, 0) if len(self.bets) == 2 else (0, 1)
        has_usual_blinds = self.blinds == [(PostKind.SMALL_BLIND, small), (PostKind.BIG_BLIND, big)]
        if self.hand.limit is not Limit.NO or not has_usual_blinds:
            return Gap.RULES
        is_short_and_all_in = any(self.bets[seat] == self.stacks[seat] < depth for seat in self.still_in)
        if None in self.hand.stacks or is_short_and_all_in:
            return Gap.STACKS
        if not self._went_in_turn(after=big):
            return Gap.RULES
        unraised = takewhile(lambda wager: not isinstance(wager, Raise | Bet), self.wagers)
        if any(isinstance(wager, Call) and wager.seat != small for wager in unraised):
            return Gap.LIMPERS
        return Gap.LINE if len(self.wagers) > LONGEST_LINE else Gap.NONE

    def _went_in_turn(self, after: int) -> bool:
        waiting = [*range(after + 1, len(self.bets)), *range(after + 1)]
        for wager in self.wagers:
            if waiting[:1] != [wager.seat]:
                return False
            del waiting[0]
            if not isinstance(wager, Fold) and wager.to < self.stacks[wager.seat]:
                waiting.append(wager.seat)
        return waiting[:1] == [self.you]


def _act(wager: Wager, depth: int) -> Act:
    """A raise that is as large as `depth` does all that an all-in would."""
    if isinstance(wager, Fold):
        return Act.FOLD
    if isinstance(wager, Raise | Bet):
        return Act.ALL_IN if wager.to >= depth else Act.RAISE
    return Act.CALL if wager.amount else Act.CHECK
