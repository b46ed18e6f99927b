"""Heat maps, thirteen cells to a row."""

from collections.abc import Sequence
from html import escape

from django import template
from django.utils.safestring import SafeString

register = template.Library()

SHADES = 9


@register.filter
def heat_rows(cells: Sequence[tuple[str, float | None]]) -> SafeString:
    """Each cell is a label and a share from 0 to 1, or None for an empty one."""
    return _rows([_cell(escape(label), share) for label, share in cells])


def _cell(label: str, share: float | None) -> str:
    if share is None:
        return f'<td class="none">{label}</td>'
    shade = min(int(share * SHADES), SHADES - 1)
    return f'<td class="shade-{shade}" title="{share:.2%}">{label} <b>{100 * share:.0f}</b></td>'


@register.simple_tag
def mix_rows(cells: Sequence[tuple[str, Sequence[tuple[str, str, float]]]], marked: str = "") -> SafeString:
    """Each cell is a hand, and for each action its letter, its name and its chance."""
    return _rows([_mix(escape(hand), mix, hand == marked) for hand, mix in cells])


def _mix(hand: str, mix: Sequence[tuple[str, str, float]], marked: bool) -> str:
    if not mix:
        return f'<td class="none">{hand}</td>'
    bars, left = [], 0.0
    for letter, _, chance in mix:
        bars.append(
            f'<rect class="does-{letter}" x="{left:.3f}" width="{chance:.3f}" height="1"/>' * bool(chance)
        )
        left += chance
    words = escape(", ".join(f"{name} {chance:.0%}" for _, name, chance in mix if chance))
    box = 'viewBox="0 0 1 1" preserveAspectRatio="none"'
    picture = f'<svg {box} role="img" aria-label="{words}">{"".join(bars)}</svg>'
    return f'<td class="{"marked" * marked}" title="{words}"><span>{hand}</span>{picture}</td>'


def _rows(drawn: Sequence[str]) -> SafeString:
    return SafeString("".join(f"<tr>{''.join(drawn[at : at + 13])}</tr>" for at in range(0, len(drawn), 13)))
