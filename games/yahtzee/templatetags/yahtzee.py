from collections.abc import Iterable

from django import template
from django.utils.safestring import SafeString

from games.yahtzee.engine.variants import LABELS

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


@register.filter
def exact_chance(chance: float) -> str:
    """To a tenth of a per cent, and never rounded to impossible or to sure."""
    if 0 < chance < 0.0005:
        return f"1 in {float(f'{1 / chance:.2g}'):,.0f}" if chance > 1e-9 else "<1 in a billion"
    return ">99.9%" if 0.999 < chance < 1 - 1e-12 else f"{chance:.1%}"
