"""Choosing in advance, topping up, playing again, and what a table tells its players."""

import pytest
from django.test import Client

from games.lobby.models import SavedGame
from games.poker.engine.betting.actions import Legal
from games.poker.engine.betting.chips import Chips
from games.poker.views.controls import bet_sizes
from tests.everything import PAIR
from tests.html import text
from tests.live import join, move
from tests.poker.test_tables import Seated, seats

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("stopped_clock")]


@pytest.fixture
def three(stacked):
    """A new sit-and-go's first hand. Cy has the button, Ann the small blind and Bo the big."""
    stacked.cards = "Ah Kh Qh Ad Kd Qd Js 9d 7h 4c 2s"
    ann = Seated(players=seats("friend", "friend"), level_hands=10, clock=30)
    bo, cy = Seated(ann.id, "Bo"), Seated(ann.id, "Cy")
    assert ann.view["names"] == ["Ann", "Bo", "Cy"]
    return ann, bo, cy


def call_in_advance(player, amount):
    return player.api.post(f"poker/tables/{player.id}/requests", request="call", amount=amount)


def actions(player):
    return [each["kind"] for each in player.view["events"] if each["kind"] not in ("post", "cards", "gather")]


def page(player):
    return text(Client().get(f"/play/{player.id}/", follow=True))


def test_a_call_and_a_check_in_advance_are_made_when_their_turns_come_and_only_once(three):
    ann, bo, cy = three
    assert (ann.view["you"]["price"], bo.view["you"]["price"]) == (5, 0)
    call_in_advance(ann, 5)
    call_in_advance(bo, 0)
    cy.bet("call")
    assert actions(ann) == ["call", "call", "check", "board"]
    assert (ann.view["your_turn"], bo.view["you"]["will_call"]) == (True, None)


def test_a_raise_cancels_them(three):
    ann, bo, cy = three
    call_in_advance(ann, 5)
    call_in_advance(bo, 0)
    cy.bet("raise 500")
    assert ann.view["your_turn"]
    ann.bet("fold")
    assert (bo.view["your_turn"], actions(bo)) == (True, ["raise", "fold"])


def test_an_amount_that_has_changed_on_the_way_is_refused(three):
    ann, _, cy = three
    cy.bet("raise 500")
    assert "already changed" in call_in_advance(ann, 5).json()["error"]["message"]
    assert call_in_advance(cy, 0).status_code == 400  # Cy has no turn coming.
    assert actions(ann) == ["raise"]


def test_a_choice_in_advance_can_be_taken_back_and_nobody_else_sees_it(three):
    ann, bo, cy = three
    before = {**bo.view, "seconds_left": 0}
    call_in_advance(ann, 5)
    assert {**bo.view, "seconds_left": 0} == before
    ann.ask("wait_my_turn")
    cy.bet("call")
    assert ann.view["your_turn"]


@pytest.mark.parametrize(("requests", "bought"), [(["top_up"], 1005), (["top_up", "no_top_up"], 1000)])
def test_a_top_up_in_mid_hand_waits_for_its_end(stacked, requests, bought):
    ann = Seated(players=seats("friend"))
    bo = Seated(ann.id, "Bo")
    for request in requests:
        ann.ask(request)
    bo.ask("top_up")
    assert [row["bought"] for row in ann.view["ledger"]] == [1000, 1000]
    ledger = ann.bet("fold").json()["view"]["ledger"]
    assert [(row["bought"], row["stack"]) for row in ledger] == [(1000, 1005), (bought, bought - 5)]
    assert not bo.view["you"]["tops_up"]


def test_a_sit_and_go_has_no_top_up(three):
    assert "no rebuys" in three[0].ask("top_up").json()["error"]["message"]


def test_everybody_is_told_that_a_clock_ran_out(stacked, owner, stranger):
    table = owner.post("/poker/tables/", PAIR | {"clock": 30}).url
    join(stranger, table, "Bo")
    SavedGame.objects.update(due="2000-01-01T00:00Z")
    assert "Your clock ran out" in text(owner.get(table))
    assert "Ann runs out of time" in text(stranger.get(table))
    assert "Your clock ran out" not in text(stranger.get(table))


def test_a_player_who_is_out_is_told_so(stacked, owner, stranger):
    stacked.cards = "Kh Ah Qh Kd Ad Qd Js 9d 7h 4c 2s"
    setup = {"name": ["Ann", "", ""], "who": ["person", "friend", "friend"], "format": "sit_and_go"}
    table, cy = owner.post("/poker/tables/", setup).url, Client()
    join(stranger, table, "Bo")
    join(cy, table, "Cy")
    for player, action in ((cy, "fold"), (owner, "all-in"), (stranger, "call")):
        move(player, table, action=action)
    for _ in range(3):
        SavedGame.objects.filter(in_play=True).update(due="2000-01-01T00:00Z")
        own = text(owner.get(table))
    assert "You are out, in 3rd place" in own
    assert "Ann finishes in 3rd place" in text(cy.get(table))


@pytest.fixture
def finished(stacked):
    stacked.cards = "Ah Kh Qh Ad Kd Qd Js 9d 7h 4c 2s"
    ann = Seated(players=seats("friend", "friend"), level_hands=5, clock=30)
    bo, cy = Seated(ann.id, "Bo"), Seated(ann.id, "Cy")
    for player in (cy, ann, bo):
        player.bet("all-in")
    for _ in range(3):
        ann.wait()
    return ann, bo, cy


def test_the_results_show_the_deciding_hand_to_its_river(finished):
    results = Client().get(f"/play/{finished[0].id}/", follow=True).content.decode()
    assert 'aria-label="two of spades"' in results.partition("The deciding hand")[2]


def play_again(*players):
    for player in players:
        player.id = player.api.post(f"play/{player.id}/again").json()["id"]


def test_playing_again_deals_nothing_until_all_have_agreed(finished):
    ann, bo, cy = finished
    play_again(bo, ann)
    assert (ann.wait()["hand_number"], ann.view["seconds_left"]) == (0, None)
    assert "Not ready" in page(ann)
    play_again(cy)
    assert ann.view["hand_number"] == 1


def test_the_host_can_start_without_those_who_have_not(finished):
    ann, bo, _ = finished
    play_again(ann, bo)
    view = ann.ask("start").json()["view"]
    assert sorted(view["names"]) == sorted(row["name"] for row in view["ledger"]) == ["Ann", "Bo"]
    assert [seat["closed"] for seat in ann.state["seats"]] == [False, False, True]


def test_a_player_who_leaves_in_mid_hand_is_drawn_until_their_cards_are_out(stacked):
    ann = Seated(players=seats("friend"))
    bo = Seated(ann.id, "Bo")
    bo.hand_over(1, "open")
    assert "Bo 990 Left" in page(ann)
    assert "Empty" not in page(ann)
    ann.bet("call")
    assert "Empty" in page(ann)


@pytest.mark.parametrize(
    ("bets", "put_in", "legal", "blind", "expected"),
    [
        ([5, 10, 0], [5, 10, 0], Legal(10, 20, 1000), 10, {"2×": 20, "2.5×": 25, "3×": 30, "Pot": 35}),
        ([0, 0, 0], [40, 40, 40], Legal(0, 10, 1000), 0, {"⅓ pot": 40, "½ pot": 60, "¾ pot": 90, "Pot": 120}),
        ([0, 90, 0], [10, 100, 10], Legal(90, 180, 1000), 0, {"½ pot": 195, "¾ pot": 248, "Pot": 300}),
        ([0, 0, 0], [900, 900, 900], Legal(0, 10, 1000), 0, {"⅓ pot": 900}),
    ],
)
def test_the_usual_sizes_are_offered_where_they_are_legal(bets, put_in, legal, blind, expected):
    chips = Chips([1000] * 3)
    chips.bets, chips.put_in = bets, put_in
    sizes = bet_sizes(legal, chips, 2, unraised_blind=blind)
    assert {label: amount for amount, label in sizes} == expected | {"All-in": 1000}
