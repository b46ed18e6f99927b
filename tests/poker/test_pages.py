import pytest

from games.poker.engine import best_hand, parse_cards
from games.poker.services import deals as services
from games.poker.views.deals.rankings import EXAMPLES
from tests.html import rows, text, value

DEAL = "/poker/holdem/cash/dealtoriver/"
HUNT = "/poker/holdem/cash/dealtowinninghand/"


def test_the_community_comes_first_then_players_from_best_to_worst(client):
    table = rows(client.get(f"{DEAL}2?seed=0"))
    assert table[0] == ["Player", "Cards", "Hand", "Kickers", "Winner"]
    assert [(row[0], row[1], row[3], row[4]) for row in table[1:]] == [
        ("Community", "5♠6♥A♥Q♠K♠", "", ""),
        ("Player 1", "6♦6♣", "A♥K♠", "Winner"),
        ("Player 2", "7♣J♠", "K♠Q♠J♠7♣", ""),
    ]


def test_only_the_winning_five_are_lit_on_the_felt(client):
    felt = client.get(f"{DEAL}2?seed=0").content.decode().partition("<table")[0]
    assert felt.count(", plays") == 5
    assert 'aria-label="queen of spades"' in felt


@pytest.mark.parametrize("players", range(2, 24))
def test_everyone_has_a_seat_and_a_row(client, players):
    page = client.get(f"{DEAL}{players}")
    assert len(rows(page)) == players + 2
    assert page.content.decode().count('<div class="seat') == players


def test_the_link_repeats_the_deal(client):
    page = client.get(f"{DEAL}9")
    assert rows(client.get(value(page, "link"))) == rows(page)
    assert rows(client.get(f"{DEAL}9")) != rows(page)


def test_the_form_moves_the_number_of_players_into_the_address(client):
    assert client.get(f"{HUNT}?players=4&handname=flush").url == f"{HUNT}4?handname=flush"


def test_a_split_marks_every_winner(client):
    table = rows(client.get("/poker/showdown/?board=QsQd8h8cKd&hand=Jh3c&hand=Tc4d"))
    assert [row[4] for row in table[2:]] == ["Split", "Split"]


def test_a_flop_shows_who_is_ahead(client):
    page = client.get("/poker/showdown/?board=Kd7h2c&hand=AhAd&hand=7s7d&name=&name=Bo")
    assert "Bo is ahead on the flop with Three Sevens" in text(page)
    assert [row[4] for row in rows(page)[2:]] == ["Ahead", ""]


def test_a_refused_showdown_keeps_what_was_typed(client):
    page = client.get(
        "/poker/showdown/", {"board": "Kd 7h 2c", "hand": ["Ah Ad", "kd 3s"], "name": ["<b>", ""]}
    )
    assert page.status_code == 400
    assert "The king of diamonds (Kd) is given twice: on the board and in Player 2's hand." in text(page)
    assert all(typed in page.content.decode() for typed in ('"Kd 7h 2c"', '"kd 3s"', '"&lt;b&gt;"'))


def test_a_name_stays_text(client):
    page = client.get("/poker/showdown/", {"board": "Kd7h2c", "hand": "AhAd", "name": "<script>x</script>"})
    assert rows(page)[2][0] == "<script>x</script>"
    assert b"<script>x" not in page.content


def test_a_hunt_says_which_deal_won(client):
    page = text(client.get(f"{HUNT}10?handname=straightflush&seed=1"))
    assert "A straight flush won deal 446" in page
    assert "hands a second" in page


def test_a_hunt_that_runs_out_of_time_offers_to_go_on(client, monkeypatch):
    monkeypatch.setattr(services, "HUNT_SECONDS", 0)
    page = client.get(f"{HUNT}23?handname=highcard")
    assert "High card won none of 65,536 deals" in text(page)
    assert "never will" in text(page)
    assert "none of 131,072 deals" in text(client.get(f"{HUNT}23{value(page, 'go-on')}"))


def test_the_biased_shuffle_fails_beside_the_real_one(client):
    page = text(client.get("/poker/shuffle/?shuffles=20,000"))
    assert page.count("Over 20,000 shuffles") == 2
    assert "A well-known mistake✕ Fails" in page.replace(" ✕", "✕")


def test_the_rankings_show_true_examples_and_odds(client):
    for slug, (cards, _) in EXAMPLES.items():
        hand = best_hand(parse_cards(cards))
        assert slug == ("royalflush" if hand.is_royal else hand.category.slug)
    royal = rows(client.get("/poker/rankings/"))[1]
    assert royal[2].startswith("1 in 649,740")
    assert royal[3].startswith("1 in 30,940")


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        (f"{DEAL}1", "from 2 to 23, not 1"),
        (f"{DEAL}24", "from 2 to 23, not 24"),
        (f"{DEAL}ten", "not “ten”"),
        (f"{DEAL}?players=x", "not “x”"),
        (f"{DEAL}5?seed=lucky", "not “lucky”"),
        (f"{HUNT}5?handname=jackpot", "“jackpot” is not a poker hand"),
        (f"{HUNT}5?start=-1", "not “-1”"),
        ("/poker/shuffle/?shuffles=1000001", "from 1,000 to 1,000,000"),
        ("/poker/showdown/?board=AhKdQc", "from 1 to 23 hands"),
    ],
)
def test_a_bad_address_is_explained(client, address, cause):
    page = client.get(address)
    assert page.status_code == 400
    assert cause in text(page)
