"""Everything that can happen in a hand, played here or on another site.

Seats count from the button's left, and amounts are whole numbers of the smallest unit.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from games.poker.engine.betting.posts import PostKind

CardNames = Sequence[str]
"""Such as `["Ah", "Td"]`."""
UNKNOWN = "??"
"""The name of a card that a history does not give."""


@dataclass(frozen=True, slots=True)
class Post:
    seat: int
    amount: int
    kind: PostKind


@dataclass(frozen=True, slots=True)
class HoleCards:
    """The only event that is private to its seat."""

    seat: int
    cards: CardNames


@dataclass(frozen=True, slots=True)
class Wager:
    """A player's action in turn. It is one of the five below."""

    kind: ClassVar[str]
    seat: int
    amount: int
    """The chips added."""
    to: int
    """The player's total for the street."""


@dataclass(frozen=True, slots=True)
class Fold(Wager):
    kind = "fold"


@dataclass(frozen=True, slots=True)
class Check(Wager):
    kind = "check"


@dataclass(frozen=True, slots=True)
class Call(Wager):
    kind = "call"


@dataclass(frozen=True, slots=True)
class Bet(Wager):
    kind = "bet"


@dataclass(frozen=True, slots=True)
class Raise(Wager):
    kind = "raise"


@dataclass(frozen=True, slots=True)
class UncalledBet:
    """It goes back to its player."""

    seat: int
    amount: int


@dataclass(frozen=True, slots=True)
class Gather:
    """A street's bets go to the middle."""

    pots: Sequence[int]
    """Their sizes, the main one first."""


@dataclass(frozen=True, slots=True)
class Board:
    run: int
    """From 0, for a board that is run more than once."""
    cards: CardNames
    """The whole of it so far."""


@dataclass(frozen=True, slots=True)
class Undealt:
    """The rest of the board, looked at after a hand that ended early. It decides nothing."""

    run: int
    cards: CardNames


@dataclass(frozen=True, slots=True)
class Show:
    seat: int
    cards: CardNames
    """With `UNKNOWN` for those that are kept face down."""


@dataclass(frozen=True, slots=True)
class Muck:
    seat: int


@dataclass(frozen=True, slots=True)
class Equities:
    """How those who are all-in stand, before the next card."""

    shares: Sequence[tuple[int, float]]
    """Each is a seat and its equity."""


@dataclass(frozen=True, slots=True)
class PotPaid:
    """A pot goes to its winners. It is one of the two below."""

    amount: int
    awards: Sequence[tuple[int, int]]
    """Each is a seat and its chips."""


@dataclass(frozen=True, slots=True)
class RecordedPot(PotPaid):
    """As another site's history has it."""

    run: int
    number: int | None
    """From 0 for the main pot, or None if the history does not say."""


@dataclass(frozen=True, slots=True)
class ExplainedPot(PotPaid):
    eligible: Sequence[int]
    reason: str
    name: str = ""
    """Only where its place among the pots does not give it."""
    is_several: bool = False
    """Whether it stands for all the pots, since a history did not tell them apart."""
    number: int | None = None
    """In a hand with two boards, which pot it is or is half of, from 0."""
    run: int | None = None
    """The board that decided it, if it is half a pot."""


CASHED_OUT = "cashed_out"


@dataclass(frozen=True, slots=True)
class Rake:
    amount: int
    kind: str
    """What the site called it, or `CASHED_OUT` for a pot that its winner had sold."""


@dataclass(frozen=True, slots=True)
class HouseDrop:
    """The house adds to the pot."""

    amount: int


class PaymentKind(StrEnum):
    CASH_OUT = "cash_out"
    BOUNTY = "bounty"


@dataclass(frozen=True, slots=True)
class SidePayment:
    """Money that a player gains, or with a negative amount pays, outside the pot."""

    seat: int
    amount: int
    kind: PaymentKind


HandEvent = (
    Post
    | HoleCards
    | Wager
    | UncalledBet
    | Gather
    | Board
    | Undealt
    | Show
    | Muck
    | Equities
    | PotPaid
    | Rake
    | HouseDrop
    | SidePayment
)


def seen_by(events: Sequence[HandEvent], seat: int | None) -> list[HandEvent]:
    """The events that this seat may see. None is a spectator."""
    return [event for event in events if not isinstance(event, HoleCards) or event.seat == seat]
