"""Players that ask what a page's script asks, and cost as little as they can, since they share the cores."""

import asyncio
import re
import time
from dataclasses import dataclass, field
from urllib.parse import urlencode

CHOICE = re.compile(rb'name=\\?"action\\?" value=\\?"(check|call)')
THINKING_SECONDS = (1, 3)
HERE = b"\x81\x84\0\0\0\0here"  # A text frame, under a mask of zeros.


@dataclass
class Tally:
    milliseconds: list = field(default_factory=list)
    errors: int = 0


class Browser:
    def __init__(self, visitor, address, tally, chance):
        self.port, self.address, self.tally, self.chance = visitor.server.port, address, tally, chance
        self.csrf, self.connection = visitor.csrf, None
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in visitor.cookies)
        self.headers = f"Host: 127.0.0.1\r\nOrigin: http://127.0.0.1\r\nCookie: {cookies}\r\n"

    async def request(self, headers, query="", fields=None):
        try:
            return await self.send(headers, query, fields)
        except (asyncio.IncompleteReadError, ConnectionError):
            # The server may close an idle connection just as it is used again.
            self.tally.errors += 1
            self.connection = None
            return await self.send(headers, query, fields)

    async def send(self, headers, query, fields):
        if not self.connection or self.connection[0].at_eof():
            self.connection = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.connection
        method, body = "GET", ""
        if fields:
            method, body = "POST", urlencode({"csrfmiddlewaretoken": self.csrf, **fields})
            headers += f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n"
        writer.write(f"{method} {self.address}{query} HTTP/1.1\r\n{self.headers}{headers}\r\n{body}".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        self.tally.errors += head[9:12] not in (b"200", b"204")
        length = re.search(rb"content-length: (\d+)", head, re.I)
        return await reader.readexactly(int(length[1])) if length and head[9:12] != b"204" else b""

    def action(self, offered):
        return "fold" if offered == b"call" and self.chance.random() < 0.4 else offered.decode()


class PollingBrowser(Browser):
    """Release 0.1's page. A move is timed until the mover has the new page."""

    async def play(self, until):
        await asyncio.sleep(5 * self.chance.random())
        headers = f"HX-Request: true\r\nHX-Current-URL: {self.address}\r\n"
        page, due = await self.request(headers), None
        while (now := time.monotonic()) < until:
            choice, version = CHOICE.search(page), int(re.search(rb"version=(\d+)", page)[1])
            due = choice and (due or now + self.chance.uniform(*THINKING_SECONDS))
            if due and now >= due:
                move = {"version": version, "action": self.action(choice[1])}
                page, due = await self.request(headers, fields=move), None
                self.tally.milliseconds.append(1000 * (time.monotonic() - now))
            else:
                page = await self.request(headers, f"?version={version}") or page
            await asyncio.sleep(max(now + 0.5 - time.monotonic(), 0))


class ListeningBrowser(Browser):
    """Today's page. A move is timed until the last screen at its table has it."""

    def __init__(self, *arguments, table):
        super().__init__(*arguments)
        self.table, self.version, self.turn = table, -1, None
        table.browsers.append(self)

    async def play(self, until):
        await asyncio.sleep(10 * self.chance.random())
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        key = f"Sec-WebSocket-Key: {'A' * 22}==\r\n"
        writer.write(f"GET {self.address}socket/ HTTP/1.1\r\n{self.headers}{upgrade}{key}\r\n".encode())
        assert b" 101 " in await reader.readuntil(b"\r\n\r\n")
        answered = 0
        while (now := time.monotonic()) < until:
            if now - answered > 8:
                writer.write(HERE)
                answered = now
            self.receive(await _message(reader))
        if self.turn:
            self.turn.cancel()
        writer.close()

    def receive(self, message):
        if not (version := re.match(rb'{"version":(\d+)', message)):
            return
        self.version = int(version[1])
        self.table.note_arrival(self.tally)
        if choice := CHOICE.search(message):
            if self.turn:
                self.turn.cancel()
            self.turn = asyncio.ensure_future(self.move(choice[1]))

    async def move(self, offered):
        await asyncio.sleep(self.chance.uniform(*THINKING_SECONDS))
        self.turn = None
        self.table.note_move(self.version)
        headers = "Accept: application/json\r\nPrefer: return=minimal\r\n"
        await self.request(headers, fields={"version": self.version, "action": self.action(offered)})


class Table:
    def __init__(self):
        self.browsers, self.under_way = [], {}

    def note_move(self, version):
        if all(browser.version >= 0 for browser in self.browsers):  # Some are still arriving at first.
            self.under_way[version] = time.monotonic()

    def note_arrival(self, tally):
        oldest_screen = min(browser.version for browser in self.browsers)
        for version in [version for version in self.under_way if version < oldest_screen]:
            tally.milliseconds.append(1000 * (time.monotonic() - self.under_way.pop(version)))


async def _message(reader):
    kind, length = await reader.readexactly(2)
    assert kind == 0x81, "The socket was closed."
    if length > 125:
        length = int.from_bytes(await reader.readexactly(2 if length == 126 else 8))
    return await reader.readexactly(length)
