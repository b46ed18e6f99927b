"""`kill -9` during play, club nights, tournaments, imports, runs and solves. `KILLS=50` is the full trial."""

import csv
import os
import random
import re
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

import pytest

from tests.html import text
from tests.poker.histories.samples import many
from tests.poker.solver.spots import SMALL_FLOP, THREE_BET
from tests.server import Program, Visitor, free_port, serving, wait_for

pytestmark = pytest.mark.slow

KILLS = int(os.environ.get("KILLS", 4))
TABLES, HANDS = 3, 1500
LEVELS = [{"seconds": 300, "small_blind": 25 << level, "big_blind": 50 << level} for level in range(12)]
WAR = {"deck": "standard", "ties": "war", "winnings": "hand", "games": 10_000, "seed": 4}


class Table:
    """Two programs that play, and send a move again until they hear that it is made. It is a club's table."""

    def __init__(self, server, seed):
        self.host, self.chance, self.moves = Visitor(server), random.Random(seed), {}
        self.players = [Program(server, self.host.token()), Program(server).with_token()]
        self.club = self.host.post("/clubs/", {"club_name": "Club", "name": "Ann"})
        seats = {"club": self.club.split("/")[2], "name": ["Ann", ""], "who": ["person", "friend"]}
        self.id = self.host.post("/poker/tables/", seats | {"buy_in": 10**6, "clock": 3600}).split("/")[2]
        self.players[1].send(f"play/{self.id}/join", name="Bo")

    def play(self, stopping):
        while not stopping.wait(0.02):
            for player in self.players:
                state = _again_and_again(player.get, f"play/{self.id}")
                if (view := state["view"])["your_turn"]:
                    least, call = view["legal"]["min_raise_to"], view["legal"]["call"]
                    action = f"raise {least}" if self.chance.random() < 0.7 else "call" if call else "check"
                    _again_and_again(
                        player.send, f"poker/tables/{self.id}/moves", version=state["version"], action=action
                    )
                    self.moves.setdefault(view["hand_number"], []).append(action)

    def check_the_club(self):
        """It has the ledger as of the last hand that ended, and no less."""
        ledger = self.players[0].get(f"play/{self.id}")["view"]["ledger"]
        standings = csv.DictReader(self.host.get(f"{self.club}standings.csv").splitlines())
        counted = {row["name"]: float(row["net"]) for row in standings}
        assert {"Ann": 0, "Bo": 0} | counted == {row["name"]: row["net"] for row in ledger}

    def as_stored(self):
        reader, hands = self.players[0], {}
        view = reader.get(f"play/{self.id}")["view"]
        for hand in (
            entry["data"] for entry in reader.get(f"saved/{self.id}")["log"] if entry["kind"] == "hand"
        ):
            hands[hand["number"]] = [
                {"kind": each["kind"], **each["data"]} for each in reader.get(f"saved/{hand['id']}")["log"]
            ]
        hands.setdefault(view["hand_number"], view["events"])
        moves = {
            number: [
                f"raise {each['to']}" if each["kind"] in ("bet", "raise") else each["kind"]
                for each in log
                if each["kind"] in ("fold", "check", "call", "bet", "raise")
            ]
            for number, log in hands.items()
        }
        return {number: made for number, made in moves.items() if made}, sum(
            row["net"] for row in view["ledger"]
        )


class Tournaments:
    """Bots play one after another with no pauses, so that players are being moved as the server dies."""

    def __init__(self, server):
        self.host, self.ids = Program(server).with_token(), []

    def keep_one_running(self):
        if not self.ids or self.host.get(f"poker/tournaments/{self.ids[-1]}")["state"] == "finished":
            sent = {"chips": 1000, "levels": LEVELS, "table_size": 3, "buy_in": 1, "bots": ["casual"] * 200}
            self.ids.append(self.host.send("poker/tournaments", **sent)["id"])
        for request in ("start", "instant"):
            self.ask(request)

    def ask(self, request):
        """It may have finished just now."""
        self.host.request("POST", f"/api/v1/poker/tournaments/{self.ids[-1]}/requests", {"request": request})

    def check(self):
        self.ask("pause")
        tournament = self.host.get(f"poker/tournaments/{self.ids[-1]}")
        players, seated = tournament["players"], []
        assert sum(each["chips"] for each in players) == 200 * 1000
        for table in {each["table"] for each in players} - {None}:
            chairs = [each for each in self.host.get(f"play/{table}")["view"]["chairs"] if each]
            seated += [(each["name"], table) for each in chairs]
            assert sum(each["stack"] for each in chairs) == sum(
                p["chips"] for p in players if p["table"] == table
            )
        if tournament["state"] == "paused":
            assert sorted(seated) == sorted(
                (each["name"], each["table"]) for each in players if each["chips"]
            )
        self.ask("resume")
        return len([each for each in players if each["place"]])


def _again_and_again(call, *arguments, **body):
    def attempt():
        with suppress(OSError, HTTPException):
            return call(*arguments, **body)

    return wait_for(attempt)


def test_nothing_acknowledged_is_lost_or_doubled(tmp_path, database):
    chance, stopping, started = random.Random(1), threading.Event(), []
    settings = {"port": free_port(), "CARDSITE_RATE_LIMIT": "off", **database}
    with serving(tmp_path, **settings) as server:
        tables, visitor = [Table(server, seed) for seed in range(TABLES)], Visitor(server)
        tournaments = Tournaments(server)
        tournaments.keep_one_running()
        run = visitor.post("/highcard/simulate/", WAR)
        wait_for(lambda: "permanent link" in visitor.get(run))
        totals = visitor.get(f"/highcard/simulate/{run.split('/')[-2]}/totals.csv")
        solving = Program(server).with_token()
        solve = solving.send("poker/solutions", **SMALL_FLOP | {"ranges": THREE_BET}, target=0.02)["id"]

    with ThreadPoolExecutor(TABLES) as pool:
        playing = [pool.submit(table.play, stopping) for table in tables]
        try:
            for _ in range(KILLS):
                with serving(tmp_path, **settings) as server:
                    tournaments.check()
                    tournaments.keep_one_running()
                    killer = threading.Timer(
                        chance.uniform(0.3, 3.5), os.killpg, [server.process.pid, signal.SIGKILL]
                    )
                    killer.start()
                    with suppress(OSError, HTTPException):
                        visitor = Visitor(server)
                        started.append((visitor, visitor.post("/highcard/simulate/", WAR)))
                        started.append((visitor, visitor.post("/poker/hands/", {"text": many(HANDS)})))
                    killer.join()
                    assert "Traceback" not in server.log.read_text()
        finally:
            with serving(tmp_path, **settings):
                time.sleep(0.5)
                stopping.set()
                for each in playing:
                    each.result()

    with serving(tmp_path, **settings):
        assert tournaments.check() or len(tournaments.ids) > 1, "nobody was knocked out"
        for table in tables:
            assert table.as_stored() == (table.moves, 0)
            table.check_the_club()
        for visitor, address in started:
            page = wait_for(lambda: "Cancel" not in (page := text(visitor.get(address))) and page, 600)  # noqa: B023
            if address.startswith("/runs/"):
                assert visitor.get(f"/highcard/simulate/{address.split('/')[-2]}/totals.csv") == totals
            else:
                assert re.search(rf"Added{HANDS:,} ?Already there0 ?Skipped0", page), page
                assert f"{HANDS:,} hands" in visitor.get("/poker/hands/")
        wait_for(lambda: solving.get(f"poker/solutions/{solve}")["status"] != "running", 600)
        solved = solving.get(f"poker/solutions/{solve}")
        assert (solved["status"], solved["answer"]["exploitability"] <= 0.02) == ("done", True)
    moves = sum(len(made) for table in tables for made in table.moves.values())
    assert moves > KILLS
    print(f"{KILLS} kills: {moves} moves, and {len(started)} imports and runs")
