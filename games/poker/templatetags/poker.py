"""Poker's filters and tags.

Seats and result rows are drawn here: a page holds up to 23 of each, and a template takes twice as long.
"""

from collections.abc import Iterable, Sized
from html import escape

from django import template
from django.utils.safestring import SafeString

from games.kit.money import BigBlinds, Decimals, write_amount
from games.kit.words import does
from games.lobby.templatetags.cards import draw
from games.poker.bots.coach import Advice
from games.poker.engine import Standing
from games.poker.engine.betting.actions import Action
from games.poker.engine.ranking.dealing import STREETS
from games.poker.views.deals.layout import Badge, DealLayout, SeatLayout
from games.poker.views.oval import DrawnSeat
from games.poker.views.seat import amount, draw_seat

register = template.Library()


@register.filter
def seats(seats: Iterable[SeatLayout], table: DealLayout) -> SafeString:
    return SafeString("".join(_seat(seat, table) for seat in seats))


@register.filter
def result_rows(table: DealLayout) -> SafeString:
    """A table row for each player, the best hand first."""
    ranked = table.showdown.ranked if table.showdown else ()
    return SafeString("\n".join(_result_row(player, table.seats[player.seat].badge) for player in ranked))


def _seat(seat: SeatLayout, table: DealLayout) -> str:
    if seat.badge:
        classes, cards = "seat won", draw(seat.cards, table.playing)
    else:
        classes, cards = "seat", draw(seat.cards)
    name = f'<span class="name">{escape(seat.name)}</span>'
    return f'<div class="{classes}">{cards}{name}{_badge(seat.badge)}</div>'


def _result_row(player: Standing, badge: Badge | None) -> str:
    hand = player.hand
    return (
        f'<tr class="{"won" if badge else "lost"}"><th scope="row">{escape(player.name)}</th>'
        f'<td class="hole">{draw(player.cards, hand.best)}</td>'
        f'<td class="whole"><div class="hand">{draw(hand.best)}<b>{hand.name}</b> '
        f"<small>{escape(player.reason)}</small></div></td>"
        f'<td class="kickers" data-label="Kickers">{draw(hand.kickers) if hand.kickers else ""}</td>'
        f'<td class="mark">{_badge(badge)}</td></tr>'
    )


def _badge(badge: Badge | None) -> str:
    return f'<span class="badge">{badge}</span>' if badge else ""


@register.filter
def chips(amount: int, decimals: Decimals = 0) -> str:
    return write_amount(amount, decimals)


register.filter(amount)


@register.simple_tag
def chair(seat: DrawnSeat, decimals: Decimals, your_seat: int | None) -> SafeString:
    return draw_seat(seat, decimals, is_yours=seat.at == your_seat)


@register.filter
def signed(amount: int, decimals: Decimals = 0) -> str:
    sign = "+" if amount > 0 else ""
    return sign + write_amount(amount, decimals)


@register.filter
def acts(name: str, kind: str) -> str:
    """What a player does in this kind of log entry, such as `Ann raises to`."""
    phrase = {"raise": "raise to", "return": "get back", "cards": "hold"}.get(kind, kind)
    verb, *rest = phrase.split()
    return " ".join([does(name, verb), *rest])


@register.filter
def about_chips(amount: float, decimals: Decimals) -> str:
    """An estimate in the smallest unit, written with at least one decimal place."""
    if isinstance(decimals, BigBlinds):
        return f"{amount / decimals.size:,.2f}\u00a0bb"
    places = max(decimals, 1)
    return f"{amount / 10**decimals:,.{places}f}"


@register.filter
def street(board: Sized) -> str:
    return STREETS.get(len(board), "pre-flop").capitalize()


@register.simple_tag
def spoken(action: Action, advice: Advice, decimals: Decimals) -> str:
    """An action as the coach says it, such as `Call`, `Bet 40` or `Raise to 120`."""
    if action.kind != "raise":
        return action.kind.capitalize()
    words = "Bet" if advice.opens_betting else "Raise to"
    return f"{words} {write_amount(action.to, decimals or 0)}"
