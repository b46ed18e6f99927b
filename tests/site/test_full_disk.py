"""On a full disk, with the rate limits on, all that only reads still works."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.test import Client

from games.lobby.throttling import gate
from tests.everything import make_everything, token_of
from tests.lobby.test_accounts import sign_up
from tests.poker.histories.samples import STARS

PAGES = """
    / /saved/ /token/ /account/ /account/download/ /poker/tables/ /poker/hands/ /poker/hands/?player=Hero
    /poker/hands/export/ /poker/hands/export/?as=csv /poker/hands/export/?as=phh /poker/hands/statistics/
    /poker/hands/opponents/ /poker/hands/imports/ /poker/showdown/ /poker/pots/ /poker/settle/ /poker/equity/
    /poker/charts/ /poker/charts/drill/ /poker/shuffle/ /poker/rankings/ /poker/holdem/cash/dealtoriver/4
    /poker/holdem/cash/dealtowinninghand/2?handname=pair /yahtzee/ /yahtzee/score/ /yahtzee/coach/
    /highcard/ /highcard/game/?seed=1 /highcard/simulate/
""".split()  # noqa: SIM905

# Not within a transaction, which a failed write would spoil.
pytestmark = pytest.mark.django_db(transaction=True)


def full_disk(execute, sql, *rest):
    if sql.startswith(("INSERT", "UPDATE", "DELETE")):
        raise OperationalError("database or disk is full")
    return execute(sql, *rest)


def test_every_page_and_route_that_only_reads_still_answers(owner, api, settings, monkeypatch):
    made = make_everything(owner)
    api.with_token(token_of(owner))
    settings.RATE_LIMITS = True
    monkeypatch.setattr(gate, "UNIT_SECONDS", 1e-6)  # So that each calculation also has its cost corrected.
    answers = {}
    with connection.execute_wrapper(full_disk):
        for address in [*PAGES, *made.values()]:
            answers[address] = owner.get(address, follow=True)
            assert answers[address].getvalue()
        answers["saved"] = api.get("saved")
        answers["hunt"] = api.post("poker/hunt", players=2, hand="pair")
        history = {"file": SimpleUploadedFile("a.txt", STARS.encode())}
        answers["read"] = api.client.post("/api/v1/poker/histories/read", history)
    assert [name for name, answer in answers.items() if answer.status_code != 200] == []


def test_a_guess_that_cannot_be_counted_is_not_checked(owner, settings):
    sign_up(owner, "Ann")
    settings.RATE_LIMITS = True
    with connection.execute_wrapper(full_disk):
        assert Client().post("/account/sign-in/", {"username": "Ann", "password": "guess"}).status_code == 503
