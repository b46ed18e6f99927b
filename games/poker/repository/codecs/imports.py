"""What an import stores: its unread pieces, its skips, and the input of its background run.

The import's own `format_version` governs all three. A row with none has the first.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from games.kit.versions import require_readable
from games.lobby.records import Json
from games.poker.histories.history import Skipped
from games.poker.histories.reading import UnreadHand
from games.poker.repository.codecs.packing import pack, unpack

VERSION = 1

_NO_FORMAT = ""
"""In a piece, it marks a part that is skipped. The reason then stands in place of the text."""


class ImportRun(NamedTuple):
    """The input of an import's background run. It has no state: the import's own rows say what is left."""

    import_id: str
    total: int
    """The hands that were left when it began."""


def require_known(version: int | None) -> None:
    """Refuse an import that a later release stored."""
    require_readable(version or 1, newest=VERSION, what="This import")


def write_piece(parts: Iterable[UnreadHand | Skipped]) -> bytes:
    """A packed list of `[file, [line, format, text]]`."""
    stored = []
    for part in parts:
        if isinstance(part, Skipped):
            stored.append([part.file, [part.line, _NO_FORMAT, part.reason]])
        else:
            stored.append([part.file, [part.line, part.format, part.text]])
    return pack(stored)


def read_piece(packed: bytes | memoryview, version: int | None) -> list[UnreadHand | Skipped]:
    require_known(version)
    parts: list[UnreadHand | Skipped] = []
    for file, (line, format_name, text) in unpack(packed):
        if format_name == _NO_FORMAT:
            parts.append(Skipped(file=file, line=line, reason=text))
        else:
            parts.append(UnreadHand(file=file, line=line, format=format_name, text=text))
    return parts


def write_skips(skips: Iterable[Skipped]) -> list[list[Any]]:
    return [[skip.file, skip.line, skip.reason] for skip in skips]


def read_skips(stored: Iterable[Sequence[Any]], version: int | None) -> list[Skipped]:
    require_known(version)
    return [Skipped(file=file, line=line, reason=reason) for file, line, reason in stored]


def write_run(run: ImportRun) -> Json:
    return {"import": run.import_id, "total": run.total}


def read_run(stored: Json) -> ImportRun:
    return ImportRun(import_id=stored["import"], total=stored["total"])
