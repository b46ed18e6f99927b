"""The builder that every reader fills with one hand's action.

It checks every amount, but takes the site's word for whose turn it was and for the sizes of raises.
"""

from collections.abc import Sequence

from games.kit.names import LONGEST_NAME
from games.kit.words import quote
from games.poker.engine.betting.chips import Chips
from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.posts import PostKind
from games.poker.engine.hand.events import (
    UNKNOWN,
    Bet,
    Board,
    Call,
    CardNames,
    Check,
    Fold,
    HandEvent,
    HoleCards,
    HouseDrop,
    Muck,
    PaymentKind,
    Post,
    Raise,
    Show,
    SidePayment,
    UncalledBet,
    Wager,
)
from games.poker.engine.hand.replay import count
from games.poker.engine.variants import Variant
from games.poker.histories.cards import Dealt
from games.poker.histories.history import Unreadable
from games.poker.histories.money import write_money

MOST_PLAYERS = 10
LONGEST_SCREEN_NAME = 3 * LONGEST_NAME


class HandBuilder:
    """A hand's events and chips so far.

    Amounts are in hundredths. A method raises `Unreadable` if its amount does not add up.
    """

    def __init__(
        self,
        names: Sequence[str],
        stacks: Sequence[int | None],
        big_blind: int,
        variant: Variant,
        limit: Limit,
    ) -> None:
        if not 2 <= len(names) <= MOST_PLAYERS:
            raise Unreadable(f"A hand has 2 to {MOST_PLAYERS} players, and this one has {len(names)}.")
        if len(set(names)) < len(names):
            raise Unreadable("Two players have the same name.")
        if big_blind <= 0:
            raise Unreadable("It has no big blind or least bet.")
        self.names = names
        self.starting_stacks = stacks
        self.big_blind = big_blind
        self.variant = variant
        self.limit = limit
        self.chips = Chips(stacks)
        self.bet = 0
        """The total to match on this street."""
        self.all_in: set[int] = set()
        self.acted: set[int] = set()
        """The seats that have acted since the last bet or raise."""
        self.mucked: list[int] = []
        self.assumed: dict[int, int] = {}
        """Uncalled bets that the file has not said were returned."""
        self.dealt = Dealt(variant)
        self.events: list[HandEvent] = []

    def post(self, seat: int, amount: int, kind: PostKind, *, all_in: bool = False) -> None:
        self._require_chips(seat, amount, all_in)
        if amount:  # PHH lists an ante and a blind for every seat, and most are 0.
            self.chips.post(seat, amount, kind)
            self.bet = max(self.bet, self.chips.bets[seat])
            self.events.append(Post(seat, amount, kind))

    def fold(self, seat: int) -> None:
        if self.chips.still_in == [seat]:
            return  # A winner who leaves at once.
        self._act(Fold, seat, 0)
        self.chips.fold(seat)

    def check(self, seat: int) -> None:
        if self.chips.bets[seat] < self.bet:
            raise self.fault(seat, f"checks, though the bet is {write_money(self.bet)}")
        self._act(Check, seat, 0)

    def call(self, seat: int, amount: int, *, all_in: bool = False) -> None:
        to = self.chips.bets[seat] + amount
        short = to < self.bet and (all_in or amount == self.chips.stacks[seat])
        # A short big blind may not lower the call.
        whole_blind = self.bet < to <= self.big_blind and not self.dealt.boards[0]
        if amount <= 0 or not (to == self.bet or short or whole_blind):
            raise self.fault(seat, f"calls to {write_money(to)}, though the bet is {write_money(self.bet)}")
        self._act(Call, seat, amount, all_in=all_in)

    def raise_to(self, seat: int, to: int, *, all_in: bool = False) -> None:
        """A bet or a raise. An all-in call that the site wrote as a raise is taken for the call."""
        added = to - self.chips.bets[seat]
        if to <= self.bet and added > 0 and (all_in or added == self.chips.stacks[seat]):
            self.call(seat, added, all_in=all_in)
            return
        if to <= self.bet:
            raise self.fault(seat, f"raises to {write_money(to)}, though the bet is {write_money(self.bet)}")
        self.acted.clear()
        self._act(Raise if self.bet else Bet, seat, added, all_in=all_in)

    def give_back(self, seat: int, amount: int) -> None:
        """The file says that an uncalled bet was returned."""
        if self.assumed.get(seat) == amount:
            del self.assumed[seat]
        elif amount > self.chips.put_in[seat]:
            raise self.fault(seat, f"gets back {write_money(amount)}, which is more than they bet")
        else:
            self._return(seat, amount)

    def deal(self, seat: int, cards: CardNames) -> None:
        """Cards that only their player saw."""
        self._note_cards(HoleCards, seat, cards)

    def show(self, seat: int, cards: CardNames) -> None:
        self._note_cards(Show, seat, cards)

    def muck(self, seat: int) -> None:
        still_in = self.chips.still_in
        if len(still_in) > 1 and seat in still_in and seat not in self.mucked:
            self.mucked.append(seat)
            self.events.append(Muck(seat))

    def board(self, run: int, cards: CardNames) -> None:
        """Deal to a board. `cards` is the whole of this board so far."""
        if run == 0:
            self.end_street()
        self.events.append(Board(run, self.dealt.board(run, cards)))

    def drop(self, amount: int) -> None:
        """The house adds to the pot."""
        self.record(HouseDrop(amount))

    def side_payment(self, seat: int, amount: int, kind: PaymentKind) -> None:
        self.record(SidePayment(seat, amount, kind))

    def record(self, event: HandEvent) -> None:
        """Add an event that needs no check, and count its chips."""
        count(self.chips, event)
        self.events.append(event)

    def owing(self) -> list[int]:
        """Those who must still call or fold."""
        bets = self.chips.bets
        return [seat for seat in self.chips.still_in if bets[seat] < self.bet and seat not in self.all_in]

    def end_street(self) -> None:
        """Check that the betting is complete, return any uncalled bet, and gather the rest."""
        if len(self.chips.still_in) > 1 and (owing := self.owing()):
            raise self.fault(owing[0], f"neither calls the bet of {write_money(self.bet)} nor folds")
        second, highest = sorted(self.chips.put_in)[-2:]
        if highest > second:
            seat = self.chips.put_in.index(highest)
            self.assumed[seat] = highest - second
            self._return(seat, highest - second)
        self.chips.gather()
        self.bet = 0
        self.acted = set()

    def nets(self) -> list[int]:
        """What each seat has gained or lost so far."""
        before = Chips(self.starting_stacks).stacks
        return [now - start for now, start in zip(self.chips.stacks, before, strict=True)]

    def fault(self, seat: int, does: str) -> Unreadable:
        """The error to raise when a player does what the money does not allow."""
        return Unreadable(f"It does not add up: {quote(self.names[seat])} {does}.")

    def _act(self, kind: type[Wager], seat: int, amount: int, *, all_in: bool = False) -> None:
        chips = self.chips
        if seat not in chips.still_in:
            raise self.fault(seat, "acts after folding")
        if amount:
            self._require_chips(seat, amount, all_in)
            chips.wager(seat, amount)
            self.bet = max(self.bet, chips.bets[seat])
        self.acted.add(seat)
        self.events.append(kind(seat, amount, chips.bets[seat]))

    def _require_chips(self, seat: int, amount: int, all_in: bool) -> None:
        """Check that the seat can pay, and note if that leaves it all-in."""
        behind = self.chips.stacks[seat]
        if amount > behind:
            raise self.fault(seat, f"puts in {write_money(amount)} with {write_money(behind)} left")
        if all_in or amount == behind:
            self.all_in.add(seat)

    def _return(self, seat: int, amount: int) -> None:
        self.record(UncalledBet(seat, amount))
        self.bet = max(self.chips.bets)

    def _note_cards(self, kind: type[HoleCards | Show], seat: int, cards: CardNames) -> None:
        held = self.dealt.hole(seat, cards)
        if any(card != UNKNOWN for card in cards):
            self.events.append(kind(seat, held))
