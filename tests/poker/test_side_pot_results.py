"""What is said and shown of each pot must be about that pot."""

import re
from importlib import import_module

import pytest
from django.apps import apps

from games.lobby.models import HiddenState, LogEntry, SavedGame
from tests.html import text
from tests.poker.test_tables import Seated, seats

pytestmark = pytest.mark.django_db

RESULT = "Ann wins the main pot, 300 (Flush Ace High); Cy wins the side pot, 1,800 (Three Kings)"
POTS = (
    "/poker/pots/?board=Kd9h7h4h2s&name=Ann&put_in=0.50&hand=AhQh&name=Bo&put_in=1.25&hand=JcJs"
    "&name=Cy&put_in=1.25&hand=KcKs&name=Di&put_in=0.25&hand=folded"
)


@pytest.fixture
def hand(stacked):
    """Ann is all-in for 100 with a flush. Cy's three kings beat Bo's jacks for the rest."""
    ann = Seated(players=seats("friend", "friend"), level_hands=5)
    bo = Seated(ann.id, "Bo")
    state = HiddenState.objects.get().state
    state["table"]["players"][0]["stack"] = 100
    HiddenState.objects.update(state=state)
    stacked.cards = "Ah Jc Kc Qh Js Ks Kd 9h 7h 4h 2s"
    cy = Seated(ann.id, "Cy")
    for player in (cy, ann, bo):
        player.bet("all-in")
    for _ in range(3):
        view = ann.wait()
    return view["last_hand"]


def test_each_pot_names_its_own_winners_hand(hand):
    assert hand["text"] == RESULT


def test_the_cards_that_win_a_side_pot_are_not_greyed_out(hand, client):
    page = client.get(f"/saved/{hand['id']}/").content.decode()
    table = page[page.index('class="oval') : page.index("Step through the hand")]
    playing = set(re.findall(r'aria-label="(\w+ of \w+), plays"', table))
    assert {"king of clubs", "king of spades", "king of diamonds", "ace of hearts"} <= playing
    assert not {"jack of clubs", "jack of spades", "two of spades"} & playing


def test_results_that_release_0_1_stored_are_corrected(hand):
    wrong = "Ann wins the main pot, 300; Cy wins the side pot, 1,800 (Flush Ace High)"
    SavedGame.objects.filter(kind="hand").update(result=wrong)
    LogEntry.objects.filter(kind="hand").update(data={**hand, "text": wrong})
    import_module("games.poker.migrations.0002_name_the_main_pots_hand").correct(apps, None)
    right = "Ann wins the main pot, 300 (Flush Ace High); Cy wins the side pot, 1,800"
    assert (
        SavedGame.objects.get(kind="hand").result == LogEntry.objects.get(kind="hand").data["text"] == right
    )


@pytest.mark.parametrize(
    ("amounts", "paid"),
    [
        (["0.50", "0.50"], "0.50 to Ann, 0.50 to Bo"),
        (["1.00", "1.00", "1.00"], "1.50 to Ann, 1.50 to Bo"),
        (["1", "1", "1,00"], "1.50 to Ann, 1.50 to Bo"),
        (["0.50 + 0.50", "1", "1"], "1.50 to Ann, 1.50 to Bo"),
        (["1", "1", "1"], "2 to Ann, 1 to Bo"),
        (["1.5k", "1500", "1"], "1,501 to Ann, 1,500 to Bo"),
    ],
)
def test_amounts_typed_with_decimals_are_split_to_the_cent(client, amounts, paid):
    size = len(amounts)
    query = {"name": ["Ann", "Bo", "Cy"][:size], "put_in": amounts, "hand": ["1", "1", "folded"][:size]}
    assert paid in text(client.get("/poker/pots/", query)).replace(" ,", ",")


def test_saved_pots_have_a_winning_hand_and_the_admin_reads_them_rightly(owner, admin_client):
    owner.post(POTS)
    assert "Pots for 4" in text(owner.get("/saved/", {"winning_hand": "flush"}))
    log = text(admin_client.get(f"/admin/lobby/savedgame/{SavedGame.objects.get().pk}/change/"))
    for words in ("Ann puts in 0.50", "Di puts in 0.25 and folds", "1.75 to Ann.", "1.50 to Cy."):
        assert words in log


def test_the_admins_log_of_a_hand_says_what_each_player_did(stacked, admin_client):
    ann = Seated(players=seats("friend"))
    bo = Seated(ann.id, "Bo")
    ann.bet("raise 30")
    bo.bet("fold")
    log = text(admin_client.get(f"/admin/lobby/savedgame/{SavedGame.objects.get(kind='hand').pk}/change/"))
    for words in ("Bo posts 10", "Ann raises to 30", "Bo folds", "Ann gets back 20", "20 to Ann."):
        assert words in log
