"""A game's chat. Each change raises the game's version, so that pages and programs hear of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.kit.errors import IllegalMove
from games.lobby.chat.records import Chat, Line
from games.lobby.db import announcements, plain_sql
from games.lobby.live.records import LiveGame
from games.lobby.models import ChatLine, ChatMute, HiddenState, SavedGame

LINES_KEPT = 50
DOUBLE_TAP = timedelta(seconds=2)
_LINES_AND_MUTES = """
    SELECT id, name, text, visitor_id FROM lobby_chatline WHERE game_id = %s
    UNION ALL SELECT NULL, '', '', visitor_id FROM lobby_chatmute WHERE game_id = %s ORDER BY 1"""


def read(live: LiveGame) -> Chat:
    rows = plain_sql.rows(_LINES_AND_MUTES, live.row, live.row)
    muted = {who for number, _, _, who in rows if number is None}
    return Chat([Line(number, name, text) for number, name, text, who in rows if who not in muted], muted)


def add(live: LiveGame, visitor: int, *, name: str, text: str) -> None:
    with _changing(live):
        lines = ChatLine.objects.filter(game_id=live.row)
        if lines.filter(visitor_id=visitor, text=text, created__gt=timezone.now() - DOUBLE_TAP).exists():
            return
        ChatLine.objects.create(game_id=live.row, visitor_id=visitor, name=name, text=text)
        if too_old := list(lines.order_by("-pk").values_list("pk", flat=True)[LINES_KEPT:]):
            lines.filter(pk__in=too_old).delete()


def set_muted(live: LiveGame, visitor: int, *, muted: bool) -> None:
    with _changing(live):
        ChatMute.objects.filter(game_id=live.row, visitor_id=visitor).delete()
        if muted:
            ChatMute.objects.create(game_id=live.row, visitor_id=visitor)


def set_public(live: LiveGame, *, public: bool) -> None:
    with _changing(live):
        HiddenState.objects.filter(game_id=live.row).update(chat_is_public=public)


@contextmanager
def _changing(live: LiveGame) -> Iterator[None]:
    with transaction.atomic():
        if not SavedGame.objects.filter(pk=live.row, in_play=True).update(version=F("version") + 1):
            raise IllegalMove("This game is over.")
        yield
        announcements.announce(live.id)
