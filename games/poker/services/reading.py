"""Reading an import's pieces."""

from collections.abc import Sequence
from typing import NamedTuple

from games.poker.histories import Skipped
from games.poker.records import Import
from games.poker.repository import imports
from games.poker.repository.codecs.rows import ReadHand, read_parts


class ReadPiece(NamedTuple):
    number: int
    hands: Sequence[ReadHand | Skipped]


def next_read(batch: Import) -> ReadPiece | None:
    for piece in imports.next_pieces(batch.id, 1):
        return ReadPiece(piece.number, read_parts(piece.parts, imports.names_of(batch.visitor)))
    return None
