"""A table's log: its notes, its hands, and at the end its ledger."""

from collections.abc import Iterable

from games.kit.versions import require_readable
from games.lobby.records import Json
from games.lobby.saved.records import Event, Record
from games.poker.engine.table.player import LedgerLine
from games.poker.records import ClosedTable, HandLink
from games.poker.repository.codecs.tables import VERSION, read_config, read_link, write_link


def note_entry(text: str) -> Event:
    return Event("note", {"text": text})


def hand_entry(link: HandLink) -> Event:
    return Event("hand", write_link(link))


def ledger_entry(ledger: Iterable[LedgerLine]) -> Event:
    players = [
        {
            "name": line.name,
            "bot": line.bot,
            "bought": line.bought,
            "stack": line.stack,
            "net": line.net,
            "place": line.place,
        }
        for line in ledger
    ]
    return Event("ledger", {"players": players})


def read_notes(record: Record) -> list[str]:
    return [entry.data["text"] for entry in record.log if entry.kind == "note"]


def read_closed(record: Record) -> ClosedTable:
    require_readable(record.format_version, newest=VERSION, what="This table")
    ledger, log = list[LedgerLine](), list[HandLink | str]()
    for entry in record.log:
        if entry.kind == "ledger":
            ledger = [_read_ledger_line(line) for line in entry.data["players"]]
        else:
            log.append(read_link(entry.data) if entry.kind == "hand" else entry.data["text"])
    return ClosedTable(
        ledger,
        log,
        decimals=read_config(record.setup).decimals,
        tournament=record.setup.get("tournament", ""),
    )


def _read_ledger_line(stored: Json) -> LedgerLine:
    return LedgerLine(
        name=stored["name"],
        bot=stored["bot"],
        bought=stored["bought"],
        stack=stored["stack"],
        place=stored["place"],
    )
