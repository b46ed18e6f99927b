"""Background runs, with High Card's simulation as the job."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from games.highcard.parts import PARTS
from games.lobby.models import Heartbeat, Run
from games.lobby.runs import repository as runs
from games.lobby.runs import tasks
from games.lobby.runs.records import SUPERVISED, Progress
from tests.html import text


def run_with(monkeypatch, job):
    monkeypatch.setitem(PARTS.runs, "simulation", replace(PARTS.runs["simulation"], job=job))


@pytest.fixture
def chunks(monkeypatch):
    """Makes every chunk one game long, and lists the runs as they take their turns."""
    turns = []

    def one_at_a_time(work, state):
        turns.append(work["games"])
        done = (state or {}).get("done", 0) + 1
        return Progress({"done": done}, done, work["games"])

    run_with(monkeypatch, one_at_a_time)
    return turns


def start(client, games):
    return client.post("/highcard/simulate/", {"games": games}).url


def test_a_short_run_does_not_wait_for_a_long_one(owner, worker, chunks):
    start(owner, 5)
    start(owner, 2)
    worker()
    assert chunks == [5, 2, 5, 2, 5, 5, 5]
    assert set(Run.objects.values_list("status", flat=True)) == {"done"}


def test_a_run_says_when_it_has_no_worker(owner):
    address = start(owner, 5)
    assert "cardsite worker" in text(owner.get(address))
    runs.beat("somebody")
    assert "cardsite worker" not in text(owner.get(address))


def test_only_its_owner_cancels_or_deletes_a_run(owner, stranger, worker, chunks):
    address = start(owner, 5)
    assert stranger.post(address, {"cancel": ""}).status_code == 404
    assert stranger.post(address, {"delete": ""}).status_code == 404
    assert "Cancelled at 0%" in text(owner.post(address, {"cancel": ""}, follow=True))
    worker()
    assert chunks == []
    owner.post(address, {"delete": ""})
    assert owner.get(address).status_code == 404


def test_a_dead_workers_chunk_is_queued_again_and_a_live_ones_is_not(owner, worker, chunks):
    start(owner, 2)
    DBTaskResult.objects.get().claim("busy")
    runs.beat("busy")
    runs.requeue_lost(tasks.enqueue)
    worker()
    assert chunks == []

    Heartbeat.objects.update(seen=timezone.now() - timedelta(minutes=1))
    runs.requeue_lost(tasks.enqueue)
    worker()
    assert chunks == [2, 2]


def test_a_chunk_that_is_done_twice_counts_once(owner):
    start(owner, 5)
    run = runs.read(Run.objects.get().slug)
    runs.record(run, Progress({}, 1, 5), tasks.enqueue)
    runs.record(run, Progress({}, 2, 5), tasks.enqueue)
    assert Run.objects.values_list("done", "step").get() == (1, 1)


def test_a_job_that_breaks_fails_its_run_and_no_other(owner, worker, monkeypatch):
    address = start(owner, 5)
    run_with(monkeypatch, lambda work, state: 1 / 0)
    worker()
    assert "This run failed" in text(owner.get(address))


def test_a_visitor_has_only_so_many_runs_going(owner):
    statuses = [owner.post("/highcard/simulate/", {"games": games}).status_code for games in range(1, 7)]
    assert statuses == [302] * 5 + [429]


def test_a_server_that_is_starting_its_own_worker_does_not_say_that_there_is_none(owner, monkeypatch):
    monkeypatch.setenv(SUPERVISED, "yes")
    page = text(owner.get(start(owner, 5)))
    assert ("The worker is starting" in page, "No worker" in page) == (True, False)


def test_a_cancelled_run_goes_on_from_where_it_was_and_only_once(owner, stranger, worker, chunks):
    address = start(owner, 5)
    tasks.advance.call(Run.objects.get().slug, 0)
    owner.post(address, {"cancel": ""})
    assert stranger.post(address, {"resume": ""}).status_code == 404
    for _ in range(2):
        owner.post(address, {"resume": ""})
    worker()
    assert (len(chunks), Run.objects.get().status) == (5, "done")


def test_a_run_keeps_its_seed_even_if_it_was_cancelled_at_once(owner):
    address = owner.post("/highcard/simulate/", {"games": 10, "seed": 4321}).url
    page = owner.post(address, {"cancel": ""}, follow=True)
    assert ("Seed 4321" in text(page), "Go on" in text(page)) == (True, True)
    assert owner.get(page.context["again"]).context["sent"]["seed"] == "4321"
    assert "Are you sure? Its results will be gone" in text(page)
