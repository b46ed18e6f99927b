"""A hand as a site recorded it."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple, Self

from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.posts import PostKind
from games.poker.engine.hand.codec import read_event, write_event
from games.poker.engine.hand.events import (
    UNKNOWN,
    Board,
    CardNames,
    Check,
    HandEvent,
    HoleCards,
    Post,
    Show,
    Undealt,
    Wager,
)
from games.poker.engine.hand.replay import chips_after
from games.poker.engine.variants import HOLDEM, VARIANTS, Variant
from games.poker.histories.dates import UTC, DateParts, earliest, parts_of
from games.poker.histories.renaming import renamed

# Where a hand came from. These values are stored.
PHH = "phh"
POKERSTARS = "pokerstars"
GGPOKER = "ggpoker"
POKERNOW = "pokernow"
WPN = "wpn"
IGNITION = "ignition"
WINAMAX = "winamax"
IPOKER = "ipoker"
PACIFIC = "888"
PARTYPOKER = "partypoker"
CARDSITE = "cardsite"
SITE_NAMES = {
    PHH: "PHH",
    POKERSTARS: "PokerStars",
    GGPOKER: "GGPoker",
    POKERNOW: "PokerNow",
    WPN: "Winning Poker Network",
    IGNITION: "Ignition",
    WINAMAX: "Winamax",
    IPOKER: "iPoker",
    PACIFIC: "888poker",
    PARTYPOKER: "partypoker",
    CARDSITE: "Cardsite",
}

SITE_ID = 7
"""Characters in the shortest id that a site does not use twice."""


class Unreadable(Exception):
    """Why a hand is skipped, in words for its owner."""


class Skipped(NamedTuple):
    """A hand or a file that could not be read, and why."""

    file: str
    line: int
    reason: str


def write_game(variant: Variant, limit: Limit) -> dict[str, str]:
    """The stored keys that name a game. No-limit Hold'em has none."""
    keys = {} if variant == HOLDEM else {"variant": variant.name}
    return keys if limit is Limit.NO else keys | {"limit": limit.value}


def read_game(stored: Mapping[str, Any]) -> tuple[Variant, Limit]:
    return VARIANTS[stored.get("variant", HOLDEM.name)], Limit(stored.get("limit", Limit.NO))


@dataclass(frozen=True)
class HandHistory:
    """One whole hand.

    Seats count from the button's left. Amounts are whole numbers with `decimals` places.
    """

    format: str
    """A key of `SITE_NAMES`."""
    id: str
    names: Sequence[str]
    stacks: Sequence[int | None]
    small_blind: int
    big_blind: int
    decimals: int
    unit: str
    """A currency's code, or one of the kinds of chips in `money.CHIPS`."""
    button: int | None
    events: Sequence[HandEvent]
    nets: Sequence[int | None]
    played: datetime | None = None
    """By the clock of `zone`. It is midnight if the file gives no time, and None if it gives no day."""
    table: str = ""
    you: int | None = None
    your_cards: CardNames = ()
    """From a file that does not say whose they are."""
    disputed: bool = False
    """Whether our judge would have paid the showdown otherwise."""
    time_zone: str = ""
    """An IANA name, such as `America/New_York`."""
    time_zone_abbreviation: str = ""
    """Such as `ET`."""
    partial_date: DateParts = field(default_factory=dict)
    """What the file gives of the date and time, where that is not all."""
    variant: Variant = HOLDEM
    limit: Limit = Limit.NO
    not_holders: Sequence[int] = ()
    """The seats that did not hold `your_cards`, by what was shown elsewhere in the file."""

    @property
    def date_parts(self) -> DateParts:
        """All that is known of the year, month, day and time."""
        if self.partial_date or not self.played:
            return self.partial_date
        return parts_of(self.played)

    @property
    def zone(self) -> str:
        """The name of the time's zone. It is empty if there is no time, or the file does not say."""
        if "time" not in self.date_parts:
            return ""
        usual = UTC if self.format in (CARDSITE, POKERNOW) else ""
        return self.time_zone_abbreviation or self.time_zone or usual

    @property
    def results(self) -> dict[str, Decimal | None]:
        """What each player gained or lost, or None where the file cannot tell."""
        nets = (None if net is None else Decimal(net).scaleb(-self.decimals) for net in self.nets)
        return dict(zip(self.names, nets, strict=True))

    @property
    def cards(self) -> dict[int, CardNames]:
        """Hole cards by seat, where all are known by the end."""
        told = (event for event in self.events if isinstance(event, HoleCards | Show))
        return {event.seat: event.cards for event in told if UNKNOWN not in event.cards}

    @property
    def boards(self) -> list[CardNames]:
        """Each run of the board, as far as it was dealt."""
        return list({event.run: event.cards for event in self.events if isinstance(event, Board)}.values())

    @property
    def is_bomb_pot(self) -> bool:
        return any(isinstance(event, Post) and event.kind is PostKind.BOMB_POT for event in self.events)

    @property
    def afterwards(self) -> Sequence[HandEvent]:
        """The last events, if they only turn cards up once the hand is over. They decide nothing."""
        end = len(self.events)
        while end and isinstance(self.events[end - 1], Show | Undealt) and None not in self.nets:
            end -= 1
        return self.events[end:]

    def as_it_ended(self) -> Self:
        """The hand without what was turned up `afterwards`."""
        extra = len(self.afterwards)
        return replace(self, events=self.events[:-extra]) if extra else self

    @property
    def pot(self) -> int:
        """The whole pot, before the rake."""
        chips = chips_after(self.stacks, self.events)
        return chips.pot + chips.paid_out

    @property
    def digest(self) -> str:
        """A hash that is the same for every copy of the hand, whatever cards, zone or format it shows.

        A short id is only a count, so then the time must agree too, or failing that the cards.
        Stored hands are known by it, so what goes into it must never change.
        """
        play: list[tuple[object, ...]] = []
        for event in self.events:
            if isinstance(event, Board):
                play.append(("board", event.run, list(event.cards)))
            elif isinstance(event, Wager) and not isinstance(event, Check):
                play.append((event.kind, event.seat, event.amount, event.to))
        # Stored digests hold a partial date as its earliest moment, and no zone.
        played = earliest(self.partial_date) if self.partial_date else self.played
        more = "" if len(self.id) >= SITE_ID else str(played or sorted(self.cards.items()))
        content = ascii((self.id, more, [*self.names], [*self.stacks], play))
        if self.variant != HOLDEM:
            content += self.variant.name
        return hashlib.blake2b(content.encode(), digest_size=16).hexdigest()

    def to_json(self) -> dict[str, Any]:
        """The hand as plain values. Kept hands are stored so, and these keys must never change."""
        return {
            "format": self.format,
            "id": self.id,
            "names": self.names,
            "stacks": self.stacks,
            "small_blind": self.small_blind,
            "big_blind": self.big_blind,
            "decimals": self.decimals,
            "unit": self.unit,
            "button": self.button,
            "events": [write_event(event) for event in self.events],
            "nets": self.nets,
            "played": self.played and self.played.isoformat(),
            "table": self.table,
            "you": self.you,
            "your_cards": self.your_cards,
            "disputed": self.disputed,
            "time_zone": self.time_zone,
            "time_zone_abbreviation": self.time_zone_abbreviation,
            "partial_date": self.partial_date,
            **write_game(self.variant, self.limit),
            **({"not_holders": self.not_holders} if self.not_holders else {}),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        variant, limit = read_game(data)
        return cls(
            format=data["format"],
            id=data["id"],
            names=data["names"],
            stacks=data["stacks"],
            small_blind=data["small_blind"],
            big_blind=data["big_blind"],
            decimals=data["decimals"],
            unit=data["unit"],
            button=data["button"],
            events=[read_event(kind, data) for kind, data in data["events"]],
            nets=data["nets"],
            played=data["played"] and datetime.fromisoformat(data["played"]),
            table=data["table"],
            you=data["you"],
            your_cards=data["your_cards"],
            disputed=data["disputed"],
            # Release 0.1 stored none of these.
            time_zone=data.get("time_zone", ""),
            time_zone_abbreviation=data.get("time_zone_abbreviation", ""),
            partial_date=data.get("partial_date", {}),
            variant=variant,
            limit=limit,
            not_holders=data.get("not_holders", ()),
        )

    def in_hundredths(self, amount: int) -> int:
        """One of this hand's amounts, in hundredths of its unit."""
        scale: int = 10 ** (2 - self.decimals)
        return amount * scale

    def seat_that_showed_your_cards(self) -> int | None:
        return next((seat for seat, cards in self.cards.items() if {*cards} == {*self.your_cards}), None)

    def played_by(self, seat: int | None) -> Self:
        """The hand with this seat as yours, and your cards dealt to it unless they cannot be its own."""
        if seat is None or self.you is not None:
            return self
        is_holder = self.your_cards and seat not in self.not_holders
        return replace(self.with_cards(seat, self.your_cards) if is_holder else self, you=seat)

    def with_cards(self, seat: int, cards: CardNames) -> Self:
        """The hand with these cards dealt to a seat. It is unchanged if that would contradict it."""
        if not self.could_hold(seat, cards):
            return self
        events = [event for event in self.events if not (isinstance(event, HoleCards) and event.seat == seat)]
        after_posts = next((at for at, event in enumerate(events) if not isinstance(event, Post)), 0)
        events.insert(after_posts, HoleCards(seat, cards))
        return replace(self, events=events)

    def could_hold(self, seat: int, cards: CardNames) -> bool:
        """Whether the seat was seen with no other cards, and these were seen nowhere else."""
        own, elsewhere = set[str](), set[str]()
        for event in self.events:
            if isinstance(event, HoleCards | Show) and event.seat == seat:
                own.update(event.cards)
            elif isinstance(event, Board | HoleCards | Show):
                elsewhere.update(event.cards)
        return own <= {*cards, UNKNOWN} and elsewhere.isdisjoint(cards)

    def anonymous(self) -> Self:
        """The hand without its names, or anything else to look it up by on its site."""
        names = ["Hero" if seat == self.you else f"Player {seat + 1}" for seat in range(len(self.names))]
        return replace(
            self,
            names=names,
            events=[*renamed(self.as_it_ended().events, names, self.variant), *self.afterwards],
            id="",
            table="",
            played=None,
            time_zone="",
            time_zone_abbreviation="",
            partial_date={},
        )
