from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

REACTIONS = {
    "👍": "Well played",
    "😂": "Laugh",
    "😮": "Wow",
    "😭": "Ouch",
    "🔥": "On fire",
    "🤝": "Good game",
}
"""Lines that take one tap, each with its name."""


class Line(NamedTuple):
    number: int
    name: str
    text: str


class Chat(NamedTuple):
    """A game's chat, as it is stored. What a muted visitor said is left out."""

    lines: Sequence[Line] = ()
    muted: Collection[int] = ()


@dataclass(frozen=True)
class ChatView:
    """The chat as one visitor may see it."""

    lines: Sequence[Line]
    """The oldest first."""
    is_public: bool
    """Whether spectators may read it."""
    can_speak: bool
    you_are_muted: bool
