"""A move that one process stores reaches the sockets of another."""

import time

import pytest
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from tests.push.listening import bet, heads_up, listen
from tests.server import CARDSITE, WSGI_SERVER, Program, serving, wait_for

ALONE = (CARDSITE, "--no-worker")
BEFORE_ANY_RECHECK = 3


def test_each_move_reaches_the_other_server_and_a_step_is_made_once(tmp_path, database):
    with (
        serving(tmp_path, command=ALONE, **database) as one,
        serving(tmp_path, command=ALONE, **database) as other,
    ):
        first, second, table = heads_up(one)
        with listen(Program(other, second.token), table) as socket:
            socket.next()
            for mover, action in ((first, "call"), (second, "all-in"), (first, "call")):
                version = bet(mover, table, action)["version"]
                socket.reaching(version, BEFORE_ANY_RECHECK)
            ended = socket.until(lambda game: game["view"]["last_hand"], 30)
        assert ended["version"] == version + 3  # The flop, the turn and the river.


@pytest.mark.slow
def test_sockets_come_back_after_the_database_does(tmp_path, postgres):
    with serving(tmp_path, command=ALONE, DATABASE_URL=postgres.new_database()) as server:
        first, second, table = heads_up(server)
        with listen(second, table) as socket:
            socket.next()
            postgres.stop()
            try:
                with pytest.raises(ConnectionClosed):
                    socket.next()
            finally:
                postgres.start()
        time.sleep(1.5)
        wait_for(lambda: all(first.request("GET", "/healthz").status == 200 for _ in range(60)), 30)
        with listen(second, table) as socket:
            socket.next()
            assert socket.reaching(bet(first, table, "call")["version"], BEFORE_ANY_RECHECK)["view"][
                "your_turn"
            ]


@pytest.mark.slow
def test_a_wsgi_server_has_no_socket_but_its_moves_reach_one_that_has(tmp_path):
    with serving(tmp_path, command=ALONE) as pushing, serving(tmp_path, command=WSGI_SERVER) as polled:
        first, second, table = heads_up(polled)
        with pytest.raises(InvalidHandshake):
            listen(first, table)
        with listen(Program(pushing, second.token), table) as socket:
            seen = socket.next()["version"]
            assert second.request("GET", f"/api/v1/play/{table}?version={seen}").status == 204
            socket.reaching(bet(first, table, "call")["version"], BEFORE_ANY_RECHECK)
        assert second.get(f"play/{table}?version={seen}")["view"]["your_turn"]
