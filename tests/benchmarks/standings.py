"""The pages of a club that has 200 members and 1,000 nights, all of one game and one season."""

import random
import re
import statistics
import tempfile
from datetime import date, timedelta

from tests.benchmarks.measure import row
from tests.server import Visitor, serving

MEMBERS, NIGHTS, ROUNDS = 200, 1000, 21


def run():
    with tempfile.TemporaryDirectory() as folder, serving(folder, CARDSITE_RATE_LIMIT="off") as server:
        host = Visitor(server)
        club, night = filled_club(host)
        own_page = re.search(r'href="([^"]*)#manage"', host.get(f"{club}members/"))[1]
        pages = {
            "Its standings and graph": club,
            "The page of a member who played every night": own_page,
            "Its debts": f"{club}debts/",
            "Its list of nights": f"{club}nights/",
            "Its list of members": f"{club}members/",
            "The form that corrects a night": f"{night}correct/",
            "Its standings as CSV": f"{club}standings.csv",
            "All its results as CSV": f"{club}results.csv",
        }
        for name, address in pages.items():
            pairs = [(host.milliseconds(address), host.milliseconds("/")) for _ in range(ROUNDS)]
            ours, home = zip(*pairs, strict=True)
            yield row(
                name,
                f"{statistics.median(ours):.0f} ms",
                f"the home page: {statistics.median(home):.0f} ms",
                f"the slowest of {ROUNDS}: {max(ours):.0f} ms",
            )


def filled_club(host):
    """The addresses of the club and of its last night. A night has 6 to 34 players."""
    chance, names = random.Random(1), [f"Member {number}" for number in range(1, MEMBERS)]
    club = host.post("/clubs/", {"club_name": "A large club", "name": "Ann"})
    host.post(f"{club}members/", {"names": "\n".join(names)})
    for number in range(NIGHTS):
        others = chance.sample(names, chance.randint(5, 33))
        nets = [chance.randint(-5000, 5000) for _ in others]
        sent = {
            "game": "cash",
            "date": date(2023, 1, 1) + timedelta(number),
            "name": [*others, "Ann"],
            "net": [f"{net / 100:.2f}" for net in [*nets, -sum(nets)]],
            "adds_debts": "on",
        }
        night = host.post(f"{club}nights/add/", sent)
    return club, night
