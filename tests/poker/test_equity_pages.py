import pytest

from games.kit.cards import DECK
from games.poker.services import equity as services
from tests.html import rows, text, value


def test_the_api(api):
    answer = api.post("poker/equity", ranges=["AhKh", "AA,AKs"], board="Qh Jh Th", seed=7).json()
    assert answer == {
        "exact": True,
        "samples": 0,
        "seed": "7",
        "players": [
            {"equity": 1, "win": 1, "tie": 0, "combos": 1, "std_error": 0},
            {"equity": 0, "win": 0, "tie": 0, "combos": 10, "std_error": 0},
        ],
    }


def test_the_address_holds_the_question(owner):
    page = owner.get("/poker/equity/", {"range": ["AhKh", "QsQd", ""], "board": "2h 7h 9c 3s"})
    assert [row[1] for row in rows(page)[1:]] == ["34.09%", "65.91%"]  # 15 outs in 44.
    assert "15 outs" in text(page)
    assert ["Flush", "20.45%", "0.00%"] in rows(page, 3)
    assert rows(owner.get(value(page, "link"))) == rows(page)


def test_a_sampled_answer_says_so_and_its_link_repeats_it(owner):
    page = owner.get("/poker/equity/", {"range": ["15%"] * 3})
    assert "1,000,000 random deals" in text(page)
    assert rows(owner.get(value(page, "link"))) == rows(page)


def test_before_the_flop_only_the_final_hands_are_sampled(owner):
    page = owner.get("/poker/equity/", {"range": ["AA,72o", "random"]})
    assert "Exact" in text(page)
    assert rows(page, 1)[0][0] == "AA 85"
    assert "Ends with (sampled)" in text(page)


def test_a_refusal_keeps_the_form(owner):
    page = owner.get("/poker/equity/", {"range": ["AA", "<QQ>"], "dead": "2c"})
    assert page.status_code == 400
    assert b'value="&lt;QQ&gt;"' in page.content
    assert b'value="2c"' in page.content


def test_refining_draws_more_deals(owner, worker, monkeypatch):
    monkeypatch.setattr(services, "REFINED_BATCHES", 3)
    address = owner.post("/poker/equity/", {"range": ["random"] * 3, "board": "2c3c4c"}).url
    assert "0% done" in text(owner.get(address))
    worker()
    assert "3,000,000 random deals" in text(owner.get(address))


def test_ranges_are_kept_by_name_for_their_owner(owner, stranger):
    for held in ("AA", "qq kk aa"):
        owner.post("/poker/equity/", {"range": ["22", held], "seat": 2, "range_name": "My opens", "keep": ""})
    assert owner.get("/poker/equity/").context["saved"] == {"My opens": "QQ+"}
    stranger.post("/poker/equity/", {"forget": "My opens"})
    assert "My opens" not in text(stranger.get("/poker/equity/"))
    assert "My opens" in text(owner.get("/poker/equity/"))
    owner.post("/poker/equity/", {"forget": "My opens"})
    assert owner.get("/poker/equity/").context["saved"] == {}


def test_equity_street_by_street(client):
    page = client.get("/poker/equity/streets/?hand=AhKh&hand=QsQd&board=2h7h9c3sAd")
    assert rows(page)[1][1:] == ["46.2%", "54.1%", "34.1%", "100.0%"]


@pytest.mark.parametrize(("players", "linked"), [(10, True), (11, False)])
def test_a_deal_links_to_it_up_to_ten_players(client, players, linked):
    assert ("street by street" in text(client.get(f"/poker/holdem/cash/dealtoriver/{players}"))) == linked


def test_combos_on_the_page_are_those_that_can_be_held(client):
    # Three aces make three pairs, and the two kings that are left make one.
    page = client.get("/poker/equity/", {"range": ["KsQd", "AA,KK"], "board": "Ah7c2d", "dead": "Kh"})
    assert [row[-1] for row in rows(page)[1:]] == ["1", "4 of 12"]
    read = client.post(
        "/poker/equity/range/", {"text": "AA,KK", "seen": ["Ah7c2d", "Kh", "KsQd", "Q?"]}
    ).json()
    assert (read["possible"], read["combos"]) == (4, 12)


WRAP = {"variant": "omaha", "range": ["JhTd7c6s", "AcAdKhKs"], "board": "9c8d2h2s"}


def test_omaha_in_the_api(api):
    answer = api.post("poker/equity", variant="omaha", ranges=WRAP["range"], board=WRAP["board"]).json()
    assert (answer["exact"], [player["equity"] for player in answer["players"]]) == (True, [0.5, 0.5])
    assert not api.post("poker/equity", variant="omaha", ranges=["JhTd7c6s", "random"]).json()["exact"]
    refusal = api.post("poker/equity", variant="stud", ranges=["AA", "KK"])
    assert (refusal.status_code, "Choose holdem or omaha" in refusal.content.decode()) == (400, True)


def test_the_omaha_page_shows_outs_and_its_link_keeps_the_game(client):
    page = client.get("/poker/equity/", WRAP)
    assert [row[1] for row in rows(page)[1:]] == ["50.00%", "50.00%"]  # 20 outs in 40.
    assert "20 outs" in text(page)
    assert "The range grid and saved ranges are for Hold'em only" in text(page)
    assert rows(client.get(value(page, "link"))) == rows(page)


@pytest.mark.parametrize(
    ("query", "status", "words"),
    [
        ({"variant": "omaha"}, 200, "Exact"),
        ({"variant": "omaha", "range": ["AA", "random"]}, 400, "Write four cards"),
        ({"variant": "stud"}, 400, "Choose holdem or omaha"),
    ],
)
def test_choosing_a_game(client, query, status, words):
    page = client.get("/poker/equity/", query)
    assert (page.status_code, words in text(page)) == (status, True)


def test_a_refined_omaha_answer_is_still_omaha(owner, worker, monkeypatch):
    monkeypatch.setattr(services, "REFINED_BATCHES", 2)
    address = owner.post("/poker/equity/", {"variant": "omaha", "range": ["random"] * 2}).url
    worker()
    page = owner.get(address)
    assert ("2,000,000 random deals" in text(page), rows(page)[1][-1]) == (True, "270,725")
    assert b'name="variant" value="omaha"' in page.content


def test_omaha_street_by_street(client):
    query = {"variant": "omaha", "hand": WRAP["range"], "board": WRAP["board"] + "Qs"}
    page = client.get("/poker/equity/streets/", query)
    assert rows(page)[1][-2:] == ["50.0%", "100.0%"]
    assert b"?variant=omaha&amp;range=JhTd7c6s" in page.content


def test_eleven_omaha_hands_have_streets_but_no_links_to_the_calculator(client):
    cards = [str(card) for card in DECK]
    hands = ["".join(cards[seat:44:11]) for seat in range(11)]
    page = client.get(
        "/poker/equity/streets/", {"variant": "omaha", "hand": hands, "board": "".join(cards[47:])}
    )
    assert (len(rows(page)), b"range=" in page.content) == (12, False)
