"""Poker's part of the download of all one's data. It is only written: nothing here reads it back."""

from games.lobby.records import Json
from games.poker.records import DrillAnswer, Import, Kept
from games.poker.repository.codecs import imports


def write_range(name: str, text: str) -> Json:
    return {"name": name, "range": text}


def write_import(batch: Import) -> Json:
    return {
        "id": batch.id,
        "visitor": batch.visitor,
        "title": batch.title,
        "created": batch.created,
        "found": batch.found,
        "added": batch.added,
        "known": batch.known,
        "skipped": batch.skipped,
        "disputed": batch.disputed,
        "skips": imports.write_skips(batch.skips),
        "untold": batch.untold,
        "you": list(batch.you),
        "likely_you": batch.likely_you,
        "chore": batch.chore.value,
        "run": batch.run,
        "you_are_absent": batch.you_are_absent,
    }


def write_hand(kept: Kept) -> Json:
    """A hand, in the shape that it is stored in, and then its note and tags."""
    return kept.hand.to_json() | {"note": kept.note, "tags": list(kept.tags)}


def write_player_note(name: str, text: str) -> Json:
    return {"name": name, "note": text}


def write_card(leak: str, card: DrillAnswer) -> Json:
    return {"leak": leak, "question": card.question, "is_right": card.is_right, "turn": card.turn}
