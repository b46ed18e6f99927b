"""Drawing a solver's mixes."""

import math
from collections.abc import Sequence
from html import escape

from django import template
from django.utils.safestring import SafeString

from games.poker.templatetags.grids import table_rows
from games.poker.views.solver.tables import Cell, Mix

register = template.Library()

THINNEST = 0.15
"""A hand that gets here at all fills this much of its square, so that its colours can be seen."""


@register.simple_tag
def strategy_rows(cells: Sequence[Cell], chosen: str) -> SafeString:
    """Each square is a button of the form #here."""
    return table_rows([_square(cell, is_chosen=cell.hand == chosen) for cell in cells])


@register.filter
def mix_bar(mix: Mix) -> SafeString:
    return SafeString(
        f'<span class="mix-bar" role="img" aria-label="{_words(mix)}">{_picture(mix, 1)}</span>'
    )


@register.filter
def ev(chips: float, decimals: int) -> str:
    places = decimals + 1 if abs(chips) < 10 else max(decimals, 1)
    amount = round(chips / 10**decimals, places) + 0  # Adding nothing turns -0.0 into 0.0.
    return "–" if math.isnan(chips) else f"{amount:,.{places}f}".replace("-", "−")


@register.filter
def share(part: float) -> str:
    return "–" if math.isnan(part) else f"{part:.0%}"


def _square(cell: Cell, *, is_chosen: bool) -> str:
    words = _words(cell.mix) if cell.mix else "does not get here"
    picture = _picture(cell.mix, max(cell.fullness, THINNEST)) if cell.mix else ""
    state = 'aria-current="true" tabindex="0"' if is_chosen else 'tabindex="-1"'
    return (
        f'<td class="{"present" if cell.mix else "none"}"><button type="submit" id="cell-{cell.hand}" '
        'form="here" name="cell" '
        f'value="{cell.hand}" aria-label="{cell.hand}: {words}" title="{words}" {state}>'
        f"{picture}<span>{cell.hand}</span></button></td>"
    )


def _words(mix: Mix) -> str:
    pairs = zip(mix.choices, mix.chances, strict=True)
    return escape(", ".join(f"{choice.label} {chance:.0%}" for choice, chance in pairs if chance >= 0.005))


def _picture(mix: Mix, height: float) -> str:
    bars, left = [], 0.0
    for choice, chance in zip(mix.choices, mix.chances, strict=True):
        if chance >= 0.005:
            place = f'x="{left:.3f}" y="{1 - height:.2f}" width="{chance:.3f}" height="1"'
            bars.append(f'<rect class="does-{choice.colour}" {place}/>')
        left += chance
    return f'<svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">{"".join(bars)}</svg>'
