"""A club's evening: 200 browsers at 50 tables. `MINUTES=1` shortens it."""

import asyncio
import multiprocessing
import os
import random
import re
import sqlite3
import statistics
import subprocess
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode

import psutil

from tests.benchmarks.measure import row, under
from tests.poker.histories.samples import many
from tests.server import CARDSITE, Program, Visitor, environment, serving

TABLES, SEATS, WORKERS = 50, 4, 2
SECONDS = 60 * float(os.environ.get("MINUTES", 10))
GAMES = 1_000_000
VERSION, CHOICE = re.compile(rb"version=(\d+)"), re.compile(rb'name="action" value="(check|call)"')


def run():
    if SECONDS:
        yield from playing()
    yield beside_a_hog()
    yield from listing()


class Browser:
    """Polls and moves as the page's own script does."""

    def __init__(self, visitor, table, tally):
        self.visitor, self.table, self.tally = visitor, table, tally
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in visitor.cookies)
        self.headers = (
            f"Host: 127.0.0.1\r\nCookie: {cookies}\r\nHX-Request: true\r\nHX-Current-URL: {table}\r\n"
        )

    async def ask(self, query="", **fields):
        body = urlencode({"csrfmiddlewaretoken": self.visitor.csrf, **fields}) if fields else ""
        kind = f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n" * bool(
            fields
        )
        self.writer.write(
            f"{'POST' if fields else 'GET'} {self.table}{query} HTTP/1.1\r\n{self.headers}{kind}\r\n{body}".encode()
        )
        head = await self.reader.readuntil(b"\r\n\r\n")
        self.tally["errors"] += head[9:12] not in (b"200", b"204")
        length = re.search(rb"content-length: (\d+)", head, re.I)
        return await self.reader.readexactly(int(length[1])) if length and head[9:12] != b"204" else b""

    async def play(self, until, chance):
        await asyncio.sleep(5 * chance.random())
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.visitor.server.port)
        page, due = await self.ask(), None
        while (now := time.monotonic()) < until:
            choice, version = CHOICE.search(page), int(VERSION.search(page)[1])
            due = choice and (due or now + chance.uniform(1, 3))
            if due and now >= due:
                action = "fold" if choice[1] == b"call" and chance.random() < 0.4 else choice[1].decode()
                page, due = await self.ask(version=version, action=action), None
                self.tally["moves"].append(1000 * (time.monotonic() - now))
            else:
                page = await self.ask(f"?version={version}") or page
            await asyncio.sleep(max(now + 0.5 - time.monotonic(), 0))
        self.writer.close()


def playing():
    tally, memory = {"errors": 0, "moves": []}, []

    async def evening(browsers, server):
        until = time.monotonic() + SECONDS
        players = asyncio.gather(
            *(each.play(until, random.Random(seed)) for seed, each in enumerate(browsers))
        )
        while not players.done():
            await asyncio.sleep(SECONDS / 50)
            memory.append(
                max(each.memory_info().rss for each in psutil.Process(server.process.pid).children()) / 1e6
            )
        await players

    with (
        tempfile.TemporaryDirectory() as folder,
        serving(folder, command=(CARDSITE, f"--workers={WORKERS}")) as server,
    ):
        browsers = []
        for _ in range(TABLES):
            host, *friends = people = [Visitor(server) for _ in range(SEATS)]
            table = host.post(
                "/poker/tables/",
                {"name": [""] * SEATS, "who": ["person"] + ["friend"] * len(friends), "clock": 600},
            )
            for number, friend in enumerate(friends):
                friend.post(table, {"join": "", "name": f"Friend {number}"})
            browsers += [Browser(each, table, tally) for each in people]
        asyncio.run(evening(browsers, server))
        assert "Traceback" not in server.log.read_text()
    moves = tally["moves"]
    work = f"A move, with {len(browsers)} players at {TABLES} tables, 95th percentile"
    beside = f"median: {statistics.median(moves):.0f} ms; {len(moves):,} moves, {tally['errors']} errors"
    yield under(work, statistics.quantiles(moves, n=20)[-1], "ms", 200, beside)
    early, late = memory[len(memory) // 5], memory[-1]
    yield row(
        f"The largest process after {SECONDS / 60:g} minutes",
        f"{late:.0f} MB",
        f"after a fifth of that: {early:.0f} MB",
        f"{late - early:+.1f} MB",
        "flat",
    )


def beside_a_hog():
    """One server process, and one visitor who keeps ten heavy requests going."""
    hands, forking = many(3000), multiprocessing.get_context("fork")
    stopping = forking.Event()

    def hurry_sharks(hog):
        table = hog.post("/poker/tables/", {"name": [""] * 6, "who": ["person"] + ["shark"] * 5})
        for request in ("instant", *["check_fold", "next_hand"] * 20):
            with suppress(HTTPError):
                hog.post(table, {"version": 0, "request": request})

    chores = [
        lambda hog: hog.get("/poker/holdem/cash/dealtowinninghand/2?handname=royalflush"),
        lambda hog: hog.get("/poker/shuffle/?shuffles=1000000"),
        lambda hog: hog.post("/poker/hands/", {"text": hands}),
        lambda hog: hog.get("/poker/hands/export/?as=phh-with-rake"),
        hurry_sharks,
    ]

    def hog_it(hog, chore):
        os.nice(19)  # Their browser would be on another machine.
        while not stopping.wait(0.05):
            with suppress(HTTPError):
                chore(hog)

    with tempfile.TemporaryDirectory() as folder, serving(folder) as server:
        hog, player, moves = Visitor(server), Program(server).with_token(), []
        hog.post("/poker/hands/", {"text": hands})
        table = player.send("poker/tables", players=[{"who": "person"}, {"who": "casual"}])["id"]
        state = player.send(f"poker/tables/{table}/requests", request="instant")
        hogging = [forking.Process(target=hog_it, args=(hog, chore)) for chore in chores * 2]
        for each in hogging:
            each.start()
        time.sleep(3)
        try:
            while len(moves) < 150:
                began, view = time.perf_counter(), state["view"]
                if view["your_turn"]:
                    action = "fold" if view["legal"]["call"] else "check"
                    state = player.send(
                        f"poker/tables/{table}/moves", version=state["version"], action=action
                    )
                    moves.append(1000 * (time.perf_counter() - began))
                else:
                    state = player.send(f"poker/tables/{table}/requests", request="next_hand")
        finally:
            stopping.set()
        for each in hogging:
            each.join()
            assert each.exitcode == 0
    work, median = "A move beside one visitor's heaviest work, 95th percentile", statistics.median(moves)
    return under(work, statistics.quantiles(moves, n=20)[-1], "ms", 200, f"median: {median:.0f} ms")


def listing():
    with tempfile.TemporaryDirectory() as folder, serving(folder) as server:
        command = [CARDSITE, "createsuperuser", "--noinput", "--username=host", "--email=host@example.com"]
        subprocess.run(
            command,
            env=environment(folder) | {"DJANGO_SUPERUSER_PASSWORD": "x"},
            check=True,
            capture_output=True,
        )
        host = Visitor(server)
        host.post("/account/sign-in/", {"username": "host", "password": "x"})
        for address in (
            "/poker/holdem/cash/dealtoriver/4",
            "/poker/showdown/",
            "/yahtzee/score/",
            "/highcard/game/",
        ):
            host.post(address, {})
        fill(Path(folder, "cardsite.sqlite3"))
        lists = [
            "lobby/savedgame/",
            "poker/saveddeal/",
            "yahtzee/savedyahtzeegame/",
            "highcard/savedcardgame/",
        ]
        lists += [
            "lobby/savedgame/?game=poker&winning_hand=pair",
            "poker/saveddeal/?kind=deal",
            "lobby/savedgame/?p=5000",
        ]
        for work, pages in (
            (
                "`/saved/`, for a visitor with 10,000 of them",
                ["/saved/", "/saved/?game=poker&page=50", "/saved/?search=Player"],
            ),
            ("The admin's lists", [f"/admin/{each}" for each in lists]),
        ):
            slowest = max(statistics.median(host.milliseconds(page) for _ in range(3)) for page in pages)
            yield under(
                f"With {GAMES:,} saved games: {work}",
                slowest,
                "ms",
                300,
                f"the slowest of {len(pages)}" * (len(pages) > 1),
            )


def fill(path):
    """Copies of the four games, a hundredth of them the host's."""
    with closing(sqlite3.connect(path, timeout=60)) as database, database:
        database.execute("PRAGMA cache_size=-500000")
        copies = f"WITH RECURSIVE copy(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < {GAMES // 4 - 1})"
        game = "game, kind, title, format_version, setup, players, result, winners, winning_hand, preview, created, in_play, version, asked"
        database.execute(
            f"{copies} INSERT INTO lobby_savedgame (id, slug, {game}) SELECT 4 * n + id, printf('%022d', 4 * n + id), {game} FROM copy CROSS JOIN lobby_savedgame WHERE id <= 4"
        )
        seat = "seat, name, bot, closed"
        database.execute(
            f"{copies} INSERT INTO lobby_participant (game_id, visitor_id, {seat}) SELECT 4 * n + game_id, iif(n % 100, NULL, visitor_id), {seat} FROM copy CROSS JOIN lobby_participant WHERE game_id <= 4"
        )
