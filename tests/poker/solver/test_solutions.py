"""Stored solutions, and the worker that solves the long ones."""

import json
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from games.lobby.models import Heartbeat, Run, Visitor
from games.lobby.runs import repository as runs
from games.lobby.runs import tasks
from games.poker.repository.codecs import solves
from games.poker.services.solver import solutions, solving
from tests.html import rows, text, value
from tests.poker.solver.pages import SOLVER, fields, start, typed
from tests.poker.solver.spots import NUTS_OR_NOTHING, PAIRED_TURN, SMALL_FLOP, WIDE_FLOP
from tests.server import wait_for


@pytest.fixture
def long(monkeypatch):
    """Makes every solve one for the worker."""
    monkeypatch.setattr(solving, "ON_ASKING", 0.001)
    monkeypatch.setattr(solving, "PATIENCE", 10_000)
    yield
    tasks._large_jobs.clear()


def take_turns(address, turns=1):
    for _ in range(turns):
        run = runs.read(address.split("/")[-2])
        tasks.advance.call(run.id, run.step)
    return solutions.read(run.id)


def finish(address):
    while (solve := take_turns(address)).run.running:
        pass
    return solve


def test_a_small_spot_is_saved_at_once_under_a_permanent_link(owner, stranger):
    address = start(owner, PAIRED_TURN, title="<i>Sevens</i>")
    page = stranger.get(address, {"line": "check"})
    assert "<i>Sevens</i>" in text(page)
    assert value(page, "link").endswith(address)
    unsaved = owner.get(SOLVER, typed(PAIRED_TURN, line="check"))
    assert [row[0] for row in rows(page, 2)] == [row[0] for row in rows(unsaved, 2)]
    assert rows(page, 2)[1] == rows(unsaved, 2)[1]
    assert "Sevens" in text(owner.get("/saved/"))
    assert "Delete" not in text(page)
    assert (
        owner.post(SOLVER, fields(page, SOLVER) | {"edit": ""}, follow=True).context["typed"]["turn"] == "50%"
    )


def test_pressing_twice_starts_one(owner, long):
    assert start(owner, PAIRED_TURN) == start(owner, PAIRED_TURN)
    assert Run.objects.count() == 1


def test_a_long_solve_shows_its_curve_and_ends_at_its_target(owner, long):
    address = start(owner, PAIRED_TURN, target="0.1")
    take_turns(address, 4)
    page = owner.get(address)
    assert "Exploitability after each check" in page.content.decode()
    assert "Stop and keep the answer" in text(page)
    solve = finish(address)
    assert solve.state.answer.exploitability == solve.state.curve[-1][1] <= 0.1
    assert solve.state.answer.ev == pytest.approx(195.707, abs=0.7)
    assert "Out of position to act" in text(owner.get(f"/runs/{solve.run.id}/", follow=True))
    assert not tasks._large_jobs


def test_a_stopped_solve_keeps_its_answer_for_good_and_frees_its_memory(owner, long):
    address = start(owner, PAIRED_TURN, target="0.01")
    solve = take_turns(address, 4)
    page = owner.post(f"/runs/{solve.run.id}/", {"cancel": ""}, follow=True)
    assert f"Stopped early, at an exploitability of {solve.state.answer.exploitability:.2f}%" in text(page)
    assert "Out of position to act" in text(page)
    owner.post(f"/runs/{solve.run.id}/", {"resume": ""})
    assert take_turns(address).run.state == solve.run.state
    assert tasks._large_jobs
    tasks.free_memory()
    assert not tasks._large_jobs


def test_one_that_is_stopped_before_any_answer_says_so(owner, long):
    address = start(owner, PAIRED_TURN)
    page = owner.post(address.replace(SOLVER, "/runs/"), {"cancel": ""}, follow=True)
    assert "Cancelled before there was an answer" in text(page)
    assert owner.get(f"{address}play/").url == address


def test_large_solves_go_one_at_a_time_and_other_runs_pass_them(owner, stranger, long, worker, monkeypatch):
    monkeypatch.setattr(tasks, "WAIT_IN_LINE", timedelta(seconds=0.3))
    first, second = start(owner, PAIRED_TURN), start(stranger, SMALL_FLOP)
    assert "waits for 1 other" in text(stranger.get(second))
    stranger.post("/highcard/simulate/", {"games": 10})
    ended, held, record = [], [], runs.record

    def watch(run, progress, enqueue):
        held.append(len(tasks._large_jobs))
        if progress.done == progress.total:
            ended.append(run.input.get("board", "the simulation"))
        record(run, progress, enqueue)

    monkeypatch.setattr(runs, "record", watch)
    wait_for(lambda: worker() or len(ended) == 3)
    assert ended == ["the simulation", "Th 7h 7c 3s", "Qs 9s 4s"]
    assert max(held) == 1
    assert "waits" not in text(owner.get(first))


def test_a_solve_stays_with_its_worker_and_another_starts_it_again_if_that_dies(owner, long):
    address = start(owner, PAIRED_TURN, target="0.1")
    before = take_turns(address, 5)

    def queue():
        runs.requeue_lost(tasks.enqueue)
        return DBTaskResult.objects.get(pk=Run.objects.get().task).queue_name

    runs.beat(tasks.THIS_WORKER)
    assert queue() == tasks.THIS_WORKER
    Heartbeat.objects.update(seen=timezone.now() - timedelta(seconds=7))
    tasks._large_jobs.clear()
    assert queue() == "default"
    again = take_turns(address, 2)
    assert len(again.state.curve) == 1
    assert again.state.answer.exploitability == before.state.answer.exploitability
    assert finish(address).state.answer.exploitability <= 0.1


def test_a_solve_that_kills_every_worker_gives_way(owner, long):
    address, behind = start(owner, PAIRED_TURN), start(owner, SMALL_FLOP)
    for _ in range(11):
        solve = take_turns(address)
        tasks._large_jobs.clear()
    assert solve.run.status == "failed"
    assert "failed" in text(owner.get(address))
    assert finish(behind).run.status == "done"


def test_solutions_count_against_a_quota(owner, monkeypatch, settings):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(solutions, "MOST_KEPT", 1)
    address = start(owner, NUTS_OR_NOTHING)
    refusal = owner.post(SOLVER, typed(PAIRED_TURN, question="yes", start=""))
    assert (refusal.status_code, "limit of 1 solutions" in text(refusal)) == (429, True)
    owner.post(address.replace(SOLVER, "/runs/"), {"delete": ""})
    assert owner.get(address).status_code == 404
    start(owner, PAIRED_TURN)


def test_a_tree_over_the_limit_cannot_be_started(owner):
    assert owner.post(SOLVER, typed(WIDE_FLOP, question="yes", start="")).status_code == 400
    assert not Run.objects.exists()


def test_another_kind_of_run_is_no_solution(owner):
    run = owner.post("/poker/equity/", {"range": ["random"] * 3, "board": "2c3c4c"}).url
    assert owner.get(run.replace("/runs/", SOLVER)).status_code == 404


def test_format_1_opens_and_is_written_back_the_same(owner):
    stored = json.loads(Path(__file__).with_name("stored.json").read_text())
    question = solves.read_question(stored["input"])
    state = solves.read_state(stored["state"], question.spot)
    assert solves.write_question(question) == stored["input"]
    assert solves.write_state(state, stored["state"]["answer"]) == stored["state"]
    run = Run.objects.create(
        game="poker",
        kind="solve",
        title="Old",
        visitor=Visitor.objects.create(),
        total=1,
        status="done",
        **stored,
    )
    # One combo of the nuts in three, and two bets of the pot: 1.5 squared thirds of the pot.
    page = text(owner.get(f"{SOLVER}{run.slug}/"))
    assert "Out of position, at the startEV 0.75" in page
    assert len(rows(owner.get(f"{SOLVER}{run.slug}/", {"line": "bet 100,call"}), 1)) > 40
    Run.objects.update(input=stored["input"] | {"version": 2})
    assert "newer release" in text(owner.get(f"{SOLVER}{run.slug}/"))
