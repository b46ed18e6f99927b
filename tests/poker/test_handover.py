"""Hands that change owner: by the command line's link, or when a guest signs in."""

import pytest
from django.core import signing
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.lobby.models import Credential, Visitor
from games.poker.histories.reading import pasted
from games.poker.models import HandSheet, KeptHand
from games.poker.repository import collection, handover, sheets
from games.poker.services import imports
from tests.html import value
from tests.lobby.test_accounts import sign_in, sign_up
from tests.poker.histories.samples import many
from tests.poker.importing import listed, upload

pytestmark = pytest.mark.django_db


def collect(link):
    (client := Client()).post(f"/poker/hands/collect/{link}/")
    return len(listed(client))


def old_link(visitor):
    """As release 0.1.0 printed it."""
    return signing.Signer(salt="collect an import", sep=".").sign(str(visitor))


def waiting():
    visitor = imports.owner(None)
    imports.work(imports.receive([pasted(many(2))], ["a"], visitor), 10)
    return visitor


@pytest.mark.parametrize("next_holder", ["a browser", "the command line"])
def test_a_link_takes_nothing_from_a_later_visitor_with_the_same_number(owner, next_holder):
    number = waiting()
    links = [imports.link_for(number), old_link(number)]
    # As after a restore, the number is now somebody else's.
    digest = "a cookie's" if next_holder == "a browser" else "command line 0a1b"
    Credential.objects.filter(visitor_id=number).update(digest=digest)
    assert [collect(link) for link in links] == [0, 0]
    assert KeptHand.objects.filter(visitor_id=number).count() == 2


def test_hands_that_release_0_1_left_waiting_can_still_be_collected():
    number = waiting()
    Credential.objects.update(digest="command line")
    assert [collect(old_link(number)) for _ in range(2)] == [2, 0]


def test_signing_up_moves_no_hand(owner):
    upload(owner, many(3))
    with CaptureQueriesContext(connection) as queries:
        sign_up(owner)
    assert [each["sql"] for each in queries if "poker_" in each["sql"]] == []
    assert len(listed(owner)) == 3


def test_a_sign_in_that_is_stopped_half_way_is_finished_by_the_next(owner, stranger, monkeypatch):
    monkeypatch.setattr(sheets, "HANDS_A_SHEET", 4)
    monkeypatch.setattr(collection, "AT_A_TIME", 2)
    sign_up(owner)
    upload(owner, many(2, first=5))
    upload(stranger, many(11))
    links = [value(stranger.post(hand, {"share": ""}, follow=True), "link") for hand in listed(stranger)]
    move_some, rounds = handover._move_some, iter(range(1))
    with monkeypatch.context() as dying:
        dying.setattr(handover, "_move_some", lambda *both: 1 / (1 - next(rounds, 1)) and move_some(*both))
        with pytest.raises(ZeroDivisionError):
            sign_in(stranger)
    assert len(listed(owner)) == 2 + 4

    sign_in(stranger)
    assert (len(listed(owner)), KeptHand.objects.count(), Visitor.objects.count()) == (11, 11, 1)
    assert HandSheet.objects.exists()
    assert {Client().get(link).status_code for link in links} == {200}
