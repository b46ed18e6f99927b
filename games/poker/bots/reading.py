"""Working out everybody's range from the public action, by Bayes' rule."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple, Self

import numpy as np

from games.poker.bots.habits.model import prior
from games.poker.bots.habits.notes import Notes
from games.poker.bots.policy import Policy
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.posts import ForcedBet
from games.poker.engine.betting.rules import BOARD_SIZES, Betting
from games.poker.engine.hand.state import Cards
from games.poker.engine.ranking.masks import mask_of
from games.poker.equity.combos import MASKS, Floats, without


class Context(NamedTuple):
    """What a bot knows beyond the hand itself."""

    prizes: tuple[float, ...] = ()
    seat: int | None = None
    """The bot's own, if it has notes."""
    notes: tuple[Notes | None, ...] = ()
    """By seat."""

    def notes_on(self, seat: int) -> Notes | None:
        return self.notes[seat] if self.notes else None

    def lean(self, seat: int, street: int) -> float:
        """How far the seat is taken to play by its habits."""
        notes = self.notes_on(seat)
        return notes.lean(street) if notes else 0.0

    def habits(self, seat: int) -> Floats:
        notes = self.notes_on(seat)
        return notes.habits.weights if notes else prior().weights


CHIPS_ALONE = Context()


@dataclass(frozen=True)
class Spot:
    """A turn to act, with all that is public."""

    betting: Betting
    board: Cards
    ranges: Floats
    """By seat. Each has a greatest weight of 1."""
    opening: Floats
    """The ranges as this street began."""
    context: Context = CHIPS_ALONE

    @property
    def seat(self) -> int:
        assert self.betting.to_act is not None
        return self.betting.to_act

    @property
    def rivals(self) -> list[Floats]:
        return [self.ranges[seat] for seat in self.betting.still_in if seat != self.seat]


class Start(NamedTuple):
    """How a hand began, as a value that can be a key."""

    stacks: tuple[int, ...]
    posts: tuple[ForcedBet, ...]
    big_blind: int
    limit: Limit
    dead_small_blind: int

    @classmethod
    def of(cls, hand: Betting) -> Self:
        return cls(hand.starting_stacks, hand.posts, hand.big_blind, hand.limit, hand.dead_small_blind)

    def betting(self) -> Betting:
        return Betting(
            self.stacks, self.posts, self.big_blind, self.limit, dead_small_blind=self.dead_small_blind
        )


_Turn = tuple[Start, tuple[Action, ...], Cards, Context]
_Known = tuple[Spot, Callable[[], Policy]]
"""A policy is worked out only if it is asked for."""
Likelihood = Callable[[Spot, Callable[[], Policy], Action], Floats]
REMEMBERED = 128
"""Turns, of all hands together."""


def _by_policy(spot: Spot, policy: Callable[[], Policy], action: Action) -> Floats:
    return policy().likelihood(action)


class Reader:
    """Infers each player's range from a hand's betting.

    It supposes that all play by `model`, but for a share `doubt` of the time, when they may do anything.
    """

    def __init__(
        self, model: Callable[[Spot], Policy], doubt: float, likelihood: Likelihood = _by_policy
    ) -> None:
        self._model = model
        self._doubt = doubt
        self._likelihood = likelihood
        # Each turn builds on the one before, so a hand's earlier turns are worked out only once.
        self._known: OrderedDict[_Turn, _Known] = OrderedDict()
        self._lock = threading.Lock()

    def read(self, betting: Betting, board: Cards, context: Context = CHIPS_ALONE) -> tuple[Spot, Policy]:
        """The spot as it stands, and what the model does there."""
        start = Start.of(betting)
        actions = tuple(turn.action for turn in betting.turns)
        boards = [*(board[: BOARD_SIZES[turn.street]] for turn in betting.turns), board]

        def turn_after(taken: int) -> _Turn:
            return start, actions[:taken], boards[taken], context

        taken = len(actions)
        while not (known := self._recall(turn_after(taken))) and taken:
            taken -= 1
        if not known:
            # A bomb pot starts with a flop.
            everything = without(np.ones((len(betting.stacks), len(MASKS))), mask_of(boards[0]))
            first = Spot(start.betting(), boards[0], ranges=everything, opening=everything, context=context)
            known = self._note(turn_after(0), first)
        for action in actions[taken:]:
            taken += 1
            known = self._note(turn_after(taken), self._after(*known, action, boards[taken]))
        return known[0], known[1]()

    def forget(self) -> None:
        with self._lock:
            self._known.clear()

    def _after(self, before: Spot, policy: Callable[[], Policy], action: Action, board: Cards) -> Spot:
        betting, ranges = before.betting.after(action), before.ranges
        if action.kind != "fold":  # Nothing asks what a folded hand was.
            ranges = ranges.copy()
            ranges[before.seat] *= self._likelihood(before, policy, action) + self._doubt
        if action.kind != "fold" or board != before.board:
            ranges = without(ranges, mask_of(board))
            ranges /= ranges.max(axis=1, keepdims=True)
        opening = before.opening if betting.street == before.betting.street else ranges
        return Spot(betting, board, ranges, opening, before.context)

    def _recall(self, turn: _Turn) -> _Known | None:
        with self._lock:
            return self._known.get(turn)

    def _note(self, turn: _Turn, spot: Spot) -> _Known:
        known = spot, cache(partial(self._model, spot))
        with self._lock:
            self._known[turn] = known
            if len(self._known) > REMEMBERED:
                self._known.popitem(last=False)
        return known
