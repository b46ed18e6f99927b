"""Checked access to the objects of PokerNow's JSON, which has no published schema."""

from decimal import Decimal
from typing import Any

from games.kit.words import quote
from games.poker.engine.hand.events import UNKNOWN, CardNames
from games.poker.histories.cards import read_cards
from games.poker.histories.history import Unreadable
from games.poker.histories.money import hundredths


class Fields:
    """A JSON object. A field that is missing or of the wrong kind raises `Unreadable`, with its name."""

    def __init__(self, values: dict[str, Any], *, cents: bool) -> None:
        self.values, self.cents = values, cents

    def has(self, name: str) -> bool:
        return self.values.get(name) is not None

    def flag(self, name: str) -> bool:
        return self.values.get(name) is True

    def text(self, name: str) -> str:
        return str(self._get(name, (str, int), "text"))

    def number(self, name: str) -> int:
        """A whole number. The site writes some as text."""
        text = str(self._get(name, (int, str), "a whole number"))
        if not (text.isascii() and text.isdigit() and len(text) < 16):
            raise self.wrong(name, "a whole number")
        return int(text)

    def amount(self, name: str) -> int:
        """In hundredths."""
        amount = hundredths(str(self._get(name, (int, Decimal, str), "an amount")))
        if not self.cents:
            return amount
        if amount % 100:
            raise self.wrong(name, "a whole number of cents")
        return amount // 100

    def cards(self, name: str) -> CardNames:
        """A card that was not shown is null."""
        cards = [UNKNOWN if card is None else card for card in self._get(name, (list,), "a list of cards")]
        if not all(isinstance(card, str) and len(card) <= 3 for card in cards) or len(cards) > 9:
            raise self.wrong(name, "a list of cards")
        return read_cards(" ".join(cards))

    def inner(self, name: str) -> "Fields":
        return Fields(self._get(name, (dict,), "an object"), cents=self.cents)

    def each(self, name: str) -> list["Fields"]:
        items = self._get(name, (list,), "a list of objects")
        if not all(isinstance(item, dict) for item in items):
            raise self.wrong(name, "a list of objects")
        return [Fields(item, cents=self.cents) for item in items]

    def wrong(self, name: str, wanted: str) -> Unreadable:
        return Unreadable(f"The field “{name}” has {quote(self.values[name])}, which is not {wanted}.")

    def _get(self, name: str, types: tuple[type, ...], wanted: str) -> Any:
        if not self.has(name):
            raise Unreadable(f"It lacks the field “{name}”.")
        if type(self.values[name]) not in types:
            raise self.wrong(name, wanted)
        return self.values[name]
