"""Heat maps, thirteen cells to a row."""

from collections.abc import Sequence
from html import escape
from math import ceil

from django import template
from django.utils.safestring import SafeString

from games.kit.words import counted

register = template.Library()

SHADES = 9


@register.filter
def heat_rows(cells: Sequence[tuple[str, float | None]]) -> SafeString:
    """Each cell is a label and a share from 0 to 1, or None for an empty one."""
    return table_rows([_cell(escape(label), share) for label, share in cells])


def _cell(label: str, share: float | None) -> str:
    if share is None:
        return f'<td class="none">{label}</td>'
    shade = min(int(share * SHADES), SHADES - 1)
    return f'<td class="shade-{shade}" title="{share:.2%}">{label} <b>{100 * share:.0f}</b></td>'


@register.filter
def net_rows(cells: Sequence[tuple[str, int, float]], address: str = "") -> SafeString:
    """Each cell is a starting hand, how often it was held, and the big blinds that it won.

    With an address that has a query, each leads there with its hand as `cards`.
    """
    most = max(abs(won) for _, _, won in cells) or 1
    return table_rows(
        [
            _net(escape(hand), times, won, ceil(3 * (abs(won) / most) ** 0.5), escape(address))
            for hand, times, won in cells
        ]
    )


def _net(hand: str, times: int, won: float, depth: int, address: str) -> str:
    if not times:
        return f'<td class="none">{hand}</td>'
    short = (f"{won / 1000:+.0f}k" if abs(won) >= 999.5 else f"{won:+.0f}" if round(won) else "0").replace(
        "-", "−"
    )
    about = f"{round(won, 1) + 0:+,.1f} big blinds in {counted(times, 'hand')}"
    words = f"{hand} <b>{short}</b>"
    if address:  # The filter's own field is the way there by keyboard, so these are no tab stops.
        words = f'<a href="{address}&amp;cards={hand}" tabindex="-1">{words}</a>'
    return f'<td class="{"up" if won > 0 else "down"} depth-{depth}" title="{about}">{words}</td>'


@register.simple_tag
def mix_rows(cells: Sequence[tuple[str, Sequence[tuple[str, str, float]]]], marked: str = "") -> SafeString:
    """Each cell is a hand, and for each action its letter, its name and its chance."""
    return table_rows([_mix(escape(hand), mix, hand == marked) for hand, mix in cells])


def _mix(hand: str, mix: Sequence[tuple[str, str, float]], marked: bool) -> str:
    if not mix:
        return f'<td class="none">{hand}</td>'
    bars, left = [], 0.0
    for letter, _, chance in mix:
        if chance:
            bars.append(f'<rect class="does-{letter}" x="{left:.3f}" width="{chance:.3f}" height="1"/>')
        left += chance
    words = escape(", ".join(f"{name} {chance:.0%}" for _, name, chance in mix if chance))
    box = 'viewBox="0 0 1 1" preserveAspectRatio="none"'
    picture = f'<svg {box} role="img" aria-label="{words}">{"".join(bars)}</svg>'
    return f'<td class="{"marked" * marked}" title="{words}"><span>{hand}</span>{picture}</td>'


def table_rows(drawn: Sequence[str]) -> SafeString:
    return SafeString("".join(f"<tr>{''.join(drawn[at : at + 13])}</tr>" for at in range(0, len(drawn), 13)))
