"""Poker's part of the download of all one's data. It is only written: nothing here reads it back."""

from games.lobby.records import Json
from games.poker.histories.history import HandHistory
from games.poker.records import Import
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
    }


def write_hand(hand: HandHistory) -> Json:
    """A hand, in the shape that it is stored in."""
    return hand.to_json()
