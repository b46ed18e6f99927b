"""A visitor's notes and tags on hands, and their notes on players. Nobody else ever sees them."""

from collections.abc import Collection

from games.kit.errors import InvalidInput
from games.kit.words import quote
from games.lobby.throttling import limits
from games.poker.histories.builder import LONGEST_SCREEN_NAME
from games.poker.records import LONGEST_TAG
from games.poker.repository import collection, notes

LONGEST_NOTE, MOST_TAGS, MOST_PLAYERS_NOTED = 2000, 10, 10_000


def as_tag(text: str) -> str:
    """A tag as it is stored, so that `#Bad  Beat` and `bad beat` are one."""
    return " ".join(text.strip().lstrip("#").lower().split())


def put_on_hand(number: int, visitor: int, text: str, typed_tags: str) -> None:
    """Replace a hand's note and its tags, which are typed with commas between them."""
    collection.read(number, visitor)
    tags = [*dict.fromkeys(filter(None, map(as_tag, typed_tags.split(","))))]
    if len(tags) > MOST_TAGS:
        raise InvalidInput(f"A hand can have at most {MOST_TAGS} tags.", field="tags")
    for tag in tags:
        if len(tag) > LONGEST_TAG or not _is_printable(tag):
            message = f"{quote(tag)} is no tag: use up to {LONGEST_TAG} characters, and commas between tags."
            raise InvalidInput(message, field="tags")
    note = _note(text)
    limits.spend(limits.SAVES)
    notes.put_on_hand(number, visitor, note, tags)


def tags_of(visitor: int | None) -> list[str]:
    return notes.tags_of(visitor) if visitor else []


def checked_name(name: str) -> str:
    if not name or len(name) > LONGEST_SCREEN_NAME or not _is_printable(name):
        raise InvalidInput(f"{quote(name)} cannot be the name of any player.", field="player")
    return name


def put_on_player(visitor: int, name: str, text: str) -> None:
    """An empty text deletes the note."""
    note = _note(text)
    if note and not on_players(visitor, [checked_name(name)]):
        limits.require_room(lambda: notes.count_on_players(visitor), MOST_PLAYERS_NOTED, "notes on players")
    limits.spend(limits.SAVES)
    notes.put_on_player(visitor, checked_name(name), note)


def on_players(visitor: int | None, names: Collection[str]) -> dict[str, str]:
    return notes.on_players(visitor, names) if visitor else {}


def _note(text: str) -> str:
    note = "\n".join(text.replace("\0", "").strip().splitlines())
    if len(note) > LONGEST_NOTE:
        raise InvalidInput(
            f"A note can have {LONGEST_NOTE:,} characters, and this has {len(note):,}.", field="note"
        )
    return note


def _is_printable(text: str) -> bool:
    """A joiner is part of many emoji."""
    return text.replace("\u200d", "").isprintable()
