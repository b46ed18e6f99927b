import pytest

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
