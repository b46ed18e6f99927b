"""Where the chips of one hand are. Tables, replays and imported hands all count them here."""

from collections.abc import Sequence

from games.poker.engine.betting.posts import DEAD_MONEY, NOT_BETS, PostKind
from games.poker.engine.betting.pots import Pot, build_pots

UNKNOWN_STACK = 10**18
"""Stands in for the stack of a player whose history does not give it."""


class Chips:
    """It only counts, and checks nothing. Lists go by seat, from the button's left."""

    def __init__(self, stacks: Sequence[int | None]) -> None:
        self.stacks = [UNKNOWN_STACK if stack is None else stack for stack in stacks]
        """The chips behind."""
        self.bets = [0] * len(stacks)
        """On this street."""
        self.put_in = [0] * len(stacks)
        """In the whole hand, less dead money."""
        self.dead = 0
        """In the main pot, but no part of what anybody put in."""
        self.paid_out = 0
        """Taken from the pot so far, by winners or by the house."""
        self.still_in = list(range(len(stacks)))

    @property
    def pot(self) -> int:
        """All the chips in the middle, with the bets on this street."""
        return sum(self.put_in) + self.dead - self.paid_out

    def pots(self) -> tuple[list[Pot], dict[int, int]]:
        """The pots, the main one first, and the chips that go back to each seat."""
        return build_pots(self.put_in, self.still_in, self.dead)

    def post(self, seat: int, amount: int, kind: PostKind) -> None:
        self.stacks[seat] -= amount
        if kind in DEAD_MONEY:
            self.dead += amount
        else:
            self.put_in[seat] += amount
        if kind not in NOT_BETS:
            self.bets[seat] += amount

    def wager(self, seat: int, amount: int) -> None:
        """Add to the seat's bet."""
        self.stacks[seat] -= amount
        self.bets[seat] += amount
        self.put_in[seat] += amount

    def fold(self, seat: int) -> None:
        self.still_in.remove(seat)

    def give_back(self, seat: int, amount: int) -> None:
        """Return what nobody matched. It may be part of an ante, and so more than the seat's bet."""
        self.stacks[seat] += amount
        self.put_in[seat] -= amount
        self.bets[seat] = max(self.bets[seat] - amount, 0)

    def gather(self) -> None:
        """End a street."""
        self.bets = [0] * len(self.bets)

    def add_dead_money(self, amount: int) -> None:
        self.dead += amount

    def take_rake(self, amount: int) -> None:
        self.paid_out += amount

    def pay_winner(self, seat: int, amount: int) -> None:
        self.stacks[seat] += amount
        self.paid_out += amount

    def pay_outside_the_pot(self, seat: int, amount: int) -> None:
        self.stacks[seat] += amount
