"""Reading cards and numbers as people type them, and writing cards back."""

import re
import unicodedata
from collections.abc import Iterable

from games.kit.cards import RANK_LETTERS, SUIT_LETTERS, SUIT_SYMBOLS, Card
from games.kit.errors import InvalidInput
from games.kit.words import quote

LONGEST_CARD_TEXT = 1000

RANKS = {letter.lower(): rank for rank, letter in RANK_LETTERS.items()} | {"10": 10}
_SUITS = {sign: suit for signs in (SUIT_LETTERS, SUIT_SYMBOLS, "♧♢♡♤") for suit, sign in enumerate(signs)}
_SUITS["❤"] = _SUITS["h"]  # The heart that phone keyboards offer first.

_BETWEEN = r"""\s,;.|/+&\-–—、\[\](){}'"‘’“”"""
_TOKEN = re.compile(
    rf"(?P<rank>10|[2-9tjqka])\s*(?P<suit>[{''.join(_SUITS)}])|(?P<unknown>[^{_BETWEEN}]+)",
    re.IGNORECASE,
)
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\u202a-\u202e\u2060-\u2069]")
_NUMBER = re.compile(r"[0-9]+|[0-9]{1,3}(?:[, _][0-9]{3})+")


def plain_text(text: str) -> str:
    """Undo what keyboards and copying add: full-width forms, odd spaces, emoji and direction marks."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).strip()


def parse_cards(text: str) -> tuple[Card, ...]:
    """The cards in `TdJd`, `10d jd`, `T♦, J♦` or `[Td Jd]`, in the order typed."""
    if len(text) > LONGEST_CARD_TEXT:
        raise InvalidInput(
            f"{quote(text)} is over {LONGEST_CARD_TEXT:,} characters, too long for cards.", code="too_long"
        )
    cards = []
    for token in _TOKEN.finditer(plain_text(text)):
        if token["unknown"]:
            raise InvalidInput(
                f"{quote(token['unknown'])} is not a card. "
                "Write a rank (2 to 10, J, Q, K, A) and a suit (s, h, d, c), like Ah or 10d.",
                code="unknown_card",
            )
        cards.append(Card(RANKS[token["rank"].lower()], _SUITS[token["suit"].lower()]))
    return tuple(cards)


def require_different(cards: Iterable[Card]) -> None:
    seen = set()
    for card in cards:
        if card in seen:
            raise InvalidInput(f"The {card.name} ({card}) is given twice.", code="duplicate_card")
        seen.add(card)


def write_cards(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def parse_number(text: str, *, field: str, what: str) -> int:
    """A whole number that is not negative, with or without thousands separators."""
    digits = plain_text(text)
    if len(digits) > 200 or not _NUMBER.fullmatch(digits):
        raise InvalidInput(f"{what} must be a whole number, not {quote(text)}.", field=field)
    return int(re.sub(r"\D", "", digits))
