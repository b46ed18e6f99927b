"""A move beside another visitor's heavy work, and lists in a large database."""

import multiprocessing
import os
import sqlite3
import statistics
import subprocess
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from urllib.error import HTTPError

from tests.benchmarks.measure import measured
from tests.poker.histories.samples import many
from tests.server import CARDSITE, Program, Visitor, environment, serving

GAMES = 1_000_000


def run():
    yield beside_a_hog()
    yield from listing()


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
    return measured(work, statistics.quantiles(moves, n=20)[-1], "ms", f"median: {median:.0f} ms")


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
            yield measured(
                f"With {GAMES:,} saved games: {work}",
                slowest,
                "ms",
                f"the slowest of {len(pages)}" if len(pages) > 1 else "",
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
