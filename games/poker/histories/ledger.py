"""The betting of a recorded hand. It takes a site's word for whose turn it was and for the least raise,
and checks every amount.
"""

from collections.abc import Sequence
from typing import Any

from games.kit.names import LONGEST_NAME
from games.kit.words import quote
from games.poker.engine.actions import ANTE
from games.poker.engine.scene import DEAD_POSTS, ENDLESS, UNKNOWN
from games.poker.engine.telling import Happening
from games.poker.histories.cards import Dealt
from games.poker.histories.hand import Cards, Unreadable
from games.poker.histories.money import write_money

MOST_PLAYERS = 10
LONGEST_SCREEN_NAME = 3 * LONGEST_NAME


class Ledger:
    """Amounts are in hundredths."""

    def __init__(self, names: Sequence[str], stacks: Sequence[int | None], big_blind: int) -> None:
        if not 2 <= len(names) <= MOST_PLAYERS:
            raise Unreadable(f"A hand has 2 to {MOST_PLAYERS} players, and this one has {len(names)}.")
        if len(set(names)) < len(names):
            raise Unreadable("Two players have the same name.")
        if big_blind <= 0:
            raise Unreadable("It has no big blind or least bet.")
        self.names, self.stacks, self.big_blind = names, stacks, big_blind
        self.behind = [ENDLESS if stack is None else stack for stack in stacks]
        self.bets, self.put_in, self.gains = ([0] * len(names) for _ in range(3))
        self.bet = self.dead = 0
        self.still_in = list(range(len(names)))
        self.all_in: set[int] = set()
        self.acted: set[int] = set()
        self.mucked: list[int] = []
        self.assumed: dict[int, int] = {}
        """Uncalled bets that the file has not said were returned."""
        self.dealt = Dealt()
        self.events: list[Happening] = []

    @property
    def pot(self) -> int:
        return sum(self.put_in) + self.dead

    def post(self, seat: int, amount: int, what: str, all_in: bool = False) -> None:
        self._pay(seat, amount, all_in)
        if what not in DEAD_POSTS:
            self.bets[seat] += amount
            self.bet = max(self.bet, self.bets[seat])
        elif what != ANTE:
            self.put_in[seat] -= amount
            self.dead += amount
        if amount:
            self.log("post", seat=seat, amount=amount, what=what)

    def drop(self, amount: int) -> None:
        """The house adds to the pot."""
        self.dead += amount
        self.log("drop", amount=amount)

    def fold(self, seat: int) -> None:
        if len(self.still_in) == 1 and seat in self.still_in:
            return  # A winner who leaves at once.
        self._act("fold", seat, 0)
        self.still_in.remove(seat)

    def check(self, seat: int) -> None:
        if self.bets[seat] < self.bet:
            raise self.fault(seat, f"checks, though the bet is {write_money(self.bet)}")
        self._act("check", seat, 0)

    def call(self, seat: int, amount: int, all_in: bool = False) -> None:
        to = self.bets[seat] + amount
        short = to < self.bet and (all_in or amount == self.behind[seat])
        # A short big blind may not lower the call.
        whole_blind = self.bet < to <= self.big_blind and not self.dealt.boards[0]
        if amount <= 0 or not (to == self.bet or short or whole_blind):
            raise self.fault(seat, f"calls to {write_money(to)}, though the bet is {write_money(self.bet)}")
        self._act("call", seat, amount, all_in)

    def raise_to(self, seat: int, to: int, all_in: bool = False) -> None:
        if to <= self.bet:
            raise self.fault(seat, f"raises to {write_money(to)}, though the bet is {write_money(self.bet)}")
        self.acted.clear()
        self._act("raise" if self.bet else "bet", seat, to - self.bets[seat], all_in)

    def give_back(self, seat: int, amount: int) -> None:
        if self.assumed.get(seat) == amount:
            del self.assumed[seat]
        elif amount > self.put_in[seat]:
            raise self.fault(seat, f"gets back {write_money(amount)}, which is more than they bet")
        else:
            self._return(seat, amount)

    def cards(self, seat: int, cards: Cards, kind: str = "cards") -> None:
        """`kind` is `show` for cards that all could see."""
        pair = self.dealt.hole(seat, cards)
        if pair[0] != UNKNOWN:
            known = self.dealt.holes[seat]
            self.log(kind, seat=seat, cards=list(known) if UNKNOWN in pair and len(known) == 2 else pair)

    def muck(self, seat: int) -> None:
        if len(self.still_in) > 1 and seat in self.still_in and seat not in self.mucked:
            self.mucked.append(seat)
            self.log("muck", seat=seat)

    def board(self, run: int, cards: Cards) -> None:
        if run == 0:
            self.end_street()
        self.log("board", run=run, cards=self.dealt.board(run, cards))

    def aside(self, seat: int, amount: int, what: str) -> None:
        """Money that a player gains or pays outside the pot."""
        self.gains[seat] += amount
        self.log("aside", seat=seat, amount=amount, what=what)

    def owing(self) -> list[int]:
        return [seat for seat in self.still_in if self.bets[seat] < self.bet and seat not in self.all_in]

    def end_street(self) -> None:
        if len(self.still_in) > 1 and (owing := self.owing()):
            raise self.fault(owing[0], f"neither calls the bet of {write_money(self.bet)} nor folds")
        second, highest = sorted(self.put_in)[-2:]
        if highest > second:
            self.assumed[seat := self.put_in.index(highest)] = highest - second
            self._return(seat, highest - second)
        self.bets, self.bet, self.acted = [0] * len(self.bets), 0, set()

    def log(self, kind: str, **data: Any) -> None:
        self.events.append(Happening(kind, data))

    def fault(self, seat: int, does: str) -> Unreadable:
        return Unreadable(f"It does not add up: {quote(self.names[seat])} {does}.")

    def _act(self, kind: str, seat: int, amount: int, all_in: bool = False) -> None:
        if seat not in self.still_in:
            raise self.fault(seat, "acts after folding")
        if amount:
            self._pay(seat, amount, all_in)
            self.bets[seat] += amount
            self.bet = max(self.bet, self.bets[seat])
        self.acted.add(seat)
        self.events.append(Happening(kind, {"seat": seat, "amount": amount, "to": self.bets[seat]}))

    def _pay(self, seat: int, amount: int, all_in: bool) -> None:
        if amount > self.behind[seat]:
            raise self.fault(
                seat, f"puts in {write_money(amount)} with {write_money(self.behind[seat])} left"
            )
        self.behind[seat] -= amount
        self.put_in[seat] += amount
        self.gains[seat] -= amount
        if all_in or not self.behind[seat]:
            self.all_in.add(seat)

    def _return(self, seat: int, amount: int) -> None:
        self.behind[seat] += amount
        self.put_in[seat] -= amount
        self.gains[seat] += amount
        self.bets[seat] = max(self.bets[seat] - amount, 0)
        self.bet = max(self.bets)
        self.log("return", seat=seat, amount=amount)
