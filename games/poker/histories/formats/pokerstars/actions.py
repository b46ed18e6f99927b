"""The action and the summary of a hand from PokerStars or GGPoker."""

import re
from collections.abc import Mapping, Sequence

from games.kit.words import quote
from games.poker.engine.betting.posts import PostKind
from games.poker.engine.hand.events import PaymentKind
from games.poker.histories.builder import HandBuilder
from games.poker.histories.cards import read_cards, wrong_game
from games.poker.histories.closing import Award, Payout, seat_named
from games.poker.histories.history import Unreadable
from games.poker.histories.money import AMOUNT, hundredths

Said = tuple[str | None, str]
"""A seated player and their words, or None and a whole line. A `NamedTuple` is slow to make for each."""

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


class ActionReader:
    """Enters a hand's lines in the builder, and collects its payout.

    At first a late small blind is taken as dead, and a straddle as a total. On a `second_reading`,
    the one is live and the other an addition.
    """

    def __init__(
        self, builder: HandBuilder, seats: Mapping[str, int], *, small_blind: int, second_reading: bool
    ) -> None:
        self.builder = builder
        self.seats = seats
        self.small_blind = small_blind
        self.second_reading = second_reading
        self.payout = Payout()
        self.run = 0
        """The board whose showdown is being paid."""
        self.blinds_posted: set[PostKind] = set()
        self.dealt_face_up: list[int] = []
        self.antes = 0

    @property
    def you(self) -> int | None:
        """The owner's seat. A file that shows several players' cards from the deal does not say."""
        return self.dealt_face_up[0] if len(self.dealt_face_up) == 1 else self.seats.get("Hero")

    def follow(self, said: Sequence[Said]) -> None:
        self.antes = sum(words.startswith(("posts the ante", "posts ante")) for name, words in said if name)
        for name, words in said:
            if name is None:
                self._dealer(words)
            elif (seat := self.seats.get(name)) is not None:
                self._player(seat, words)

    def summarise(self, lines: Sequence[str], chairs: Mapping[int, int]) -> None:
        """Read the summary: the pot, the fees, and any cards that the action left out."""
        total = _TOTAL.match(lines[0]) if lines else None
        if not total or not any(line.startswith("Seat ") for line in lines):
            raise Unreadable("It is cut off in its summary.")
        self.payout.total = hundredths(total[1])
        fees = {name.lower(): hundredths(amount) for name, amount in _FEE.findall(lines[0])}
        paid = sum(award.amount for award in self.payout.awards)
        if fees.get("tax") and paid + sum(fees.values()) != self.payout.total:
            del fees["tax"]  # It is not always taken from the pot.
        self.payout.fees = fees

        left = dict(chairs)
        for line in lines[1:]:
            if line.startswith("Seat "):
                number, _, rest = line.removeprefix("Seat ").partition(": ")
                seat = left.pop(int(number), None) if number.isdecimal() and len(number) < 3 else None
                if seat is not None and "[" in rest:
                    self._cards_in_summary(seat, rest)
            elif len(left) == len(chairs) and (board := _BOARD.match(line)) and board[2]:
                cards = read_cards(board[2])
                is_later_run = RUNS.get(board[1], 0) > 0
                self._board(board[1] or "", 5 if is_later_run else len(cards), cards)

    def _cards_in_summary(self, seat: int, line: str) -> None:
        if held := _HELD.search(line, len(self.builder.names[seat])):
            cards = read_cards(held[1])
            if set(cards) != set(self.builder.dealt.holes.get(seat, ())):
                self.builder.show(seat, cards)

    def _player(self, seat: int, words: str) -> None:
        """Enter what a player does. The commonest words are tried first."""
        builder = self.builder
        if words == "folds":
            builder.fold(seat)
        elif words == "checks":
            builder.check(seat)
        elif found := _WAGER.fullmatch(words):
            amount, all_in = hundredths(found[2]), bool(found[3])
            if found[1] == "calls":
                builder.call(seat, amount, all_in=all_in)
            elif found[1].endswith(" to"):
                builder.raise_to(seat, amount, all_in=all_in)
            else:
                builder.raise_to(seat, builder.chips.bets[seat] + amount, all_in=all_in)
        elif words.startswith(("posts ", "straddle ")) and (found := _POST.fullmatch(words)):
            self._post(seat, found[1], amount=hundredths(found[2]), all_in=bool(found[3]))
        elif found := _COLLECTED.fullmatch(words):
            amount_text, main, side, side_number = found.groups()
            pot = None
            if side:
                pot = int(side_number or 1)
            elif main:
                pot = 0
            self.payout.awards.append(Award(seat, hundredths(amount_text), run=self.run, pot=pot))
        else:
            self._rarer_words(seat, words)

    def _rarer_words(self, seat: int, words: str) -> None:
        builder = self.builder
        if words.startswith(("shows", "folds", "Bet & Muck folds")):
            if cards := _BRACKETS.search(words):
                builder.show(seat, read_cards(cards[1]))
            if not words.startswith("shows"):
                builder.fold(seat)
        elif words.startswith("mucks"):
            builder.muck(seat)
        elif found := _CASHED_OUT.fullmatch(words):
            self.payout.cashed_out.add(seat)
            builder.side_payment(seat, hundredths(found[1]), PaymentKind.CASH_OUT)
        elif found := _INSURED.fullmatch(words):
            amount = hundredths(found[2])
            builder.side_payment(seat, -amount if found[1].lower() == "pay" else amount, PaymentKind.CASH_OUT)
        elif (
            re.search(r"\d", words)
            and '"' not in words
            and not re.search(r"^get an all-in insurance \(premium|re-?buy|add-?on|seconds|seat #", words)
        ):
            raise Unreadable(f"The line {quote(words)} may move money, and is of a kind that is not known.")

    def _post(self, seat: int, what: str, *, amount: int, all_in: bool) -> None:
        builder = self.builder
        if what == "small & big blinds":
            dead = amount - builder.big_blind if amount > builder.big_blind else min(amount, self.small_blind)
            builder.post(seat, dead, PostKind.DEAD_BLIND)
            kind, amount = PostKind.LIVE_BLIND, amount - dead
        elif what == "small blind":
            if not self.blinds_posted:
                kind = PostKind.SMALL_BLIND
            else:
                kind = PostKind.LIVE_BLIND if self.second_reading else PostKind.DEAD_BLIND
        elif what == "big blind":
            kind = PostKind.LIVE_BLIND if PostKind.BIG_BLIND in self.blinds_posted else PostKind.BIG_BLIND
        elif what in ("ante", "big blind ante"):
            kind = PostKind.ANTE if self.antes > 1 else PostKind.BIG_BLIND_ANTE
        elif what in ("missed blind", "dead blind"):
            kind = PostKind.DEAD_BLIND
        elif what == "straddle":
            kind = PostKind.STRADDLE
            if not self.second_reading:
                amount = max(amount - builder.chips.bets[seat], 0)
        else:
            raise Unreadable(f"The post {quote(what)} is of a kind that is not known.")
        if kind in (PostKind.SMALL_BLIND, PostKind.BIG_BLIND):
            self.blinds_posted.add(kind)
        builder.post(seat, amount, kind, all_in=all_in)

    def _dealer(self, line: str) -> None:
        """Enter a line that is no player's."""
        if line.startswith("Dealt to "):
            rest = line.removeprefix("Dealt to ")
            name, _, cards = rest.rpartition(" [")
            if name in self.seats and rest not in self.seats and cards.strip("] "):
                held = read_cards(cards.removesuffix("]"))
                if len(held) != self.builder.variant.hole_cards:
                    raise wrong_game(held)
                self.builder.deal(self.seats[name], held)
                self.dealt_face_up.append(self.seats[name])
        elif found := _STREET.match(line):
            if found[2] in SIZES:
                self._board(
                    found[1] or "", SIZES[found[2]], read_cards(" ".join(_BRACKETS.findall(found[3])))
                )
            else:
                self.run = RUNS.get(found[1], 0)
        elif found := _UNCALLED.match(line):
            self.builder.give_back(seat_named(self.seats, found[2]), hundredths(found[1]))
        elif found := _DROP.match(line):
            self.builder.drop(hundredths(found[1]))

    def _board(self, ordinal: str, size: int, cards: Sequence[str]) -> None:
        """Deal a board up to `size` cards. A later run may list only the cards that differ from the first."""
        boards, run = self.builder.dealt.boards, RUNS.get(ordinal, 0)
        board = boards[run] if run < len(boards) else []
        whole = [*(board or boards[0])[: max(size - len(cards), 0)], *cards]
        if len(whole) != size:
            raise Unreadable(f"The board {quote(' '.join(cards))} has the wrong number of cards.")
        if self.builder.dealt.in_order(run, whole) != board:
            self.builder.board(run, whole)
