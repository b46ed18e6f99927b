"""From files to hands. The format is found from the content, and nothing is held whole."""

import io
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, TextIO

from games.kit.errors import TooManyBytes
from games.kit.text_files import NotText
from games.kit.words import listed
from games.poker.histories.files import MOST_UNZIPPED, Upload, unpacked
from games.poker.histories.formats import FORMATS
from games.poker.histories.formats.base import BadText, Format, HandText
from games.poker.histories.formats.splitting import BLOCK
from games.poker.histories.history import CARDSITE, SITE_NAMES, HandHistory, Skipped, Unreadable
from games.poker.histories.zips import DAMAGE

BYTES_A_HAND = 200
"""No real hand is shorter, so a file of tiny ones is refused before it is worked through."""
LONGEST_FILE_NAME = 200
PASTED = "Pasted text"


_FORMATS_BY_NAME = {each.name: each for each in FORMATS}


class UnreadHand(NamedTuple):
    """One hand's text, with where it was found."""

    file: str
    line: int
    format: str
    """The name of its `Format`."""
    text: str


def read_file(path: str | os.PathLike[str]) -> Iterator[HandHistory | Skipped]:
    """The hands of a history file, or of a zip of them."""
    with Path(path).open("rb") as data:
        yield from read_uploads([Upload(Path(path).name, data)])


def read_text(text: str) -> Iterator[HandHistory | Skipped]:
    """The hands in some text."""
    return read_uploads([pasted(text)])


def pasted(text: str) -> Upload:
    return Upload(PASTED, io.BytesIO(text.encode(errors="replace")))


def read_uploads(uploads: Iterable[Upload], most: int = MOST_UNZIPPED) -> Iterator[HandHistory | Skipped]:
    """The hands of these files. Their zips may hold `most` bytes between them."""
    return map(read_part, split_uploads(uploads, most))


def split_uploads(uploads: Iterable[Upload], most: int = MOST_UNZIPPED) -> Iterator[UnreadHand | Skipped]:
    """The files cut into hands, which is much quicker than reading them. `read_part` does the rest."""
    most_hands = most // BYTES_A_HAND
    count = 0
    for name, text in unpacked(uploads, most):
        file = "".join(filter(str.isprintable, name))[-LONGEST_FILE_NAME:]
        parts = [Skipped(file, 1, text.reason)] if isinstance(text, NotText) else _split(file, text)
        for part in parts:
            count += 1
            if count > most_hands:
                raise TooManyBytes(f"There are more hands than the limit of {most_hands:,}.", field="file")
            yield part


def read_part(part: UnreadHand | Skipped) -> HandHistory | Skipped:
    """The hand in one part of a file, or why there is none."""
    if isinstance(part, Skipped):
        return part
    try:
        return _FORMATS_BY_NAME[part.format].read(part.text)
    except Unreadable as error:
        return Skipped(part.file, part.line, str(error))


def _split(file: str, text: TextIO) -> Iterator[UnreadHand | Skipped]:
    part: HandText | BadText | None = None
    try:
        head = text.read(BLOCK)
        text.seek(0)
        if file_format := _recognise(head):
            for part in file_format.split(text):
                if isinstance(part, BadText):
                    yield Skipped(file, part.line, part.reason)
                else:
                    yield UnreadHand(file=file, line=part.line, format=file_format.name, text=part.text)
    except DAMAGE:
        yield Skipped(file, part.line if part else 1, "The file is damaged or cut off from here on.")
        return
    if part is None:
        yield Skipped(file, 1, _why_no_hand(head))


def _recognise(head: str) -> Format | None:
    """The format whose signature comes first in the start of a file."""
    found = [(match.start(), each.name) for each in FORMATS if (match := each.signature.search(head))]
    if not found:
        return None
    _, name = min(found)
    return _FORMATS_BY_NAME[name]


def _why_no_hand(head: str) -> str:
    if not head.strip():
        return "The file is empty."
    if "player_nickname" in head.partition("\n")[0]:
        return "This is PokerNow's ledger, which holds no hands. Use the game's log or its JSON export."
    sites = [name for key, name in SITE_NAMES.items() if key != CARDSITE]
    return f"No hand was found. The file must be from {listed(sites, 'or')}, in English."
