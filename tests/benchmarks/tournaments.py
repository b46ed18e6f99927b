import random
import statistics
import tempfile
import time

from games.poker.engine.tournament.icm import icm
from games.poker.engine.tournament.suggestions import suggest_levels
from games.poker.repository.codecs.tournaments import write_level
from tests.benchmarks.measure import measured, rates, row
from tests.benchmarks.neighbours import timed_moves
from tests.server import Program, serving

PLAYERS, CHIPS = 200, 10_000


def run():
    stacks = [random.Random(seat).randint(1000, 100_000) for seat in range(PLAYERS)]
    [rate] = rates((lambda: icm(stacks, range(300, 0, -10)), 1))
    yield measured("Prize equity for 200 players and 30 prizes", 1000 / rate, "ms")

    with tempfile.TemporaryDirectory() as folder, serving(folder, CARDSITE_RATE_LIMIT="off") as server:
        moves = timed_moves(server)
        quiet = [next(moves) for _ in range(100)]
        host, route = started(server)
        paced = [next(moves) for _ in range(300)]
        host.send(f"{route}/requests", request="finish")

        host, route = started(server)
        began, hurried, tables = time.perf_counter(), [], set()
        seen = host.send(f"{route}/requests", request="instant")
        while seen["state"] != "finished":
            tables |= {player["table"] for player in seen["players"]} - {None}
            hurried += [next(moves) for _ in range(10)]
            seen = host.get(route)
        seconds = time.perf_counter() - began
        hands = sum(host.get(f"play/{table}")["view"]["hand_number"] for table in tables)
        assert sorted(player["chips"] for player in seen["players"])[-2:] == [0, PLAYERS * CHIPS]

    work = "200 `regular` bots play a tournament to its end, with no pauses"
    yield row(work, f"{seconds:.0f} s", f"{hands:,} hands", "")
    for beside, taken in (("that", hurried), ("the same at its normal pace", paced)):
        yield row(
            f"A move at another table beside {beside}, 95th percentile",
            f"{slow(taken):.0f} ms",
            f"on a quiet server: {slow(quiet):.0f} ms",
            f"the slowest of {len(taken):,}: {max(taken):.0f} ms",
        )


def started(server):
    host = Program(server).with_token()
    levels = [write_level(level) for level in suggest_levels(players=PLAYERS, chips=CHIPS, minutes=240)]
    opened = host.send("poker/tournaments", chips=CHIPS, levels=levels, bots=["regular"] * PLAYERS)
    host.send(f"poker/tournaments/{opened['id']}/requests", request="start")
    return host, f"poker/tournaments/{opened['id']}"


def slow(taken):
    return statistics.quantiles(taken, n=20)[-1]
