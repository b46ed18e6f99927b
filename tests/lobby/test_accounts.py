import json
from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from games.lobby.models import Credential, LogEntry, Participant, Run, SavedGame, Visitor
from games.poker.models import HandImport, KeptHand, SavedRange
from games.poker.repository import sheets
from tests.everything import PAIR, heads_up, make_everything, token_of
from tests.html import text
from tests.live import join, move
from tests.poker.histories.samples import STARS, many
from tests.poker.importing import listed, upload

PASSWORD = "a long enough password"


def sign_up(client, name="Ann", password=PASSWORD, address="/account/sign-up/"):
    return client.post(address, {"username": name, "password1": password, "password2": password})


def sign_in(client, name="Ann", password=PASSWORD):
    return client.post("/account/sign-in/", {"username": name, "password": password})


def data_of(client):
    return json.loads(b"".join(client.get("/account/download/").streaming_content))


def test_signing_up_keeps_everything_and_it_follows_to_another_browser(owner):
    made, token, before = make_everything(owner), token_of(owner), data_of(owner)
    cookie = owner.cookies["cardsite_visitor"].value
    sign_up(owner)
    sign_in(other := Client(), "ANN")
    after = data_of(other)
    assert after["account"]["name"] == "Ann"
    for part in ("games", "poker_hands", "poker_ranges", "poker_player_notes", "poker_drills"):
        assert after[part] == before[part] != []
    assert (len(after["runs"]), len(after["poker_imports"])) == (6, 3)
    assert move(other, made["table"], action="fold").status_code == 302
    assert len(listed(other, stakes="here")) == 2
    assert Client().get("/api/v1/saved", headers={"Authorization": f"Bearer {token}"}).json()["total"] > 5

    owner.post("/account/sign-out/")
    owner.cookies["cardsite_visitor"] = cookie
    assert listed(owner) == []


def test_signing_in_joins_the_guests_things_to_the_accounts(owner, stranger, monkeypatch):
    monkeypatch.setattr(sheets, "HANDS_A_SHEET", 2)
    sign_up(owner)
    for client, held in ((owner, "AA"), (stranger, "KK")):
        client.post("/poker/equity/", {"range": ["22", held], "seat": 2, "range_name": "Mine", "keep": ""})
    upload(owner, many(2))
    report = upload(stranger, many(5)).url
    sign_in(stranger)
    assert (len(listed(owner)), Visitor.objects.count()) == (5, 1)
    assert dict(SavedRange.objects.values_list("name", "text")) == {"Mine": "AA", "Mine 2": "KK"}
    owner.post(report, {"delete": ""})
    assert len(listed(owner)) == 2


def test_one_who_sat_twice_at_a_table_keeps_the_seat_that_they_are_using(owner, stranger):
    sign_up(owner)
    table = owner.post("/poker/tables/", {"name": ["Ann", "", ""], "who": ["person", "friend", "friend"]}).url
    join(stranger, table, "Bo")
    sign_in(stranger)
    assert [seat.name for seat in owner.get(table).context["live"].seats if seat.yours] == ["Bo"]


@pytest.mark.parametrize(
    ("name", "password", "why"),
    [
        ("ann", PASSWORD, "already exists"),
        ("Bo", "password", "too common"),
        ("B o", PASSWORD, "valid username"),
    ],
)
def test_a_refused_sign_up_says_why_and_keeps_the_name(owner, name, password, why):
    sign_up(owner)
    response = sign_up(Client(), name, password)
    assert (response.status_code, why in text(response), f'value="{name}"' in response.content.decode()) == (
        400,
        True,
        True,
    )


def test_sign_up_leads_on_only_within_the_site(db):
    assert sign_up(Client(), address="/account/sign-up/?next=/saved/").url == "/saved/"
    assert sign_up(Client(), "Bo", address="/account/sign-up/?next=//elsewhere.example/").url == "/account/"


def test_changing_the_password_signs_other_browsers_out(owner):
    sign_up(owner)
    sign_in(other := Client())
    new = {"new_password1": "another fine password", "new_password2": "another fine password"}
    assert "not your password" in text(owner.post("/account/password/", {"old_password": "wrong", **new}))
    owner.post("/account/password/", {"old_password": PASSWORD, **new})
    assert ("Ann" in text(owner.get("/account/")), "guest" in text(other.get("/account/"))) == (True, True)
    assert (sign_in(other).status_code, sign_in(other, password=new["new_password1"]).status_code) == (
        200,
        302,
    )


def test_the_host_closes_sign_up_resets_a_password_and_shuts_an_account(owner, admin_client, settings):
    sign_up(owner)
    headers, user = {"Authorization": f"Bearer {token_of(owner)}"}, User.objects.get(username="Ann")
    settings.SIGN_UP = False
    assert (sign_up(Client(), "Bo").status_code, "Sign up" in text(Client().get("/account/"))) == (403, False)
    admin_client.post(
        f"/admin/auth/user/{user.pk}/password/",
        {"password1": "set by the host", "password2": "set by the host", "usable_password": "true"},
    )
    assert sign_in(Client(), password="set by the host").status_code == 302
    User.objects.filter(pk=user.pk).update(is_active=False)
    assert Client().get("/api/v1/saved", headers=headers).status_code == 401


def test_a_download_holds_no_card_that_its_owner_did_not_see(owner, stranger):
    table = heads_up(owner, stranger)
    move(owner, table, action="fold")
    dealt = {entry.seat: json.dumps(entry.data["cards"]) for entry in LogEntry.objects.filter(kind="cards")}
    downloaded = json.dumps(data_of(owner))
    own = Participant.objects.get(game__kind="hand", name="Ann").seat
    assert (dealt[own] in downloaded, dealt[1 - own] in downloaded) == (True, False)


def test_deleting_an_account_leaves_other_players_their_hands_and_their_table(owner, stranger):
    sign_up(owner)
    upload(owner, STARS)
    owner.post("/highcard/simulate/", {"deck": "standard", "games": 10})
    owner.post("/yahtzee/score/?dice=11123")
    table = heads_up(owner, stranger)
    move(owner, table, action="raise 20")
    move(stranger, table, action="raise 40")
    assert owner.post("/account/delete/", {"password": "wrong"}).status_code == 400
    owner.post("/account/delete/", {"password": PASSWORD})

    assert [model.objects.count() for model in (User, Run, HandImport, Visitor, KeptHand)] == [0, 0, 0, 1, 1]
    assert sorted(SavedGame.objects.values_list("kind", flat=True)) == ["hand", "table"]
    assert "Ann folds" in text(stranger.get(listed(stranger)[0]))
    join(Client(), table, "Cy")
    assert sum(line.net for line in stranger.get(table).context["ledger"]) == 0


def test_a_player_who_is_all_in_and_deletes_everything_does_not_break_the_hand(owner, stranger):
    table = heads_up(owner, stranger)
    move(owner, table, action="all-in")
    owner.post("/account/delete/")
    move(stranger, table, action="fold")
    assert "Ann wins" in text(stranger.get(listed(stranger)[0]))


def test_prune_shows_first_and_spares_accounts_shared_games_and_those_who_came_back(owner, stranger):
    def prune(*arguments):
        call_command("prune", *arguments, stdout=(said := StringIO()))
        return said.getvalue()

    sign_up(member := Client())
    for client in (owner, stranger, member):
        client.post("/yahtzee/score/?dice=11123")
    join(stranger, owner.post("/poker/tables/", PAIR).url, "Bo")
    upload(owner, many(2))
    Visitor.objects.update(seen=timezone.now() - timedelta(days=100))
    stranger.get("/saved/")
    assert "Removed 0 guests" in prune("--days=101")
    assert "2 saved games and 2 hands\nWould remove 1 guest" in prune("--days=90", "--dry-run")
    assert SavedGame.objects.count() == 4
    assert "Removed 1 guest" in prune("--days=90")
    assert (
        Visitor.objects.count(),
        Credential.objects.filter(kind="cookie").count(),
        HandImport.objects.count(),
    ) == (2, 1, 0)
    assert sorted(SavedGame.objects.exclude(kind="hand").values_list("kind", flat=True)) == [
        "roll",
        "roll",
        "table",
    ]
    with pytest.raises(CommandError, match="--days"):
        prune()


def test_the_host_deletes_an_account_with_what_it_holds(owner, admin_client, saved_deal):
    sign_up(owner)
    assert "Kept by: Ann" in text(
        admin_client.get(f"/admin/lobby/savedgame/{SavedGame.objects.get().pk}/change/")
    )
    page = f"/admin/auth/user/{User.objects.get(username='Ann').pk}/delete/"
    assert "Ann, with 1 saved game" in text(admin_client.get(page))
    admin_client.post(page, {"post": "yes"})
    assert (owner.get(saved_deal).status_code, User.objects.filter(username="Ann").exists()) == (404, False)


def test_somebody_who_left_a_table_as_a_guest_can_leave_it_again_signed_in(owner, stranger):
    sign_up(owner)
    table = owner.post("/poker/tables/", {"name": ["Ann", ""], "who": ["person", "friend"]}).url
    stranger.post(table, {"join": "", "name": "Bo"})
    stranger.post(table, {"seat": 1, "to": "open"})
    sign_in(stranger)
    assert owner.post(table, {"seat": 0, "to": "open"}).status_code == 302
    assert not owner.get(table).context["live"].seated
