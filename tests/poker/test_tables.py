import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.http import QueryDict
from django.test import Client
from django.utils import timezone

from games.kit.cards import DECK
from games.lobby.accounts.identity import Identity
from games.lobby.live import repository
from games.lobby.live.invitations import invite
from games.lobby.live.screens import Painter
from games.lobby.live.snapshot import Snapshot
from games.lobby.models import HiddenState, SavedGame
from games.lobby.push.listeners import PageListener, ProgramListener
from games.lobby.throttling import gate
from games.poker.bots import Bot, roster
from tests.conftest import Api
from tests.everything import heads_up
from tests.html import rows, text
from tests.live import game_id, join, move, version, without_tokens

pytestmark = pytest.mark.django_db


class Seated:
    """A program at a table."""

    def __init__(self, table=None, name="Ann", **setup):
        self.api = Api().with_token()
        self.id = table or self.api.post("poker/tables", **setup).json()["id"]
        if table:
            self.joined = self.api.post(f"play/{table}/join", name=name)

    @property
    def state(self):
        return self.api.get(f"play/{self.id}").json()

    @property
    def view(self):
        return self.state["view"]

    def bet(self, action):
        return self.api.post(f"poker/tables/{self.id}/moves", version=self.state["version"], action=action)

    def ask(self, request):
        return self.api.post(f"poker/tables/{self.id}/requests", request=request)

    def hand_over(self, seat, to):
        return self.api.post(f"play/{self.id}/seat", seat=seat, to=to)

    def wait(self):
        """Until whatever is due."""
        SavedGame.objects.filter(slug=self.id, due__isnull=False).update(due=timezone.now())
        return self.view


def seats(*who):
    return [{"name": "Ann", "who": "person"}, *({"who": each} for each in who)]


@pytest.fixture
def pair(stacked):
    """Heads-up. Ann has the button and kings, and Bo has aces."""
    ann = Seated(players=seats("friend"), clock=30)
    return ann, Seated(ann.id, "Bo")


def test_an_all_in_is_run_out_with_equities_and_then_saved(pair):
    ann, bo = pair
    assert "not your turn" in bo.bet("call").json()["error"]["message"]
    ann.bet("all-in")
    view = bo.bet("call").json()["view"]
    assert (view["board"], view["events"][-1]["shares"]) == ([], [[1, 0.1736], [0, 0.8264]])
    assert [row["net"] for row in view["ledger"]] == [0, 0]
    assert [len(ann.wait()["board"]) for _ in range(3)] == [3, 4, 5]

    view = ann.view
    assert [(row["name"], row["net"]) for row in view["ledger"]] == [("Bo", 1000), ("Ann", -1000)]
    assert view["last_hand"]["text"] == "Bo wins the pot, 2,000 (Pair of Aces)"
    assert [game["id"] for game in ann.api.get("saved", kind="hand").json()["games"]] == [
        view["last_hand"]["id"]
    ]
    assert ann.wait()["waiting"]
    for _ in range(2):
        ann.ask("rebuy")
    assert (ann.wait()["hand_number"], ann.view["ledger"][1]["bought"]) == (2, 2000)


def test_when_the_clock_runs_out_the_player_checks_or_folds_and_sits_out(pair):
    ann, bo = pair
    ann.bet("call")
    assert 29 < bo.view["seconds_left"] <= 30
    view = bo.wait()
    assert ([each["kind"] for each in view["events"][-4:]], view["you"]["sitting_out"]) == (
        ["check", "gather", "board", "check"],
        True,
    )
    assert ann.bet("bet 10").json()["view"]["last_hand"]["text"] == "Ann wins the pot, 20"
    assert ann.wait()["waiting"]
    bo.ask("come_back")
    assert ann.wait()["hand_number"] == 2


def test_check_or_fold_in_advance_is_used_once(pair):
    ann, bo = pair
    bo.ask("check_fold")
    ann.bet("call")
    assert (len(bo.view["board"]), bo.view["your_turn"]) == (3, True)


def test_only_the_host_pauses_and_a_pause_stops_the_clock(pair):
    ann, bo = pair
    assert bo.ask("pause").status_code == 403
    ann.ask("pause")
    assert "paused" in ann.bet("call").json()["error"]["message"]
    assert ann.wait()["in_hand"]
    assert ann.ask("resume").json()["view"]["seconds_left"] > 29


def test_a_removed_players_hand_is_folded_and_hidden_from_the_next_to_sit_there(pair):
    ann, bo = pair
    ann.hand_over(1, "open")
    cy = Seated(ann.id, "Cy")
    assert cy.view["cards"] == bo.view["cards"] == []
    ann.bet("call")
    assert {row["name"]: row["net"] for row in ann.view["ledger"]} == {"Ann": 10, "Cy": 0, "Bo": -10}
    cy.hand_over(1, "open")
    assert bo.api.post(f"play/{ann.id}/join", name="Bo").json()["view"]["you"]["stack"] == 990


def test_nobody_takes_two_seats():
    ann = Seated(players=seats("friend", "friend"))
    assert (
        "already have a seat"
        in ann.api.post(f"play/{ann.id}/join", name="Ann again").json()["error"]["message"]
    )
    assert ann.hand_over(1, "casual").json()["view"]["names"] in (["Ann", "Casual 1"], ["Casual 1", "Ann"])


def test_next_hand_finishes_this_one_at_once_but_only_among_bots(pair):
    assert "all your opponents are bots" in pair[0].ask("next_hand").json()["error"]["message"]


def test_a_lone_player_sets_the_pace_and_hurries_on():
    ann = Seated(players=seats("casual", "regular", "casual"))
    ann.ask("instant")
    for _ in range(8):
        number = ann.view["hand_number"]
        if ann.view["your_turn"]:
            assert "Finish this hand" in ann.ask("next_hand").json()["error"]["message"]
            ann.bet("fold")
        assert ann.ask("next_hand").json()["view"]["hand_number"] == number + 1
    assert SavedGame.objects.filter(kind="hand").count() >= 8
    assert sum(row["net"] for row in ann.view["ledger"]) == 0


def test_a_sit_and_go_waits_for_its_players_and_ends_with_places(stacked, client):
    ann = Seated(players=seats("friend", "friend"), level_hands=5)
    bo = Seated(ann.id, "Bo")
    assert ann.view["hand_number"] == 0
    ann.ask("start")
    assert Seated(ann.id, "Cy").joined.status_code == 400
    ann.bet("all-in")
    bo.bet("call")
    for _ in range(3):
        ann.wait()
    page = client.get(f"/play/{ann.id}/", follow=True)
    assert rows(page)[1:] == [["1st: Bo", "1,000", "2,000", "+1,000"], ["2nd: Ann", "1,000", "0", "−1,000"]]
    assert "Ann pays Bo 1,000" in text(page)


def test_a_table_closes_after_its_hand(pair):
    ann, _ = pair
    assert ann.ask("close").json()["in_play"]
    assert not ann.bet("fold").json()["in_play"]


@pytest.mark.django_db(transaction=True)
def test_moves_sent_at_once_count_once(pair):
    ann, _ = pair
    seen = ann.state["version"]

    def send(action):
        try:
            program = Api().with_token(ann.api.headers["Authorization"].split()[1])
            return program.post(f"poker/tables/{ann.id}/moves", version=seen, action=action).json()["applied"]
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(send, ["fold", "call", "raise 30", "fold"] * 2)) == 1


def pushed(address, visitors):
    """What each visitor's sockets would be sent, by a painter that has drawn for every player too."""
    live = repository.load(game_id(address))
    snapshot, painter = Snapshot(live), Painter(live.id)
    messages = {}
    for visitor in [*(seat.visitor for seat in reversed(live.seats)), None]:
        identity = Identity(visitor)
        page = PageListener(live.id, identity, QueryDict(), invite("http://a.example/"))
        listeners = (page, ProgramListener(live.id, identity, address))
        messages[visitor] = " ".join(
            each.message(each.news(snapshot, visitor, painter)) for each in listeners
        )
    return [messages[visitor] for visitor in visitors]


def test_no_response_changes_with_cards_that_its_reader_may_not_see(
    owner, stranger, admin_client, api, stacked, monkeypatch
):
    """Ann's kings win. Bo folds before the flop, and Cy mucks at the showdown."""
    # Pages show a hand's minute, and how long ago that was. Neither may change between two deals.
    long_ago = timezone.now() - timedelta(days=400)
    monkeypatch.setattr(timezone, "now", lambda: long_ago)
    cy = Client()
    setup = {"name": ["Ann", "", ""], "who": ["person", "friend", "friend"], "format": "sit_and_go"}
    address = owner.post("/poker/tables/", setup).url
    join(stranger, address, "Bo")
    cy.post("/token/")
    script = [(cy, "call"), (owner, "call"), (stranger, "fold"), *[(owner, "check"), (cy, "check")] * 3]

    def seen(bo_holds, cy_holds, river, moves):
        stacked.cards = (
            f"Kh {bo_holds[:2]} {cy_holds[:2]} Kd {bo_holds[2:]} {cy_holds[2:]} Js 9d 7h 4c {river}"
        )
        found = []
        with transaction.atomic():
            join(cy, address, "Cy")
            for client, action in script[:moves]:
                assert move(client, address, action=action).status_code == 302
                found += [without_tokens(each.get(address)) for each in (owner, admin_client)]
                found.append(str(api.get(f"play/{game_id(address)}").json()))
                found += pushed(
                    address, [SavedGame.objects.get(kind="table").participants.get(seat=0).visitor_id, None]
                )
            for game in SavedGame.objects.all():
                here = game.get_absolute_url()
                pages = [owner.get(here, {"step": step}, follow=True) for step in range(12)]
                pages += [
                    owner.get("/poker/hands/"),
                    admin_client.get(f"/admin/lobby/savedgame/{game.pk}/change/"),
                ]
                found += [text(without_tokens(page)) for page in pages]
                found.append(str(api.get(f"saved/{game.slug}").json()["log"]))
            found = [each.replace(SavedGame.objects.first().slug, "") for each in found]
            transaction.set_rollback(True)
        return found

    assert seen("AhAd", "3c2d", "2s", 5) == seen("8c6c", "QhQd", "As", 5)
    whole = seen("AhAd", "3c2d", "2s", 9)
    assert whole == seen("8c6c", "QhQd", "2s", 9)
    assert any("Cy mucks" in each for each in whole)
    assert whole != seen("8c6c", "JhJd", "2s", 9)


def test_a_table_keeps_only_the_cards_of_its_hand_and_each_deal_is_fresh():
    random.seed(1)
    first = Seated(players=seats("casual"))
    random.seed(1)
    Seated(players=seats("casual"))
    decks = [row.state["table"]["hand"]["cards"] for row in HiddenState.objects.all()]
    assert len(decks[0]) == 9 < len(DECK)
    assert decks[0] != decks[1]
    assert version(Client(), f"/play/{first.id}/") == 1


def test_a_late_click_on_add_a_bot_evicts_nobody(pair):
    assert "Bo is in that seat" in pair[0].hand_over(1, "casual").json()["error"]["message"]


def test_a_player_who_leaves_keeps_the_table_and_the_host_stays_the_host(pair):
    ann, bo = pair
    bo.hand_over(1, "open")
    assert [game["id"] for game in bo.api.get("saved").json()["games"]] == [ann.id]
    assert (ann.state["hosting"], bo.state["hosting"]) == (True, False)


def test_after_a_removal_from_a_sit_and_go_the_pace_is_still_yours_and_play_again_has_every_seat():
    ann = Seated(players=seats("casual", "casual"), level_hands=5)
    assert "has begun" in ann.hand_over(1, "regular").json()["error"]["message"]
    ann.hand_over(1, "open")
    assert ann.ask("fast").json()["view"]["pace"] == "fast"
    assert [seat["open"] for seat in ann.api.post(f"play/{ann.id}/again").json()["seats"]] == [
        False,
        True,
        False,
    ]


def test_a_bot_that_breaks_checks_or_folds(stacked, monkeypatch, caplog):
    monkeypatch.setitem(roster.BOTS, "broken", Bot.from_function("broken", "", lambda view: "raise 1"))
    ann = Seated(players=seats("broken"))
    ann.bet("raise 30")
    assert ann.wait()["last_hand"]["text"] == "Ann wins the pot, 20"
    assert "The bot broken failed" in caplog.text


def test_the_host_can_take_back_a_close_and_only_the_host_renames(owner, stranger):
    table = heads_up(owner, stranger)
    for request in ("close", "stay_open"):
        move(owner, table, request=request)
    move(owner, table, action="fold")
    assert SavedGame.objects.get(kind="table").in_play
    rename = f"/saved/{game_id(table)}/rename/"
    assert [client.post(rename, {"title": "Ours"}).status_code for client in (stranger, owner)] == [403, 302]


@pytest.fixture
def full_gate(monkeypatch):
    """Other tables' bots think until it is closed."""
    monkeypatch.setattr(gate.THINKING, "patience", 0.001)
    with ExitStack() as thinking:
        for _ in range(gate.THINKING.running):
            thinking.enter_context(gate.THINKING.turn())
        yield thinking


@pytest.mark.parametrize("pace", ["normal", "instant"])
def test_a_bot_with_no_turn_to_think_moves_later_and_the_persons_move_stands(
    stacked, full_gate, monkeypatch, pace
):
    monkeypatch.setitem(roster.BOTS, "timid", Bot.from_function("timid", "", lambda view: "fold"))
    ann = Seated(players=seats("timid"))
    ann.ask(pace)
    assert ann.bet("raise 30").status_code == 200
    view = ann.wait()
    assert (view["your_turn"], view["last_hand"]) == (False, None)
    full_gate.close()
    assert ann.wait()["last_hand"]["text"] == "Ann wins the pot, 20"


@pytest.mark.parametrize(
    ("bot", "asked", "moves"),
    [
        ("shark", "normal", False),
        ("regular", "normal", True),
        ("regular", "instant", False),
        ("regular", "next_hand", False),
    ],
)
def test_a_quick_bot_waits_for_a_turn_only_in_a_hurry(stacked, full_gate, bot, asked, moves):
    ann = Seated(players=seats(bot))
    ann.bet("raise 1000")
    assert ann.ask(asked).status_code == 200
    view = ann.view if asked == "next_hand" else ann.wait()
    assert (view["to_act"] is None) == moves
