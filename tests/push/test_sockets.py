"""What a socket carries, and to whom."""

import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.everything import PAIR
from tests.lobby.test_accounts import PASSWORD
from tests.push.listening import bet, heads_up, listen, listen_as_a_page
from tests.server import Program, Visitor

pytestmark = pytest.mark.slow


def refusal(opening):
    with pytest.raises(InvalidStatus) as refused:
        opening()
    return refused.value.response.status_code


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until(lambda message: False)
    return closed.value.rcvd.code


def test_a_program_gets_what_a_get_would_give_at_once_and_after_each_change(server):
    first, second, table = heads_up(server)
    for action, mover in (("call", first), ("check", second)):
        for reader in (first, second, Program(server)):
            with listen(reader, table) as socket:
                assert socket.next() == reader.get(f"play/{table}")
        with listen(first, table) as own, listen(Program(server), table) as watching:
            version = bet(mover, table, action)["version"]
            assert own.reaching(version) == first.get(f"play/{table}")
            assert watching.reaching(version) == Program(server).get(f"play/{table}")


@pytest.mark.parametrize("route", ["/yahtzee/", "/highcard/"])
def test_the_other_games_are_pushed_too(server, route):
    host = Visitor(server)
    address = host.post(route, PAIR | {"deck": "standard"})
    with listen_as_a_page(host, address) as page, listen(Program(server), address.split("/")[2]) as program:
        Visitor(server).post(address, {"join": "", "name": "Zoë"})
        assert page.until(lambda frame: "Zoë" in frame["parts"].get("players", ""))
        assert program.until(lambda game: game["seats"][1]["name"] == "Zoë")


def test_a_page_is_sent_only_the_parts_that_changed_and_a_beat_when_nothing_has(server):
    host, friend = Visitor(server), Visitor(server)
    address = host.post("/poker/tables/", PAIR)
    friend.post(address, {"join": "", "name": "Bo"})
    with listen_as_a_page(host, address) as socket:
        assert {"seat-0", "seat-1", "centre", "controls", "chat"} <= socket.next()["parts"].keys()
        friend.post(address, {"text": "Hello"})
        assert socket.until(lambda frame: frame["parts"])["parts"].keys() == {"chat"}
        assert socket.next(5) == {}


def test_sockets_that_are_refused(server):
    _, _, table = heads_up(server)
    visitor = Visitor(server)
    assert refusal(lambda: listen(Program(server), "x" * 22)) == 404
    assert refusal(lambda: listen_as_a_page(visitor, f"/play/{table}/", origin="https://example.org")) == 403
    assert refusal(lambda: listen_as_a_page(visitor, "/saved/")) == 404


def test_a_socket_that_outlives_its_seat_sees_what_a_spectator_does(server):
    first, second, table = heads_up(server)
    with listen(second, table) as socket:
        seat = socket.next()["view"]["you"]["chair"]
        second.send(f"play/{table}/seat", seat=seat, to="open")
        Program(server).with_token().send(f"play/{table}/join", name="Cy")
        version = bet(first, table, "call")["version"]
        assert socket.reaching(version)["view"] == Program(server).get(f"play/{table}")["view"]


def test_a_socket_that_outlives_its_token_sees_what_a_spectator_does(server):
    host, friend = Visitor(server), Program(server).with_token()
    table = host.post("/poker/tables/", PAIR).split("/")[2]
    friend.send(f"play/{table}/join", name="Bo")
    with listen(Program(server, host.token()), table) as socket:
        assert len(socket.next()["view"]["cards"]) == 2
        host.post("/token/", {"revoke": ""})
        version = friend.send(f"play/{table}/chat", text="Hello")["version"]
        assert socket.reaching(version) == Program(server).get(f"play/{table}")


def test_a_page_that_has_signed_out_is_closed_before_it_sees_more(server):
    host, friend = Visitor(server), Visitor(server)
    host.post("/account/sign-up/", {"username": "Ann", "password1": PASSWORD, "password2": PASSWORD})
    address = host.post("/poker/tables/", PAIR)
    with listen_as_a_page(host, address) as socket:
        socket.next()
        host.post("/account/sign-out/", {})
        friend.post(address, {"join": "", "name": "Bo"})
        with pytest.raises(ConnectionClosed) as closed:
            socket.until(lambda frame: re.search(r'class="card (?!back|space)', str(frame)))
    assert closed.value.rcvd.code == 4401


def test_a_deleted_game_and_a_long_message_close_the_socket(server):
    ann = Program(server).with_token()
    game = ann.send("yahtzee/games", players=[{"name": "Ann"}])["id"]
    with listen(ann, game) as socket:
        socket.connection.send("x" * 101)
        assert closing_code(socket) == 1009
    with listen(ann, game) as socket:
        ann.request("DELETE", f"/api/v1/saved/{game}")
        assert closing_code(socket) == 4404


def test_a_bot_moves_and_a_clock_runs_out_with_nobody_asking(server):
    ann = Program(server).with_token()
    table = ann.send("poker/tables", players=[{"who": "person"}, {"who": "casual"}], clock=5, level_hands=5)[
        "id"
    ]
    with listen(Program(server), table) as socket:
        assert socket.until(lambda game: game["view"]["chairs"][0]["sitting_out"], seconds=60)
