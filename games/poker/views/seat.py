"""One seat at the oval, as HTML. Every move redraws several, and a template would take six times as long."""

from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.kit.money import Decimals, write_amount
from games.lobby.templatetags.cards import BACK, cards
from games.lobby.templatetags.controls import percent
from games.poker.engine.hand.events import CardNames
from games.poker.views.oval import DrawnSeat, Occupant


class Clock(NamedTuple):
    seconds: int
    seconds_left: float


def amount(chips: int, decimals: Decimals = 0) -> SafeString:
    """Chips that a table's script may show in big blinds."""
    return SafeString(f'<data value="{chips}">{write_amount(chips, decimals)}</data>')


def draw_seat(
    seat: DrawnSeat,
    decimals: Decimals = 0,
    *,
    hand_number: int = 0,
    clock: Clock | None = None,
    is_yours: bool = False,
    own_cards: CardNames = (),
) -> SafeString:
    """An id that changes, such as the cards' with each hand, makes the page deal or slide that thing anew."""
    occupant, player, at = seat.occupant, seat.in_hand, seat.at
    is_out = player is None or player.out
    looks = {
        "mine": is_yours,
        "acting": seat.is_acting,
        "out": is_out,
        "won": player and player.won and not is_out,
    }
    classes = " ".join(["chair", f"at-{at}", *(name for name, applies in looks.items() if applies)])
    if occupant is None:
        data, inside = "", ['<span class="plate vacant">Empty</span>']
    else:
        data = f' data-speaker="{escape(occupant.name)}" data-in-pot="{seat.in_pot}"'
        inside = [
            _hole(seat, own_cards, hand_number),
            _plate(seat, occupant, clock, decimals),
            _tag(seat, occupant, decimals),
        ]
    if seat.bet:
        inside.append(f'<span id="bet-{at}-{seat.bet}" class="wager">{amount(seat.bet, decimals)}</span>')
    if seat.has_button:
        inside.append(
            f'<span id="button-{at}" class="dealer-button" role="img" aria-label="The button">D</span>'
        )
    return SafeString(f'<div id="seat-{at}" class="{classes}"{data}>{" ".join(inside)}</div>')


def _hole(seat: DrawnSeat, own_cards: CardNames, hand_number: int) -> str:
    if seat.in_hand is None:
        return ""
    if known := own_cards or seat.in_hand.cards:
        held: str = cards(known, seat.playing)
    elif seat.in_hand.out:
        return ""
    else:
        held = f'<span class="cards">{BACK * seat.hole_cards}</span>'
    many = " many" if seat.hole_cards > 2 else ""
    return f'<span id="hole-{hand_number}-{seat.at}" class="hole{many}">{held}</span>'


def _plate(seat: DrawnSeat, occupant: Occupant, clock: Clock | None, decimals: Decimals) -> str:
    emblem = "emblem bot" if occupant.is_bot else "emblem"
    stack = "?" if occupant.stack is None else amount(occupant.stack, decimals)
    html = f'<span class="{emblem}" data-letter="{escape(occupant.name[:1])}"></span>'
    if (position := occupant.position) is not None:
        html = (
            f'<span class="emblem position" data-letter="{position.short}" title="{position.label}"></span>'
        )
        html += f'<span class="unseen">{position.label}: </span>'
    html += f'<span class="name">{escape(occupant.name)}</span> <b>{stack}</b>'
    if seat.is_acting:
        html += '<span class="unseen">, to act</span>'
    if clock:
        left = f"{clock.seconds_left:.1f}"
        html += f'<progress data-countdown="{left}" max="{clock.seconds}" value="{left}"'
        html += ' aria-label="Seconds left"></progress>'
    return f'<span class="plate">{html}</span>'


def _tag(seat: DrawnSeat, occupant: Occupant, decimals: Decimals) -> str:
    player = seat.in_hand
    if player and player.won:
        look, words = "gain", f"+{amount(player.won, decimals)}"
    elif player and player.equity is not None:
        look, words = "gain", percent(player.equity, 0)
    elif occupant.note:
        look, words = "note", occupant.note
    else:
        look, words = f"did-{seat.last_action.lower()}", seat.last_action
    return f'<span class="tag {look}">{words}</span>' if words else ""
