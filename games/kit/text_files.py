"""The text of a file that somebody has uploaded."""

import codecs
import io
import json
import re
from typing import IO, NamedTuple, TextIO

_NOT_TEXT = {
    rb".{257}ustar(?:\x00|  \x00)": "a tar archive. Unpack it, or pack it as a zip",
    rb"PK[\x01-\x08]{2}": "a zip inside a zip. Unpack it first",
    rb"Rar!": "a RAR archive. Pack it as a zip",
    rb"7z\xbc\xaf": "a 7-Zip archive. Pack it as a zip",
    rb"\x1f\x8b": "a gzip archive. Unpack it, or pack it as a zip",
    rb"BZh[1-9]1AY&SY": "a bzip2 archive. Unpack it, or pack it as a zip",
    rb"\xfd7zXZ": "an xz archive. Unpack it, or pack it as a zip",
    rb"\x28\xb5\x2f\xfd": "a Zstandard archive. Unpack it, or pack it as a zip",
    rb"%PDF": "a PDF. Use the text file that the site gave you",
    rb"\{\\rtf": "rich text. Save it as plain text",
    rb"\xd0\xcf\x11\xe0": "an Office document. Save it as plain text or CSV",
}
"""What a file is, by a pattern for its first bytes."""
_HEAD = 512
_ESCAPED_TO_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
_ESCAPED_TO_WINDOWS |= {code: chr(code) for code in range(128)}  # A miss is slower to look up.


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """A codec's error handler: it reads bytes that are not UTF-8 as Windows-1252.

    It decodes the rest of their block too, since a call for each such byte is slow.
    """
    assert isinstance(error, UnicodeDecodeError)
    first = error.object[error.start : error.end].decode("cp1252", "replace")
    rest, used = codecs.utf_8_decode(error.object[error.end :], "surrogateescape", False)
    return first + rest.translate(_ESCAPED_TO_WINDOWS), error.end + used


# Old files mix Windows-1252 into UTF-8, and its first byte may come long after any sample.
# A detector such as charset-normalizer picks one encoding for a whole file, and holds it all to do so.
codecs.register_error("windows", _as_windows)


class NotText(NamedTuple):
    """Why a file cannot be read as text, in words for its owner."""

    reason: str


def open_text(data: IO[bytes]) -> TextIO | NotText:
    head = peek(data)
    for magic, kind in _NOT_TEXT.items():
        if re.match(magic, head, re.S):
            return NotText(f"This is {kind}.")
    encoding = json.detect_encoding(head)
    return io.TextIOWrapper(data, encoding, "windows" if encoding.startswith("utf-8") else "replace")


def peek(data: IO[bytes]) -> bytes:
    head = data.read(_HEAD)
    data.seek(0)
    return head
