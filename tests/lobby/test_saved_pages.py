from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.lobby.models import Credential, SavedGame
from tests.html import rows, text, value

DEAL = "/poker/holdem/cash/dealtoriver/2?seed=0"  # Three Sixes


def titles(client, **filters):
    page = client.get("/saved/", filters)
    return [row[0].partition(" Poker")[0] for row in rows(page)[1:]] if b"<table" in page.content else []


def test_the_first_post_gives_a_lasting_cookie_that_is_stored_hashed(owner):
    cookie = owner.post(DEAL).cookies["cardsite_visitor"]
    assert (cookie["httponly"], cookie["samesite"], cookie["max-age"]) == (True, "Lax", 400 * 86400)
    assert cookie.value not in Credential.objects.get().digest


def test_a_made_up_cookie_is_replaced(owner):
    owner.cookies["cardsite_visitor"] = "guess"
    assert owner.post(DEAL).cookies["cardsite_visitor"].value != "guess"


def test_only_the_owner_lists_a_game_but_the_address_opens_for_all(owner, stranger, saved_deal):
    assert titles(owner) == ["A showdown for 2"]
    assert "A showdown for 2" in text(owner.get("/"))
    for other in (stranger, Client()):
        assert titles(other) == []
        page = text(other.get(saved_deal))
        assert "Ann wins" in page
        assert "Rename" not in page


def test_the_owner_renames_and_deletes(owner, saved_deal):
    owner.post(f"{saved_deal}rename/", {"title": "  <i>Bad</i>   beat "})
    assert titles(owner) == ["<i>Bad</i> beat"]
    owner.post(f"{saved_deal}delete/")
    assert owner.get(saved_deal).status_code == 404


@pytest.mark.parametrize("action", ["rename", "delete"])
def test_nobody_else_does(owner, stranger, saved_deal, action):
    for other in (stranger, Client()):
        assert other.post(f"{saved_deal}{action}/", {"title": "Mine"}).status_code == 404
    assert titles(owner) == ["A showdown for 2"]


@pytest.mark.parametrize(
    ("title", "cause"), [(" ", "blank"), ("x" * 101, "over 100"), ("a\x00", "cannot be shown")]
)
def test_a_bad_title_is_refused(owner, saved_deal, title, cause):
    assert cause in text(owner.post(f"{saved_deal}rename/", {"title": title}))
    assert titles(owner) == ["A showdown for 2"]


def test_a_double_click_saves_once(owner):
    form = {"csrfmiddlewaretoken": "one page view", "title": "Sixes"}
    assert owner.post(DEAL, form).url == owner.post(DEAL, form).url
    assert titles(owner) == ["Sixes"]


def test_filters(owner, saved_deal):
    SavedGame.objects.update(created=timezone.now() - timedelta(days=8), title="Old")
    owner.post(DEAL, {"title": "100% sixes"})
    owner.post("/poker/holdem/cash/dealtoriver/3?seed=42", {"title": "Trio"})
    assert titles(owner, game="poker") == ["Trio", "100% sixes", "Old"]
    assert titles(owner, winning_hand="threeofakind") == ["100% sixes"]
    assert titles(owner, players=3) == ["Trio"]
    assert titles(owner, days=7) == ["Trio", "100% sixes"]
    assert titles(owner, search="bo") == ["Old"]
    assert titles(owner, search="%") == ["100% sixes"]
    assert titles(owner, search="bo", days=7) == []


@pytest.mark.parametrize("query", ["game=chess", "players=x", "days=" + "9" * 30, "search=%00", "page=-1"])
def test_a_bad_filter_is_refused(owner, saved_deal, query):
    assert owner.get(f"/saved/?{query}").status_code == 400


def test_pages_keep_the_filter(owner, django_assert_max_num_queries):
    for number in range(21):
        owner.post(DEAL, {"title": f"Deal {number}"})
    with django_assert_max_num_queries(5):
        assert b'href="?players=2&amp;page=2"' in owner.get("/saved/?players=2").content
    assert titles(owner, page=2) == titles(owner, page=99) == ["Deal 0"]


def test_a_token_shares_the_browsers_games_until_revoked(owner, saved_deal, api):
    api.with_token(value(owner.post("/token/"), "token"))
    assert api.get("saved").json()["total"] == 1
    owner.post("/token/", {"revoke": "all"})
    assert api.get("saved").status_code == 401
    assert titles(owner) == ["A showdown for 2"]
