from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from ipaddress import ip_network
from itertools import count
from pathlib import Path

import pytest
from django.db import connection
from django.db.models import F
from django.test import Client
from django.utils import timezone

from games.lobby.accounts.repository import credentials
from games.lobby.accounts.visitors import COOKIE
from games.lobby.errors import Busy
from games.lobby.models import Allowance
from games.lobby.saved import services
from games.lobby.throttling import allowances, gate, limits, tallies
from games.poker.services import imports
from tests.html import text
from tests.live import move
from tests.lobby.test_accounts import PASSWORD, sign_in, sign_up
from tests.poker.histories.samples import STARS
from tests.poker.importing import upload

NUMBERS = count()


def download(client):
    response = client.get("/account/download/")
    response.getvalue()
    return response


ACTS = {
    "SAVES": lambda client: client.post("/yahtzee/score/?dice=11123", {"title": next(NUMBERS)}),
    "UPLOADS": lambda client: upload(client, STARS),
    "DOWNLOADS": download,
    "RUNS": lambda client: client.post(
        "/highcard/simulate/", {"deck": "standard", "games": 1, "seed": next(NUMBERS)}
    ),
    "CALCULATIONS": lambda client: client.get("/poker/holdem/cash/dealtowinninghand/2?handname=pair"),
}


@pytest.fixture(autouse=True)
def limited(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(gate, "UNIT_SECONDS", 1000)


@pytest.fixture
def lower(monkeypatch):
    return lambda name, visitor, address: monkeypatch.setattr(
        limits, name, getattr(limits, name)._replace(by_visitor=visitor, by_address=address)
    )


def visitor(**meta):
    client = Client(**meta)
    _, client.cookies[COOKIE] = credentials.issue(credentials.COOKIE)
    return client


@pytest.mark.parametrize("name", ACTS)
def test_by_visitor_and_by_address(db, lower, name, settings):
    ann, bo, far, act = visitor(), visitor(), visitor(REMOTE_ADDR="203.0.113.9"), ACTS[name]
    lower(name, 2, 3)
    assert [act(client).status_code == 429 for client in (ann, ann, ann, bo, bo, far)] == [
        False,
        False,
        True,
        False,
        True,
        False,
    ]
    refused = act(bo)
    assert ("from your network" in text(refused), "from you." in text(act(ann))) == (True, True)
    assert 0 < int(refused["Retry-After"]) <= getattr(limits, name).period.total_seconds()
    settings.RATE_LIMITS = False
    assert act(ann).status_code != 429
    settings.RATE_LIMITS = True
    Allowance.objects.update(ends=F("ends") - timedelta(hours=1))
    assert act(ann).status_code != 429


@pytest.mark.parametrize("address", ["/account/sign-in/", "/admin/login/"])
def test_wrong_passwords_stop_a_guesser_and_not_the_owner(db, address):
    sign_up(Client())
    guess = {"username": "ann", "password": "guess"}
    assert [Client().post(address, guess).status_code for _ in range(11)] == [200] * 10 + [429]
    assert Client().post(address, guess | {"password": PASSWORD}).status_code == 429
    assert [sign_in(Client(REMOTE_ADDR="203.0.113.9")).status_code for _ in range(12)] == [302] * 12


def test_new_visitors_and_accounts_go_by_address(db, lower, api):
    lower("NEWCOMERS", None, 1)
    lower("SIGN_UPS", None, 1)
    api.post("tokens")
    refused = api.post("tokens")
    assert (refused.status_code, refused.json()["error"]["code"], Client().post("/token/").status_code) == (
        429,
        "busy",
        429,
    )
    assert [sign_up(Client(), name).status_code for name in ("Ann", "Bo")] == [302, 429]


@pytest.mark.parametrize(
    ("trusted", "first", "second", "same"),
    [
        (False, "198.51.100.1", "198.51.100.2", True),
        (True, "198.51.100.1", "198.51.100.2", False),
        (True, "1.1.1.1, 198.51.100.1", "2.2.2.2, 198.51.100.1, 127.0.0.1", True),
        (True, "2001:db8::1", "2001:db8::2", True),
        (True, "2001:db8::1", "2001:db8:1::1", False),
        (True, "nonsense", "", True),
    ],
)
def test_only_a_trusted_proxy_can_say_who_is_asking(db, lower, settings, trusted, first, second, same):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")] * trusted
    lower("NEWCOMERS", None, 1)
    answers = [Client().post("/api/v1/tokens", headers={"X-Forwarded-For": each}) for each in (first, second)]
    assert [answer.status_code for answer in answers] == [201, 429 if same else 201]


def test_moves_are_counted_without_a_write(db, lower, monkeypatch):
    monkeypatch.setattr(tallies, "_used", {})
    ann, bo = visitor(), visitor()
    games = {client: client.post("/highcard/", {"who": ["person", "top"]}).url for client in (ann, bo)}
    lower("MOVES", 2, 3)
    answers = [move(client, games[client], seat=0).status_code for client in (ann, ann, ann, bo, bo)]
    assert answers == [302, 302, 429, 302, 429]
    assert not Allowance.objects.filter(key__startswith="moves").exists()
    later = timezone.now() + timedelta(minutes=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert (move(ann, games[ann], seat=0).status_code, len(tallies._used)) == (302, 2)


def test_quotas(owner, monkeypatch):
    monkeypatch.setattr(services, "MOST_SAVED", 1)
    monkeypatch.setattr(imports, "MOST_HANDS", 1)
    for act in (ACTS["SAVES"], ACTS["UPLOADS"]):
        assert act(owner).status_code == 302
        assert "reached the limit of 1" in text(refused := act(owner))
        assert (refused.status_code, refused["Retry-After"]) == (429, "3600")


def test_a_long_calculation_counts_for_more(owner, monkeypatch):
    monkeypatch.setattr(gate, "UNIT_SECONDS", 1e-7)
    assert [ACTS["CALCULATIONS"](owner).status_code for _ in range(2)] == [200, 429]


def test_racing_requests_get_no_more_than_the_limit(transactional_db):
    limit = limits.Limit("tries", timedelta(hours=1), 5, 100)

    def spends(_):
        limits.asker.set(limits.Asker("198.51.100.1", lambda: 1))
        try:
            limits.spend(limit)
        except Busy:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(spends, range(24))) == 5
    assert set(Allowance.objects.filter(ends__gt=timezone.now()).values_list("used", flat=True)) == {5}


def test_a_refusal_writes_nothing(db, django_assert_num_queries):
    hour, keys = timedelta(hours=1), {"visitor": 5, "address": 3}
    assert allowances.spend(keys, 2, hour) is None
    with django_assert_num_queries(1) as ran:
        assert allowances.spend(keys, 2, hour)[0] == "address"
    assert ran[0]["sql"].startswith("SELECT")


def test_whoever_loses_the_race_for_an_address_gets_their_own_share_back(db, monkeypatch):
    take = allowances._take

    def after_a_rival(key, amount, most):
        take("address", 1, 1)
        return take(key, amount, most)

    monkeypatch.setattr(allowances, "_take", after_a_rival)
    assert allowances.spend({"visitor": 5, "address": 1}, 1, timedelta(hours=1))[0] == "address"
    assert dict(Allowance.objects.values_list("key", "used")) == {"visitor": 0, "address": 1}


def test_one_visitor_gets_one_turn_at_a_gate_and_keeps_it_until_the_download_ends(db, monkeypatch):
    monkeypatch.setattr(gate.TRANSFERS, "patience", 0.001)
    ann, bo = visitor(), visitor()
    unread = ann.get("/account/download/")
    assert [ACTS["DOWNLOADS"](client).status_code for client in (ann, bo)] == [429, 200]
    assert unread.getvalue()
    assert ACTS["DOWNLOADS"](ann).status_code == 200


def test_the_manual_has_every_figure():
    manual = (Path(__file__).parents[2] / "docs/limits.md").read_text().lower()
    for limit in limits.LIMITS:
        visitors = f"{limit.by_visitor:,}" if limit.by_visitor else "none"
        assert (
            f"| {limit.what} | {limit.period.seconds // 60} min | {visitors} | {limit.by_address:,} |"
            in manual
        )


def test_each_step_of_watching_a_game_counts_once(owner, lower):
    lower("CALCULATIONS", None, 2)
    assert [owner.get("/highcard/game/?seed=1&step=1").status_code for _ in range(3)] == [200, 200, 429]
