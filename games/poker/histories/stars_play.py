"""The action and the summary of a hand from PokerStars or GGPoker."""

import re
from collections.abc import Mapping, Sequence

from games.kit.words import quote
from games.poker.engine.actions import ANTE, BIG_BLIND, BIG_BLIND_ANTE, SMALL_BLIND
from games.poker.engine.scene import DEAD_BLIND, LIVE_BLIND, STRADDLE
from games.poker.histories.cards import read_cards
from games.poker.histories.closing import Award, Payout, seat_named
from games.poker.histories.hand import Unreadable
from games.poker.histories.ledger import Ledger
from games.poker.histories.money import AMOUNT, hundredths

Said = tuple[str | None, str]
"""A seated player and their words, or None and a whole line."""

RUNS = {"": 0, "FIRST": 0, "SECOND": 1, "THIRD": 2, "FOURTH": 3}
SIZES = {"FLOP": 3, "TURN": 4, "RIVER": 5}
_ALL_IN = r"( and is all-in| and has reached the .* cap)?"
_WAGER = re.compile(rf"(calls|bets|Bet & Muck|raises(?: {AMOUNT})? to) ({AMOUNT}){_ALL_IN}")
_POST = re.compile(rf"(?:posts (?:the )?)?([a-z &]+?) ({AMOUNT}){_ALL_IN}")
_COLLECTED = re.compile(rf"collected ({AMOUNT}) from (?:the )?(?:(main )|(side ))?pot(?:-(\d))?")
_CASHED_OUT = re.compile(rf"cashed out the hand for ({AMOUNT})(?: \|.*)?")
_INSURED = re.compile(rf"(?i)(pay|receive|get)s? [a-z -]*(?:cashout|insurance)[a-z ]* \(({AMOUNT})\)")
_STREET = re.compile(r"\*\*\* (?:([A-Z]+) )??(FLOP|TURN|RIVER|SHOW ?DOWN) \*\*\*(.*)")
_UNCALLED = re.compile(rf"Uncalled bet \(({AMOUNT})\) returned to (.*)")
_DROP = re.compile(rf"Cash Drop to Pot ?: total ({AMOUNT})")
_TOTAL = re.compile(rf"Total pot ({AMOUNT})")
_FEE = re.compile(rf"\| ([A-Za-z ]{{1,30}}) ({AMOUNT})")
_BOARD = re.compile(r"(?:([A-Z]+) )?Board \[([^]]*)\]")
_HELD = re.compile(r" (?:showed|mucked|folded[a-zA-Z ]{0,20}) \[([^]]{2,20})\]")
_BRACKETS = re.compile(r"\[([^]]{0,40})\]")


class Play:
    def __init__(self, ledger: Ledger, seats: Mapping[str, int], small_blind: int, other_way: bool) -> None:
        self.ledger, self.seats, self.small_blind, self.other_way = ledger, seats, small_blind, other_way
        self.payout, self.run, self.posted = Payout(), 0, set[str]()
        self.seen: list[int] = []
        self.antes = 0

    @property
    def you(self) -> int | None:
        """A file that shows several players' cards from the deal does not say."""
        return self.seen[0] if len(self.seen) == 1 else self.seats.get("Hero")

    def follow(self, said: Sequence[Said]) -> None:
        self.antes = sum(words.startswith(("posts the ante", "posts ante")) for name, words in said if name)
        for name, words in said:
            if name is None:
                self._dealer(words)
            elif (seat := self.seats.get(name)) is not None:
                self._player(seat, words)

    def summarise(self, lines: Sequence[str], chairs: Mapping[int, int]) -> None:
        if not (
            len(lines) > 1
            and (total := _TOTAL.match(lines[0]))
            and any(line.startswith("Seat ") for line in lines)
        ):
            raise Unreadable("It is cut off in its summary.")
        self.payout.total = hundredths(total[1])
        fees = {name.lower(): hundredths(amount) for name, amount in _FEE.findall(lines[0])}
        paid = sum(award.amount for award in self.payout.awards)
        if fees.get("tax") and paid + sum(fees.values()) != self.payout.total:
            del fees["tax"]  # It is not always taken from the pot.
        self.payout.fees = fees

        ledger, left = self.ledger, dict(chairs)
        for line in lines[1:]:
            if line.startswith("Seat "):
                number, _, rest = line[5:].partition(": ")
                seat = left.pop(int(number), None) if number.isdecimal() and len(number) < 3 else None
                held = seat is not None and "[" in rest and _HELD.search(rest, len(ledger.names[seat]))
                if (
                    seat is not None
                    and held
                    and {*read_cards(held[1])} != {*ledger.dealt.holes.get(seat, ())}
                ):
                    ledger.cards(seat, read_cards(held[1]), "show")
            elif len(left) == len(chairs) and (board := _BOARD.match(line)) and board[2]:
                cards = read_cards(board[2])
                self._board(board[1] or "", 5 if RUNS.get(board[1]) else len(cards), cards)

    def _player(self, seat: int, words: str) -> None:
        ledger = self.ledger
        if words == "folds":
            ledger.fold(seat)
        elif words == "checks":
            ledger.check(seat)
        elif found := _WAGER.fullmatch(words):
            amount, all_in = hundredths(found[2]), bool(found[3])
            if found[1] == "calls":
                ledger.call(seat, amount, all_in)
            else:
                ledger.raise_to(seat, amount + (0 if found[1].endswith(" to") else ledger.bets[seat]), all_in)
        elif words.startswith(("posts ", "straddle ")) and (found := _POST.fullmatch(words)):
            self._post(seat, found[1], hundredths(found[2]), bool(found[3]))
        elif found := _COLLECTED.fullmatch(words):
            pot = int(found[4] or 1) if found[3] else 0 if found[2] else None
            self.payout.awards.append(Award(seat, hundredths(found[1]), self.run, pot))
        else:
            self._seldom(seat, words)

    def _seldom(self, seat: int, words: str) -> None:
        ledger = self.ledger
        if words.startswith(("shows", "folds", "Bet & Muck folds")):
            if cards := _BRACKETS.search(words):
                ledger.cards(seat, read_cards(cards[1]), "show")
            if not words.startswith("shows"):
                ledger.fold(seat)
        elif words.startswith("mucks"):
            ledger.muck(seat)
        elif found := _CASHED_OUT.fullmatch(words):
            self.payout.cashed_out.add(seat)
            ledger.aside(seat, hundredths(found[1]), "cash_out")
        elif found := _INSURED.fullmatch(words):
            ledger.aside(seat, hundredths(found[2]) * (-1 if found[1].lower() == "pay" else 1), "cash_out")
        elif (
            re.search(r"\d", words)
            and '"' not in words
            and not re.search(r"^get an all-in insurance \(premium|re-?buy|add-?on|seconds|seat #", words)
        ):
            raise Unreadable(f"The line {quote(words)} may move money, and is of a kind that is not known.")

    def _post(self, seat: int, what: str, amount: int, all_in: bool) -> None:
        ledger = self.ledger
        if what == "small & big blinds":
            dead = amount - ledger.big_blind if amount > ledger.big_blind else min(amount, self.small_blind)
            ledger.post(seat, dead, DEAD_BLIND)
            kind, amount = LIVE_BLIND, amount - dead
        elif what == "small blind":
            kind = SMALL_BLIND if not self.posted else LIVE_BLIND if self.other_way else DEAD_BLIND
        elif what == "big blind":
            kind = LIVE_BLIND if BIG_BLIND in self.posted else BIG_BLIND
        elif what in ("ante", "big blind ante"):
            kind = ANTE if self.antes > 1 else BIG_BLIND_ANTE
        elif what in ("missed blind", "dead blind"):
            kind = DEAD_BLIND
        elif what == "straddle":
            kind, amount = STRADDLE, amount if self.other_way else max(amount - ledger.bets[seat], 0)
        else:
            raise Unreadable(f"The post {quote(what)} is of a kind that is not known.")
        self.posted |= {kind} & {SMALL_BLIND, BIG_BLIND}
        ledger.post(seat, amount, kind, all_in)

    def _dealer(self, line: str) -> None:
        if line.startswith("Dealt to "):
            name, _, cards = line[9:].rpartition(" [")
            if name in self.seats and line[9:] not in self.seats and cards.strip("] "):
                self.ledger.cards(self.seats[name], read_cards(cards.removesuffix("]")))
                self.seen.append(self.seats[name])
        elif found := _STREET.match(line):
            if found[2] in SIZES:
                self._board(
                    found[1] or "", SIZES[found[2]], read_cards(" ".join(_BRACKETS.findall(found[3])))
                )
            else:
                self.run = RUNS.get(found[1], 0)
        elif found := _UNCALLED.match(line):
            self.ledger.give_back(seat_named(self.seats, found[2]), hundredths(found[1]))
        elif found := _DROP.match(line):
            self.ledger.drop(hundredths(found[1]))

    def _board(self, ordinal: str, size: int, cards: Sequence[str]) -> None:
        """A later run may list only the cards that differ from the first."""
        boards, run = self.ledger.dealt.boards, RUNS.get(ordinal, 0)
        board = boards[run] if run < len(boards) else []
        whole = [*(board or boards[0])[: max(size - len(cards), 0)], *cards]
        if len(whole) != size:
            raise Unreadable(f"The board {quote(' '.join(cards))} has the wrong number of cards.")
        if whole != board:
            self.ledger.board(run, whole)
