"""No-limit betting, for tables, bots and the referee alike. It knows no cards, so all of it is public."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import NamedTuple, Self

from games.kit.errors import IllegalMove
from games.kit.words import quote
from games.poker.engine.actions import BIG_BLIND, BIG_BLIND_ANTE, CALL, SMALL_BLIND, Action, Legal, Post

PREFLOP, FLOP, TURN, RIVER = range(4)
BOARD_SIZES = (0, 3, 4, 5)


class Turn(NamedTuple):
    street: int
    seat: int
    action: Action
    paid: int


class Betting:
    """Seats count from the button's left. The first to act sits after the big blind."""

    def __init__(self, stacks: Sequence[int], posts: Iterable[Post], big_blind: int) -> None:
        self.starting_stacks, self.posts, self.big_blind = tuple(stacks), tuple(posts), big_blind
        self.stacks = list(stacks)
        """The chips behind."""
        self.bets = [0] * len(stacks)
        """On this street."""
        self.put_in = [0] * len(stacks)
        """In the whole hand, less dead money."""
        self.dead = 0
        self.still_in = list(range(len(stacks)))
        self.street = PREFLOP
        self.turns: list[Turn] = []
        self.posted = [self._post(post) for post in self.posts]
        """What each post really came to."""

        self.bet = max(big_blind, *self.bets)
        self._full_raise = big_blind
        self._acted_at: dict[int, int] = {}
        self.to_act = self._next_after(max((p.seat for p in self.posts if p.kind == BIG_BLIND), default=-1))

    @property
    def pot(self) -> int:
        """With the bets on this street."""
        return sum(self.put_in) + self.dead

    @property
    def entered(self) -> set[int]:
        """Those who have acted, and are still in."""
        return {turn.seat for turn in self.turns} & set(self.still_in)

    def legal_actions(self) -> Legal:
        seat = self.to_act
        if seat is None:
            raise IllegalMove("The hand is over.")
        most = self.bets[seat] + self.stacks[seat]
        reopened = seat not in self._acted_at or self.bet - self._acted_at[seat] >= self._full_raise
        if (
            reopened
            and most > self.bet
            and any(
                self.bets[other] + self.stacks[other] > self.bet for other in self.still_in if other != seat
            )
        ):
            return Legal(self._to_call(seat), min(self.bet + self._full_raise, most), most)
        return Legal(self._to_call(seat), None, None)

    def apply(self, action: Action) -> None:
        """An illegal action changes nothing."""
        legal, seat = self.legal_actions(), self.to_act
        assert seat is not None
        asked = action
        if action.kind == "all-in":
            action = (
                CALL
                if legal.call == self.stacks[seat]
                else Action("raise", self.bets[seat] + self.stacks[seat])
            )
        if not (
            action.kind == "fold"
            or action == legal.stay
            or (action.kind == "raise" and action == legal.raise_near(action.to))
        ):
            raise IllegalMove(f"{quote(str(asked))} is not allowed. The player may {legal}.", field="action")

        paid = 0
        if action.kind == "fold":
            self.still_in.remove(seat)
        elif action.kind == "raise":
            paid = action.to - self.bets[seat]
            self._full_raise = max(self._full_raise, action.to - self.bet)
            self.bet = action.to
        else:
            paid = legal.call
        self.stacks[seat] -= paid
        self.bets[seat] += paid
        self.put_in[seat] += paid
        self._acted_at[seat] = self.bet
        self.turns.append(Turn(self.street, seat, action, paid))

        self.to_act = self._next_after(seat)
        if self.to_act is None and self.street < RIVER and sum(self.stacks[s] > 0 for s in self.still_in) > 1:
            self._next_street()

    def after(self, *actions: Action) -> Self:
        """A copy, with these actions applied."""
        other = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list | dict):
                setattr(other, name, value.copy())
        for action in actions:
            other.apply(action)
        return other

    def pot_raise(self, share: float) -> Action:
        """The legal action nearest to a raise of this share of the pot."""
        legal = self.legal_actions()
        return legal.raise_near(self.bet + share * (self.pot + legal.call))

    def largest_raise(self) -> Action:
        """All-in, or a check or call if raising is not allowed."""
        return self.legal_actions().raise_near(max(self.starting_stacks))

    def _post(self, post: Post) -> int:
        paid = min(post.amount, self.stacks[post.seat])
        self.stacks[post.seat] -= paid
        if post.kind == BIG_BLIND_ANTE:
            self.dead += paid
        else:
            self.put_in[post.seat] += paid
        if post.kind in (SMALL_BLIND, BIG_BLIND):
            self.bets[post.seat] += paid
        return paid

    def _has_rival_with_chips(self, seat: int) -> bool:
        return any(self.stacks[other] for other in self.still_in if other != seat)

    def _to_call(self, seat: int) -> int:
        # A short big blind does not lower the call, unless nobody is left to match the rest.
        bet = self.bet if self._has_rival_with_chips(seat) else max(self.bets)
        return min(bet - self.bets[seat], self.stacks[seat])

    def _next_after(self, last: int) -> int | None:
        if len(self.still_in) > 1:
            for seat in sorted(self.still_in, key=lambda seat: seat <= last):
                has_option = seat not in self._acted_at and self._has_rival_with_chips(seat)
                if self.stacks[seat] and (has_option or self._to_call(seat)):
                    return seat
        return None

    def _next_street(self) -> None:
        self.street += 1
        self.bets, self.bet = [0] * len(self.bets), 0
        self._full_raise, self._acted_at = self.big_blind, {}
        self.to_act = self._next_after(-1)
