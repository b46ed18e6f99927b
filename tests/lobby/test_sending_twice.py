"""Every form is safe to send twice, and no message claims what did not happen."""

from copy import deepcopy

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.test import Client

from games.lobby.accounts.repository import visitors
from games.lobby.models import SavedGame
from tests.everything import token_of
from tests.html import text
from tests.lobby.test_accounts import PASSWORD, sign_in, sign_up

NEW = {"old_password": PASSWORD, "new_password1": "a fine new one", "new_password2": "a fine new one"}


def twin_of(client):
    """The same browser, had it never got the next answer."""
    twin = Client()
    twin.cookies = deepcopy(client.cookies)
    return twin


def works(token):
    return Client().get("/api/v1/saved", headers={"Authorization": f"Bearer {token}"}).status_code == 200


def test_a_double_click_on_sign_up_signs_in_to_the_one_account(owner, saved_deal):
    second = twin_of(owner)
    assert sign_up(owner).url == sign_up(second).url == "/account/"
    assert ("A showdown for 2" in text(second.get("/saved/")), User.objects.count()) == (True, 1)


def test_sign_up_is_no_way_into_somebody_elses_account_or_round_the_limit(owner, settings):
    sign_up(owner)
    settings.RATE_LIMITS = True
    answers = [sign_up(Client(), password=f"a wrong guess {number}") for number in range(11)]
    assert [answer.status_code for answer in answers] == [400] * 10 + [429]
    assert "already exists" in text(answers[0])


def test_signing_up_while_signed_in_makes_no_second_account(owner):
    sign_up(owner)
    assert "You are signed in as Ann" in text(owner.get(sign_up(owner, "Bo").url))
    assert User.objects.count() == 1


def test_a_double_click_on_sign_in_loses_nothing(owner, saved_deal):
    sign_up(Client())
    second = twin_of(owner)
    assert sign_in(owner).status_code == sign_in(second).status_code == 302
    assert "A showdown for 2" in text(second.get("/saved/"))


@pytest.mark.parametrize("since_then", [None, "/yahtzee/score/?dice=11123"])
def test_deleting_on_a_session_that_has_ended_says_that_nothing_was_deleted(owner, saved_deal, since_then):
    sign_up(owner)
    Session.objects.all().delete()
    if since_then:
        owner.post(since_then)
    games = SavedGame.objects.count()
    said = text(owner.post("/account/delete/", {"password": PASSWORD}, follow=True))
    assert ("this deleted nothing" in said, "yours is deleted" in said) == (True, False)
    assert (User.objects.count(), SavedGame.objects.count()) == (1, games)


def test_revoking_on_a_session_that_has_ended_does_not_claim_to(owner):
    sign_up(owner)
    token = token_of(owner)
    Session.objects.all().delete()
    assert "no tokens to revoke" in text(owner.post("/token/", {"revoke": "all"}, follow=True))
    assert works(token)


@pytest.mark.parametrize(
    ("choice", "said", "kept"),
    [({}, "tokens are revoked", False), ({"keep_tokens": "on"}, "still work", True)],
)
def test_a_password_change_says_what_becomes_of_tokens(owner, choice, said, kept):
    sign_up(owner)
    token = token_of(owner)
    assert said in text(owner.post("/account/password/", NEW | choice, follow=True))
    assert works(token) == kept


def test_a_password_change_that_is_sent_twice_does_not_call_the_password_wrong(owner):
    sign_up(owner)
    second = twin_of(owner)
    owner.post("/account/password/", NEW)
    assert "That is your password already" in text(owner.post("/account/password/", NEW, follow=True))
    assert "use the new one" in text(second.post("/account/password/", NEW, follow=True))


def test_a_second_click_that_follows_the_first_ones_answer_is_no_expired_form(db):
    client = Client(enforce_csrf_checks=True)
    form = {"username": "Ann", "password1": PASSWORD, "password2": PASSWORD}
    form["csrfmiddlewaretoken"] = client.get("/account/sign-up/").cookies["csrftoken"].value
    client.post("/account/sign-up/", form)
    assert "You are signed in as Ann" in text(client.post("/account/sign-up/", form, follow=True))


@pytest.mark.parametrize(
    ("address", "fields"),
    [
        ("/poker/tables/", {"quick": ""}),
        ("/yahtzee/", {"who": ["person"]}),
        ("/poker/showdown/", {}),
        ("/highcard/simulate/", {"deck": "standard", "games": 5}),
        ("/poker/hands/", {"text": "anything"}),
        ("/token/", {}),
        ("table", {"join": "", "name": "Bo"}),
    ],
)
def test_a_form_that_meets_the_deletion_of_its_visitor(transactional_db, monkeypatch, address, fields):
    if address == "table":
        address = Client().post("/poker/tables/", {"who": ["person", "friend"]}).url
    sign_up(client := Client())
    games, of_user = SavedGame.objects.count(), visitors.of_user

    def deleted_meanwhile(user):
        visitors.erase(visitor := of_user(user))
        return visitor

    monkeypatch.setattr(visitors, "of_user", deleted_meanwhile)
    refused = client.post(address, fields)
    assert (refused.status_code, "Nothing was saved" in text(refused)) == (403, True)
    assert SavedGame.objects.count() == games
