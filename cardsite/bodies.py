"""Receiving a request's whole body before the request gets a thread, so that a slow sender holds none."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import Any

from django.core.exceptions import RequestAborted

from cardsite.errors import Stalled
from cardsite.middleware import LARGEST_REQUEST, largest_body
from games.lobby.errors import Busy
from games.lobby.throttling.limits import Asker

IN_MEMORY = 256 * 1024
PATIENCE_SECONDS, LEAST_PROGRESS = 30, 16 * 1024
"""A body must end or grow by so many bytes in so many seconds."""
MOST_FROM_AN_ADDRESS = 2**30
"""On disk at once. The rate limits see an upload only when it is whole."""

Scope = Mapping[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]

_held = Counter[str]()


class Body:
    """A request's body, in memory if it is small and otherwise in a temporary file. Close it when done."""

    def __init__(self, scope: Scope) -> None:
        self.file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        self.size = 0
        self.error: Exception | None = None
        self._path = scope["path"]
        self._declared = int(dict(scope["headers"]).get(b"content-length", 0))
        self._network = Asker(scope["client"][0], visitor=lambda: None).network

    @property
    def length(self) -> int:
        """What Content-Length says, or for a chunked body what came."""
        return self._declared or self.size

    async def receive(self, receive: Receive) -> None:
        """Fill `file`, or set `error`. It raises `RequestAborted` if the client leaves.

        It stops as soon as `length` is over the address's limit, for which `CheckRequests` refuses.
        """
        if self._is_too_large():
            return
        try:
            async for piece in _pieces(receive):
                self._add(piece)
                if not self._declared and self._is_too_large():
                    return
            self.file.seek(0)
        except (Stalled, Busy, OSError) as error:
            self.error = error

    def close(self) -> None:
        _held[self._network] -= self.size
        if not _held[self._network]:
            del _held[self._network]
        with suppress(OSError):  # On a full disk, what is still buffered cannot be written.
            self.file.close()

    def _is_too_large(self) -> bool:
        return self.length > LARGEST_REQUEST and self.length > largest_body(self._path)

    def _add(self, piece: bytes) -> None:
        self.size += len(piece)
        _held[self._network] += len(piece)
        if self.size > IN_MEMORY and _held[self._network] > MOST_FROM_AN_ADDRESS:
            raise Busy("Too many uploads from your network are under way. Try again in a moment.", 10)
        self.file.write(piece)


async def _pieces(receive: Receive) -> AsyncIterator[bytes]:
    now = asyncio.get_running_loop().time
    deadline, progress = now() + PATIENCE_SECONDS, 0
    while True:
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            raise Stalled("The request stopped arriving, so nothing was done. Send it again.") from None
        if message["type"] == "http.disconnect":
            raise RequestAborted
        yield message["body"]
        if not message["more_body"]:
            return
        progress += len(message["body"])
        if progress >= LEAST_PROGRESS:
            deadline, progress = now() + PATIENCE_SECONDS, 0
