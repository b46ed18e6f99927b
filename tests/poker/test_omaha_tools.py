"""Omaha in the deal, Who won? and Side pots: on pages, in the API, and saved."""

import re

import pytest

from games.lobby.models import SavedGame
from tests.html import rows, text, value

pytestmark = pytest.mark.django_db

DEAL = "/poker/holdem/cash/dealtoriver/"
# In Hold'em, Ann's ace of hearts would make the best flush.
SHOWDOWN = {
    "variant": "omaha",
    "board": "Kh9h4h2h7c",
    "hands": ["AhQsJd3c", "7s7d8c8d"],
    "names": ["Ann", "Bo"],
}
TWO_BOARDS = (
    "/poker/pots/?variant=omaha&board=Kh9h4h2h7c&second_board=Kh9h4hAsAd"
    "&name=Ann&put_in=50&hand=AhQsJd3c&name=Bo&put_in=50&hand=7s7d8c8d&name=Cy&put_in=1&hand=folded"
)


def test_the_api_judges_and_saves_a_showdown(api, client):
    players = api.post("poker/showdown", **SHOWDOWN).json()["players"]
    assert [(each["hand"], each["winner"]) for each in players] == [
        ("Ace High", False),
        ("Three Sevens", True),
    ]
    assert api.with_token().post("poker/showdown/save", **SHOWDOWN).status_code == 201
    saved = SavedGame.objects.get()
    assert (saved.setup, saved.winning_hand) == ({"variant": "omaha"}, "threeofakind")
    for step in range(1, 6):
        assert client.get(f"/saved/{saved.slug}/", {"step": step}).status_code == 200
    page = text(client.get(f"/saved/{saved.slug}/"))
    assert "Bo wins with Three Sevens" in page
    assert "One card of a suit is no flush" in page


def test_a_deal_is_the_same_on_the_page_in_the_api_and_saved(api, owner):
    asked = {"variant": "omaha", "players": 11, "seed": 3}
    dealt = api.post("poker/deal", **asked).json()["players"]
    assert {len(each["cards"]) for each in dealt} == {4}
    page = owner.get(f"{DEAL}11?seed=3&variant=omaha")
    assert all(each["reason"] in text(page) for each in dealt)
    assert rows(owner.get(owner.post(value(page, "link")).url)) == rows(page)
    assert api.with_token().post("poker/deal/save", **asked).status_code == 201
    assert [each.setup for each in SavedGame.objects.all()] == [{"seed": "3", "variant": "omaha"}] * 2


def test_the_page_marks_the_two_cards_that_play_and_links_to_omaha_equities(client):
    page = client.get("/poker/showdown/?variant=omaha").content.decode()
    held = re.findall(r'<td class="hole">(.*?)</td>', page)[1:]
    assert [cards.count(", plays") for cards in held] == [2, 2]
    streets = re.search(r'hx-get="([^"]*streets[^"]*)"', page)[1].replace("&amp;", "&")
    assert rows(client.get(streets))[-1][-1].startswith("100")


def test_the_board_has_no_hand_of_its_own(client):
    page = client.get("/poker/showdown/?variant=omaha&board=9c8d7c6h5d&hand=AsAdKh2c")
    assert "Straight" not in rows(page)[1][2]


def test_side_pots_with_two_boards_are_saved_whole(owner):
    page = owner.get(TWO_BOARDS)
    assert [row[2] for row in rows(page, 2)[1:]] == ["50", "51", "0"]
    saved = owner.post(value(page, "link"), follow=True)
    assert [rows(saved, table) for table in range(3)] == [rows(page, table) for table in range(3)]
    assert "K♥9♥4♥A♠A♦ Second board" in text(saved)
    assert SavedGame.objects.values_list("title", "winning_hand").get() == (
        "Omaha pots for 3",
        "threeofakind",
    )


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        (f"{DEAL}12?variant=omaha", "In Omaha, the number of players"),
        (f"{DEAL}4?variant=stud", "stud"),
        ("/poker/showdown/?variant=stud&board=Kh9h4h&hand=AhQs", "stud"),
        ("/poker/showdown/?variant=stud", "stud"),
        ("/poker/showdown/?variant=omaha&board=Kh9h4h&hand=AhQs", "Omaha needs four"),
        ("/poker/pots/?variant=stud&put_in=1&put_in=1&hand=1&hand=2", "stud"),
        ("/poker/pots/?variant=stud", "stud"),
        (TWO_BOARDS.replace("variant=omaha", ""), "choose Omaha"),
        (TWO_BOARDS.replace("AsAd", "As"), "it needs five"),
        (TWO_BOARDS.replace("AsAd", "AsAh"), "twice"),
        (TWO_BOARDS.replace("AsAd", "AsAx"), "not a card"),
    ],
)
def test_a_page_says_what_is_wrong(client, address, cause):
    page = client.get(address)
    assert page.status_code == 400
    assert cause in text(page)


@pytest.mark.parametrize(
    "address",
    ["/poker/holdem/cash/dealtowinninghand/2?handname=pair", "/poker/charts/", "/poker/charts/drill/"],
)
def test_what_is_only_for_holdem_says_so(client, address):
    assert "Hold'em only" in text(client.get(address, follow=True))


def test_a_hunt_does_not_ignore_a_variant(api):
    refusal = api.post("poker/hunt", players=2, hand="pair", variant="omaha")
    assert refusal.json()["error"]["field"] == "variant"
