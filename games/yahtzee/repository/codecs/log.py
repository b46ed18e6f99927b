"""The entries of a game's log."""

from games.lobby.records import Json
from games.lobby.saved.records import Event
from games.yahtzee.engine.game import Correction, Drop, Move, Roll, Score, TakeBack
from games.yahtzee.records import Entry, Hint


def write_entry(entry: Entry) -> Event:
    match entry:
        case Roll():
            return Event("roll", {"seat": entry.seat, "dice": list(entry.dice), "held": list(entry.held)})
        case Score():
            data = {
                "seat": entry.seat,
                "category": entry.category,
                "points": entry.points,
                "bonus": entry.bonus,
                "dice": list(entry.dice),
            }
            return Event("score", data)
        case Correction():
            data = {
                "seat": entry.seat,
                "category": entry.category,
                "points": entry.points,
                "bonus": entry.bonus,
            }
            return Event("correction", data)
        case Drop():
            return Event("drop", {"seat": entry.seat})
        case TakeBack():
            return Event("take_back", {"seat": entry.seat})
        case Hint():
            return Event("hint", {"seat": entry.seat})


def read_entry(event: Event) -> Entry:
    if event.kind == "hint":
        return Hint(seat=event.data["seat"])
    return read_move(event.kind, event.data)


def read_move(kind: str, stored: Json) -> Move:
    match kind:
        case "roll":
            return Roll(seat=stored["seat"], dice=tuple(stored["dice"]), held=tuple(stored["held"]))
        case "score":
            return Score(
                seat=stored["seat"],
                category=stored["category"],
                points=stored["points"],
                bonus=stored["bonus"],
                dice=tuple(stored["dice"]),
            )
        case "correction":
            return Correction(
                seat=stored["seat"],
                category=stored["category"],
                points=stored["points"],
                bonus=stored["bonus"],
            )
        case "drop":
            return Drop(seat=stored["seat"])
        case "take_back":
            return TakeBack(seat=stored["seat"])
    raise ValueError(f"No move of Yahtzee is stored as {kind!r}.")
