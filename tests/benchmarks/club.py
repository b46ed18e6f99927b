"""A large club's evening, and then a smaller one on release 0.1. `MINUTES=1` shortens both."""

import asyncio
import os
import random
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import psutil

from tests.benchmarks.browsers import ListeningBrowser, PollingBrowser, Table, Tally
from tests.benchmarks.measure import measured, row
from tests.server import CARDSITE, Visitor, command_after, serving, serving_unprepared

SECONDS = 60 * float(os.environ.get("MINUTES", 10))
TABLES, FIRST_RELEASES_TABLES = [6] * 166 + [4], [4] * 50
FIRST_RELEASE = "91490d0"
OPTIONS, SETTINGS = ["--workers=2"], {"CARDSITE_RATE_LIMIT": "off"}


def run():
    ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, ceiling), ceiling))
    yield from today()
    yield first_release()


def today():
    tally, browsers = Tally(), []
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(folder, command=[CARDSITE, *OPTIONS], **SETTINGS) as server,
    ):
        for size in TABLES:
            (address, people), table = open_table(server, size), Table()
            for each in people:
                browsers.append(
                    ListeningBrowser(each, address, tally, random.Random(len(browsers)), table=table)
                )
        memory, cores = asyncio.run(evening(browsers, server, SECONDS))
    yield timing(
        f"A move on every screen at its table, with {len(browsers):,} players at {len(TABLES)} tables",
        tally,
        cores,
    )
    early, late = memory[len(memory) // 5], memory[-1]
    work = f"The largest process after {SECONDS / 60:g} minutes"
    yield row(work, f"{late:.0f} MB", f"after a fifth of that: {early:.0f} MB", f"{late - early:+.1f} MB")


def first_release():
    tally, browsers = Tally(), []
    with tempfile.TemporaryDirectory() as source, tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=Path(__file__).parents[2])
        subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
        command = [*command_after(""), *OPTIONS]
        with serving_unprepared(
            folder, command=command, own_kernels=True, PYTHONPATH=source, **SETTINGS
        ) as server:
            for size in FIRST_RELEASES_TABLES:
                address, people = open_table(server, size)
                for each in people:
                    browsers.append(PollingBrowser(each, address, tally, random.Random(len(browsers))))
            _, cores = asyncio.run(evening(browsers, server, min(SECONDS, 180)))
    return timing(
        f"Release 0.1: a move on the mover's screen alone, with {len(browsers)} players", tally, cores
    )


def open_table(server, size):
    host, *friends = people = [Visitor(server) for _ in range(size)]
    setup = {"name": [""] * size, "who": ["person"] + ["friend"] * len(friends), "clock": 600}
    address = host.post("/poker/tables/", setup)
    for number, friend in enumerate(friends):
        friend.post(address, {"join": "", "name": f"Friend {number}"})
    return address, people


async def evening(browsers, server, seconds):
    """It gives the largest process's megabytes as time went by, and how many cores the server kept busy."""
    family, memory = psutil.Process(server.process.pid).children(), []
    began, used = time.monotonic(), seconds_used(family)
    players = asyncio.gather(*(each.play(began + seconds) for each in browsers))
    while time.monotonic() < began + seconds and not players.done():
        memory.append(max(each.memory_info().rss for each in family) / 1e6)
        await asyncio.sleep(seconds / 50)
    await players
    assert "Traceback" not in server.log.read_text()
    return memory, (seconds_used(family) - used) / (time.monotonic() - began)


def seconds_used(processes):
    return sum(sum(each.cpu_times()[:2]) for each in processes)


def timing(work, tally, cores):
    times = tally.milliseconds
    beside = f"median: {statistics.median(times):.0f} ms; {len(times):,} moves, {tally.errors} errors"
    beside += f"; {cores:.2f} cores busy"
    return measured(f"{work}, 95th percentile", statistics.quantiles(times, n=20)[-1], "ms", beside)
