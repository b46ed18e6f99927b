"""From files to hands. The format is found from the content, and nothing is held whole."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, TextIO

from games.kit.errors import TooManyBytes
from games.poker.histories import phh, pokernow, pokernow_log, stars
from games.poker.histories.files import DAMAGE, MOST_UNZIPPED, Upload, unpacked
from games.poker.histories.hand import PHH, POKERNOW, POKERSTARS, Hand, Raw, Skipped, Unreadable
from games.poker.histories.splitting import BLOCK

BYTES_A_HAND = 200
"""No real hand is shorter, so a file of tiny ones is refused before it is worked through."""
LONGEST_FILE_NAME = 200
PASTED = "Pasted text"


class Layout(NamedTuple):
    signature: re.Pattern[str]
    split: Callable[[TextIO], Iterator[Raw]]
    read: Callable[[str], Hand]


LAYOUTS = {
    POKERSTARS: Layout(stars.SIGNATURE, stars.split, stars.read),
    PHH: Layout(phh.SIGNATURE, phh.split, phh.read),
    POKERNOW: Layout(pokernow_log.SIGNATURE, pokernow_log.split, pokernow.read),
}


def read_file(path: str | os.PathLike[str]) -> Iterator[Hand | Skipped]:
    """The hands of a history file, or of a zip of them."""
    with Path(path).open("rb") as data:
        yield from read_uploads([Upload(Path(path).name, data)])


def read_text(text: str) -> Iterator[Hand | Skipped]:
    return read_uploads([pasted(text)])


def pasted(text: str) -> Upload:
    return Upload(PASTED, io.BytesIO(text.encode(errors="replace")))


def read_uploads(uploads: Iterable[Upload], most: int = MOST_UNZIPPED) -> Iterator[Hand | Skipped]:
    return (read_raw(file, raw) for file, raw in split_uploads(uploads, most))


def split_uploads(uploads: Iterable[Upload], most: int = MOST_UNZIPPED) -> Iterator[tuple[str, Raw]]:
    room = most // BYTES_A_HAND
    for name, text in unpacked(uploads, most):
        file = "".join(filter(str.isprintable, name))[-LONGEST_FILE_NAME:]
        for raw in [Raw(1, "", text)] if isinstance(text, str) else _split(text):
            if (room := room - 1) < 0:
                message = f"There are more hands than the limit of {most // BYTES_A_HAND:,}."
                raise TooManyBytes(message, field="file")
            yield file, raw


def read_raw(file: str, raw: Raw) -> Hand | Skipped:
    if not raw.layout:
        return Skipped(file, raw.line, raw.text)
    try:
        return LAYOUTS[raw.layout].read(raw.text)
    except Unreadable as error:
        return Skipped(file, raw.line, str(error))


def _split(text: TextIO) -> Iterator[Raw]:
    raw = None
    try:
        head = text.read(BLOCK)
        text.seek(0)
        found = [
            (match.start(), name) for name, each in LAYOUTS.items() if (match := each.signature.search(head))
        ]
        for raw in LAYOUTS[min(found)[1]].split(text) if found else ():
            yield raw
    except DAMAGE:
        yield Raw(raw.line if raw else 1, "", "The file is damaged or cut off from here on.")
        return
    if raw is None:
        known = "PHH, PokerStars, GGPoker or PokerNow, in English"
        yield Raw(
            1,
            "",
            f"No hand was found. The file must be from {known}." if head.strip() else "The file is empty.",
        )
