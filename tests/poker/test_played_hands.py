"""Hands played here, once they are kept for study."""

import pokerkit
import pytest
from django.test import Client

from games.lobby.models import LogEntry, SavedGame
from games.poker.histories.history import HandHistory
from games.poker.models import HandImport, KeptHand
from games.poker.repository import handover
from tests.everything import heads_up
from tests.html import rows, text
from tests.live import join, move
from tests.poker.importing import counts, download, listed, upload

pytestmark = pytest.mark.django_db


def test_played_hands_are_studied_and_exported_with_only_the_cards_that_one_saw(owner, stranger, stacked):
    address = owner.post("/poker/tables/", {"name": ["Ann", ""], "who": ["person", "friend"]}).url
    join(stranger, address, "Bo")
    move(owner, address, amount="30")
    move(stranger, address, action="fold")
    dealt = {entry.seat: "".join(entry.data["cards"]) for entry in LogEntry.objects.filter(kind="cards")}
    for client, seat, net in ((owner, 1, "+10"), (stranger, 0, "−10")):
        assert f"Net{net}" in text(client.get("/poker/hands/statistics/"))
        exported = download(client, **{"as": "phh"})
        assert (dealt[seat] in exported, dealt[1 - seat] in exported) == (True, False)
        [[*_, state]] = pokerkit.HandHistory.loads_all(exported)
        assert state.stacks == [990, 1010]
    owner.post(SavedGame.objects.get(kind="hand").get_absolute_url() + "delete/")
    assert (len(listed(owner)), len(listed(stranger))) == (0, 1)


def test_the_replayer_draws_the_log_and_runs_no_rule(owner, stranger, stacked):
    address = owner.post("/poker/tables/", {"name": ["Ann", ""], "who": ["person", "friend"]}).url
    join(stranger, address, "Bo")
    move(owner, address, amount="1,000")
    move(stranger, address, action="fold")
    hand = SavedGame.objects.get(kind="hand").get_absolute_url()
    assert hand in owner.get(listed(owner)[0]).content.decode()
    assert hand not in owner.get("/saved/").content.decode()

    LogEntry.objects.filter(kind="pot").update(
        data={"amount": 19, "eligible": [0], "awards": [[0, 19]], "reason": "So it says."}
    )
    assert rows(owner.get(hand))[1] == ["The pot: 19", "Bo", "19 to Bo So it says."]
    assert [seat.occupant.stack for seat in owner.get(hand, {"step": 1}).context["drawn_seats"]] == [990, 0]


@pytest.mark.parametrize("first", ["import", "saved game"])
def test_a_played_hand_is_not_doubled_by_its_export_and_stays_while_either_holds_it(owner, stranger, first):
    table = heads_up(owner, stranger)
    for action in ("call", *["check"] * 7):
        move(owner if "Your turn" in text(owner.get(table)) else stranger, table, action=action)
    played = listed(owner)
    report = upload(owner, download(owner, **{"as": "phh"}), download(stranger, **{"as": "phh"})).url
    assert (counts(owner, report), listed(owner)) == ((0, 2, 0), played)
    deletions = [report, SavedGame.objects.get(kind="hand").get_absolute_url() + "delete/"]
    for address, left in zip(deletions[:: 1 if first == "import" else -1], (played, []), strict=True):
        owner.post(address, {"delete": ""})
        assert listed(owner) == left


def test_hands_alike_in_all_but_their_table_are_both_kept(owner, stranger, stacked, monkeypatch):
    monkeypatch.setattr(HandHistory, "digest", "the same second")
    for title in ("One", "Two"):
        move(owner, heads_up(owner, stranger, title), action="fold")
    assert len(listed(owner)) == 2


def test_one_players_twin_leaves_the_other_players_copy_as_it_is(owner, stranger, stacked, monkeypatch):
    monkeypatch.setattr(HandHistory, "digest", "the same second")
    move(owner, heads_up(owner, stranger, "One"), action="fold")
    move(owner, heads_up(owner, newcomer := Client(), "Two"), action="fold")
    assert [len(listed(each)) for each in (owner, stranger, newcomer)] == [2, 1, 1]
    assert KeptHand.objects.filter(digest="the same second").count() == 3


def test_a_played_hand_that_meets_its_imported_twin_at_sign_in_outlasts_the_import(owner, stranger):
    move(owner, heads_up(owner, stranger), action="fold")
    report = upload(account := Client(), download(owner, **{"as": "phh"})).url
    guest = KeptHand.objects.get(pk=listed(owner)[0].split("/")[-2]).visitor_id
    handover.hand_over(guest, HandImport.objects.get().visitor_id)
    account.post(report, {"delete": ""})
    assert len(listed(account)) == 1
