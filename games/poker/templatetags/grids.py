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
    drawn = [_cell(escape(label), share) for label, share in cells]
    return SafeString("".join(f"<tr>{''.join(drawn[at : at + 13])}</tr>" for at in range(0, len(drawn), 13)))


def _cell(label: str, share: float | None) -> str:
    if share is None:
        return f'<td class="none">{label}</td>'
    shade = min(int(share * SHADES), SHADES - 1)
    return f'<td class="shade-{shade}" title="{share:.2%}">{label} <b>{100 * share:.0f}</b></td>'
