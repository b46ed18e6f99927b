"""Forms whose text may be as long as a file. Django would hold such a field in memory, several times over."""

from collections.abc import Callable, Iterator
from functools import wraps
from io import SEEK_END
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.core.exceptions import BadRequest, TooManyFilesSent
from django.core.files import File
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.datastructures import MultiValueDict
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from multipart import MultipartError, MultipartParser

from games.lobby.throttling import gate

TEXT_IN_MEMORY = 1_000_000
BLOCK = 64 * 1024
MOST_FIELDS, LONGEST_FIELD_NAME = 20, 100

View = Callable[[HttpRequest], HttpResponse]


class Part(NamedTuple):
    name: str
    data: IO[bytes]
    file_name: str | None = None


def takes_uploads(view: View) -> View:
    """Decorate a view whose form may be large, so that a POST waits its turn at the gate.

    Text past a megabyte is in `request.FILES`, not in `request.POST`.
    """
    protected = csrf_protect(view)

    @csrf_exempt  # Only until the form is read, since the check would read it Django's way.
    @wraps(view)
    def reading(request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return protected(request)
        with gate.TRANSFERS.turn():
            _read_form(request)
            return protected(request)

    return reading


def _read_form(request: HttpRequest) -> None:
    fields, files = QueryDict(mutable=True), MultiValueDict[str, File[bytes]]()
    vars(request).update(_post=fields, _files=files)  # The request closes its files at its end.
    room, field_count, file_count = TEXT_IN_MEMORY, 0, 0
    parts = _multipart if request.content_type == "multipart/form-data" else _urlencoded
    for name, data, file_name in parts(request):
        size = data.seek(0, SEEK_END)
        data.seek(0)
        if file_name or size > room:
            files.appendlist(name, File(data, file_name or name))
        else:
            with data:
                fields.appendlist(name, _text(data.read()))
            room -= size
        if file_name:
            file_count += 1
        else:
            field_count += 1
        if file_count > settings.DATA_UPLOAD_MAX_NUMBER_FILES:
            raise TooManyFilesSent
        if field_count > MOST_FIELDS:
            raise BadRequest


def _multipart(request: HttpRequest) -> Iterator[Part]:
    """The parts of a multipart body. Headers are read as Latin-1, so that no file's name can fail."""
    boundary = (request.content_params or {}).get("boundary", "")
    most = settings.DATA_UPLOAD_MAX_NUMBER_FILES + MOST_FIELDS + 1
    try:
        for part in MultipartParser(
            request,
            boundary,
            charset="latin-1",
            part_limit=most,
            spool_limit=BLOCK,
            memory_limit=most * BLOCK,
        ):
            assert part.file
            yield Part(part.name, part.file, part.filename and _text(part.filename.encode("latin-1")))
    except MultipartError:
        raise BadRequest from None


def _urlencoded(request: HttpRequest) -> Iterator[Part]:
    """The fields of a URL-encoded body, each spooled as it arrives. A field may span many blocks."""
    name, data = b"", None
    for block in _blocks(request):
        for number, piece in enumerate(block.split(b"&")):
            if number > 0:  # An `&` came before this piece, and ended a field.
                if data:
                    yield Part(_text(_unquoted(name)), data)
                name, data = b"", None
            if data is None:
                more, equals, piece = piece.partition(b"=")
                name = (name + more)[:LONGEST_FIELD_NAME]
                data = SpooledTemporaryFile(BLOCK) if equals else None  # noqa: SIM115
            if data:
                data.write(_unquoted(piece))


def _blocks(request: HttpRequest) -> Iterator[bytes]:
    """The body in blocks that never split a %XX escape. A final `&` is added, to end the last field."""
    rest = b""
    while block := request.read(BLOCK):
        block = rest + block
        cut = block.rfind(b"%", -2)
        block, rest = (block, b"") if cut < 0 else (block[:cut], block[cut:])
        yield block
    yield rest + b"&"


def _unquoted(piece: bytes) -> bytes:
    return unquote_to_bytes(piece.replace(b"+", b" "))


def _text(data: bytes) -> str:
    return data.decode(errors="replace")
