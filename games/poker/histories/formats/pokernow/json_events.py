"""The events of one hand of PokerNow's JSON export."""

from collections.abc import Mapping
from enum import IntEnum

from games.poker.engine.betting.posts import PostKind
from games.poker.engine.hand.events import PaymentKind
from games.poker.engine.text.pots import ORDINALS
from games.poker.histories.builder import HandBuilder
from games.poker.histories.closing import Award, Payout
from games.poker.histories.formats.pokernow.json_fields import Fields
from games.poker.histories.history import Unreadable


class EventType(IntEnum):
    """The `type` of an event's payload."""

    CHECK = 0
    BET = 1
    BIG_BLIND = 2
    SMALL_BLIND = 3
    MISSED_BIG_BLIND = 4
    MISSED_SMALL_BLIND = 5
    STRADDLE = 6
    CALL = 7
    RAISE = 8
    BOARD = 9
    WIN = 10
    FOLD = 11
    SHOW = 12
    ANTE = 13
    RUN_TWICE_VOTE = 14
    BETTING_ENDED = 15
    UNCALLED_BET = 16
    HAND_STARTED = 17
    SEVEN_DEUCE_BOUNTY = 18
    RAKE = 19
    NIT_CLEARED = 20
    NIT_PENALTY = 21
    NIT_ROUND_STARTED = 22


POSTS: Mapping[int, tuple[PostKind, ...]] = {
    EventType.SMALL_BLIND: (PostKind.SMALL_BLIND,),
    EventType.BIG_BLIND: (PostKind.BIG_BLIND,),
    EventType.ANTE: (PostKind.ANTE,),
    EventType.MISSED_BIG_BLIND: (PostKind.LIVE_BLIND, PostKind.ANTE),
    EventType.MISSED_SMALL_BLIND: (PostKind.DEAD_BLIND, PostKind.STRADDLE),
    EventType.STRADDLE: (PostKind.STRADDLE, PostKind.DEAD_BLIND),
}
"""What each post may be, the likeliest first. Public descriptions of the format disagree."""

_NO_MONEY = (
    EventType.RUN_TWICE_VOTE,
    EventType.BETTING_ENDED,
    EventType.HAND_STARTED,
    EventType.NIT_CLEARED,
    EventType.NIT_ROUND_STARTED,
)
_CARDS_BEFORE = {1: 0, 2: 3, 3: 4}
"""By a board's `turn`."""


class EventReader:
    """Enters events in the builder. `seats` is by the site's seat number, and `posts` by type of event."""

    def __init__(
        self, hand: Fields, builder: HandBuilder, *, seats: Mapping[int, int], posts: Mapping[int, PostKind]
    ) -> None:
        self.hand = hand
        self.builder = builder
        self.seats = seats
        self.posts = posts
        self.payout = Payout()

    def post_of(self, event: Fields) -> PostKind | None:
        """The kind of forced bet that the event is, if it is one."""
        kind = event.number("type")
        if kind not in (EventType.BET, EventType.CALL, EventType.RAISE):
            return self.posts.get(kind)
        before_the_flop = not self.builder.dealt.boards[0]
        if before_the_flop and (event.flag("bombPot") or self.hand.flag("bombPot")):
            return PostKind.BOMB_POT
        if before_the_flop and kind == EventType.BET and self.hand.has("ante"):
            return PostKind.ANTE if event.amount("value") <= self.hand.amount("ante") else None
        return None

    def follow(self, event: Fields) -> None:
        if post := self.post_of(event):
            self._post(event, post)
            return
        match kind := event.number("type"):
            case EventType.CHECK:
                self.builder.check(self._seat(event))
            case EventType.FOLD:
                self.builder.fold(self._seat(event))
            case EventType.BET | EventType.CALL | EventType.RAISE:
                self._wager(event)
            case EventType.BOARD:
                self._board(event)
            case EventType.SHOW:
                self.builder.show(self._seat(event), event.cards("cards"))
            case EventType.UNCALLED_BET:
                self.builder.give_back(self._seat(event), event.amount("value"))
            case EventType.WIN:
                self._win(event)
            case EventType.RAKE:
                self.payout.fees["rake"] = self.payout.fees.get("rake", 0) + event.amount("value")
            case EventType.SEVEN_DEUCE_BOUNTY:
                pass  # It is paid at the end, when the winner's cards are known.
            case EventType.NIT_PENALTY:
                raise Unreadable("It has a penalty of the nit game, which cannot be read.")
            case _ if kind not in _NO_MONEY and event.values.keys() - {"type", "seat"}:
                raise Unreadable(
                    f"An event of type {kind} may move money, and is of a kind that is not known."
                )

    def pay_bounty(self) -> None:
        """All who were dealt in pay the table's bounty to the one who won with a seven and a deuce."""
        builder, bounty = self.builder, self.hand.amount("sevenDeuceBounty")
        paid = {award.seat for award in self.payout.awards}
        winners = [
            seat
            for seat in paid
            if sorted(card[0] for card in builder.dealt.holes.get(seat, ())) == ["2", "7"]
        ]
        payers = [seat for seat in range(len(builder.names)) if seat not in winners]
        if len(winners) != 1 or any(builder.chips.stacks[seat] < bounty for seat in payers):
            raise Unreadable(
                "Who paid what for its 7-2 bounty cannot be told. Import the game's log as well."
            )
        for seat in payers:
            builder.side_payment(seat, -bounty, PaymentKind.BOUNTY)
        builder.side_payment(winners[0], bounty * len(payers), PaymentKind.BOUNTY)

    def _seat(self, event: Fields) -> int:
        if (chair := event.number("seat")) not in self.seats:
            raise Unreadable(f"Seat {chair} plays, but is not in the list of players.")
        return self.seats[chair]

    def _post(self, event: Fields, what: PostKind) -> None:
        seat, amount = self._seat(event), event.amount("value")
        # These are totals, with any blind that was posted before.
        if what in (PostKind.STRADDLE, PostKind.LIVE_BLIND):
            amount = max(amount - self.builder.chips.bets[seat], 0)
        self.builder.post(seat, amount, what, all_in=event.flag("allIn"))

    def _wager(self, event: Fields) -> None:
        builder, seat, to = self.builder, self._seat(event), event.amount("value")
        least_bet = bool(builder.dealt.boards[0]) and not builder.bet  # The site writes it as a call.
        if event.number("type") == EventType.CALL and not least_bet:
            builder.call(seat, to - builder.chips.bets[seat], all_in=event.flag("allIn"))
        else:
            builder.raise_to(seat, to, all_in=event.flag("allIn"))

    def _board(self, event: Fields) -> None:
        """Deal to a board. An event has only the new cards. A second run starts where it differs."""
        if len(self.builder.chips.still_in) == 1:
            return  # The cards that would have come.
        before = _CARDS_BEFORE.get(event.number("turn"))
        if before is None:
            raise event.wrong("turn", "1, 2 or 3")
        boards, run = self.builder.dealt.boards, _run(event, "run")
        so_far = boards[run] if run < len(boards) else boards[0]
        self.builder.board(run, [*so_far[:before], *event.cards("cards")])

    def _win(self, event: Fields) -> None:
        seat = self._seat(event)
        if event.has("cards") and not self.builder.dealt.knows_all_of(seat):
            self.builder.show(seat, event.cards("cards"))
        self.payout.awards.append(Award(seat, event.amount("value"), _run(event, "runNumber")))


def _run(event: Fields, name: str) -> int:
    """Which board the event is about, from 0."""
    run = event.number(name) if event.has(name) else 1
    if not 1 <= run <= len(ORDINALS):
        raise event.wrong(name, f"from 1 to {len(ORDINALS)}")
    return run - 1
