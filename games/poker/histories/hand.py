"""A hand as a site recorded it."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple, Self

from games.poker.engine.scene import UNKNOWN, WAGERS
from games.poker.engine.telling import Happening

PHH, POKERSTARS, GGPOKER, POKERNOW, CARDSITE = "phh", "pokerstars", "ggpoker", "pokernow", "cardsite"
FORMATS = {
    PHH: "PHH",
    POKERSTARS: "PokerStars",
    GGPOKER: "GGPoker",
    POKERNOW: "PokerNow",
    CARDSITE: "Cardsite",
}

SITE_ID = 7
"""Characters in the shortest id that a site does not use twice."""

Cards = Sequence[str]


class Unreadable(Exception):
    """Why a hand is skipped, in words for its owner."""


class Skipped(NamedTuple):
    file: str
    line: int
    reason: str


class Raw(NamedTuple):
    """One hand's text, cut from its file. With no layout, the text is the reason that it is skipped."""

    line: int
    layout: str
    text: str


@dataclass(frozen=True)
class Hand:
    """Seats count from the button's left. Amounts are whole numbers with `decimals` places."""

    format: str
    id: str
    names: Sequence[str]
    stacks: Sequence[int | None]
    small_blind: int
    big_blind: int
    decimals: int
    unit: str
    """A currency's code, or one of the kinds of chips in `money.CHIPS`."""
    button: int | None
    events: Sequence[Happening]
    nets: Sequence[int | None]
    played: datetime | None = None
    """As the file has it, with no time zone."""
    table: str = ""
    you: int | None = None
    your_cards: Cards = ()
    """From a file that does not say whose they are."""
    disputed: bool = False
    """Whether our judge would have paid the showdown otherwise."""

    @property
    def results(self) -> dict[str, Decimal | None]:
        """What each player gained or lost, or None where the file cannot tell."""
        nets = (None if net is None else Decimal(net).scaleb(-self.decimals) for net in self.nets)
        return dict(zip(self.names, nets, strict=True))

    @property
    def cards(self) -> dict[int, Cards]:
        """By seat, where both are known by the end."""
        told = (data for kind, data in self.events if kind in ("cards", "show"))
        return {data["seat"]: data["cards"] for data in told if UNKNOWN not in data["cards"]}

    @property
    def boards(self) -> list[Cards]:
        return list({data["run"]: data["cards"] for kind, data in self.events if kind == "board"}.values())

    @property
    def pot(self) -> int:
        """Before the rake."""
        signs = dict.fromkeys(("post", "drop", *WAGERS), 1) | {"return": -1}
        return sum(signs[kind] * data["amount"] for kind, data in self.events if kind in signs)

    @property
    def digest(self) -> str:
        """The same for every copy of the hand, though it shows other cards, time zones or formats.

        A short id is only a count, so then the time must agree too, or failing that the cards.
        """
        play = [
            (kind, *data.values())
            for kind, data in self.events
            if kind in ("board", *WAGERS) and kind != "check"
        ]
        more = "" if len(self.id) >= SITE_ID else str(self.played or sorted(self.cards.items()))
        content = ascii((self.id, more, [*self.names], [*self.stacks], play))
        return hashlib.blake2b(content.encode(), digest_size=16).hexdigest()

    def shower_of_your_cards(self) -> int | None:
        return next((seat for seat, cards in self.cards.items() if {*cards} == {*self.your_cards}), None)

    def played_by(self, seat: int | None) -> Self:
        """The hand with this seat as yours, and your cards dealt to it unless it showed others."""
        if seat is None or self.you is not None:
            return self
        events = list(self.events)
        shown = {
            card for kind, data in events if kind == "show" and data["seat"] == seat for card in data["cards"]
        }
        others = {card for _, data in events if data.get("seat") != seat for card in data.get("cards", ())}
        if self.your_cards and shown <= {*self.your_cards, UNKNOWN} and others.isdisjoint(self.your_cards):
            posts = next((at for at, event in enumerate(events) if event.kind != "post"), 0)
            events.insert(posts, Happening("cards", {"seat": seat, "cards": self.your_cards}))
        return replace(self, you=seat, events=events)

    def anonymous(self) -> Self:
        """With nothing to look the hand up by on its site."""
        names = ["Hero" if seat == self.you else f"Player {seat + 1}" for seat in range(len(self.names))]
        return replace(self, names=names, id="", table="", played=None)

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "played": self.played and self.played.isoformat()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        played = data["played"] and datetime.fromisoformat(data["played"])
        return cls(**{**data, "played": played, "events": [Happening(*event) for event in data["events"]]})
