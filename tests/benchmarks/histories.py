import random
import statistics
import tempfile
import time
import warnings
from collections import deque
from pathlib import Path
from subprocess import DEVNULL
from subprocess import run as run_command

import pokerkit
import psutil

from games.poker.histories import read_text
from games.poker.histories.formats.phh.writer import write_phhs
from games.poker.histories.history import HandHistory
from tests.benchmarks.measure import faster, measured, rates, row
from tests.poker.histories.played import as_pokerstars, random_play
from tests.server import CARDSITE, Visitor, environment, serving

STORED = 200_000
PAGES = {
    "The list": [
        "",
        "?page=4000",
        "?order=loss",
        "?cards=22%2B,AK&result=won&position=button",
        "?player=regular7",
        "?pot=three_bet&flop=dry&least_depth=50",
        "?leak=big_blind-button_raise-fold",
    ],
    "Statistics": ["statistics/", "statistics/?player=regular7"],
    "Opponents": ["opponents/"],
    "The leak report, a leak and its drill": [
        "leaks/",
        "leaks/button-nothing-fold/",
        "leaks/button-nothing-fold/drill/",
    ],
}


def run():
    warnings.simplefilter("ignore")
    chance = random.Random(1)
    plays = [random_play(chance, short=False) for _ in range(2000)]
    yield from reading(plays[:300])
    yield from storing(plays, chance)


def reading(plays):
    stars = "".join(as_pokerstars(play, number) for number, play in enumerate(plays))
    phhs = "".join(write_phhs(read_text(stars.replace("$", "").replace(" USD", ""))))

    def ours(text):
        assert sum(isinstance(hand, HandHistory) for hand in read_text(text)) == len(plays)

    def theirs(hands, check):
        assert sum(bool(check(hand)) for hand in hands) >= 0.9 * len(plays)

    for name, text, peer in (
        ("PHH", phhs, lambda: theirs(pokerkit.HandHistory.loads_all(phhs), lambda hand: deque(hand, 1))),
        ("PokerStars", stars, lambda: theirs(pokerkit.HandHistory.from_pokerstars(stars), repr)),
    ):
        rate, peers = rates((lambda text=text: ours(text), len(plays)), (peer, len(plays)), rounds=5)
        yield faster(f"Reading and checking six-handed {name} hands", rate, "PokerKit", peers, "hands")


def storing(plays, chance):
    with tempfile.TemporaryDirectory() as folder, serving(folder) as server:
        taken = {}
        for count in (STORED // 10, STORED):
            visitor, path = Visitor(server), Path(folder, "hands.txt")
            with path.open("w") as file:
                for number in range(count):
                    names = [f"regular{each}" for each in chance.sample(range(2000), 6)]
                    names[number % 6] = "Hero"
                    file.write(as_pokerstars(plays[number % len(plays)], number, names))
            taken[count] = imported(folder, path, visitor)
        (few, small), (all_of_them, large) = taken.values()
        ratio = all_of_them / few
        yield row(
            f"`cardsite import` of {STORED:,} hands",
            f"{all_of_them:.0f} s, {large:.0f} MB",
            f"a tenth of them: {few:.1f} s, {small:.0f} MB",
            f"{ratio:.1f} times as long",
        )
        for name, pages in PAGES.items():
            slowest = max(
                statistics.median(visitor.milliseconds(f"/poker/hands/{page}") for _ in range(5))
                for page in pages
            )
            yield measured(f"{name} with {STORED:,} hands, the slowest of {len(pages)}", slowest, "ms")


def imported(folder, path, visitor):
    """The seconds and megabytes that it takes, less the time that the command needs to start."""
    command = [CARDSITE, "import", f"--token={visitor.token()}", "-v0"]
    (empty := path.with_name("empty.txt")).touch()
    began = time.perf_counter()
    run_command([*command, empty], env=environment(folder), check=True, capture_output=True)
    start, most = time.perf_counter() - began, 0
    process = psutil.Popen([*command, path], env=environment(folder), stdout=DEVNULL)
    while process.poll() is None:
        most = max(most, memory_of(process))
        time.sleep(0.05)
    assert process.returncode == 0
    return time.perf_counter() - began - 2 * start, most / 1e6


def memory_of(process):
    """With the processes that read for it."""
    try:
        return sum(each.memory_info().rss for each in [process, *process.children()])
    except psutil.NoSuchProcess:
        return 0
