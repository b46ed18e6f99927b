"""The solver, beside postflop-solver. That was timed elsewhere, so both are counted in xiapl's time."""

import statistics
import time
import tracemalloc

from xiapl.range import Range

from games.poker.solver import solve
from tests.benchmarks.equity import of_ranges
from tests.benchmarks.measure import row
from tests.poker.solver import spots

# The threads, the rounds, and the peer's yardsticks and memory.
WORK = {
    "A wide river": (spots.WIDE_RIVER, 1, 21, 0.017, "under 1 MB"),
    "A wide turn": (spots.WIDE_TURN, 1, 5, 5.5, "46 MB"),
    "A flop in a three-bet pot": (spots.THREE_BET_FLOP, 1, 3, 45, "365 MB"),
    "A wide flop with deep stacks, on two threads": (spots.WIDE_FLOP, 2, 1, 270, "3.9 GB"),
}


def timed(function):
    began = time.perf_counter()
    result = function()
    return time.perf_counter() - began, result


def seconds(spot, threads, rounds):
    return statistics.median(timed(lambda: solve(**spot, threads=threads).ev)[0] for _ in range(rounds))


def peak_megabytes(spot, threads):
    """All memory is taken at the start, so the first check will do."""
    tracemalloc.start()
    solve(**spot, threads=threads, target=100)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def run():
    solve(**spots.PAIRED_TURN)
    everything = of_ranges(Range.all(), Range.all())
    yardstick = min(timed(everything)[0] for _ in range(5))
    yield row("The yardstick: xiapl, `random` against `random` on a flop", f"{yardstick:.2f} s", "", "")
    taken = {}
    for work, (spot, threads, rounds, peers, peers_memory) in WORK.items():
        taken[work] = seconds(spot, threads, rounds)
        ours = taken[work] / yardstick
        measured = f"{taken[work]:.3g} s, {ours:.3g} yardsticks, {peak_megabytes(spot, threads):,.1f} MB"
        yield row(
            work,
            measured,
            f"postflop-solver: {peers} yardsticks, {peers_memory}",
            f"{peers / ours:.1f} times",
        )
    for work in ("A wide turn", "A flop in a three-bet pot"):
        shared = seconds(WORK[work][0], 2, WORK[work][2])
        yield row(
            f"{work}, on two threads", f"{shared:.3g} s", "one thread", f"{taken[work] / shared:.2f} times"
        )
