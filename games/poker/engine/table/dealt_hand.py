"""The hand that is on a table."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from games.kit.errors import IllegalMove
from games.poker.engine.betting.actions import Action, Legal
from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.posts import ForcedBet
from games.poker.engine.betting.rules import BOARD_SIZES, RIVER, Betting
from games.poker.engine.hand.events import Show, Undealt
from games.poker.engine.hand.log import run_out_steps
from games.poker.engine.hand.state import Cards, HandState
from games.poker.engine.ranking.dealing import hole_cards
from games.poker.engine.variants import HOLDEM, Variant

MOST_ACTIONS = 1000
"""In one hand. After these the only raise is the largest, so that every hand ends."""


@dataclass(frozen=True)
class DealtHand:
    """Its first three tuples go by hand seat, which counts from the button's left."""

    players: tuple[int, ...]
    """Each is a place in the table's `players`."""
    table_seats: tuple[int, ...]
    stacks: tuple[int, ...]
    posts: tuple[ForcedBet, ...]
    big_blind: int
    cards: Cards
    """Round the table, then the board, and then five more if there may be a second board."""
    actions: tuple[Action, ...] = ()
    muckers: tuple[int, ...] = ()
    """Those who were mucking losing hands when the betting ended."""
    revealed: int = 0
    """How many steps of an all-in have been run out."""
    settled: bool = False
    variant: Variant = HOLDEM
    limit: Limit = Limit.NO
    dead_small_blind: int = 0
    is_double_board: bool = False
    asked: tuple[int, ...] = ()
    """Those who have yet to agree to run it twice."""
    runs_twice: bool = False
    afterwards: tuple[Show | Undealt, ...] = ()
    """What has been shown since it was paid out."""

    @cached_property
    def betting(self) -> Betting:
        """The betting as it stands. It is shared, so change only a copy."""
        return _replay(
            self.stacks, self.posts, self.big_blind, self.limit, self.dead_small_blind, self.actions
        )

    @property
    def state(self) -> HandState:
        size = len(self.players)
        shared = self.cards[self.variant.hole_cards * size :]
        if len(shared) not in (5, 10):
            raise ValueError(f"{len(self.cards)} cards are no deal of {self.variant.label} for {size}.")
        board, second = shared[:5], shared[5:]
        if self.runs_twice:
            dealt = BOARD_SIZES[self.betting.street]
            second = board[:dealt] + second[dealt:]
        return HandState(
            self.betting,
            hole_cards(self.cards, size, self.variant),
            board,
            variant=self.variant,
            second_board=second if self.is_double_board or self.runs_twice else (),
        )

    @property
    def can_run_twice(self) -> bool:
        """Whether it is an all-in with cards to come, one board, and the cards for another."""
        betting = self.betting
        has_spare_cards = len(self.cards) > self.variant.hole_cards * len(self.players) + 5
        is_all_in = betting.to_act is None and len(betting.still_in) > 1 and betting.street < RIVER
        return is_all_in and has_spare_cards and not self.is_double_board

    @property
    def is_decided(self) -> bool:
        """Whether nothing is left but to pay it out."""
        return self.betting.to_act is None and self.revealed >= len(run_out_steps(self.state))

    def legal_actions(self) -> Legal:
        legal = self.betting.legal_actions()
        if len(self.actions) >= MOST_ACTIONS:
            return legal._replace(min_raise_to=legal.max_raise_to)
        return legal

    def after(self, action: Action) -> "DealtHand":
        is_too_long = len(self.actions) >= MOST_ACTIONS
        if is_too_long and action.kind == "raise" and action != self.betting.largest_raise():
            largest = "all-in" if self.limit is Limit.NO else "the pot"
            message = f"After {MOST_ACTIONS:,} actions in one hand, the only raise is {largest}."
            raise IllegalMove(message, field="action")
        betting = self.betting.after(action)
        return _with_betting(replace(self, actions=(*self.actions, betting.turns[-1].action)), betting)

    def with_(self, **changes: Any) -> "DealtHand":
        """A copy, with changes to anything but the betting."""
        return _with_betting(replace(self, **changes), self.betting)


def _with_betting(hand: DealtHand, betting: Betting) -> DealtHand:
    """The hand, spared from replaying betting that is known already."""
    vars(hand)["betting"] = betting
    return hand


@lru_cache(maxsize=512)
def _replay(
    stacks: tuple[int, ...],
    posts: tuple[ForcedBet, ...],
    big_blind: int,
    limit: Limit,
    dead_small_blind: int,
    actions: tuple[Action, ...],
) -> Betting:
    """Everybody at a table asks after the same betting, and so does the next move."""
    betting = Betting(stacks, posts, big_blind, limit, dead_small_blind=dead_small_blind)
    for action in actions:
        betting.apply(action)
    return betting
