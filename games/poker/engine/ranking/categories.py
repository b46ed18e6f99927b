"""The nine kinds of poker hand, and the names people call them by."""

import re
from enum import IntEnum

from games.kit.errors import InvalidInput
from games.kit.notation import plain_text
from games.kit.words import listed, quote


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8

    @property
    def slug(self) -> str:
        """As addresses and the API write it: `twopair`."""
        return self.name.replace("_", "").lower()

    @property
    def label(self) -> str:
        """As a sentence writes it: `two pair`."""
        return self.name.replace("_", " ").lower()

    @property
    def article(self) -> str:
        """What goes before it in a sentence: `a flush`, but `two pair`."""
        return "" if self.name.startswith(("HIGH", "TWO", "THREE", "FOUR")) else "a "


ROYAL_FLUSH = "royalflush"
HAND_LABELS = {ROYAL_FLUSH: "royal flush"} | {each.slug: each.label for each in reversed(Category)}
"""Every hand that can be asked for by name, best first."""
HAND_PHRASES = {ROYAL_FLUSH: "a royal flush"} | {each.slug: each.article + each.label for each in Category}

_NICKNAMES = {
    "highcard": ("high", "nopair", "nothing"),
    "pair": ("onepair", "1pair", "twoofakind", "2ofakind"),
    "twopair": ("twopairs", "2pair", "2pairs"),
    "threeofakind": ("trips", "set", "3ofakind", "threekind", "triple"),
    "fullhouse": ("boat", "fullboat"),
    "fourofakind": ("quads", "4ofakind", "fourkind"),
    ROYAL_FLUSH: ("royal", "royalstraightflush"),
}
_SLUGS = {name: slug for slug in HAND_LABELS for name in (slug, *_NICKNAMES.get(slug, ()))}


def parse_hand_name(text: str) -> str:
    """The slug for `Full House`, `two_pair`, `quads` and the like."""
    name = re.sub(r"^a\s|[\s_\-‐–]", "", plain_text(text).lower())
    if name not in _SLUGS:
        raise InvalidInput(
            f"{quote(text)} is not a poker hand. Choose {listed(list(HAND_LABELS.values()), 'or')}.",
            code="unknown_hand",
            field="hand",
        )
    return _SLUGS[name]
