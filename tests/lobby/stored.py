"""Games with no chance in them, and all that they store. It uses only pages, so any release can run it.

stored.json holds what release 0.1.0 stored for each of `SCENARIOS`.
"""

import json
import random
from contextlib import contextmanager
from unittest.mock import patch

from games.lobby.models import HiddenState, LogEntry, Run, SavedGame
from games.lobby.runs.worker import work
from games.yahtzee.engine import game as yahtzee
from tests.live import move

TWO_PEOPLE = {"name": ["Ann", "Bo"], "who": ["person", "person"]}
WAR = {"deck": "5 5 1 2 9 3 4 7", "ties": "war", "face_down": "1"}


@contextmanager
def without_chance():
    """Dice count up from one, and a deck that is shuffled for people stays as it is."""
    with (
        patch.object(yahtzee, "roll", lambda count, source: tuple(range(1, count + 1))),
        patch.object(random.SystemRandom, "shuffle", lambda self, cards: None),
    ):
        yield


def yahtzee_roll(client):
    return client.post("/yahtzee/score/?dice=33355").url


def yahtzee_game(client):
    address = client.post("/yahtzee/", {**TWO_PEOPLE, "joker": "free"}).url
    move(client, address, action="roll")
    move(client, address, action="roll", hold=[0, 4])
    move(client, address, category="ones")
    move(client, address, action="take_back")
    move(client, address, category="chance")
    client.post(address, {"seat": 1, "to": "nobody"})
    move(client, address, action="roll")
    move(client, address, action="hint")
    return address


def yahtzee_scorepad(client):
    address = client.post("/yahtzee/scorepad/", TWO_PEOPLE).url
    move(client, address, seat=1, category="yahtzee", points=50)
    move(client, address, seat=1, category="fours", dice="44444")
    return address


def highcard_among_bots(client):
    return client.post("/highcard/game/?preset=war&max_rounds=2&seed=2").url


def highcard_with_people(client):
    address = client.post("/highcard/", {**WAR, "name": ["Ann", "Bo"], "who": ["person", "top"]}).url
    for _ in range(3):
        move(client, address, seat=0)
    return address


def highcard_simulation(client):
    second = {"versus": "on", "b_deck": "1-6", "b_winnings": "hand", "b_who": ["top", "lowest"]}
    address = client.post("/highcard/simulate/", {"deck": "1-4", "games": 5, "seed": 3, **second}).url
    work(until_idle=True)
    return address


SCENARIOS = [
    yahtzee_roll,
    yahtzee_game,
    yahtzee_scorepad,
    highcard_among_bots,
    highcard_with_people,
    highcard_simulation,
]


def stored_by(scenario, client):
    """The scenario's rows, and its visitor's download less the ids and times."""
    with without_chance():
        slug = scenario(client).split("/")[2]
    download = json.loads(b"".join(client.get("/account/download/").streaming_content))
    if run := Run.objects.filter(slug=slug).values("kind", "title", "input", "state", "done").first():
        varying = {"id": "", "visitor": 0, "step": 0, "created": ""}
        return {"run": run, "download": download["runs"][0] | varying}
    downloaded = download["games"][0]
    downloaded["summary"] |= {"id": "", "created": ""}
    columns = ("kind", "title", "format_version", "setup", "result", "winners", "preview")
    return {
        "game": SavedGame.objects.values(*columns).get(slug=slug),
        "log": list(LogEntry.objects.filter(game__slug=slug).values("kind", "data")),
        "state": HiddenState.objects.filter(game__slug=slug).values_list("state", flat=True).first(),
        "download": downloaded,
    }
