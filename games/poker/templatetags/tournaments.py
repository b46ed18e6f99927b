"""For the pages of tournaments and clocks."""

from math import ceil

from django import template
from django.utils.safestring import SafeString

from games.lobby.live.invitations import Invitation
from games.poker.engine.text.tournament import write_blinds

register = template.Library()
register.filter(write_blinds)


@register.filter
def on_a_clock(seconds: float) -> str:
    """`4:05`, or `1:04:05`. `tournaments.js` writes it alike."""
    minutes, second = divmod(max(ceil(seconds), 0), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


@register.simple_tag
def countdown(seconds: float, is_running: bool = True) -> SafeString:
    """The server says how long is left, and not when it ends, so a device's own time can be wrong."""
    running = f' data-seconds-left="{seconds:.2f}"' if is_running else ""
    return SafeString(f'<span class="countdown" role="timer"{running}>{on_a_clock(seconds)}</span>')


@register.filter
def with_remote(invitation: Invitation, key: str) -> Invitation:
    return Invitation(f"{invitation.link}?remote={key}", invitation.reachable)
