"""A player's habits. Each is a yes-or-no choice, whose chance is a logistic function of the hand's strength
and of the situation.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache
from math import log, log1p
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit, logit

from games.poker.bots import prices, strength
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.rules import Betting
from games.poker.engine.hand.state import Cards
from games.poker.equity.combos import MEMBERS, Floats

SOUND_HABITS = Path(__file__).parents[1] / "shark" / "trained" / "habits.npz"
OVERBET = 1.6
"""A raise of more than this many pots."""
STRENGTH_STEPS = np.array([-2.5, 0.4, 1.6, 5])
"""Log-odds of winning. Weak, fair and strong hands each have a slope, so that a player can bluff."""
HAND_TERMS, TERMS = 3, 13
FAIR_HAND = np.array([0.4, 0.8, 1.6])
"""The terms of one that wins 70% of the time."""
ONE_OF_EACH = [members[0] for members in MEMBERS]
"""A combo for each of the 169 hands."""


class Habit(IntEnum):
    # Before the flop.
    ENTERS = 0
    OPENS = 1
    DEFENDS = 2
    RERAISES = 3
    SHOVES = 4
    # After it.
    BETS = 5
    CALLS = 6
    RAISES = 7
    OVERBETS = 8


class Situation(NamedTuple):
    """A turn, as the habits see it. Amounts are in big blinds."""

    street: int
    pot: float
    call: float
    stack: float
    """What the player could raise by, and still be called."""
    is_raised: bool
    """Whether somebody has bet or raised on this street."""
    is_last: bool
    invested: float
    """The share of the bet that the player has in already."""
    lead: int
    """1 if they raised on this street; or, with no bet yet, if they raised last, and -1 if another did."""
    rivals: int = 1
    entered: int = 0
    """How many others have chosen to play, before the flop."""

    @classmethod
    def of(cls, betting: Betting) -> Self:
        seat, legal, blind = betting.to_act, betting.legal_actions(), betting.big_blind
        assert seat is not None
        raises = [turn for turn in betting.turns if turn.action.kind == "raise"]
        raisers = [turn.seat for turn in raises if turn.street == betting.street]
        lead = int(seat in raisers)
        if raises and not raisers:
            lead = 1 if raises[-1].seat == seat else -1
        stake = betting.bets[seat] + legal.call
        uncalled = sum(max(bet - stake, 0) for bet in betting.bets)
        return cls(
            street=betting.street,
            pot=(betting.pot - uncalled) / blind,
            call=legal.call / blind,
            stack=max(prices.effective_stack(betting) - betting.bet, 0) / blind if legal.max_raise_to else 0,
            is_raised=bool(raisers),
            is_last=seat == max(betting.still_in),
            invested=betting.bets[seat] / max(stake, 1),
            lead=lead,
            rivals=len(betting.still_in) - 1,
            entered=0 if betting.street else len(betting.entered - {seat}),
        )

    def habits(self) -> tuple[Habit, Habit, Habit]:
        """Those that decide whether to stay in, whether to raise if so, and whether that is an overbet."""
        if self.street:
            return Habit.CALLS, Habit.RAISES if self.is_raised else Habit.BETS, Habit.OVERBETS
        if self.is_raised:
            return Habit.DEFENDS, Habit.RERAISES, Habit.SHOVES
        return Habit.ENTERS, Habit.OPENS, Habit.SHOVES

    def open_choices(self) -> tuple[bool, bool, bool]:
        """Which of those three the rules leave to the player."""
        return self.call > 0, self.stack > 0, self.stack > OVERBET * (self.pot + self.call)

    def facing_the_pot_at_most(self) -> "Situation":
        """The same, with an overbet cut down to the size of the pot."""
        before = self.pot - self.call
        if self.call <= OVERBET * before:
            return self
        return self._replace(pot=2 * before, call=before, stack=self.stack + self.call - before)

    def terms(self) -> tuple[float, ...]:
        before = max(self.pot - self.call, 0.5)
        return (
            1,
            self.call / (self.pot + self.call),
            log1p(self.call / before),
            log(before),
            log1p(self.stack / (self.pot + self.call)),
            log(self.rivals),
            self.is_last,
            self.invested,
            self.lead,
            self.street or min(self.entered, 3),
        )


class Move(IntEnum):
    """What the habits tell apart."""

    FOLD = 0
    STAY = 1
    RAISE = 2
    OVERBET = 3

    @classmethod
    def of(cls, action: Action, betting: Betting) -> "Move":
        if action.kind != "raise":
            return cls.FOLD if action.kind == "fold" else cls.STAY
        raised_by = min(action.to, prices.effective_stack(betting)) - betting.bet
        return (
            cls.OVERBET if raised_by > OVERBET * (betting.pot + betting.legal_actions().call) else cls.RAISE
        )

    def answers(self, situation: Situation) -> list[tuple[Habit, bool]]:
        """Each habit that had a say in this move, and whether it said yes."""
        steps = zip(situation.habits(), situation.open_choices(), strict=True)
        return [
            (habit, self > step) for step, (habit, is_open) in enumerate(steps) if is_open and self >= step
        ]


class Prior(NamedTuple):
    """The habits that are nearest to the shark's own sound play. Both go by habit."""

    weights: Floats
    precisions: Floats
    """How sure one is, before watching, that a player's weights are near those."""


@cache
def prior() -> Prior:
    return Prior(**np.load(SOUND_HABITS))


@lru_cache(maxsize=16)
def hand_terms(board: Cards) -> Floats:
    """By combo and term."""
    return terms_of(hopes(board))


def hopes(board: Cards) -> Floats:
    """How good each combo looks, from 0 to 1, to somebody who does not ask what the others hold."""
    return strength.equity(board, [strength.ANY_TWO]) if board else 1 - strength.starting_rank()


def terms_of(hope: Floats) -> Floats:
    odds = logit(np.clip(hope, 1e-3, 1 - 1e-3))
    terms: Floats = np.clip(odds[:, None], STRENGTH_STEPS[:-1], STRENGTH_STEPS[1:])
    return terms


def chances(weights: Floats, situations: Sequence[Situation], hands: Floats) -> Floats:
    """By situation, `Move` and hand. `hands` are their terms."""
    used = weights[[situation.habits() for situation in situations]]
    terms = np.array([situation.terms() for situation in situations])
    odds = used[..., :HAND_TERMS] @ hands.T + used[..., HAND_TERMS:] @ terms[..., None]
    is_open = np.array([situation.open_choices() for situation in situations])
    stays, raises, overbets = np.where(is_open[..., None], expit(odds), [[1], [0], [0]]).swapaxes(0, 1)
    moves = [1 - stays, stays * (1 - raises), stays * raises * (1 - overbets), stays * raises * overbets]
    return np.stack(moves, axis=1)


def among(moves: Sequence[Move], by_move: Floats) -> Floats:
    """The chance of each of a turn's actions, which are these moves.

    Like actions share their move's chance. One that is not on offer gives its own to the nearest that is.
    """
    return _sharing(tuple(moves)) @ by_move


@cache
def _sharing(moves: tuple[Move, ...]) -> Floats:
    shares = np.zeros((len(moves), len(Move)))
    for move in Move:
        nearest = min(moves, key=lambda each: (abs(each - move), -each if move > Move.STAY else each))
        shares[:, move] = np.equal(moves, nearest) / moves.count(nearest)
    return shares
