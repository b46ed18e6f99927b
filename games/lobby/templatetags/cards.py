"""Drawing playing cards. A page holds hundreds, so each one's HTML is made only once."""

from collections.abc import Container, Iterable
from functools import cache

from django import template
from django.utils.safestring import SafeString

from games.kit.cards import RANK_LETTERS, SUIT_NAMES, SUIT_SYMBOLS, Card
from games.kit.notation import parse_cards

register = template.Library()

SPACE = '<span class="card space"></span>'
BACK = '<span class="card back" role="img" aria-label="a card face down"></span>'


@cache
def _face(card: Card, plays: bool | None) -> str:
    look, note = {None: ("", ""), True: (" plays", ", plays"), False: (" idle", "")}[plays]
    rank = "10" if card.rank == 10 else RANK_LETTERS[card.rank]
    return (
        f'<span class="card {SUIT_NAMES[card.suit]}{look}" role="img" aria-label="{card.name}{note}">'
        f"{rank}<i>{SUIT_SYMBOLS[card.suit]}</i></span>"
    )


def _read(cards: str | Iterable[Card | str]) -> Iterable[Card | None]:
    """The cards in some notation, or in a list. In a list, `??` is a card that is not known."""
    if isinstance(cards, str):
        return parse_cards(cards)
    return [card if isinstance(card, Card) else _read_one(card) for card in cards]


def _read_one(text: str) -> Card | None:
    return None if text == "??" else parse_cards(text)[0]


def draw(
    cards: Iterable[Card | None], playing: Container[Card | None] | None = None, *, after: str = ""
) -> SafeString:
    faces = "".join([_face(card, card in playing if playing else None) if card else BACK for card in cards])
    return SafeString(f'<span class="cards">{faces}{after}</span>')


@register.filter
def cards(cards: str | Iterable[Card | str], playing: str | Iterable[Card | str] = ()) -> SafeString:
    """Cards or their notation, in a row. Given those `playing`, the others fade."""
    return draw(_read(cards), set(_read(playing)))


@register.filter
def card(card: Card) -> SafeString:
    return SafeString(_face(card, None))


@register.simple_tag
def board(dealt: Iterable[Card | str], playing: Container[Card] | None, size: int = 5) -> SafeString:
    """A row of cards, with a space for each one still to come."""
    row = list(_read(dealt))
    return draw(row, playing, after=SPACE * (size - len(row)))
