"""Seats and result rows are drawn here: a page holds up to 23 of each, and a template takes twice as long."""

from collections.abc import Iterable
from html import escape

from django import template
from django.utils.safestring import SafeString

from games.kit.money import write_amount
from games.lobby.templatetags.cards import BACK, draw
from games.poker.bots.coach import Advice
from games.poker.engine import Standing
from games.poker.engine.actions import Action
from games.poker.services import deals as services
from games.poker.views.table import Seat, Table

register = template.Library()


@register.inclusion_tag("poker/showcase.html")
def fresh_table(players: int) -> dict[str, object]:
    """A newly dealt table, for the home page."""
    dealt = services.deal_to_river(players)
    return {"table": Table.of(dealt.showdown), "players": players, "seed": str(dealt.seed)}


@register.filter
def seats(seats: Iterable[Seat], table: Table) -> SafeString:
    return SafeString("".join(_seat(seat, table) for seat in seats))


@register.filter
def result_rows(table: Table) -> SafeString:
    ranked = table.showdown.ranked if table.showdown else ()
    return SafeString("\n".join(_result_row(player, table.seats[player.seat].mark) for player in ranked))


def _seat(seat: Seat, table: Table) -> str:
    cards = draw(seat.cards, table.playing if seat.mark else None)
    return (
        f'<div class="seat{" won" if seat.mark else ""}">{cards}'
        f'<span class="name">{escape(seat.name)}</span>{_badge(seat.mark)}</div>'
    )


def _result_row(player: Standing, mark: str) -> str:
    hand = player.hand
    return (
        f'<tr class="{"won" if mark else "lost"}"><th scope="row">{escape(player.name)}</th>'
        f'<td class="hole">{draw(player.cards, hand.best)}</td>'
        f'<td class="whole"><div class="hand">{draw(hand.best)}<b>{hand.name}</b> '
        f"<small>{escape(player.reason)}</small></div></td>"
        f'<td class="kickers" data-label="Kickers">{draw(hand.kickers) if hand.kickers else ""}</td>'
        f'<td class="mark">{_badge(mark)}</td></tr>'
    )


def _badge(mark: str) -> str:
    return f'<span class="badge">{escape(mark)}</span>' if mark else ""


@register.filter
def chips(amount: int, decimals: int = 0) -> str:
    return write_amount(amount, decimals)


@register.filter
def signed(amount: int, decimals: int = 0) -> str:
    return "+" * (amount > 0) + write_amount(amount, decimals)


@register.filter
def backs(count: int) -> SafeString:
    return SafeString(f'<span class="cards">{BACK * count}</span>')


@register.filter
def about_chips(amount: float, decimals: int) -> str:
    return f"{amount / 10**decimals:,.{max(decimals, 1)}f}"


@register.simple_tag
def spoken(action: Action, advice: Advice, decimals: int) -> str:
    if action.kind != "raise":
        return action.kind.capitalize()
    return f"{'Bet' if advice.opens_betting else 'Raise to'} {write_amount(action.to, decimals or 0)}"
