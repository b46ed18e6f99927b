"""Kept hands and their statistics."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.poker.histories import Hand
from games.poker.histories.hand import FORMATS, Cards
from games.poker.histories.money import CHIPS, unit_name, write_money
from games.poker.histories.statistics import AGGRESSION, Figure
from games.poker.services import study

register = template.Library()
register.filter(study.position)


@register.filter
def money(amount: int, hand: Hand) -> str:
    return write_money(amount * 10 ** (2 - hand.decimals), hand.unit)


@register.filter
def gain(hundredths: int | None, unit: str) -> SafeString:
    if hundredths is None:
        return SafeString('<span class="muted">Not known</span>')
    look = "gain" if hundredths > 0 else "loss" if hundredths else "muted"
    return format_html('<b class="{}">{}</b>', look, write_money(hundredths, unit, signed=True))


@register.filter
def net_of(hand: Hand, seat: int) -> SafeString:
    net = hand.nets[seat]
    return gain(net and net * 10 ** (2 - hand.decimals), hand.unit)


@register.filter
def own_cards(hand: Hand) -> Cards:
    return () if hand.you is None else hand.cards.get(hand.you, ())


@register.filter
def source(hand: Hand) -> str:
    return FORMATS[hand.format]


@register.filter
def blinds(hand: Hand) -> str:
    chips = f", {unit_name(hand.unit).lower()}" if hand.unit in CHIPS else ""
    return f"{money(hand.small_blind, hand)}/{money(hand.big_blind, hand)}{chips}"


@register.filter
def figure(found: Figure) -> str:
    if found.value is None:
        return "–"
    return f"{found.value:.2f}" if found.measure is AGGRESSION else f"{found.value:.1%}"


@register.filter
def rate(per_hundred: float | None) -> str:
    return "–" if per_hundred is None else f"{per_hundred:+,.1f}".replace("-", "−")
