from itertools import count

import pytest
from django.utils import timezone

from games.lobby.models import LogEntry, SavedGame
from games.yahtzee.engine import CATEGORIES, game
from games.yahtzee.engine.variants import YATZY
from tests.html import rows, text
from tests.live import join, move, version

FORMS = count()  # The same form twice would be a double click.
# Ann's card: 63 above, so 35 more, and 187 below.
CARD = dict(zip(CATEGORIES, [3, 6, 9, 12, 15, 18, 20, 0, 25, 30, 40, 50, 22], strict=True))


@pytest.fixture
def always(monkeypatch):
    """Every die that is rolled shows a six."""
    monkeypatch.setattr(game, "roll", lambda count, source: (6,) * count)


def start(client, *who, at="/yahtzee/"):
    return client.post(
        at, {"name": ["Ann", "Bo", "Cy"][: len(who)], "who": who, "csrfmiddlewaretoken": next(FORMS)}
    ).url


def fill(client, address, card):
    for category, points in card.items():
        response = move(client, address, seat=0, category=category, points=points)
    return response


def test_a_roll_is_scored_and_saved(owner):
    page = owner.get("/yahtzee/score/", {"dice": "⚀⚀⚀⚁⚂"})
    assert [row[1] for row in rows(page)[1:]] == list("3230008000008")
    assert rows(owner.post("/yahtzee/score/?dice=11123", follow=True)) == rows(page)
    assert "At best 8" in text(owner.get("/saved/"))


def test_a_refused_roll_is_kept(client):
    page = client.get("/yahtzee/score/", {"dice": "1 2 3 4 7"})
    assert (page.status_code, page.context["typed"]) == (400, "1 2 3 4 7")
    assert "not 7" in text(page)


def test_the_coach_ranks_a_typed_position(client):
    table = rows(client.get("/yahtzee/coach/?dice=22144&rolls_left=1&used=ones&upper=1"))
    assert table[1] == ["Keep 44", "230.58", "Best"]


def test_a_double_click_rolls_once(owner):
    address = start(owner, "person")
    seen = version(owner, address)
    first, second = (move(owner, address, version=seen, action="roll") for _ in range(2))
    assert (first.status_code, second.status_code) == (302, 409)
    assert "already moved on" in text(second)
    assert LogEntry.objects.count() == 1


def test_only_its_owner_takes_a_box_back_and_only_until_the_next_roll(owner, stranger, always):
    address = start(owner, "person", "friend")
    join(stranger, address, "Bo")
    move(owner, address, action="roll")
    move(owner, address, category="ones")
    assert move(stranger, address, action="take_back").status_code == 403
    move(owner, address, action="take_back")
    move(owner, address, category="yahtzee")
    move(stranger, address, action="roll")
    assert "until the next roll" in text(move(owner, address, action="take_back"))
    assert ["Total", "50", "0"] in rows(owner.get(address))


def test_a_game_cannot_be_given_dice(owner):
    address = start(owner, "person")
    assert "only on a scorepad" in text(move(owner, address, dice="66666", category="yahtzee"))


def test_a_game_with_hints_says_so_and_ends_in_a_review(owner, stranger, always):
    address = start(owner, "person", "friend")
    owner.post(address, {"seat": 1, "to": "nobody"})
    move(owner, address, action="roll")
    move(owner, address, action="hint")
    assert rows(owner.get(address))[1][0] == "Score Yahtzee"
    assert "Points to come" not in text(stranger.get(address))
    for category in ["ones", "yahtzee", "sixes", *CATEGORIES[6:11], "chance", *CATEGORIES[1:5]]:
        move(owner, address, category=category)
        move(owner, address, action="roll", version=SavedGame.objects.get().version)

    page = owner.get(address, follow=True)
    assert "Ann wins with 1,365 points" in text(page)
    assert "Hints were used by Ann" in text(page)
    start_at, luck, mistakes, score = (float(row[2].replace("−", "-")) for row in rows(page, 1))
    assert (start_at, start_at + luck + mistakes) == (254.6, pytest.approx(score))
    assert rows(page, 2)[1][:4] == ["Turn 12 rolls left", "66666", "Score Ones", "Score Yahtzee"]
    assert "with hints" in text(owner.get("/saved/"))
    assert ["Total", "50", "0"] in rows(owner.get(page.request["PATH_INFO"], {"step": 6}))


def test_a_scorepad_keeps_totals_refuses_the_impossible_and_undoes(owner):
    address = start(owner, "person", "person", at="/yahtzee/scorepad/")
    assert "Full house cannot hold 20. It takes 0 or 25" in text(
        move(owner, address, category="full_house", points=20)
    )
    move(owner, address, seat=1, category="yahtzee", choice="50")
    move(owner, address, seat=1, category="fours", dice="44444")
    move(owner, address, seat=0, category="chance", points=17)
    assert ["Total", "17", "170"] in rows(owner.get(address))
    for _ in range(2):
        move(owner, address, action="take_back")
    assert ["Total", "0", "50"] in rows(owner.get(address))


def test_scores_are_kept_by_name_and_follow_an_undo(owner, stranger, admin_client):
    for card in (CARD, CARD | {"chance": 7}):
        address = start(owner, "person", at="/yahtzee/scorepad/")
        fill(owner, address, card)
    assert rows(owner.get("/saved/"), 1)[1] == ["Ann", "2", "0", "285", "277.5"]
    assert rows(admin_client.get("/admin/yahtzee/savedyahtzeegame/scores/"))[1] == [
        "Ann",
        "2",
        "0",
        "285",
        "277.5",
    ]
    assert "Ann" not in text(stranger.get("/saved/"))
    assert "7 in Chance" in text(
        admin_client.get(f"/admin/lobby/savedgame/{SavedGame.objects.first().pk}/change/")
    )

    assert "Undo Ann's 7 in Chance" in text(owner.get(address, follow=True))
    move(owner, address, action="take_back", version=SavedGame.objects.first().version)
    assert rows(owner.get("/saved/"), 1)[1] == ["Ann", "1", "0", "285", "285.0"]


def test_playing_again_waits_for_each_players_own_roll(owner, stranger, always):
    address = start(owner, "person", "friend")
    join(stranger, address, "Bo")
    for seat in (0, 1):
        owner.post(address, {"seat": seat, "to": "easy"})
    while SavedGame.objects.filter(in_play=True).update(due=timezone.now()):
        owner.get(address)

    again = stranger.post(f"{address}again/").url
    assert SavedGame.objects.get(in_play=True).due is None
    assert "Ann to play" in text(stranger.get(again))
    assert rows(stranger.get(again))[0] == ["Box", "Ann Away", "Bo"]


def play_all(client, address, boxes):
    for category in boxes:
        move(client, address, action="roll", version=SavedGame.objects.first().version)
        move(client, address, category=category, version=SavedGame.objects.first().version)


def test_yatzy_is_played_reviewed_and_put_to_the_coach(owner, always):
    address = owner.post("/yahtzee/", {"name": ["Ann"], "who": ["person"], "variant": "yatzy"}).url
    assert "turn 1 of 15" in text(owner.get(address))
    play_all(owner, address, YATZY.boxes)
    page = owner.get(address, follow=True)
    assert f"Ann scores {30 + 12 + 18 + 24 + 30 + 50} points" in text(page)
    assert rows(page, 1)[0][2] == "248.4"
    question = page.context["review"].mistakes[0][1]
    assert "Score Yatzy" in text(owner.get(f"/yahtzee/coach/?{question}"))


def test_a_yatzy_roll_is_saved_with_its_own_boxes(owner):
    table = rows(owner.post("/yahtzee/score/?dice=22266&variant=yatzy", follow=True))
    assert [row[1] for row in table[7:]] == ["12", "16", "6", "0", "0", "0", "18", "18", "0"]


def test_the_rules_and_the_blank_card_follow_the_variant(client):
    assert "bonus of 50" in text(client.get("/yahtzee/rules/?variant=yatzy"))
    assert "joker" not in text(client.get("/yahtzee/rules/?variant=yatzy"))
    assert all(
        row[2] != "0"
        for name in ("yahtzee", "yatzy")
        for row in rows(client.get(f"/yahtzee/rules/?variant={name}"))
    )
    assert len(rows(client.get("/yahtzee/scorepad/blank/?variant=yatzy"))) == 1 + 15 + 3


@pytest.mark.django_db
def test_the_coach_says_when_the_target_changes_the_choice(client):
    page = client.get(
        "/yahtzee/coach/", {"dice": "55555", "rolls_left": 1, "used": CATEGORIES[:-1], "need": 26}
    )
    assert rows(page)[1] == ["Keep 5555", "16.7%", "23.50"]
    assert "For points: Score Chance (0.0%)" in text(page)
    assert "need=26" in page.context["link"]


def test_the_last_box_of_a_game_is_taken_back_by_its_owner_alone(owner, stranger, always):
    address = start(owner, "person")
    play_all(owner, address, ["sixes", *CATEGORIES[:5], *CATEGORIES[6:11], "chance", "yahtzee"])
    seen = SavedGame.objects.get().version
    assert "Undo Ann's 50 in Yahtzee" in text(owner.get(address, follow=True))
    assert "Undo" not in text(stranger.get(address, follow=True))
    assert move(stranger, address, action="take_back", version=seen).status_code == 403
    move(owner, address, action="take_back", version=seen)
    assert "Roll (2 left)" in text(owner.get(address))
    assert "Yahtzee scores" not in text(owner.get("/saved/"))


def test_near_the_end_the_card_has_chances_the_hint_plays_to_win_and_the_review_is_your_own(
    owner, stranger, always
):
    address = start(owner, "person", "friend")
    join(stranger, address, "Bo")
    order = [*CATEGORIES[:11], "chance", "yahtzee"]
    for turn, box in enumerate(order[:-1]):
        assert ("Chance to win" in text(owner.get(address))) == (turn >= 8)
        play_all(owner, address, [box])
        play_all(stranger, address, [box])
    assert rows(owner.get(address))[-2][1:] == ["50%", "50%"]
    play_all(owner, address, ["yahtzee"])
    assert rows(owner.get(address))[-2][1:] == ["98%", "2%"]  # A yahtzee, 4.6%, shares the win.
    move(stranger, address, action="roll")
    move(stranger, address, action="hint")
    assert rows(stranger.get(address))[:2] == [
        ["Choice", "To win", "Points to come"],
        ["Score Yahtzee", "50.0%", "50.00"],
    ]
    move(stranger, address, category="yahtzee")
    assert [client.get(address, follow=True).context["seat"] for client in (owner, stranger)] == [0, 1]
