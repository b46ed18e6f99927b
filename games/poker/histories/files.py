"""What people upload: files of text, and zips of them."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple, TextIO

from games.kit.errors import TooManyBytes
from games.kit.text_files import NotText, open_text, peek
from games.kit.words import quote
from games.poker.histories.zips import DAMAGE, DAMAGED, Zip

MB = 1024 * 1024
MOST_UPLOADED = 200 * MB
MOST_UNZIPPED = 1024 * MB
MOST_STATELESS = 10 * MB
"""For the API route that reads a file and stores nothing."""

_ENCRYPTED = 1
"""Among the flags of a zip's member."""


class Upload(NamedTuple):
    """A file as it was sent: text, or a zip."""

    name: str
    data: IO[bytes]
    """It must be able to seek."""

    @property
    def size(self) -> int:
        size = self.data.seek(0, io.SEEK_END)
        self.data.seek(0)
        return size


def too_large(what: str, limit: int) -> TooManyBytes:
    size = f"{limit // 1024 // MB} GB" if limit >= 1024 * MB else f"{limit // MB} MB"
    return TooManyBytes(f"{what} over the limit of {size}.", field="file")


def unpacked(uploads: Iterable[Upload], most: int) -> Iterator[tuple[str, TextIO | NotText]]:
    """Each file's name, and its text or why it has none. The zips may hold `most` bytes between them."""
    room = most
    for name, data in uploads:
        if peek(data)[:4] not in (b"PK\x03\x04", b"PK\x05\x06"):
            yield name, open_text(data)
            continue
        try:
            archive = Zip(name, data)
        except zipfile.BadZipFile:
            yield name, NotText(DAMAGED)
            continue
        room -= sum(member.file_size for member in archive.members)
        if room < 0:
            raise too_large(f"Unzipped, {quote(name)} is", most)
        if archive.is_office_document:
            yield name, NotText("This is an Office document. Save it as plain text or CSV.")
        elif not archive.members:
            yield name, NotText("The zip is empty.")
        else:
            for member in archive.members:
                yield f"{name}/{member.filename}", _member(archive, member)


def _member(archive: Zip, member: zipfile.ZipInfo) -> TextIO | NotText:
    if member.flag_bits & _ENCRYPTED:
        return NotText("The zip has a password. Pack it without one.")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # Others unpack without bound.
        return NotText("The zip uses an unusual compression. Pack it again in the usual way, with Deflate.")
    try:
        return open_text(archive.open(member))
    except (*DAMAGE, OSError):
        return NotText(DAMAGED)
