"""Who may speak, and who may read."""

from games.kit.errors import IllegalMove, InvalidInput, blame, require_between
from games.kit.names import clean_label
from games.lobby.chat import repository
from games.lobby.chat.records import Chat, ChatView
from games.lobby.errors import Forbidden
from games.lobby.live import repository as games
from games.lobby.live.hosts import require_host
from games.lobby.live.records import LiveGame
from games.lobby.records import LONGEST_CHAT_LINE
from games.lobby.throttling import limits


def read(live: LiveGame) -> Chat | None:
    """None in a game with no friends in it, and no seat for one."""
    has_friends = len(live.keepers) > 1 or any(seat.open for seat in live.seats)
    return repository.read(live) if has_friends else None


def view_for(live: LiveGame, chat: Chat | None, visitor: int | None) -> ChatView | None:
    """None if there is no chat that this visitor may read."""
    takes_part = bool(_name_of(live, visitor))
    if chat is None or not (takes_part or live.chat_is_public):
        return None
    is_muted = visitor in chat.muted
    return ChatView(
        lines=chat.lines,
        is_public=live.chat_is_public,
        can_speak=takes_part and not is_muted,
        you_are_muted=is_muted,
    )


def say(game_id: str, visitor: int, text: str) -> None:
    with blame("text"):
        if not (text := clean_label(text, what="message", longest=LONGEST_CHAT_LINE)):
            raise InvalidInput("The message is blank.", code="blank_message")
    live = games.load(game_id)
    if not (name := _name_of(live, visitor)):
        raise Forbidden("Only the players can chat.")
    if (chat := read(live)) is None:
        raise IllegalMove("There is nobody here to chat with.")
    if visitor in chat.muted:
        raise Forbidden("The host has muted you.")
    limits.spend(limits.CHAT)
    repository.add(live, visitor, name=name, text=text)


def mute(game_id: str, visitor: int, seat: int, *, muted: bool) -> None:
    """Silence whoever is in this seat and hide what they have said, or undo that."""
    live = _as_host(game_id, visitor)
    speaker = live.seats[require_between(seat, 0, len(live.seats) - 1, field="seat", what="The seat")].visitor
    if speaker is None or (muted and speaker == visitor):
        raise IllegalMove("Only another person can be muted.", field="seat")
    repository.set_muted(live, speaker, muted=muted)


def show_to_spectators(game_id: str, visitor: int, *, shown: bool) -> None:
    repository.set_public(_as_host(game_id, visitor), public=shown)


def _as_host(game_id: str, visitor: int) -> LiveGame:
    limits.spend(limits.MOVES)
    live = games.load(game_id)
    require_host(live, visitor)
    return live


def _name_of(live: LiveGame, visitor: int | None) -> str:
    """What they speak as. It is empty for a spectator."""
    if visitor is None:
        return ""
    names = [seat.name for seat in live.seats if seat.visitor == visitor and not seat.closed]
    if names:
        return names[0]
    return "The host" if visitor == live.host else ""
