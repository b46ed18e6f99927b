"""A hand being played: the betting, the cards, and how it ends."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from games.kit.cards import Card
from games.poker.engine.betting import BOARD_SIZES, Betting
from games.poker.engine.masks import evaluate_many, mask_of
from games.poker.engine.pots import Pot, award, build_pots

Cards = tuple[Card, ...]


@dataclass(frozen=True)
class View:
    """What the player to act may know."""

    cards: Cards
    board: Cards
    """As far as it is dealt."""
    betting: Betting
    """A copy."""

    @property
    def seat(self) -> int:
        assert self.betting.to_act is not None
        return self.betting.to_act


@dataclass(frozen=True)
class Ending:
    returned: dict[int, int]
    pots: list[Pot]
    awards: list[dict[int, int]]
    order: list[int]
    """Who shows or mucks, in turn. It is empty if all but one folded."""
    shown: list[int]
    stacks: list[int]


@dataclass(frozen=True)
class Play:
    betting: Betting
    hands: Sequence[Cards]
    board: Cards
    """All five cards, dealt or not."""

    def view(self) -> View:
        assert self.betting.to_act is not None
        dealt = self.board[: BOARD_SIZES[self.betting.street]]
        return View(self.hands[self.betting.to_act], dealt, self.betting.after())

    @property
    def is_all_in(self) -> bool:
        """Then every hand is turned up before the rest of the board comes."""
        stacks = [self.betting.stacks[seat] for seat in self.betting.still_in]
        return len(stacks) > 1 and 0 in stacks

    def ending(self, muckers: Collection[int] = ()) -> Ending:
        """`muckers` do not show a hand that is already beaten."""
        betting = self.betting
        pots, returned = build_pots(betting.put_in, betting.still_in, betting.dead)
        order, places = self._order_of_showing(), {}
        shown: list[int] = []
        if order:
            board = mask_of(self.board)
            masks = np.array([board | mask_of(self.hands[seat]) for seat in order], np.uint64)
            places = {
                seat: -strength for seat, strength in zip(order, evaluate_many(masks).tolist(), strict=True)
            }
        for seat in order:
            if self.is_all_in or seat not in muckers or all(places[seat] <= places[other] for other in shown):
                shown.append(seat)

        awards = [award(pot, places) for pot in pots]
        stacks = list(betting.stacks)
        for paid in (returned, *awards):
            for seat, chips in paid.items():
                stacks[seat] += chips
        return Ending(returned, pots, awards, order, shown, stacks)

    def _order_of_showing(self) -> list[int]:
        """The last to bet or raise on the last street of betting, or else the first from the
        button's left.
        """
        betting = self.betting
        raises = [
            turn for turn in betting.turns if turn.street == betting.street and turn.action.kind == "raise"
        ]
        first = raises[-1].seat if raises else 0
        return sorted(betting.still_in, key=lambda seat: seat < first) if len(betting.still_in) > 1 else []
