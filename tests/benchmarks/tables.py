import json
import random
import statistics
import tempfile
import time
from http.client import HTTPConnection

from games.poker.engine.betting.rules import Betting
from games.poker.engine.hand.state import HandState
from tests.benchmarks.measure import faster, measured, rates, row
from tests.poker.engine.hands import any_action, dealt, follow, in_pokerkit
from tests.server import serving


def run():
    yield replaying()
    with tempfile.TemporaryDirectory() as folder, serving(folder) as server:
        yield from playing(HTTPConnection("127.0.0.1", server.port))


def replaying():
    chance = random.Random(1)
    hands = [dealt(chance, [10_000] * 6, 50, 100) for _ in range(100)]
    for betting in (play.betting for play in hands):
        while betting.to_act is not None:
            betting.apply(any_action(chance, betting))

    def ours():
        for play in hands:
            betting = Betting(play.betting.starting_stacks, play.betting.posts, 100)
            for turn in play.betting.turns:
                betting.apply(turn.action)
            HandState(betting, play.hands, play.board).ending()

    def theirs():
        for play in hands:
            state = in_pokerkit(play, 50)
            for turn in play.betting.turns:
                follow(state, turn.action, play.board)

    mine, peer = rates((ours, len(hands)), (theirs, len(hands)), rounds=5)
    return faster("Replaying random six-handed hands", mine, "PokerKit", peer, "hands")


def playing(connection):
    headers = {}

    def send(route, **body):
        began = time.perf_counter()
        connection.request(
            "POST" if body or route == "tokens" else "GET",
            f"/api/v1/{route}",
            json.dumps(body) if body else None,
            headers,
        )
        answer = connection.getresponse().read()
        return json.loads(answer or "null"), 1000 * (time.perf_counter() - began)

    headers["Authorization"] = f"Bearer {send('tokens')[0]['token']}"
    table = send("poker/tables", players=[{"who": "person"}, *[{"who": "regular"}] * 5])[0]
    here, chance, moves = f"poker/tables/{table['id']}", random.Random(1), []
    table = send(f"{here}/requests", request="instant")[0]
    while len(moves) < 400:
        view = table["view"]
        if view["your_turn"]:
            action = chance.choice(["fold", "call", "call"]) if view["legal"]["call"] else "check"
            table, taken = send(f"{here}/moves", version=table["version"], action=action)
            moves.append(taken)
        else:
            table = send(f"{here}/requests", request="next_hand" if view["you"]["stack"] else "rebuy")[0]
    median, slow = statistics.median(moves), statistics.quantiles(moves, n=20)[-1]
    yield measured(
        "A move and five `regular` bots' replies, 95th percentile",
        slow,
        "ms",
        f"median: {median:.0f} ms",
    )

    table = send(f"{here}/requests", request="pause")[0]
    idle = statistics.median(send(f"play/{table['id']}?version={table['version']}")[1] for _ in range(500))
    look = statistics.median(send(f"play/{table['id']}")[1] for _ in range(100))
    yield row("An idle poll", f"{idle:.2f} ms", f"the whole view: {look:.1f} ms", "")
