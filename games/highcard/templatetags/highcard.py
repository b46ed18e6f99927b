"""Drawing High Card's cards: real ones, numbered ones and backs."""

from collections.abc import Iterable

from django import template
from django.utils.safestring import SafeString

from games.highcard.engine.decks import Suited, read_card
from games.highcard.records import Battles
from games.highcard.repository.codecs.entries import read_battles
from games.lobby.templatetags.cards import BACK, card

register = template.Library()
register.filter("read_battles", read_battles)  # The admin shows log entries as they are stored.

MOST_DRAWN = 60
MOST_FACE_DOWN_DRAWN = 5


@register.filter
def face(written: int | str | None) -> SafeString:
    """One card, from its number or as the log writes it. None is a card that nobody saw."""
    if written is None:
        return SafeString(BACK)
    number = read_card(written)
    if isinstance(number, Suited):
        return card(number.card)
    digits, size = len(str(number)), ""
    if digits > 4:
        size = " huge"
    elif digits > 2:
        size = " long"
    return SafeString(
        f'<span class="card numbered{size}" role="img" aria-label="{number:d}">{number:d}</span>'
    )


@register.filter
def faces(cards: Iterable[int | str | None], most: int = MOST_DRAWN) -> SafeString:
    cards = list(cards)
    more = f'<span class="more">+{len(cards) - most:,}</span>' if len(cards) > most else ""
    return SafeString(f'<span class="cards">{"".join(map(face, cards[:most]))}{more}</span>')


@register.filter
def laid(battles: Battles, seat: int) -> SafeString:
    """All that one seat put down in a round, in order."""
    parts = []
    for lay in (lay for battle in battles for lay in battle if lay.seat == seat):
        if lay.down:
            down = faces(lay.down, MOST_FACE_DOWN_DRAWN)
            parts.append(
                f'<span class="down" role="group" aria-label="Face down" title="Face down">{down}</span>'
            )
        parts.append(face(lay.up))
    return SafeString(f'<span class="laid">{"".join(parts)}</span>')
