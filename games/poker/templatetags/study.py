"""Kept hands and their statistics."""

from collections.abc import Sequence
from math import inf

from django import template
from django.utils import dateformat
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.kit.money import BigBlinds, write_amount
from games.poker.analysis.measures import AGGRESSION
from games.poker.analysis.positions import own_position
from games.poker.analysis.statistics import Figure, Money
from games.poker.engine.hand.events import CardNames
from games.poker.engine.variants import game_name
from games.poker.histories import dates
from games.poker.histories.history import SITE_NAMES, HandHistory
from games.poker.histories.money import CHIPS, unit_name, write_money
from games.poker.solver.spot import STREETS

register = template.Library()
register.filter("position", own_position)


@register.filter
def money(amount: int, hand: HandHistory) -> str:
    return write_money(hand.in_hundredths(amount), hand.unit)


@register.filter
def gain(hundredths: int | None, unit: str) -> SafeString:
    """An amount won or lost, with its sign and colour."""
    if hundredths is None:
        return SafeString('<span class="muted">Not known</span>')
    if hundredths > 0:
        look = "gain"
    elif hundredths < 0:
        look = "loss"
    else:
        look = "muted"
    return format_html('<b class="{}">{}</b>', look, write_money(hundredths, unit, signed=True))


@register.filter
def net_of(hand: HandHistory, seat: int) -> SafeString:
    net = hand.nets[seat]
    return gain(None if net is None else hand.in_hundredths(net), hand.unit)


@register.filter
def net_in_big_blinds(hand: HandHistory, seat: int) -> SafeString:
    if not (net := hand.nets[seat]):
        return net_of(hand, seat)
    look, sign = ("gain", "+") if net > 0 else ("loss", "")
    return format_html('<b class="{}">{}{}</b>', look, sign, write_amount(net, BigBlinds(hand.big_blind)))


@register.filter
def own_cards(hand: HandHistory) -> CardNames:
    return () if hand.you is None else hand.cards.get(hand.you, ())


@register.filter
def board_on(hand: HandHistory, street: str) -> CardNames:
    return hand.boards[0][: STREETS.index(street) + 3]


@register.filter
def source(hand: HandHistory) -> str:
    return SITE_NAMES[hand.format]


@register.filter
def game(hand: HandHistory) -> str:
    return game_name(hand.variant, hand.limit)


@register.filter
def when(hand: HandHistory) -> str:
    """As much of the date and time as is known, with the zone."""
    if not (parts := hand.date_parts):
        return ""
    style = {1: "Y", 2: "M Y", 3: "j M Y", 4: "j M Y, H:i"}[dates.known(parts)]
    text = dateformat.format(dates.earliest(parts), style)
    return f"{text} {hand.zone}" if hand.played and hand.zone else text


@register.filter
def particulars(hand: HandHistory) -> str:
    """As much as is known of `Pot-limit Omaha, 6 players at Wren II, 9 Mar 2024, hand 1001`."""
    words = f"{game(hand)}, {len(hand.names)} players"
    if hand.table:
        words += f" at {hand.table}"
    if hand.date_parts:
        words += f", {when(hand)}"
    if hand.id:
        words += f", hand {hand.id}"
    return words


@register.filter
def blinds(hand: HandHistory) -> str:
    chips = f", {unit_name(hand.unit).lower()}" if hand.unit in CHIPS else ""
    return f"{money(hand.small_blind, hand)}/{money(hand.big_blind, hand)}{chips}"


@register.filter
def figure(found: Figure) -> str:
    if found.value is None:
        return "–"
    return f"{found.value:.2f}" if found.measure is AGGRESSION else f"{found.value:.1%}"


@register.filter
def figure_interval(found: Figure) -> str:
    if not found.interval:
        return ""
    low, high = found.interval
    if found.measure is AGGRESSION:
        return f"{low:.2f} to {high:.2f}" if high < inf else f"{low:.2f} or more"
    return f"{100 * low:.1f} to {high:.1%}"


@register.filter
def rate(money: Money) -> str:
    return _signed(money.rate.value) if money.rate else "–"


@register.filter
def rate_interval(money: Money) -> str:
    return (
        f"{_signed(money.rate.low)} to {_signed(money.rate.high)}"
        if money.rate and money.has_interval
        else ""
    )


def _signed(number: float) -> str:
    return f"{number:+,.1f}".replace("-", "−") if round(number, 1) else "0.0"


@register.filter
def hundredths(amount: int, unit: str) -> str:
    return write_money(amount, unit)


@register.simple_tag
def figure_cells(figures: Sequence[Figure]) -> SafeString:
    """A table's cells. A page has hundreds, and a template would take ten times as long."""
    return SafeString(
        "".join(
            f'<td class="number" title="{figure_interval(each)}">'
            f"{figure(each)}<small>of {each.sample:,}</small></td>"
            for each in figures
        )
    )
