"""Open WebSockets. Each holds only its latest news, so a slow reader skips versions and delays nobody."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from cardsite.bodies import Receive
from games.lobby.errors import Busy
from games.lobby.push.listeners import Listener
from games.lobby.push.publisher import Ending, Publisher

MOST_SOCKETS = 4000
MOST_FROM_AN_ADDRESS = 500
MOST_SPECTATORS = 200
"""Of one game. Its players are not counted, so they cannot be crowded out."""
BEAT_SECONDS = 4
"""A page is sent something at least this often, so that it can tell a quiet game from a lost signal."""
PAGE_PATIENCE_SECONDS = 30
"""A page answers every few beats. One that is silent for so long has gone."""
PROGRAM_IDLE_SECONDS = 3600
READER_PATIENCE_SECONDS = 30
LONGEST_MESSAGE = 100
"""From a listener. Moves go by POST, so there is nothing for it to say."""
GOING_AWAY, TOO_BIG = 1001, 1009

Send = Callable[[Mapping[str, Any]], Awaitable[None]]


class Sockets:
    def __init__(self) -> None:
        self.publisher = Publisher()
        self._counts = Counter[tuple[str, str]]()
        self._open: set[_Socket] = set()

    @contextmanager
    def place_for(self, listener: Listener[Any]) -> Iterator[None]:
        """Count a socket against the limits while it is open, or raise `Busy`."""
        limits = {("to this server", ""): MOST_SOCKETS}
        if listener.network is not None:
            limits["from your network", listener.network] = MOST_FROM_AN_ADDRESS
            if listener.is_spectator:
                limits["to this game", listener.game_id] = MOST_SPECTATORS
        for key, most in limits.items():
            if self._counts[key] >= most:
                raise Busy(f"The limit of {most:,} sockets {key[0]} is reached. Poll instead.", 30)
        self._counts.update(limits.keys())
        try:
            yield
        finally:
            self._counts.subtract(limits.keys())
            for key in limits:
                if not self._counts[key]:
                    del self._counts[key]

    async def serve(self, listener: Listener[Any], receive: Receive, send: Send) -> None:
        """Accept the socket, and keep it up to date until it closes."""
        await send({"type": "websocket.accept"})
        socket = _Socket(listener, send)
        reading = asyncio.ensure_future(socket.read(receive))
        self._open.add(socket)
        self.publisher.add(listener, socket.deliver)
        try:
            await socket.write()
        finally:
            self.publisher.remove(listener)
            self._open.remove(socket)
            reading.cancel()

    async def beat(self) -> None:
        """One timer for all the sockets, since a timer for each would cost more than the messages."""
        while True:
            await asyncio.sleep(1)
            # With no beats, pages know that they have lost touch, and poll.
            may_beat = not self.publisher.is_stuck
            for socket in self._open:
                socket.check(may_beat=may_beat)


class _Socket:
    def __init__(self, listener: Listener[Any], send: Send) -> None:
        self._listener, self._send = listener, send
        self._loop = asyncio.get_running_loop()
        self._writer = asyncio.current_task()
        self._ready = asyncio.Event()
        self._news: Any = None
        self._closing_code: int | None = None
        self._has_gone = False
        self._is_sending = False
        self._sent_at = self._heard_at = self._loop.time()

    def deliver(self, news: object) -> None:
        """For the publisher's thread."""
        with suppress(RuntimeError):  # The server is stopping.
            self._loop.call_soon_threadsafe(self._take, news)

    def check(self, *, may_beat: bool) -> None:
        now = self._loop.time()
        quiet = now - self._sent_at
        if self._is_sending:
            if quiet > READER_PATIENCE_SECONDS and self._writer:
                self._writer.cancel()
        elif not self._listener.is_page:
            if quiet > PROGRAM_IDLE_SECONDS:
                self._close(GOING_AWAY)
        elif now - self._heard_at > PAGE_PATIENCE_SECONDS:
            self._close(GOING_AWAY)
        elif may_beat and quiet > BEAT_SECONDS - 1:
            self._ready.set()

    async def read(self, receive: Receive) -> None:
        with suppress(RuntimeError):  # Granian raises it for a connection that broke.
            while (message := await receive())["type"] != "websocket.disconnect":
                self._heard_at = self._loop.time()
                if len(message.get("text") or message.get("bytes") or "") > LONGEST_MESSAGE:
                    return self._close(TOO_BIG)
        self._has_gone = True
        return self._ready.set()

    async def write(self) -> None:
        with suppress(RuntimeError, OSError, asyncio.CancelledError):  # It broke, or stopped reading.
            while await self._ready.wait() and not self._has_gone:
                self._ready.clear()
                news, self._news = self._news, None
                self._is_sending, self._sent_at = True, self._loop.time()
                if self._closing_code:
                    return await self._send({"type": "websocket.close", "code": self._closing_code})
                text = self._listener.message(news) if news else "{}"
                await self._send({"type": "websocket.send", "text": text})
                self._is_sending = False
        return None

    def _take(self, news: object) -> None:
        if isinstance(news, Ending):
            self._close(news.value)
        else:
            self._news = news
            self._ready.set()

    def _close(self, code: int) -> None:
        self._closing_code = code
        self._ready.set()
