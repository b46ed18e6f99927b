"""A first start serves what it can while it compiles. `tests.installed` goes through a whole one."""

import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from types import SimpleNamespace

import psutil
import pytest
from django.core.files import locks
from django.utils import timezone

from cardsite import compiler
from games.lobby import compiling
from games.lobby.errors import Busy
from games.lobby.live import repository
from games.lobby.push import scheduler
from games.lobby.registry import all_games, game_named
from tests.server import CARDSITE, Program, command_after, environment, serving, wait_for

DEAL, EQUITY = "/poker/holdem/cash/dealtoriver/6", "/poker/equity/"
TOOLS = [(game, tool) for game in all_games() for tool in game.tools]
# The kernels come from the shared cache, but this server does not know that they are there.
OWN_MARKS = """
import os, pathlib, django
os.environ["DJANGO_SETTINGS_MODULE"] = "cardsite.settings"
django.setup()
from cardsite import compiler
compiler._marks = lambda: pathlib.Path("marks")
"""
USES_NO_MORE = """
import gc
from django.test import Client
from django.urls import NoReverseMatch, reverse
from numba.core.caching import NullCache
from numba.core.registry import CPUDispatcher
from games.lobby.registry import all_games

reverse("home")
kernels = [k for k in gc.get_objects() if type(k) is CPUDispatcher and type(k._cache) is not NullCache]
loaded = lambda: {(kernel, types) for kernel in kernels for types in kernel.overloads}
assert len(kernels) > 20 and not loaded()
for game in reversed(all_games()):
    for what, call in {"": lambda: None, **game.warm_ups}.items():
        call()
        before = loaded()
        for tool in game.tools:
            for route in tool.routes if tool.needs == what else ():
                try:
                    Client().get(reverse(route, args=tool.arguments), SERVER_NAME="localhost")
                except NoReverseMatch:
                    continue
                assert loaded() == before, (route, loaded() - before)
"""


@pytest.fixture
def only_the_ranker(monkeypatch):
    monkeypatch.setitem(compiling.pending, "poker", list(game_named("poker").warm_ups)[1:])


def test_each_tool_needs_a_warm_up_that_its_game_has():
    assert all(tool.needs in ("", *game.warm_ups) for game, tool in TOOLS)


@pytest.mark.slow
def test_no_tool_opens_with_a_kernel_that_it_has_not_waited_for(tmp_path):
    for command in (["migrate", "-v0"], ["shell", "-v0", "--command", f"exec({USES_NO_MORE!r}, {{}})"]):
        subprocess.run([CARDSITE, *command], env=environment(tmp_path), check=True)


@pytest.mark.parametrize(
    "path", ["/", DEAL, "/poker/settle/", "/poker/tables/", "/yahtzee/coach/", "/account/"]
)
def test_what_is_ready_is_served(owner, only_the_ranker, path):
    assert owner.get(path).status_code == 200


def test_a_tool_that_is_not_ready_says_so_and_loads_itself_again(owner, only_the_ranker):
    page = owner.get(EQUITY)
    assert (page.status_code, page["Refresh"]) == (503, "3")
    assert "is compiling the fast dealer" in page.text
    assert (
        owner.get(f"{EQUITY}?board=2c", headers={"HX-Boosted": "true"})["HX-Redirect"] == f"{EQUITY}?board=2c"
    )
    assert owner.get("/healthz").status_code == 503
    compiling.pending["poker"] = []
    assert owner.get(EQUITY).status_code == owner.get("/healthz").status_code == 200


def test_a_form_is_refused_and_not_sent_again(owner, only_the_ranker):
    page = owner.post(EQUITY)
    assert page.status_code == 503
    assert "Refresh" not in page
    assert "Try again in a minute" in page.text


def test_a_game_waits_untouched_and_then_plays_on(api, db, monkeypatch, caplog):
    players = [{"who": "person"}, {"who": "regular"}]
    table = api.with_token().post("poker/tables", players=players, clock=5).json()["id"]
    before, due = repository.version_and_due(table)
    monkeypatch.setattr(timezone, "now", lambda: due)
    monkeypatch.setitem(compiling.pending, "poker", ["the bots"])
    assert "is compiling the bots" in api.client.get(f"/play/{table}/").text
    scheduler.wake(*repository.next_to_wake(1)[0])
    assert repository.version_and_due(table)[0] == before
    assert not [record for record in caplog.records if record.name == scheduler.__name__]

    compiling.pending["poker"] = []
    scheduler.wake(*repository.next_to_wake(1)[0])
    assert repository.version_and_due(table)[0] > before


def test_a_full_gate_does_not_make_the_site_say_that_it_is_ready(monkeypatch):
    ready = []

    def warm_up():
        ready.append(compiling.is_ready())
        if len(ready) < 3:
            raise Busy("Too many long calculations are running.", 2)

    game = SimpleNamespace(label="dominoes", warm_ups={"the counter": warm_up})
    monkeypatch.setattr(compiling, "pending", {"dominoes": ["the counter"]})
    monkeypatch.setattr(compiler, "_compiled_apart", lambda game: game.warm_ups)
    compiler._load_as_compiled(game)
    assert (ready, compiling.is_ready()) == ([False] * 3, True)


@pytest.mark.slow
def test_a_program_waits_for_another_servers_compiler_and_this_server_takes_over_from_it(tmp_path):
    (tmp_path / "marks").mkdir()
    with (tmp_path / "marks/highcard.lock").open("wb") as lock, ThreadPoolExecutor() as pool:
        locks.lock(lock, locks.LOCK_EX)
        with serving(tmp_path, command=[*command_after(OWN_MARKS), "--no-worker"], until="/") as server:
            program = Program(server).with_token()
            call = pool.submit(program.request, "POST", "/api/v1/highcard/play", {"seed": 1})
            assert not wait([call], timeout=1).done
            assert program.request("GET", "/healthz").status == 503
            locks.unlock(lock)
            assert call.result().status == 200
            wait_for(lambda: server.answers("/healthz"), 600)


@pytest.mark.slow
def test_compilers_end_with_their_server(tmp_path):
    def compilers():
        children = psutil.Process(server.process.pid).children(recursive=True)
        return [each for each in children if "compile" in each.cmdline()]

    with serving(tmp_path, own_kernels=True, until="/") as server:
        running = wait_for(compilers)
        server.process.kill()
        wait_for(lambda: all(not each.is_running() or each.status() == "zombie" for each in running), 60)
    assert not list(tmp_path.glob("kernels/*/compiled-*/poker-the-bots"))
