"""Working out everybody's range from the public action, by Bayes' rule."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from games.poker.bots.policy import Policy
from games.poker.engine.actions import Action, Post
from games.poker.engine.betting import BOARD_SIZES, Betting
from games.poker.engine.masks import mask_of
from games.poker.engine.play import Cards
from games.poker.equity.combos import MASKS, Floats, without


@dataclass(frozen=True)
class Spot:
    """A turn to act, with all that is public."""

    betting: Betting
    board: Cards
    ranges: Floats
    """By seat. Each has a greatest weight of 1."""
    opening: Floats
    """The ranges as this street began."""

    @property
    def seat(self) -> int:
        assert self.betting.to_act is not None
        return self.betting.to_act

    @property
    def rivals(self) -> list[Floats]:
        return [self.ranges[seat] for seat in self.betting.still_in if seat != self.seat]


Start = tuple[tuple[int, ...], tuple[Post, ...], int]


class Reader:
    """Supposes that everybody plays by `model`, but for a share `doubt` of the time, when they may
    do anything.
    """

    def __init__(
        self,
        model: Callable[[Spot], Policy],
        doubt: float,
        likelihood: Callable[[Spot, Policy, Action], Floats] = lambda _, policy, action: policy.likelihood(
            action
        ),
    ) -> None:
        self._model, self._doubt, self._likelihood = model, doubt, likelihood
        # Each turn builds on the one before, so a hand's earlier turns are worked out only once.
        self._turn = lru_cache(maxsize=128)(self._work_out)

    def read(self, betting: Betting, board: Cards) -> tuple[Spot, Policy]:
        start = betting.starting_stacks, betting.posts, betting.big_blind
        actions: tuple[Action, ...] = ()
        for turn in betting.turns:
            self._turn(start, actions, board[: BOARD_SIZES[turn.street]])
            actions += (turn.action,)
        return self._turn(start, actions, board)

    def _work_out(self, start: Start, actions: tuple[Action, ...], board: Cards) -> tuple[Spot, Policy]:
        betting = Betting(*start).after(*actions)
        if actions:
            last = betting.turns[-1]
            before, policy = self._turn(start, actions[:-1], board[: BOARD_SIZES[last.street]])
            ranges = before.ranges.copy()
            chances = self._likelihood(before, policy, last.action)
            ranges[last.seat] *= chances + self._doubt
            ranges = without(ranges, mask_of(board))
            ranges /= ranges.max(axis=1, keepdims=True)
            opening = before.opening if last.street == betting.street else ranges
        else:
            opening = ranges = np.ones((len(betting.stacks), len(MASKS)))
        spot = Spot(betting, board, ranges, opening)
        return spot, self._model(spot)
