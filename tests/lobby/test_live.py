"""Seats, invitations and polls, with High Card as the game."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from cardsite import network
from games.highcard import services
from games.lobby.errors import Stale
from games.lobby.models import Credential, LogEntry, Participant, Visitor
from tests.html import text, value
from tests.live import game_id, join, move, version


@pytest.fixture
def address(owner):
    return owner.post("/highcard/", {"name": ["Ann", "Guest"], "who": ["person", "friend"]}).url


def test_a_friend_joins_with_a_name_and_then_lists_the_game(address, owner, stranger):
    assert "already called “Ann”" in text(join(stranger, address, "Ann"))
    assert "Give a name" in text(join(stranger, address, " "))
    assert join(stranger, address, "<Bo>").status_code == join(stranger, address, "<Bo>").status_code == 302
    assert b"&lt;Bo&gt;" in owner.get(address).content
    assert "In play" in text(stranger.get("/saved/"))
    assert "Every seat is taken" in text(join(Client(), address, "Cy"))


def test_a_seat_belongs_to_its_visitor(address, stranger):
    assert move(stranger, address, seat=0).status_code == 403
    assert stranger.post(address, {"seat": 0, "to": "me"}).status_code == 403
    assert stranger.post(f"{address}again/").status_code == 403
    assert "no-store" in stranger.get(address)["Cache-Control"]


def test_a_bot_stands_in_until_the_player_comes_back(address, owner, stranger):
    join(stranger, address, "Bo")
    assert "That seat belongs to Bo" in text(owner.post(address, {"seat": 1, "to": "me"}))
    owner.post(address, {"seat": 1, "to": "top"})
    move(owner, address, seat=0)
    stranger.post(address, {"seat": 1, "to": "me"})
    move(owner, address, seat=0)
    assert LogEntry.objects.filter(kind="round").count() == 1
    assert "Waiting for Bo" in text(owner.get(address))


def test_an_idle_poll_is_one_query(address, owner, stranger, django_assert_num_queries):
    seen = version(owner, address)
    with django_assert_num_queries(1):
        assert owner.get(address, {"version": seen}).status_code == 204
    join(stranger, address, "Bo")
    assert owner.get(address, {"version": seen}).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_of_many_moves_at_once_each_seat_makes_one(owner):
    address = owner.post("/highcard/", {"who": ["person"] * 4}).url
    visitor = Visitor.objects.get().pk

    def flip(seat):
        try:
            services.play_card(game_id(address), visitor, 1, seat, None)
        except Stale:
            pass
        finally:
            connection.close()

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(flip, [0, 1, 2, 3] * 3))
    assert LogEntry.objects.filter(kind="round").count() == 1
    assert version(owner, address) == 5


def test_deleting_a_game_in_play_frees_the_seat(address, owner, stranger):
    join(stranger, address, "Bo")
    stranger.post(f"/saved/{game_id(address)}/delete/")
    assert Participant.objects.get(seat=1).visitor is None
    assert "Link for your friends" in text(owner.get(address))


def test_an_invitation_holds_a_link_that_other_devices_can_open(address, owner, settings):
    closed = owner.get(address, HTTP_HOST="localhost:8000")
    assert "make run HOST=0.0.0.0" in text(closed)
    assert (
        value(owner.get(address, HTTP_HOST="10.0.0.7:8000"), "invitation") == f"http://10.0.0.7:8000{address}"
    )
    settings.NETWORK_ADDRESS = "192.168.1.5:8000"
    opened = owner.get(address, HTTP_HOST="127.0.0.1:8000")
    assert value(opened, "invitation") == f"http://192.168.1.5:8000{address}"
    assert b'class="qr"' in opened.content


@pytest.mark.parametrize(
    ("listening", "found"), [("0.0.0.0", "192.168.1.5"), ("127.0.0.1", None), ("10.1.1.1",) * 2]
)
def test_the_network_address(monkeypatch, listening, found):
    ips = [SimpleNamespace(ip=ip) for ip in ["127.0.0.1", ("fe80::1", 0, 0), "172.17.0.1", "192.168.1.5"]]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert network.network_address(listening) == found


def test_the_host_cannot_get_at_a_players_hand(owner, stranger):
    address = owner.post("/highcard/", {"who": ["person", "friend"], "people": "choose"}).url
    join(stranger, address, "Bo")
    for to in ("open", "random", "open", "me"):
        owner.post(address, {"seat": 1, "to": to})
    assert Participant.objects.get(seat=1).visitor != Participant.objects.get(seat=0).visitor
    assert "Every seat is taken" in text(join(Client(), address, "Cy"))


def test_a_double_click_on_a_first_visit_makes_one_visitor(address):
    form = {"join": "", "name": "Bo", "csrfmiddlewaretoken": "the same form"}
    first, second = (Client().post(address, form) for _ in range(2))
    assert second.status_code == 302
    assert first.cookies["cardsite_visitor"].value == second.cookies["cardsite_visitor"].value

    Credential.objects.update(created=timezone.now() - timedelta(minutes=1))
    assert "Every seat is taken" in text(Client().post(address, form))
