"""Running the site for real: proxies, logs, outages, backups, upgrades, and several servers."""

import json
import logging
import sqlite3
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from urllib.error import HTTPError

import psutil
import pytest

from cardsite.logs import Discreet
from tests.html import text
from tests.server import CARDSITE, Program, Visitor, environment, free_port, serving, wait_for

pytestmark = pytest.mark.slow

ROLL = {"dice": [1, 1, 1, 2, 3]}


def cardsite(folder, *arguments, **settings):
    folder.mkdir(exist_ok=True)
    result = subprocess.run(
        [CARDSITE, *arguments], env=environment(folder) | settings, cwd=folder, capture_output=True, text=True
    )
    assert "Traceback" not in result.stderr, result.stderr
    return result.returncode, result.stdout + result.stderr


def test_behind_a_proxy_the_deployment_checks_are_clean(tmp_path):
    assert (
        cardsite(tmp_path, "check", "--deploy", "--fail-level=WARNING", CARDSITE_TRUSTED_PROXIES="127.0.0.1")[
            0
        ]
        == 0
    )


@pytest.mark.parametrize("name", ["CARDSITE_TRUSTED_PROXIES", "CARDSITE_SIGN_UP", "DATABASE_URL"])
def test_a_setting_that_makes_no_sense_is_named(tmp_path, name):
    code, said = cardsite(tmp_path, "check", **{name: "nope"})
    assert (code, name in said) == (1, True)


@pytest.mark.parametrize(("proxy", "status"), [("127.0.0.1", 200), ("192.0.2.1", 301)])
def test_only_the_proxy_can_say_that_a_request_was_secure(tmp_path, proxy, status):
    with serving(tmp_path, CARDSITE_TRUSTED_PROXIES=proxy) as server:
        answer = Program(server).request("GET", "/token/", headers={"X-Forwarded-Proto": "https"})
    assert answer.status == status
    assert (
        "Secure" in answer.headers.get("Set-Cookie", ""),
        "Strict-Transport-Security" in answer.headers,
    ) == (status == 200,) * 2


def test_a_log_holds_no_address_of_a_game_and_no_exceptions_words():
    def logged(error):
        try:
            raise error
        except Exception:
            record = logging.LogRecord(
                "django.request", 40, "", 0, "Error: %s", ["/play/" + "aB_-" * 5 + "xy/"], sys.exc_info()
            )
        return Discreet().format(record)

    said = logged(ValueError(" ".join(["Ah", "Kd"])))
    assert ("/play/…/" in said, "ValueError" in said, "in logged" in said, "Ah Kd" in said) == (
        True,
        True,
        True,
        False,
    )
    assert "No space" in logged(OSError(28, "No space left"))


def test_requests_are_logged_by_their_route(tmp_path):
    with serving(tmp_path, CARDSITE_LOG_REQUESTS="on") as server:
        program = Program(server).with_token()
        game = program.send("yahtzee/score/save", **ROLL)["id"]
        server.get(f"/saved/{game}/?seed=123456")
    log = server.log.read_text()
    assert "127.0.0.1 GET /saved/<slug:game_id>/ 200" in log
    assert not any(secret in log for secret in (game, program.token, "123456"))


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's files.")
def test_a_full_disk_is_a_503_and_the_site_recovers(tmp_path):
    def limit_files(size):
        for process in psutil.Process(server.process.pid).children():
            process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    with serving(tmp_path) as server:
        program, visitor = Program(server).with_token(), Visitor(server)
        first = program.send("yahtzee/score/save", **ROLL)["id"]
        limit_files(10_000)
        refused = program.request("POST", "/api/v1/yahtzee/score/save", ROLL)
        assert (refused.status, refused.headers["Retry-After"]) == (503, "5")
        assert "disk is full" in json.loads(refused.body)["error"]["message"]
        with pytest.raises(HTTPError, match="503"):
            visitor.post("/yahtzee/score/?dice=11123", {})
        limit_files(psutil.RLIM_INFINITY)
        second = program.send("yahtzee/score/save", **ROLL)["id"]
        assert [game["id"] for game in program.get("saved")["games"]] == [second, first]


def test_a_lost_database_is_a_503_and_the_site_and_its_worker_recover(tmp_path, postgres):
    with serving(tmp_path, DATABASE_URL=postgres.new_database()) as server:
        program, visitor = Program(server).with_token(), Visitor(server)
        game = program.send("yahtzee/score/save", **ROLL)["id"]
        postgres.stop()
        try:
            answers = [
                program.request("GET", path) for path in ("/api/v1/saved", f"/saved/{game}/", "/healthz")
            ]
        finally:
            postgres.start()
        assert [answer.status for answer in answers] == [503] * 3
        assert "cannot reach its database" in answers[1].body
        assert program.get("saved")["total"] == 1
        run = visitor.post("/highcard/simulate/", {"deck": "standard", "games": 100})
        wait_for(lambda: "permanent link" in visitor.get(run))


def test_one_table_through_two_servers_with_no_shared_disk(tmp_path, postgres):
    shared = {"DATABASE_URL": postgres.new_database(), "CARDSITE_SECRET_KEY": "k" * 50}
    with ExitStack() as both, ThreadPoolExecutor(2) as pool:
        for name in "ab":
            (tmp_path / name).mkdir()
        # Both migrate the empty database at once.
        one, two = pool.map(lambda name: both.enter_context(serving(tmp_path / name, **shared)), "ab")
        ann, bo = Program(one).with_token(), Program(two).with_token()
        table = ann.send("poker/tables", players=[{"who": "person"}, {"who": "friend"}])["id"]
        bo.send(f"play/{table}/join", name="Bo")
        for _ in range(8):
            ann.server, bo.server = bo.server, ann.server
            player, state = next(
                (each, state)
                for each in (ann, bo)
                if (state := each.get(f"play/{table}"))["view"]["your_turn"]
            )
            move = {
                "version": state["version"],
                "action": "call" if state["view"]["legal"]["call"] else "check",
            }
            twins = [Program(server, player.token) for server in (one, two)]
            answers = pool.map(lambda twin: twin.send(f"poker/tables/{table}/moves", **move), twins)  # noqa: B023
            assert sorted(answer["applied"] for answer in answers) == [False, True]
        view = bo.get(f"play/{table}")["view"]
        assert (len(view["board"]), view["in_hand"], sum(row["net"] for row in view["ledger"])) == (
            5,
            False,
            0,
        )

        # An account's session, and the count of wrong passwords, hold on both too.
        browser = Visitor(one)
        browser.post(
            "/account/sign-up/", {"username": "Ann", "password1": "k" * 9 + "x", "password2": "k" * 9 + "x"}
        )
        browser.server = two
        assert "Sign out" in browser.get("/account/")
        guesser, guess = Visitor(one), {"username": "Ann", "password": "guess"}
        for guesser.server in (one, two) * 5:
            guesser.post("/account/sign-in/", guess)
        with pytest.raises(HTTPError, match="429"):
            guesser.post("/account/sign-in/", guess)


def test_a_backup_made_while_serving_restores_into_either_database(tmp_path, database):
    (tmp_path / "old").mkdir()
    with serving(tmp_path / "old", CARDSITE_RATE_LIMIT="off") as server, ThreadPoolExecutor(1) as pool:
        program = Program(server).with_token()
        saved = [program.send("highcard/play/save", names=["Zoë", "Ann"])]
        backing_up = pool.submit(cardsite, tmp_path / "old", "backup", tmp_path / "all.zip")
        while not backing_up.done():
            saved.append(program.send("highcard/play/save", names=["Zoë", "Ann"]))
        assert backing_up.result()[0] == 0
    assert (tmp_path / "all.zip").stat().st_mode & 0o077 == 0

    new = tmp_path / "new"
    assert cardsite(new, "restore", tmp_path / "all.zip", **database)[0] == 0
    assert "add --replace" in cardsite(new, "restore", tmp_path / "all.zip", **database)[1]
    assert "Backed up" in cardsite(new, "restore", tmp_path / "all.zip", "--replace", **database)[1]
    with serving(new, **database) as program.server:
        total = program.get("saved")["total"]
        for game in (saved[0], saved[total - 1]):
            assert json.dumps(program.get(f"saved/{game['id']}") | {"url": ""}) == json.dumps(
                game | {"url": ""}
            )
        program.send("yahtzee/score/save", **ROLL)
        assert program.get("saved")["total"] == total + 1


def test_a_backup_keeps_a_club_and_a_clock(tmp_path, database):
    (tmp_path / "old").mkdir()
    with serving(tmp_path / "old") as server:
        host = Visitor(server)
        club = host.post("/clubs/", {"club_name": "Thursdays", "name": "Ann"})
        night = {"game": "cash", "date": "2026-03-05", "name": ["Ann", "Zoë"], "net": ["12.50", "-12.50"]}
        host.post(f"{club}nights/add/", night | {"adds_debts": "on"})
        sent = {"club": club.split("/")[2], "open": "", "names": "Ann, Zoë", "chips": 1000, "hours": 1}
        clock = host.post("/poker/clock/", sent | {"buy_in": 10})
        host.post(clock, {"version": 1, "request": "start"})
    assert cardsite(tmp_path / "old", "backup", tmp_path / "all.zip")[0] == 0

    assert cardsite(tmp_path / "new", "restore", tmp_path / "all.zip", **database)[0] == 0
    with serving(tmp_path / "new", **database) as host.server:
        assert "2026-03-05,Season 1,Cash games,Cash game,Zoë,,,-12.50" in host.get(f"{club}results.csv")
        host.post(clock, {"version": 2, "knock_out": "Zoë"})
        host.post(clock, {"version": 3, "request": "finish"})
        assert "Zoë pays Ann 22.50" in text(host.get(f"{club}debts/"))


def test_a_damaged_or_newer_backup_changes_nothing(tmp_path):
    with zipfile.ZipFile(tmp_path / "newer.zip", "w") as archive:
        archive.writestr("cardsite.json", json.dumps({"format": 1, "migrations": [["lobby", "0999_later"]]}))
    (tmp_path / "cut.zip").write_bytes((tmp_path / "newer.zip").read_bytes()[:60])
    with zipfile.ZipFile(tmp_path / "again.zip", "w") as archive:
        archive.writestr("backup/cardsite.json", "{}")
    causes = {"newer.zip": "newer release", "cut.zip": "damaged", "none.zip": "No such file"}
    for name, why in (causes | {"again.zip": "inside a folder", ".": "is a folder"}).items():
        code, said = cardsite(tmp_path, "restore", name)
        assert (code, why in said) == (1, True)


def test_serve_keeps_a_copy_before_it_migrates_and_refuses_a_newer_database(tmp_path):
    def migrations(path):
        with closing(sqlite3.connect(path)) as database:
            return {app for (app,) in database.execute("SELECT app FROM django_migrations")}

    cardsite(tmp_path, "migrate", "lobby")
    for _ in range(2):
        with serving(tmp_path):
            pass
    [copy] = tmp_path.glob("cardsite-before-*.sqlite3")
    assert migrations(tmp_path / "cardsite.sqlite3") - migrations(copy) >= {"poker"}

    with closing(sqlite3.connect(tmp_path / "cardsite.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('lobby', '0999_later', '2030-01-01')"
        )
    code, said = cardsite(tmp_path, "serve", f"--port={free_port()}")
    assert (code, "from a newer release" in said) == (1, True)
