"""Copies of a hand add to each other, and a PokerNow log's cards stay with the player whose log it is."""

import random

import pytest
from django.test import Client

from games.poker.histories import read_text
from games.poker.models import HandCopy, KeptHand
from tests.html import text
from tests.lobby.test_accounts import sign_in, sign_up
from tests.poker.histories.samples import ANN, BO, NOW, STARS, ZOE, changed, log, stars
from tests.poker.importing import counts, download, listed, upload

pytestmark = pytest.mark.django_db

BARE = changed(STARS, "Dealt to Ann [Ah Kh]\n", "")
BOS = changed(STARS, "Dealt to Ann [Ah Kh]", "Dealt to Bo [4c 5c]")
SHOWN = [
    *(entry.replace("#4", "#5").replace("abc4", "abc5").replace("10♥, K♥", "A♠, A♦") for entry in NOW[:-1]),
    f"{ANN} shows a A♦, A♠.",
    "-- ending hand #5 --",
]
WITHOUT_CARDS = [entry for entry in NOW if not entry.startswith("Your hand")]


def known(client):
    """For each hand, the oldest first: who you are, and whose cards are known."""
    hands = [client.get(address).context["hand"] for address in listed(client)[::-1]]
    return [
        (
            None if hand.you is None else hand.names[hand.you],
            {hand.names[seat]: "".join(cards) for seat, cards in hand.cards.items()},
        )
        for hand in sorted(hands, key=lambda hand: hand.id)
    ]


def test_a_fuller_copy_adds_its_cards_and_takes_them_back(owner):
    owner.post(upload(owner, log(WITHOUT_CARDS)).url, {"you": "Ann"})
    fuller = upload(owner, log(NOW)).url
    assert (counts(owner, fuller), known(owner)) == ((0, 1, 0), [("Ann", {"Ann": "ThKh"})])
    assert len(listed(owner, cards="KTs")) == 1
    owner.post(fuller, {"delete": ""})
    assert (known(owner), listed(owner, cards="KTs")) == ([("Ann", {})], [])


def test_in_any_order_a_hand_knows_just_what_its_imports_do(owner):
    chance, held = random.Random(3), {}
    shown = {"Ann": "AhKh", "Zoë": "KsQs"}
    for _ in range(40):
        if held and chance.random() < 0.45:
            owner.post(report := chance.choice(list(held)), {"delete": ""})
            del held[report]
        else:
            files = chance.choices([STARS, BARE, BOS], k=chance.randint(1, 2))
            held[upload(owner, *files).url] = files
        files = [each for files in held.values() for each in files]
        you = next(("Ann" if each == STARS else "Bo" for each in files if each != BARE), None)
        assert known(owner) == [(you, shown | ({"Bo": "4c5c"} if BOS in files else {}))] * bool(held)


def test_copies_that_know_the_same_are_not_stored(owner):
    upload(owner, STARS, STARS)
    upload(owner, download(owner, **{"as": "phh-with-rake"}))
    assert (KeptHand.objects.count(), HandCopy.objects.count()) == (1, 0)


def test_a_copy_that_contradicts_the_first_changes_nothing(owner):
    upload(owner, BOS, changed(BOS, "4c 5c", "4d 5d"))
    assert known(owner)[0][1]["Bo"] == "4c5c"


@pytest.mark.parametrize(("you", "cards"), [("Ann", {"Ann": "ThKh"}), ("Bo", {})])
def test_a_logs_cards_go_only_to_the_player_who_showed_them(owner, you, cards):
    owner.post(upload(owner, log(NOW + SHOWN)).url, {"you": you})
    assert known(owner)[0] == (you, cards)


def test_nor_do_they_go_to_one_who_showed_others():
    other = [entry.replace(f"{ANN} shows a A♦, A♠.", f"{ZOE} shows a 2♦, 3♦.") for entry in SHOWN]
    hand = next(each for each in read_text(log(NOW + other)) if each.id == "abc4")
    assert [bool(hand.played_by(hand.names.index(name)).cards) for name in ("Ann", "Bo", "Zoë")] == [
        True,
        True,
        False,
    ]


def test_two_players_logs_of_one_game_add_up(owner):
    bos = [
        entry.replace("10♥, K♥", "4♣, 5♣").replace("Your hand is A♠, A♦", "Your hand is 9♣, 9♦")
        for entry in NOW + SHOWN
    ]
    bos.insert(-1, f"{BO} shows a 9♣, 9♦.")
    owner.post(upload(owner, log(NOW + SHOWN), log(bos)).url, {"you": "Bo"})
    assert known(owner)[0][1]["Bo"] == "4c5c"


@pytest.mark.parametrize("answered", ["the guest", "the account"])
def test_an_answer_and_the_fuller_copy_survive_signing_in(owner, answered):
    sign_up(account := Client())
    reports = {
        "the account": (account, upload(account, log(WITHOUT_CARDS)).url),
        "the guest": (owner, upload(owner, log(NOW)).url),
    }
    client, report = reports[answered]
    client.post(report, {"you": "Ann"})
    sign_in(owner)
    assert known(account) == [("Ann", {"Ann": "ThKh"})]
    assert "does not say which player you are" not in text(account.get("/poker/hands/"))
    account.post(reports["the guest"][1], {"delete": ""})
    assert known(account) == [("Ann", {})]


def test_none_of_these_is_an_answer(owner):
    report = upload(owner, log(NOW)).url
    assert "does not say which player you are" in text(owner.get("/poker/hands/"))
    assert "You are none of the players" in text(owner.post(report, {"you": ""}, follow=True))
    assert "does not say which player you are" not in text(owner.get("/poker/hands/"))
    owner.post(report, {"you": "Ann"})
    assert known(owner) == [("Ann", {"Ann": "ThKh"})]


def test_a_hand_with_a_short_big_blind_is_not_doubled_by_its_export(owner):
    action = (
        "Bo: posts small blind $0.50 / Cy: posts big blind $0.60 and is all-in / "
        "Dealt to Ann [Ah Kh] / Ann: calls $1 / "
        "Bo: raises $4 to $5 / Ann: calls $4 / *** FLOP *** [2c 8d 9s] / Bo: bets $5 / Ann: folds / "
        "*** TURN *** [2c 8d 9s] [Kd] / *** RIVER *** [2c 8d 9s Kd] [3c] / "
        "Bo: shows [Ad As] / Cy: shows [7h 2h] / "
        "Bo collected $10.60 from pot"
    )
    upload(
        owner, stars(action, "Total pot $10.60 | Rake $0", seats=(("Ann", 100), ("Bo", 50), ("Cy", "0.60")))
    )
    assert counts(owner, upload(owner, download(owner, **{"as": "phh"})).url) == (0, 1, 0)


def test_deleting_a_copy_that_named_you_leaves_the_answer_given_for_another(owner):
    owner.post(upload(owner, BARE).url, {"you": "Ann"})
    owner.post(upload(owner, STARS).url, {"delete": ""})
    assert known(owner)[0][0] == "Ann"


def test_a_hand_is_found_by_the_date_of_the_copy_that_is_left(owner):
    anns, bos = (changed(each, "#1001", "#250000001001") for each in (STARS, BOS))
    first = upload(owner, anns).url
    upload(owner, changed(bos, "2024/03/09", "2031/01/02"))
    assert KeptHand.objects.count() == 1
    owner.post(first, {"delete": ""})
    assert (
        KeptHand.objects.get().played.year == owner.get(listed(owner)[0]).context["hand"].played.year == 2031
    )
