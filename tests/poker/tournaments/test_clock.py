"""The clock for real tables, as a browser without script runs it."""

import pytest
from django.test import Client

from games.lobby.live import services as live
from games.lobby.models import SavedGame
from tests.html import text, value
from tests.live import game_id, move, version

LEVELS = {"small_blind": ["25", "50", "100"], "minutes": ["10", "", ""], "rest": ["", "5", ""]}


def open_clock(client, names="Ann, Bo, Cy, Di", **fields):
    sent = {"open": "", "names": names, "chips": "5k", "buy_in": "20", "payouts": "75/25", **LEVELS, **fields}
    return client.post("/poker/clock/", sent).url


def shown(clock):
    return live.view_of(game_id(clock), None).view.tournament


def timer(clock):
    return shown(clock).level, round(shown(clock).seconds_left)


def results(clock):
    return [(each.name, each.place, each.prize) for each in shown(clock).ranked]


@pytest.fixture
def clock(owner, time):
    move(owner, clock := open_clock(owner), request="start")
    return clock


def test_the_time_is_the_servers_and_each_new_level_is_announced(owner, clock, time):
    before = version(owner, clock)
    time.passes(1230)
    assert SavedGame.objects.get().version == before + 2
    page = text(Client().get(clock))
    assert all(words in page for words in ("Break", "4:30", "Next: 100/200", "4 of 4"))
    assert move(owner, clock, version=before, request="pause").status_code == 302, (
        "a level makes nothing stale"
    )
    time.passes(1000)
    assert timer(clock) == (2, 270)


def test_minutes_and_levels_and_undoing_them(owner, clock, time):
    time.passes(20)
    move(owner, clock, request="add_minute")
    assert timer(clock) == (0, 640)
    move(owner, clock, request="next_level")
    time.passes(30)
    assert (timer(clock), "Undo going to the next level" in text(owner.get(clock))) == ((1, 570), True)
    move(owner, clock, request="undo")
    assert timer(clock) == (0, 610)
    move(owner, clock, request="undo")
    time.passes(520)
    move(owner, clock, request="take_minute")
    assert timer(clock) == (1, 600)


def test_a_second_tap_does_nothing(owner, clock):
    seen = version(owner, clock)
    assert [move(owner, clock, version=seen, rebuy="Ann").status_code for _ in range(2)] == [302, 409]
    assert shown(clock).pool == 100


def test_an_evening_to_its_results(owner, clock):
    for sent in (
        {"knock_out": "Ann"},
        {"knock_out": "Bo"},
        {"rebuy": "Ann"},
        {"request": "add", "name": "Ed"},
    ):
        move(owner, clock, **sent)
    assert "out already" in text(move(owner, clock, knock_out="Bo"))
    for name in ("Ann", "Cy", "Di"):
        move(owner, clock, knock_out=name)
    assert "Ed wins" in text(owner.get(clock))
    move(owner, clock, request="undo")
    move(owner, clock, knock_out="Ed")
    move(owner, clock, request="finish")
    assert results(clock) == [("Di", 1, 90), ("Ed", 2, 30), ("Cy", 3, 0), ("Ann", 4, 0), ("Bo", 5, 0)]
    assert "Di wins, of 5 players" in text(Client().get(clock, follow=True))


def test_a_deal_must_add_up(owner, clock):
    move(owner, clock, knock_out="Di")
    page = owner.get("/poker/icm/", {"tournament": game_id(clock)})
    assert ([row.name for row in page.context["rows"]], page.context["prizes"]) == (
        ["Ann", "Bo", "Cy"],
        "60, 20",
    )
    assert "should come to 20,000" in text(page)
    deal = {"request": "finish", "sharer": ["Ann", "Bo", "Cy"]}
    assert "add up to 75" in text(move(owner, clock, share=["25", "30", "20"], **deal))
    move(owner, clock, share=["25", "35", "20"], **deal)
    assert results(clock) == [("Bo", 1, 35), ("Ann", 2, 25), ("Cy", 3, 20), ("Di", 4, 0)]


def test_it_draws_seats_asks_for_a_move_and_breaks_a_table(owner, time):
    move(owner, clock := open_clock(owner, names="", players=12, table_size=6), request="start")
    first, second = shown(clock).tables.values()
    assert [[each.chair.seat for each in table] for table in (first, second)] == [[*range(6)]] * 2
    for player in first[:2]:
        move(owner, clock, knock_out=player.name)
    assert "The next big blind at table 2 goes to table 1" in text(Client().get(clock))
    assert "not free" in text(move(owner, clock, request="move", name=second[0].name, table=1, seat=5))
    move(owner, clock, request="move", name=second[0].name, table=1, seat=1)
    assert "next big blind" not in text(Client().get(clock))
    for player in second[:4]:
        move(owner, clock, knock_out=player.name)
    assert {number: len(table) for number, table in shown(clock).tables.items()} == {1: 6}
    assert "Table 2 breaks" in text(Client().get(clock))


def test_only_the_hosts_link_makes_another_host(owner, stranger, clock):
    link = value(owner.get(clock), "hosts-link")
    key = link.partition("=")[2]
    assert key not in stranger.get(clock).content.decode() + stranger.get(f"/api/v1{clock}").content.decode()
    assert [
        move(stranger, clock, **sent).status_code for sent in ({"request": "pause"}, {"remote": "é"})
    ] == [403] * 2
    assert "Run the clock from here" in text(stranger.get(link))
    move(stranger, clock, remote=key)
    owner.post(f"/saved/{game_id(clock)}/delete/")
    move(stranger, clock, request="pause")
    assert shown(clock).stage == "paused"
