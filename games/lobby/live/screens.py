"""The page of a game in play, as parts that are drawn and sent only when they change."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from django.http import QueryDict
from django.template import Context, Engine
from django.urls import reverse
from django.utils.safestring import SafeString

from games.kit.names import LONGEST_NAME
from games.lobby.accounts.names import is_given_out
from games.lobby.chat.records import REACTIONS
from games.lobby.live.invitations import Invitation
from games.lobby.live.records import GameView
from games.lobby.live.snapshot import Snapshot
from games.lobby.records import LONGEST_CHAT_LINE
from games.lobby.registry import live_parts


class Part(NamedTuple):
    """A template and all that it reads. An equal part is taken to look the same."""

    template: str | Callable[..., SafeString]
    """A function, which takes the context as keywords, is for a part that changes with every move."""
    context: dict[str, Any]


class CommonPart(Part):
    """One that many games show alike, so the process remembers it. It has hashable values, and no `here`."""


Parts = dict[str, Part]
"""Each under the id of its template's one outer element."""


@dataclass(frozen=True)
class Screen:
    """What a game shows to one visitor, beside the parts that everybody shares."""

    parts: Parts
    your_turn: bool
    status: str = ""
    """For a screen reader."""
    additions: Mapping[str, dict[str, Any]] = field(default_factory=dict)
    """What this visitor alone may see in a shared part, as more context for it."""


class Frame(NamedTuple):
    """A screen, drawn."""

    version: int
    title: str
    your_turn: bool
    status: str
    results: str
    """Their address, once the game is over."""
    parts: Mapping[str, SafeString]
    moved_to: str = ""
    """The address of the game that has taken this visitor, unless they have come back to watch."""


class Painter:
    """Draws one game for any number of visitors. A part that was drawn lately is not drawn again."""

    def __init__(self, game_id: str, extra: Mapping[str, object] | None = None) -> None:
        """Every part can read `extra`. A whole page uses it for what forms need without script."""
        self._common = {"here": reverse("play", args=[game_id]), "form_fields": "", **(extra or {})}
        self._is_for_a_whole_page = extra is not None
        self._snapshot: Snapshot | None = None
        self._shared: Parts = {}
        self._shared_html: dict[str, SafeString] = {}
        self._drawn: dict[str, list[tuple[Part, SafeString]]] = {}
        self._drawn_before = self._drawn

    def frame(
        self, snapshot: Snapshot, visitor: int | None, query: QueryDict, invitation: Invitation
    ) -> Frame:
        live = snapshot.view_for(visitor)
        game = live_parts(live.game, live.kind)
        if snapshot is not self._snapshot:
            self._drawn_before, self._drawn = self._drawn, {}
            # These are made from a spectator's view, so they can hold no secret.
            self._shared = game.shared_parts(snapshot.view_for(None))
            self._shared_html = self._draw(self._shared)
            self._snapshot = snapshot
        screen = game.screen(live, query)
        own = _lobby_parts(live, query, invitation) | screen.parts
        for name, more in screen.additions.items():
            own[name] = self._shared[name]._replace(context=self._shared[name].context | more)
        your_turn = screen.your_turn and live.in_play
        return Frame(
            version=live.version,
            title=f"● Your turn · {live.title}" if your_turn else live.title,
            your_turn=your_turn,
            status=screen.status,
            results="" if live.in_play else reverse("saved-game", args=[live.id]),
            parts=self._shared_html | self._draw(own),
            moved_to=reverse("play", args=[live.moved_to]) if live.moved_to and "watch" not in query else "",
        )

    def _draw(self, parts: Parts) -> dict[str, SafeString]:
        return {name: self._html(name, part) for name, part in parts.items()}

    def _html(self, name: str, part: Part) -> SafeString:
        drawn = self._drawn.setdefault(name, [])
        if html := _look_up(part, drawn):
            return html
        html = _look_up(part, self._drawn_before.get(name, [])) or self._render(part)
        drawn.append((part, html))
        return html

    def _render(self, part: Part) -> SafeString:
        if callable(part.template):
            return part.template(**part.context)
        if isinstance(part, CommonPart) and not self._is_for_a_whole_page:
            return _remembered(part.template, tuple(part.context.items()))
        return _render(part.template, self._common | part.context)


def _render(name: str, context: dict[str, Any]) -> SafeString:
    return Engine.get_default().get_template(name).render(Context(context, use_l10n=False))


@lru_cache(maxsize=4096)
def _remembered(name: str, context: tuple[tuple[str, Any], ...]) -> SafeString:
    return _render(name, dict(context))


def _look_up(part: Part, drawn: list[tuple[Part, SafeString]]) -> SafeString | None:
    for known, html in drawn:
        if known == part:
            return html
    return None


def players_context(live: GameView[Any]) -> dict[str, Any]:
    """For a list of the players, with what the visitor may do about each."""
    return {
        "seats": live.seats,
        "hosting": live.hosting,
        "bots": live.bots,
        "can_drop": live.can_drop,
        "has_chat": live.chat is not None,
    }


def _lobby_parts(live: GameView[Any], query: QueryDict, invitation: Invitation) -> Parts:
    """The parts that every game's page has. A game may put its own in the place of one."""
    has_room, takes_part = live.has_room, live.seated or live.hosting
    can_join = has_room and not live.seated
    door = {
        "can_join": can_join,
        "kept_for": [seat.name for seat in live.open_seats if can_join and not is_given_out(seat.name)],
        "offered_name": query.get("name", "")[:LONGEST_NAME] if can_join else "",
        "hosting": live.hosting,
        "is_watching": not takes_part and not has_room,
        "is_over": not live.in_play,
        "game_id": live.id,
        "notice": getattr(live.view, "notice", ""),
    }
    chat = {"chat": live.chat, "hosting": live.hosting, "reactions": REACTIONS, "longest": LONGEST_CHAT_LINE}
    return {
        "door": Part("lobby/live/door.html", door),
        "invite": Part("lobby/live/invitation.html", {"invitation": has_room and takes_part and invitation}),
        "chat": Part("lobby/live/chat.html", chat),
        "players": Part("lobby/live/players.html", players_context(live)),
        "deleting": Part("lobby/live/deleting.html", {"game_id": live.id, "takes_part": takes_part}),
    }
