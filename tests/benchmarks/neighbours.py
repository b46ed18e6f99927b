"""What one visitor's heavy use of a server costs the people at another table."""

import multiprocessing
import os
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tests.benchmarks.measure import row
from tests.poker.histories.samples import STARS
from tests.server import Program, Visitor, serving

HANDS = 100_000
ACCOUNT = {"username": "ann", **dict.fromkeys(("password", "password1", "password2"), "a long password")}


def run():
    with tempfile.TemporaryDirectory() as folder, serving(folder) as server:
        moves = timed_moves(server)
        quiet = statistics.median(next(moves) for _ in range(100))
        with running(*[lambda: hurry_bots(server)] * 6):
            time.sleep(2)
            taken = [next(moves) for _ in range(100)]
        yield row(
            "A move beside six tables of nine `regular` bots at the instant pace, 95th percentile",
            f"{statistics.quantiles(taken, n=20)[-1]:.0f} ms",
            f"median: {statistics.median(taken):.0f} ms; on a quiet server: {quiet:.0f} ms",
            "",
        )

        for page in ("sign-up", "sign-in"):
            guest = Visitor(server)
            guest.post("/poker/hands/", {"text": STARS})
            multiply_the_last_hand(Path(folder, "cardsite.sqlite3"))
            guest.get("/poker/hands/")
            with running(lambda: guest.post(f"/account/{page}/", ACCOUNT)) as [signing]:  # noqa: B023
                taken = [next(moves) for _ in iter(signing.is_alive, False)]
            work = f"The slowest move during a {page} with {HANDS:,} hands"
            yield row(work, f"{max(taken):.0f} ms", f"of {len(taken)} moves", "")


def timed_moves(server):
    """The milliseconds that each move takes, at a table where two people raise each other."""
    ann, bo = Program(server).with_token(), Program(server).with_token()
    while True:
        table = ann.send("poker/tables", players=[{"who": "person"}, {"who": "friend"}], buy_in=10**6)["id"]
        state = bo.send(f"play/{table}/join", name="Bo")
        for raises in range(2, 60):
            time.sleep(0.05)
            player = bo if state["view"]["names"][state["view"]["to_act"]] == "Bo" else ann
            began = time.perf_counter()
            state = player.send(
                f"poker/tables/{table}/moves", version=state["version"], action=f"raise {10 * raises}"
            )
            yield 1000 * (time.perf_counter() - began)


def hurry_bots(server):
    os.nice(19)  # This player's program would be on another machine.
    player = Program(server).with_token()
    table = player.send("poker/tables", players=[{"who": "person"}, *[{"who": "regular"}] * 9])["id"]
    while True:
        for request in ("instant", "rebuy", "check_fold", "next_hand"):
            with suppress(AssertionError):
                player.send(f"poker/tables/{table}/requests", request=request)


@contextmanager
def running(*chores):
    processes = [multiprocessing.get_context("fork").Process(target=chore) for chore in chores]
    for each in processes:
        each.start()
    try:
        yield processes
    finally:
        for each in processes:
            each.kill()


def multiply_the_last_hand(path):
    columns = "visitor_id, played, unit, big_blind, pot, disputed, told, seat, combo, names, facts"
    columns += ", facts_version, features, choices"
    with closing(sqlite3.connect(path, timeout=60)) as database, database:
        [(last,)] = database.execute("SELECT max(id) FROM poker_kepthand")
        copies = f"WITH RECURSIVE copy(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < {HANDS})"
        database.execute(
            f"{copies} INSERT INTO poker_kepthand (id, digest, {columns}) "
            f"SELECT id + n, hex(randomblob(16)), {columns} FROM copy, poker_kepthand WHERE id = {last}"
        )
        database.execute(
            f"{copies} INSERT INTO poker_handrecord (hand_id, format_version, packed) "
            f"SELECT hand_id + n, format_version, packed FROM copy, poker_handrecord WHERE hand_id = {last}"
        )
