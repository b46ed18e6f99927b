"""Importing hand histories. A small one is done at once, and a large one is a background run."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from django.core import signing

from games.kit.errors import InvalidInput
from games.kit.words import counted, quote
from games.lobby.accounts.repository import credentials
from games.lobby.errors import Busy, NotFound
from games.lobby.records import LONGEST_TITLE, Json
from games.lobby.runs import services as runs
from games.lobby.runs.records import RunRecord
from games.lobby.saved.records import SaveRequest
from games.lobby.throttling import limits
from games.lobby.throttling.gate import costly
from games.poker.histories import Skipped
from games.poker.histories.files import MOST_STATELESS, Upload, too_large
from games.poker.histories.history import HandHistory
from games.poker.histories.reading import UnreadHand, read_uploads, split_uploads
from games.poker.records import Chore, Import
from games.poker.repository import collection, handover, imports, sheets
from games.poker.repository.codecs import imports as codec
from games.poker.services import reading

PIECE_HANDS, PIECE_CHARACTERS = 100, 500_000
MOST_HANDS = 1_000_000
AT_ONCE_HANDS, AT_ONCE_SECONDS = 300, 2
"""An import of more hands, or one that takes longer, goes on in the background."""
_LINKS = signing.Signer(salt="collect an import", sep=".")


def read_only(upload: Upload) -> list[HandHistory | Skipped]:
    """The hands of one small file. Nothing is stored."""
    if upload.size > MOST_STATELESS:
        raise too_large("The file is", MOST_STATELESS)
    with costly():
        return list(read_uploads([upload], MOST_STATELESS))


def receive(uploads: Iterable[Upload], names: Sequence[str], visitor: int) -> str:
    """Store an upload, cut into hands but not yet read. If it is refused, nothing of it stays."""
    limits.require_room(
        lambda: collection.count(visitor) + sum(each.unread for each in recent(visitor)), MOST_HANDS, "hands"
    )
    first = "".join(filter(str.isprintable, names[0]))[: LONGEST_TITLE - 30] or "A file"
    title = first + (f" and {counted(len(names) - 1, 'other')}" if len(names) > 1 else "")
    import_id, found = imports.create(visitor, title), 0
    try:
        for piece in _pieces(split_uploads(uploads)):
            imports.add_piece(import_id, piece)
            found += len(piece)
    except (InvalidInput, OSError):
        imports.update(import_id, chore=Chore.DELETING)
        work(import_id, float("inf"))
        raise
    imports.update(import_id, found=found)
    return import_id


def go_on(import_id: str, visitor: int) -> None:
    """Do what the import has left: at once if that is little, and otherwise in a background run."""
    batch = imports.read(import_id, visitor)
    if (run := run_of(batch)) and run.running:
        return
    if imports.left_to_do(import_id) <= AT_ONCE_HANDS:
        with suppress(Busy), costly():
            work(import_id, AT_ONCE_SECONDS)
    if left := imports.left_to_do(import_id):
        job = codec.write_run(codec.ImportRun(import_id=import_id, total=left))
        run_id = runs.start(
            "poker", "hands", title=batch.title, work=job, total=left, save_request=SaveRequest(visitor)
        )
        imports.update(import_id, run=run_id)


def read_run(work: Json) -> codec.ImportRun:
    """What an import's background run was started with."""
    return codec.read_run(work)


def work(import_id: str, seconds: float) -> int:
    """Do at least one step of whatever the import needs. It gives the number of hands that are left."""
    began = time.monotonic()
    try:
        while True:
            batch = imports.load(import_id)
            if batch.chore is Chore.DELETING:
                imports.delete_some(import_id)
            elif not batch.chore and sheets.gather(batch.visitor):
                pass
            elif batch.found and (piece := reading.next_read(batch)):
                imports.store(batch, piece.hands, piece=piece.number)
            elif batch.chore is Chore.NAMING:
                imports.name_some(batch)
            else:
                return 0
            if time.monotonic() - began >= seconds:
                return imports.left_to_do(import_id)
    except NotFound:
        return 0


def read(import_id: str, visitor: int | None) -> Import:
    return imports.read(import_id, visitor)


def recent(visitor: int | None) -> list[Import]:
    return imports.list_for(visitor) if visitor else []


def run_of(batch: Import) -> RunRecord | None:
    with suppress(NotFound):
        return runs.read(batch.run)
    return None


def candidates(batch: Import) -> list[str]:
    """The names to choose from, where the import's hands do not say who you are."""
    return imports.common_names(batch.id) if batch.untold else []


def exists(import_id: str) -> bool:
    return imports.exists(import_id)


def say_who(import_id: str, visitor: int, name: str, *, also: bool = False) -> None:
    """Say which player you are. A blank name says that you are none of them.

    With `also`, the names given before stand too.
    """
    batch = imports.read(import_id, visitor)
    if name and name not in candidates(batch):
        raise InvalidInput(
            f"No hand of this import leaves it open whether you are {quote(name)}.", field="you"
        )
    imports.begin_naming(batch.id, sorted({name, *(batch.you if also else ())} - {""}))


def delete(import_id: str, visitor: int) -> None:
    """Mark an import to be deleted. `go_on` or `work` then deletes it."""
    imports.update(imports.read(import_id, visitor).id, chore=Chore.DELETING)


def owner(token: str | None) -> int:
    """The token's holder. With none, the command line's own visitor, whose hands wait to be collected."""
    visitor = credentials.holder(credentials.TOKEN, token) if token else credentials.command_line()
    if visitor is None:
        raise InvalidInput("That token is not known. The page /token/ gives one.", field="token")
    return visitor


def link_for(visitor: int) -> str:
    """The secret in the link that collects the command line's imports."""
    return _LINKS.sign(credentials.command_line_key(visitor))


def waiting_at(link: str) -> list[Import]:
    """The imports that a link would collect."""
    with suppress(signing.BadSignature):
        giver = credentials.command_line_with_key(_LINKS.unsign(link))
        if giver and (found := imports.list_for(giver)):
            return found
    raise NotFound("These hands have been collected already, or the link is cut short.")


def collect(link: str, visitor: int) -> None:
    """Give the visitor the imports that wait at a link."""
    giver = waiting_at(link)[0].visitor
    handover.hand_over_most(giver, visitor)
    handover.hand_over(giver, visitor)
    credentials.revoke_tokens(giver)  # The next import gets a new visitor, and so a new link.


def _pieces(parts: Iterable[UnreadHand | Skipped]) -> Iterator[list[UnreadHand | Skipped]]:
    """The parts of an upload, in groups that are each read and stored in one short step."""
    piece, size = [], 0
    for part in parts:
        piece.append(part)
        size += len(part.reason if isinstance(part, Skipped) else part.text)
        if len(piece) == PIECE_HANDS or size > PIECE_CHARACTERS:
            yield piece
            piece, size = [], 0
    if piece:
        yield piece
