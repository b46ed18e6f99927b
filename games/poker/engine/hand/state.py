"""A hand being played: the betting, the cards, and how it ends."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.kit.cards import Card
from games.poker.engine.betting.chips import Chips
from games.poker.engine.betting.pots import Pot, award, halves
from games.poker.engine.betting.rules import BOARD_SIZES, Betting
from games.poker.engine.variants import HOLDEM, Variant

Cards = tuple[Card, ...]


@dataclass(frozen=True)
class View:
    """What the player to act may know."""

    cards: Cards
    board: Cards
    """As far as it is dealt."""
    betting: Betting
    """A copy."""
    variant: Variant = HOLDEM
    second_board: Cards = ()
    """In a bomb pot with two boards, as far as it is dealt."""
    prizes: tuple[float, ...] = ()
    """First place first, at a table that holds all who are left in a tournament."""

    @property
    def seat(self) -> int:
        assert self.betting.to_act is not None
        return self.betting.to_act


class Payout(NamedTuple):
    """A pot, or its half for one board, and who gets it."""

    pot: Pot
    number: int
    """From 0 for the main pot."""
    run: int | None
    """The board, if it is half a pot."""
    paid: dict[int, int]


@dataclass(frozen=True)
class Ending:
    returned: dict[int, int]
    pots: list[Pot]
    payouts: list[Payout]
    order: list[int]
    """Who shows or mucks, in turn. It is empty if all but one folded."""
    shown: list[int]
    stacks: list[int]

    @property
    def awards(self) -> list[dict[int, int]]:
        return [payout.paid for payout in self.payouts]


def pay_pot(pot: Pot, number: int, places: Sequence[Mapping[int, int]], chip: int = 1) -> list[Payout]:
    """Share a pot out. `places` has each seat's place on each board."""
    parts = halves(pot, len(places), chip)
    return [
        Payout(part, number, run if len(parts) > 1 else None, award(part, places[run], chip))
        for run, part in enumerate(parts)
    ]


@dataclass(frozen=True)
class HandState:
    betting: Betting
    hands: Sequence[Cards]
    board: Cards
    """All five cards, dealt or not."""
    variant: Variant = HOLDEM
    second_board: Cards = ()
    """Likewise, in a hand with two. If the hand is run twice, it starts with the cards dealt by then."""

    @property
    def boards(self) -> tuple[Cards, ...]:
        return (self.board, self.second_board) if self.second_board else (self.board,)

    def view(self) -> View:
        """What the player to act may know."""
        assert self.betting.to_act is not None
        size = BOARD_SIZES[self.betting.street]
        return View(
            cards=self.hands[self.betting.to_act],
            board=self.board[:size],
            betting=self.betting.after(),
            variant=self.variant,
            second_board=self.second_board[:size],
        )

    @property
    def is_all_in(self) -> bool:
        """Whether a player in a showdown has no chips left. Every hand is then turned up."""
        stacks = [self.betting.stacks[seat] for seat in self.betting.still_in]
        return len(stacks) > 1 and 0 in stacks

    def ending(self, muckers: Collection[int] = ()) -> Ending:
        """How the hand ends, once its betting has. `muckers` do not show a hand that is already beaten."""
        pots, returned = self.betting.pots()
        order = self._order_of_showing()
        places = [self._places(order, board) for board in self.boards] if order else [{}]
        shown: list[int] = []
        for seat in order:
            can_win = any(all(place[seat] <= place[other] for other in shown) for place in places)
            if self.is_all_in or seat not in muckers or can_win:
                shown.append(seat)

        payouts = [payout for number, pot in enumerate(pots) for payout in pay_pot(pot, number, places)]
        chips = Chips(self.betting.stacks)
        for paid in (returned, *(payout.paid for payout in payouts)):
            for seat, amount in paid.items():
                chips.pay_winner(seat, amount)
        return Ending(
            returned=returned, pots=pots, payouts=payouts, order=order, shown=shown, stacks=chips.stacks
        )

    def _places(self, seats: Sequence[int], board: Cards) -> dict[int, int]:
        """A number for each seat's hand. The lowest is the best."""
        strengths = self.variant.strengths([self.hands[seat] for seat in seats], board)
        return {seat: -strength for seat, strength in zip(seats, strengths, strict=True)}

    def _order_of_showing(self) -> list[int]:
        """Those still in, from the last street's last bettor or raiser, or else from the button's left."""
        betting = self.betting
        if len(betting.still_in) == 1:
            return []
        last_street = [turn for turn in betting.turns if turn.street == betting.street]
        raisers = [turn.seat for turn in last_street if turn.action.kind == "raise"]
        first = raisers[-1] if raisers else 0
        return sorted(betting.still_in, key=lambda seat: seat < first)
