"""Opening a zip from a stranger, with no more work than its size warrants."""

import io
import struct
import zipfile
import zlib
from typing import IO, Any, cast

from games.kit.errors import TooManyBytes
from games.kit.words import quote

MOST_IN_A_ZIP = 20_000
MOST_ENTRIES = 3 * MOST_IN_A_ZIP
"""Folders and a Mac's hidden twins are entries too."""
LONGEST_DIRECTORY = 16 * 1024 * 1024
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
DAMAGED = "The zip is damaged or cut off."

_ENTRY_MARK = b"PK\x01\x02"
_LOCAL_HEADER = struct.Struct("<26xHH")
"""It ends with the lengths of the name and of the extra fields."""


class _Crowded(Exception):
    """The zip's directory is too long, or has too many entries."""


class _GuardedFile:
    """A file that will not hand `zipfile` a crowded directory.

    A zip's last records count its entries, but they can lie, so the directory itself is counted.
    """

    def __init__(self, data: IO[bytes]) -> None:
        self.data = data
        self.listing = True
        """Whether the directory is being read. A member's own bytes may hold anything."""

    def read(self, size: int = -1) -> bytes:
        if self.listing and size > LONGEST_DIRECTORY:
            raise _Crowded
        chunk = self.data.read(size)
        if self.listing and chunk.count(_ENTRY_MARK) > MOST_ENTRIES:
            raise _Crowded
        return chunk

    def __getattr__(self, name: str) -> Any:
        return getattr(self.data, name)


class Zip:
    """The files of a zip that could be histories. It raises `TooManyBytes` or `BadZipFile`."""

    def __init__(self, name: str, data: IO[bytes]) -> None:
        self._data = data
        guarded = _GuardedFile(data)
        try:
            self._archive = zipfile.ZipFile(cast(IO[bytes], guarded))
        except _Crowded:
            raise _too_many(name) from None
        except (*DAMAGE, OSError) as error:
            raise zipfile.BadZipFile from error
        guarded.listing = False
        self.members = [member for member in self._archive.infolist() if _wanted(member.filename)]
        if len(self.members) > MOST_IN_A_ZIP:
            raise _too_many(name)
        in_order = sorted(self.members, key=lambda member: member.header_offset)
        starts = [*(member.header_offset for member in in_order), data.seek(0, io.SEEK_END)]
        self._ends = dict(zip(in_order, starts[1:], strict=True))

    @property
    def is_office_document(self) -> bool:
        return bool({"[Content_Types].xml", "mimetype"} & set(self._archive.namelist()))

    def open(self, member: zipfile.ZipInfo) -> IO[bytes]:
        """A member's bytes. It must not overlap the next, or the same bytes could be unpacked for each."""
        self._data.seek(member.header_offset)
        lengths = _LOCAL_HEADER.unpack(self._data.read(_LOCAL_HEADER.size))
        if self._data.tell() + sum(lengths) + member.compress_size > self._ends[member]:
            raise zipfile.BadZipFile
        return self._archive.open(member)


def _wanted(path: str) -> bool:
    """Whether the entry is a file that somebody meant to pack."""
    name = path.rpartition("/")[2]
    return bool(name) and not name.startswith(".") and name not in ("Thumbs.db", "desktop.ini")


def _too_many(name: str) -> TooManyBytes:
    message = f"The zip {quote(name)} holds more than the limit of {MOST_IN_A_ZIP:,} files."
    return TooManyBytes(message, field="file")
