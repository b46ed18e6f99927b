import pytest

from games.lobby.models import SavedGame
from games.poker.engine.ranking import dealing
from tests.html import rows, text


def test_a_saved_deal_has_a_round_log(owner, saved_deal):
    assert rows(owner.get(saved_deal), 1)[1:] == [
        ["Hole cards", "6♦A♣ Ann K♠6♠ Bo"],
        ["Flop", "J♦9♠4♦"],
        ["Turn", "6♣"],
        ["River", "Q♥"],
        ["Showdown", "6♦6♣A♣Q♥J♦ Ann wins: Pair of Sixes"],
    ]


@pytest.mark.parametrize(
    ("step", "shown", "to_come"),
    [
        (1, "The hole cards are dealt", "J♦"),
        (2, "Ann is ahead on the flop with Ace High", "6♣"),
        (3, "Ann is ahead on the turn with a Pair of Sixes", "Q♥"),
        (5, "Ann wins with a Pair of Sixes", "Ahead"),
    ],
)
def test_each_step_shows_no_later_card(owner, saved_deal, step, shown, to_come):
    page = text(owner.get(saved_deal, {"step": step}))
    assert shown in page
    assert to_come not in page


@pytest.mark.parametrize("step", ["0", "6", "x"])
def test_a_step_that_is_not_there_is_refused(owner, saved_deal, step):
    assert owner.get(saved_deal, {"step": step}).status_code == 400


def test_a_replay_reads_its_cards_and_never_deals_again(owner, monkeypatch):
    address = "/poker/holdem/cash/dealtoriver/4?seed=42"
    dealt, saved = rows(owner.get(address)), owner.post(address).url
    monkeypatch.setattr(dealing, "shuffled", lambda deck, source: list(deck))
    assert rows(owner.get(saved)) == dealt


def test_a_saved_hunt_is_titled_by_its_deal(owner):
    page = owner.post("/poker/holdem/cash/dealtowinninghand/10?seed=1&start=445", follow=True)
    assert "A straight flush won deal 446" in text(page)
    assert SavedGame.objects.get().winning_hand == "straightflush"


def test_a_saved_flop_has_no_winner_yet(owner):
    page = owner.post("/poker/showdown/?board=Kd7h2c&hand=AhAd&hand=7s7d", follow=True)
    assert [row[0] for row in rows(page, 1)[1:]] == ["Hole cards", "Flop"]
    assert SavedGame.objects.values_list("winners", "winning_hand").get() == ("", "")


def test_looking_saves_nothing(owner):
    for address in ("/", "/poker/holdem/cash/dealtoriver/4", "/poker/showdown/", "/saved/"):
        assert "cardsite_visitor" not in owner.get(address).cookies
    assert not SavedGame.objects.exists()
