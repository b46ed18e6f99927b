"""The log beside a table in play, as HTML. Every move redraws it, so it is no template."""

from collections.abc import Sequence
from html import escape

from django.utils.safestring import SafeString

from games.poker.engine.hand.events import Board, Check, Fold, HandEvent, PotPaid, Wager

LINES_SHOWN = 40
_SOUNDS = {PotPaid: "win", Board: "card", Fold: "fold", Check: "knock", Wager: "chips"}


def draw_log(lines: Sequence[str], news: Sequence[str], sound: str) -> SafeString:
    """The hand's lines and the table's news, the latest first."""
    told = [escape(line) for line in reversed(lines) if line][:LINES_SHOWN] or ["No hand has been dealt yet."]
    notes = "".join(f'<p class="news" data-news>{escape(note)}</p>' for note in reversed(news))
    return SafeString(
        '<div id="log" class="panel small talk" tabindex="0" role="group"'
        f' aria-label="This hand, the latest first" data-sound="{sound}" data-latest="{told[0]}">'
        f'{notes}<ol class="plain"><li>{"</li> <li>".join(told)}</li></ol></div>'
    )


def latest_sound(events: Sequence[HandEvent]) -> str:
    heard = (
        sound for event in reversed(events) for kind, sound in _SOUNDS.items() if isinstance(event, kind)
    )
    return next(heard, "deal")
