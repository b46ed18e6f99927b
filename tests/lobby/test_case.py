"""Case is ignored in every alphabet, on every database."""

import pytest
from django.contrib.auth.models import User
from django.test import Client

from tests.html import text
from tests.lobby.test_accounts import PASSWORD, sign_in, sign_up
from tests.poker.histories.samples import STARS
from tests.poker.importing import listed, upload

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("name", "other"), [("Émile", "émile"), ("Даша", "ДАША")])
def test_an_accounts_name_is_taken_and_signs_in_in_any_case(name, other):
    sign_up(Client(), name)
    assert "already exists" in text(sign_up(Client(), other, "another long password"))
    assert sign_in(Client(), other).status_code == 302


@pytest.mark.parametrize(
    ("typed", "password", "who"),
    [
        ("Émile", PASSWORD, "Émile"),
        ("émile", "the other", "émile"),
        ("ÉMILE", PASSWORD, "Émile"),
        ("éMILE", "the other", "émile"),
    ],
)
def test_accounts_that_clash_already_both_sign_in(client, typed, password, who):
    User.objects.create_user("Émile", password=PASSWORD)
    User.objects.create_user("émile", password="the other")
    assert f"You are signed in as {who}" in text(client.get(sign_in(client, typed, password).url))


@pytest.mark.parametrize(
    ("search", "found"), [("éMILE", True), ("ÉMILE (1", True), ("é.ile", False), ("é%", False)]
)
def test_searches_of_saved_games(owner, admin_client, search, found):
    owner.post("/poker/showdown/?board=Jd9s4d6cQh&hand=6dAc&name=Ann&hand=Ks6s&name=Émile (1)")
    assert ("A showdown for 2" in text(owner.get("/saved/", {"search": search}))) == found
    assert ("A showdown for 2" in text(admin_client.get("/admin/lobby/savedgame/", {"q": search}))) == found


def test_a_search_of_hands(owner):
    upload(owner, STARS)
    assert len(listed(owner, player="ZOË")) == 1
