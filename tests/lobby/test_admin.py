import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.lobby.models import LogEntry, SavedGame
from tests.html import text

GAMES = "/admin/lobby/savedgame/"


def count_queries(client, address):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address).status_code == 200
    return len(queries)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("q=Bo", True),
        ("q=Pair+of+Sixes", True),
        ("q=Zoe", False),
        ("game=poker", True),
        ("winning_hand=pair", True),
        ("winning_hand=flush", False),
        ("created__year=1999", False),
    ],
)
def test_search_and_filters(admin_client, saved_deal, query, found):
    assert ("A showdown for 2" in text(admin_client.get(f"{GAMES}?{query}"))) == found


@pytest.mark.parametrize("address", [GAMES, "/admin/poker/saveddeal/"])
def test_a_list_draws_cards_in_a_constant_number_of_queries(admin_client, owner, saved_deal, address):
    assert b'aria-label="ace of clubs, plays"' in admin_client.get(address).content
    for_one = count_queries(admin_client, address)
    for players in range(2, 12):
        owner.post(f"/poker/holdem/cash/dealtoriver/{players}")
    assert count_queries(admin_client, address) == for_one


def test_the_log_is_inline_read_only_and_public(admin_client, saved_deal):
    game = SavedGame.objects.get()
    address = f"{GAMES}{game.pk}/change/"
    admin_client.get(address)
    for_five = count_queries(admin_client, address)
    for number, (audience, card) in enumerate(
        [("all", "2c"), ("all", "3c"), ("seat", "2h"), ("nobody", "3h")], 6
    ):
        LogEntry.objects.create(game=game, number=number, data={"cards": [card]}, audience=audience, seat=0)

    page = admin_client.get(address)
    assert "Ann wins: Pair of Sixes" in text(page)
    assert "2♣" in text(page)
    assert "2♥" not in text(page)
    assert "3♥" not in text(page)
    assert b"-DELETE" not in page.content
    assert count_queries(admin_client, address) == for_five


def test_the_admin_can_delete_a_game(admin_client, saved_deal):
    admin_client.post(f"{GAMES}{SavedGame.objects.get().pk}/delete/", {"post": "yes"})
    assert not SavedGame.objects.exists()
