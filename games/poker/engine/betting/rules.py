"""The rules of betting, for tables, bots and the referee alike. Every raise is checked here."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from games.kit.errors import IllegalMove
from games.kit.words import quote
from games.poker.engine.betting.actions import CALL, Action, Legal
from games.poker.engine.betting.chips import Chips
from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.posts import ForcedBet, PostKind

PREFLOP, FLOP, TURN, RIVER = range(4)
BOARD_SIZES = (0, 3, 4, 5)
"""By street."""
_MUTABLE = list, dict


class Turn(NamedTuple):
    """An action that was taken, and the chips that it added."""

    street: int
    seat: int
    action: Action
    paid: int


class Betting(Chips):
    """The betting of one hand. Seats count from the button's left."""

    def __init__(
        self,
        stacks: Sequence[int],
        posts: Iterable[ForcedBet],
        big_blind: int,
        limit: Limit = Limit.NO,
        *,
        dead_small_blind: int = 0,
    ) -> None:
        """`dead_small_blind` is the size of one that nobody posts."""
        super().__init__(stacks)
        self.starting_stacks = tuple(stacks)
        self.posts = tuple(posts)
        self.big_blind = big_blind
        self.limit = limit
        self.dead_small_blind = dead_small_blind
        self.street = PREFLOP
        self.turns: list[Turn] = []
        self.posted: list[int] = []
        """What each post really came to."""
        for seat, amount, kind in self.posts:
            self.posted.append(paid := min(amount, self.stacks[seat]))
            self.post(seat, paid, kind)

        self.bet = max(big_blind, *self.bets)
        """The total to match on this street."""
        self._full_raise = self.bet if self._has_post(PostKind.STRADDLE) else big_blind
        self._acted_at: dict[int, int] = {}
        """The bet that each seat faced or made when it last acted on this street."""
        self.to_act: int | None = None
        if not self.is_bomb_pot:
            last_blinds = [
                seat for seat, _, kind in self.posts if kind in (PostKind.BIG_BLIND, PostKind.STRADDLE)
            ]
            self.to_act = self._next_after(max(last_blinds, default=-1))
        elif self._two_have_chips():
            self._next_street()

    @property
    def is_bomb_pot(self) -> bool:
        """Whether the hand has no betting before the flop."""
        return self._has_post(PostKind.BOMB_POT)

    def from_the_start(self) -> "Betting":
        """The same hand, before anybody had acted."""
        return Betting(
            self.starting_stacks,
            self.posts,
            self.big_blind,
            self.limit,
            dead_small_blind=self.dead_small_blind,
        )

    @property
    def entered(self) -> set[int]:
        """Those who have acted, and are still in."""
        return {turn.seat for turn in self.turns} & set(self.still_in)

    def legal_actions(self) -> Legal:
        seat = self.to_act
        if seat is None:
            raise IllegalMove("The hand is over.")
        if not self._may_raise(seat):
            return Legal(self.to_call(seat), None, None)
        least, all_in = self.bet + self._full_raise, self.bets[seat] + self.stacks[seat]
        most = max(self._pot_limit(seat), least) if self.limit is Limit.POT else all_in
        return Legal(self.to_call(seat), min(least, all_in), min(most, all_in))

    def to_call(self, seat: int) -> int:
        # A short big blind does not lower the call, unless nobody is left to match the rest.
        bet = self.bet if self._has_rival_with_chips(seat) else max(self.bets)
        return min(bet - self.bets[seat], self.stacks[seat])

    def has_to_act(self, seat: int) -> bool:
        """Whether the seat has something to decide on this street, as the bets stand."""
        if len(self.still_in) < 2 or seat not in self.still_in or not self.stacks[seat]:
            return False
        has_option = seat not in self._acted_at and self._has_rival_with_chips(seat)
        return has_option or self.to_call(seat) > 0

    def apply(self, action: Action) -> None:
        """Take the action for the player whose turn it is. An illegal one changes nothing."""
        legal, seat = self.legal_actions(), self.to_act
        assert seat is not None
        action = self._checked(action, legal, seat)

        paid = 0
        if action.kind == "fold":
            self.fold(seat)
        elif action.kind == "raise":
            paid = action.to - self.bets[seat]
            self._full_raise = max(self._full_raise, action.to - self.bet)
            self.bet = action.to
        else:
            paid = legal.call
        self.wager(seat, paid)
        self._acted_at[seat] = self.bet
        self.turns.append(Turn(self.street, seat, action, paid))

        self.to_act = self._next_after(seat)
        if self.to_act is None and self.street < RIVER and self._two_have_chips():
            self._next_street()

    def after(self, *actions: Action) -> Self:
        """A copy, with these actions applied."""
        other = object.__new__(type(self))
        for name, value in vars(self).items():
            setattr(other, name, value.copy() if type(value) in _MUTABLE else value)
        for action in actions:
            other.apply(action)
        return other

    def pot_raise(self, share: float) -> Action:
        """The legal action nearest to a raise of this share of the pot."""
        legal = self.legal_actions()
        return legal.raise_near(self.bet + share * (self.pot + legal.call))

    def largest_raise(self) -> Action:
        """All-in or the pot, or a check or call if raising is not allowed."""
        return self.legal_actions().raise_near(max(self.starting_stacks))

    def _checked(self, asked: Action, legal: Legal, seat: int) -> Action:
        """The action, with `all-in` spelt out as a call or a raise."""
        action = asked
        if asked.kind == "all-in":
            is_call = legal.call == self.stacks[seat]
            action = CALL if is_call else Action("raise", self.bets[seat] + self.stacks[seat])
        if action.kind == "fold" or action == legal.stay:
            return action
        if action.kind == "raise" and action == legal.raise_near(action.to):
            return action
        raise IllegalMove(f"{quote(str(asked))} is not allowed. The player may {legal}.", field="action")

    def _pot_limit(self, seat: int) -> int:
        """The highest bet, plus the pot after calling it. Before the flop, every blind counts as full."""
        pot = self.pot + self.bet - self.bets[seat]
        if self.street == PREFLOP:
            pot += self.dead_small_blind
            for post, paid in zip(self.posts, self.posted, strict=True):
                if post.kind in (PostKind.SMALL_BLIND, PostKind.BIG_BLIND):
                    pot += post.amount - paid
        return self.bet + pot

    def _has_post(self, kind: PostKind) -> bool:
        return any(post.kind is kind for post in self.posts)

    def _may_raise(self, seat: int) -> bool:
        # A player who has acted may raise again only when facing a full raise since then.
        if seat in self._acted_at and self.bet - self._acted_at[seat] < self._full_raise:
            return False
        if self.bets[seat] + self.stacks[seat] <= self.bet:
            return False
        return any(
            self.bets[other] + self.stacks[other] > self.bet for other in self.still_in if other != seat
        )

    def _two_have_chips(self) -> bool:
        return len([seat for seat in self.still_in if self.stacks[seat]]) > 1

    def _has_rival_with_chips(self, seat: int) -> bool:
        return any(self.stacks[other] for other in self.still_in if other != seat)

    def _next_after(self, last: int) -> int | None:
        """The next seat that has something to decide, if any has."""
        in_turn = sorted(self.still_in, key=lambda seat: seat <= last)
        return next((seat for seat in in_turn if self.has_to_act(seat)), None)

    def _next_street(self) -> None:
        self.gather()
        self.street += 1
        self.bet = 0
        self._full_raise = self.big_blind
        self._acted_at = {}
        self.to_act = self._next_after(-1)
