import pytest

from games.lobby.models import LogEntry, SavedGame
from tests.html import rows, text, value

SMALL = "/highcard/game/?deck=5+2+1+8+7+3&shuffle=no&seed=1"
CYCLE = "/highcard/game/?deck=1+3+4+2&shuffle=no&winnings=hand&seed=1"
LONG = "/highcard/game/?deck=1-1000&seed=1"


def test_a_game_shows_its_scores_and_its_log(client):
    page = client.get(SMALL)
    assert "A wins with 4 points after 3 rounds" in text(page)
    assert rows(page, 0)[1:] == [["A Winner", "4"], ["B", "2"]]
    assert rows(page, 1) == [
        ["Round", "A", "B", "Result"],
        ["1", "5", "2", "2 cards to A"],
        ["2", "1", "8", "2 cards to B"],
        ["3", "7", "3", "2 cards to A"],
    ]


def test_the_form_leads_to_an_address_that_repeats_the_game(owner):
    sent = {"deck": "[J, Q, 3, 2]", "shuffle": "no", "name": ["Ann", "", ""], "who": ["top", "top", ""]}
    page = owner.post("/highcard/", sent | {"face_down": "3", "pickup": "laid"}, follow=True)
    assert rows(page, 1)[:2] == [["Round", "Ann", "B", "Result"], ["1", "11", "12", "2 cards to B"]]
    assert rows(owner.get(value(page, "link")), 1) == rows(page, 1)
    assert not SavedGame.objects.exists()


def test_a_refused_form_keeps_what_was_typed(owner):
    page = owner.post("/highcard/", {"deck": "1 2 <b>", "name": ["Ann", "Bo"], "who": ["top", "counter"]})
    assert page.status_code == 400
    assert "“<b>” is not a card" in text(page)
    assert b'value="1 2 &lt;b&gt;"' in page.content
    assert b'value="counter" selected' in page.content


def test_only_a_standard_deck_has_suits(client):
    assert b'aria-label="ace of spades"' in client.get("/highcard/game/?deck=standard&seed=1").content
    assert b"of spades" not in client.get("/highcard/game/?deck=2-14&seed=1").content


def test_a_cycle_is_explained_and_its_two_positions_match(client):
    assert "After round 6 every hand holds the same cards, in the same order, as after round 2" in text(
        client.get(CYCLE)
    )
    hands = [[list(hand) for _, hand in client.get(f"{CYCLE}&step={n}").context["hands"]] for n in (0, 2, 6)]
    assert hands == [[[1, 4], [3, 2]], [[4, 2], [1, 3]], [[4, 2], [1, 3]]]


def test_a_long_log_is_paged_and_follows_the_round(client):
    assert [row[0] for row in rows(client.get(f"{LONG}&page=3"), 1)[1:]] == [str(n) for n in range(101, 151)]
    assert rows(client.get(f"{LONG}&step=500"), 1)[-1][0] == "500"
    assert client.get(f"{LONG}&step=501").status_code == 400


@pytest.mark.parametrize("query", ["deck=[]", "deck=7", "name=items&name=values", "preset=war&max_rounds=1"])
def test_odd_games_have_a_page(client, query):
    assert client.get(f"/highcard/game/?{query}", follow=True).status_code == 200


def test_a_saved_game_replays_from_its_log_and_is_listed(owner, stranger):
    address = owner.post(CYCLE).url
    SavedGame.objects.update(setup={**SavedGame.objects.get().setup, "deck": [9, 9], "seed": "2"})
    assert rows(stranger.get(address), 1) == rows(owner.get(CYCLE), 1)
    assert "repeats itself every 4 rounds" in text(owner.get("/saved/?game=highcard"))


def test_the_admin_pages_a_long_log(owner, admin_client, django_assert_max_num_queries):
    owner.post(LONG)
    assert LogEntry.objects.count() == 502
    address = f"/admin/highcard/savedcardgame/{SavedGame.objects.get().pk}/change/"
    with django_assert_max_num_queries(12):
        page = admin_client.get(f"{address}?after=400")
    assert "401. round" in text(page)
    assert "400. round" not in text(page)
    assert "High Card for 2" in text(admin_client.get("/admin/highcard/savedcardgame/"))


@pytest.mark.parametrize(
    ("deck", "start"), [("1-2500 1-2500", "/highcard/game/"), ("7 3 " * 2500, "/saved/")], ids=len
)
def test_a_large_deck_is_played(owner, deck, start):
    address = owner.post("/highcard/", {"deck": deck}).url
    assert address.startswith(start)
    assert "after 2,500 rounds" in text(owner.get(address))
