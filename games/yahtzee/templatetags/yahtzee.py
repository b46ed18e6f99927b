from collections.abc import Iterable

from django import template
from django.utils.safestring import SafeString

from games.yahtzee.engine.scoring import LABELS

register = template.Library()


@register.filter
def die(face: int) -> SafeString:
    return SafeString(f'<span class="die face-{face:d}" role="img" aria-label="{face:d}">{face:d}</span>')


@register.filter
def dice(faces: Iterable[int]) -> SafeString:
    return SafeString(f'<span class="dice">{"".join(map(die, faces))}</span>')


@register.filter
def box(category: str) -> str:
    return LABELS[category]
