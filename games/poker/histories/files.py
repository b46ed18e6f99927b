"""What people upload: files of text, and zips of them."""

import codecs
import io
import json
import struct
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import IO, NamedTuple, TextIO

from games.kit.errors import TooManyBytes
from games.kit.words import quote

MB = 1024 * 1024
MOST_UPLOADED, MOST_UNZIPPED, MOST_STATELESS = 200 * MB, 1024 * MB, 10 * MB
MOST_IN_A_ZIP = 20_000
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    struct.error,
    OverflowError,
    ValueError,
)
"""What reading a damaged zip may raise."""

_NOT_TEXT = {
    b"PK": "a zip inside a zip. Unpack it first",
    b"Rar!": "a RAR archive. Pack it as a zip",
    b"7z\xbc\xaf": "a 7-Zip archive. Pack it as a zip",
    b"\x1f\x8b": "a gzip archive. Unpack it, or pack it as a zip",
    b"%PDF": "a PDF. Use the text file that the site gave you",
    b"{\\rtf": "rich text. Save it as plain text",
    b"\xd0\xcf\x11\xe0": "an Office document. Save it as plain text or CSV",
}

# Old files mix Windows-1252 into UTF-8, and its first byte may come long after any sample.
codecs.register_error(
    "windows",
    lambda error: (error.object[error.start : error.end].decode("cp1252", "replace"), error.end),  # type: ignore[attr-defined]
)


class Upload(NamedTuple):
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


def unpacked(uploads: Iterable[Upload], most: int) -> Iterator[tuple[str, TextIO | str]]:
    """Each file's name, and its text or why it has none. The zips may hold `most` bytes between them."""
    room = most
    for name, data in uploads:
        if _peek(data)[:4] not in (b"PK\x03\x04", b"PK\x05\x06"):
            yield name, _text(data)
            continue
        _refuse_crowded(name, data)
        try:
            archive = zipfile.ZipFile(data)
        except (*DAMAGE, OSError):
            yield name, "The zip is damaged or cut off."
            continue
        members = [member for member in archive.infolist() if _wanted(member)]
        if len(members) > MOST_IN_A_ZIP:
            raise _crowded(name)
        if (room := room - sum(member.file_size for member in members)) < 0:
            raise too_large(f"Unzipped, {quote(name)} is", most)
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            yield name, "This is an Office document. Save it as plain text or CSV."
        elif not members:
            yield name, "The zip is empty."
        else:
            yield from ((f"{name}/{member.filename}", _member(archive, member)) for member in members)


def _wanted(member: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(member.filename)
    return not (
        member.filename.endswith("/")
        or path.name.startswith(".")
        or path.name in ("Thumbs.db", "desktop.ini")
    )


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> TextIO | str:
    if member.flag_bits & 1:
        return "The zip has a password. Pack it without one."
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # Others unpack without bound.
        return "The zip uses an unusual compression. Pack it again in the usual way, with Deflate."
    try:
        return _text(archive.open(member))
    except (*DAMAGE, OSError):
        return "The zip is damaged or cut off."


def _text(data: IO[bytes]) -> TextIO | str:
    head = _peek(data)
    if kind := next((kind for magic, kind in _NOT_TEXT.items() if head.startswith(magic)), None):
        return f"This is {kind}."
    encoding = json.detect_encoding(head)
    return io.TextIOWrapper(data, encoding, "windows" if encoding.startswith("utf-8") else "replace")


def _peek(data: IO[bytes]) -> bytes:
    head = data.read(8)
    data.seek(0)
    return head


def _refuse_crowded(name: str, data: IO[bytes]) -> None:
    """By the zip's last record, since listing millions of files would itself take long."""
    data.seek(max(data.seek(0, io.SEEK_END) - 66_000, 0))
    _, mark, last = data.read().rpartition(b"PK\x05\x06")
    if mark and len(last) >= 18:
        entries, directory = struct.unpack_from("<HL", last, 6)
        # Folders and a Mac's hidden twins are entries too.
        if 3 * MOST_IN_A_ZIP < entries < 0xFFFF or 16 * MB < directory < 0xFFFFFFFF:
            raise _crowded(name)


def _crowded(name: str) -> TooManyBytes:
    message = f"The zip {quote(name)} holds more than the limit of {MOST_IN_A_ZIP:,} files."
    return TooManyBytes(message, field="file")
