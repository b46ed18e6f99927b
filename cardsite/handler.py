"""Serves Django over ASGI. The event loop does all the waiting for clients, and threads only work.

Under WSGI a client that stops sending or reading holds a thread for as long as it likes. Django's own
ASGI handler starts a thread, and so a connection to the database, for every request.
"""

import asyncio
import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import NamedTuple

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import close_old_connections
from django.http import FileResponse, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase

from cardsite import compiler
from cardsite.bodies import Body, Receive, Scope
from cardsite.errors import answer_for, refuse
from cardsite.middleware import BODY_ERROR
from cardsite.sockets import Send, Sockets
from games.kit.errors import InvalidInput
from games.lobby import compiling
from games.lobby.accounts.visitors import API_PREFIX
from games.lobby.errors import Busy
from games.lobby.push.listeners import IS_SOCKET, Upgrade
from games.lobby.push.scheduler import Scheduler
from games.lobby.throttling import gate

PAGE_THREADS, DOWNLOAD_THREADS = 8, 2
BLOCK = 64 * 1024
READER_PATIENCE_SECONDS = 60

logger = logging.getLogger(__name__)

Headers = list[tuple[bytes, bytes]]


class BufferedResponse(NamedTuple):
    """An answer that is whole. A download is instead made only as fast as it is read."""

    status: int
    headers: Headers
    content: bytes


class Handler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()
        # These threads never end, so each keeps its one connection to the database.
        self._requests = ThreadPoolExecutor(PAGE_THREADS + gate.THREADS, "request")
        self._downloads = ThreadPoolExecutor(DOWNLOAD_THREADS, "download")
        self._sockets = Sockets()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._http(scope, receive, send)
        elif scope["type"] == "websocket":
            await self._websocket(scope, receive, send)
        else:
            await self._lifespan(receive, send)

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        """What runs for as long as the process serves."""
        await receive()
        compiler.load_in_background()
        scheduler, publisher = Scheduler(self._requests), self._sockets.publisher
        publisher.start()
        chores = [scheduler.make_steps(), scheduler.note_presence(publisher.present), self._sockets.beat()]
        running = [asyncio.ensure_future(chore) for chore in chores]
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for task in running:
            task.cancel()
        await send({"type": "lifespan.shutdown.complete"})

    async def _websocket(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A socket starts as a GET, through all the middleware, and a view accepts it with an `Upgrade`."""
        await receive()
        await _kernels_for(scope["path"])
        scheme = "https" if scope["scheme"] == "wss" else "http"
        scope = {**scope, "method": "GET", "scheme": scheme}
        request = _request(scope, Body(scope))
        request.META[IS_SOCKET] = True
        answer = await asyncio.get_running_loop().run_in_executor(self._requests, self._handshake, request)
        if isinstance(answer, Upgrade):
            try:
                with self._sockets.place_for(answer.listener):
                    return await self._sockets.serve(answer.listener, receive, send)
            except Busy as busy:
                answer = answer_for(request, busy) or answer
        status, headers = answer.status_code, _headers(answer)
        await send({"type": "websocket.http.response.start", "status": status, "headers": headers})
        return await send({"type": "websocket.http.response.body", "body": answer.content})

    def _handshake(self, request: ASGIRequest) -> HttpResponse:
        signals.request_started.send(sender=type(self), scope=request.scope)
        if not request.path.rstrip("/").endswith("/socket"):
            return refuse(
                request, status=404, code="not_found", message="There is no socket at this address."
            )
        with closing(self.get_response(request)) as response:
            assert isinstance(response, HttpResponse)
            return response

    async def _http(self, scope: Scope, receive: Receive, send: Send) -> None:
        loop = asyncio.get_running_loop()
        await _kernels_for(scope["path"])
        with closing(Body(scope)) as body:
            try:
                await body.receive(receive)
                answer = await loop.run_in_executor(self._requests, self._answer, scope, body)
            except RequestAborted:  # Granian would make a 500 of no answer.
                answer = BufferedResponse(400, [], b"")
        if isinstance(answer, BufferedResponse):
            await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
            await send({"type": "http.response.body", "body": answer.content})
        else:
            await self._stream(answer, receive, send)

    def _answer(self, scope: Scope, body: Body) -> BufferedResponse | StreamingHttpResponse:
        signals.request_started.send(sender=type(self), scope=scope)
        request = _request(scope, body)
        response = self.get_response(request)
        # A static file is small, and should not wait behind downloads.
        if isinstance(response, StreamingHttpResponse) and not isinstance(response, FileResponse):
            return response
        with closing(response):
            page = BufferedResponse(response.status_code, _headers(response), b"".join(response))
        # A request and its middleware's objects refer to each other. Left to the garbage collector, they
        # would set it off every few seconds on a busy server, and it stops every thread for 0.1 s.
        vars(request).clear()
        return page

    async def _stream(self, response: StreamingHttpResponse, receive: Receive, send: Send) -> None:
        """Send a download. If it stops early, granian breaks the connection, so the client can tell."""
        loop, parts = asyncio.get_running_loop(), iter(response)
        # Granian takes what is sent after the client has gone without a word. Only `receive` tells.
        gone = asyncio.ensure_future(_disconnect(receive))
        try:
            await send(
                {"type": "http.response.start", "status": response.status_code, "headers": _headers(response)}
            )
            while not gone.done():
                block = await loop.run_in_executor(self._downloads, _next_block, parts)
                async with asyncio.timeout(READER_PATIENCE_SECONDS):
                    await send({"type": "http.response.body", "body": block, "more_body": bool(block)})
                if not block:
                    break
        except TimeoutError:
            pass
        except Exception:  # Granian's own log would show the message, which could hold cards.
            logger.exception("A download failed")
        finally:
            gone.cancel()
            await loop.run_in_executor(self._downloads, response.close)


async def _kernels_for(path: str) -> None:
    """On a first start, a program's call waits here for its kernels. A page is told to come back."""
    if not path.startswith(API_PREFIX):
        return
    section = path.removeprefix(API_PREFIX).partition("/")[0]
    while not compiling.is_ready(None if section == "play" else section):
        await asyncio.sleep(compiler.LOOK_SECONDS)


def _request(scope: Scope, body: Body) -> ASGIRequest:
    error = body.error
    try:
        request = ASGIRequest(scope, body.file)
    except ValueError:  # Django parses this one header at once.
        headers = [(name, value) for name, value in scope["headers"] if name != b"content-type"]
        request = ASGIRequest({**scope, "headers": headers}, body.file)
        error = InvalidInput("The Content-Type header cannot be read.")
    request.META["CONTENT_LENGTH"] = str(body.length)
    if error:
        request.META[BODY_ERROR] = error
    return request


async def _disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _headers(response: HttpResponseBase) -> Headers:
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    return [(name.encode(), value.encode("latin-1")) for name, value in [*response.items(), *cookies]]


def _next_block(parts: Iterator[bytes]) -> bytes:
    """About `BLOCK` bytes of a download, or none at its end."""
    close_old_connections()  # As before a request, in case the database has been restarted.
    block = bytearray()
    for part in parts:
        block += part
        if len(block) >= BLOCK:
            break
    return bytes(block)
