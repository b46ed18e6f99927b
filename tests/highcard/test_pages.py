import re
from html import unescape

import pytest

from games.lobby.models import LogEntry, SavedGame
from tests.html import rows, text, value
from tests.live import join, move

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


@pytest.mark.parametrize(("cards", "pushed"), [(5, True), (1000, False)])
def test_the_seed_goes_in_the_address_bar_only_where_a_proxy_takes_the_header(client, cards, pushed):
    response = client.get("/highcard/game/", {"deck": "7 3 " * cards})
    assert response.status_code == 200
    assert ("HX-Push-Url" in response) == pushed


def link(page, words):
    return unescape(re.search(rf'href="([^"]*)">{words}', page.content.decode())[1])


def test_change_keeps_the_seed_and_a_saved_game_shows_it(owner):
    address = "/highcard/game/?deck=1-20&seed=987"
    assert owner.get(link(owner.get(address), "Change")).context["sent"]["seed"] == "987"
    assert "Seed 987." in text(owner.post(address, follow=True))


@pytest.mark.parametrize("address", ["/highcard/", "/highcard/rules/", "/highcard/simulate/"])
def test_there_is_a_link_to_a_cycle(owner, address):
    assert "must follow for ever" in text(owner.get(link(owner.get(address), "See four cards")))


@pytest.mark.parametrize(
    ("deck", "hint"), [("4431", "spaces between them: “4 4 3 1”"), ("52", "write “1-52”")]
)
def test_one_long_number_is_not_taken_for_a_deck(owner, deck, hint):
    for address in ("/highcard/", "/highcard/simulate/"):
        assert hint in text(owner.post(address, {"deck": deck, "games": 1}))


def test_an_unshuffled_deck_is_refused_to_a_person_with_the_reason(owner):
    page = owner.post("/highcard/", {"deck": "1-6", "shuffle": "no", "sit": ""})
    assert "would know every hand" in text(page)


def test_you_see_the_card_that_you_chose_and_nobody_else_does(owner, stranger):
    sent = {"deck": "1-6", "name": ["Ann", "Bo"], "who": ["person", "friend"], "people": "choose"}
    address = owner.post("/highcard/", sent).url
    join(stranger, address, "Bo")
    card = owner.get(address).context["live"].view.choices[-1].card
    move(owner, address, seat=0, card=card)
    assert f"You chose {card}" in text(owner.get(address))
    assert stranger.get(address).context["live"].view.chosen is None


def test_taking_a_seat_after_change_leaves_the_seed_behind(owner):
    assert owner.post("/highcard/", {"deck": "1-6", "seed": 987, "sit": ""}).url.startswith("/play/")
