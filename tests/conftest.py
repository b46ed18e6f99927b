import gc
import os

import pytest
from django.test import Client
from django.utils import timezone
from hypothesis import settings as hypothesis_settings

from games.lobby.runs.worker import work
from tests.postgres import programs, running

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--storage", action="store_true", help="only the tests that use Django's database")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for each in items:
        if {"chromium", "database"} & {*each.fixturenames}:  # These start a real server.
            each.add_marker("slow")
    if config.getoption("storage"):
        items[:] = [
            each
            for each in items
            if {"db", "transactional_db"} & {*each.fixturenames} or each.get_closest_marker("django_db")
        ]


def pytest_collection_finish():
    gc.freeze()  # What is imported by now lasts the whole run, so the collector need not look through it.


@pytest.fixture(scope="session")
def postgres():
    if not programs():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed.")
    with running() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    """The settings for a real server, with an empty database of each kind."""
    return (
        {}
        if request.param == "sqlite"
        else {"DATABASE_URL": request.getfixturevalue("postgres").new_database()}
    )


@pytest.fixture
def stopped_clock(monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)


class Api:
    """A program that calls the JSON API."""

    def __init__(self):
        self.client = Client(enforce_csrf_checks=True)
        self.headers = {}

    def with_token(self, token=None):
        self.headers = {"Authorization": f"Bearer {token or self.post('tokens').json()['token']}"}
        return self

    def send(self, method, route, body=""):
        send = getattr(self.client, method)
        return send(f"/api/v1/{route}", body, content_type="application/json", headers=self.headers)

    def post(self, route, **body):
        return self.send("post", route, body)

    def get(self, route, **query):
        return self.client.get(f"/api/v1/{route}", query, headers=self.headers)


@pytest.fixture
def api():
    return Api()


@pytest.fixture
def owner(db):
    return Client()


@pytest.fixture
def stranger(db):
    """Somebody else, with a cookie of their own."""
    client = Client()
    client.post("/token/")
    return client


@pytest.fixture
def saved_deal(owner):
    """The address of a showdown that the owner saved. Ann beats Bo on the kicker."""
    return owner.post("/poker/showdown/?board=Jd9s4d6cQh&hand=6dAc&name=Ann&hand=Ks6s&name=Bo").url


@pytest.fixture
def worker(transactional_db):
    """Call it to work until the queue is empty."""
    return lambda: work(until_idle=True)
