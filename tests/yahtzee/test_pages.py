from itertools import count

import pytest

from games.lobby.models import LogEntry, SavedGame
from games.yahtzee.engine import CATEGORIES, game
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
    for _ in range(2):
        move(owner, address, version=seen, action="roll")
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
    assert rows(owner.get("/saved/"), 1)[1] == ["Ann", "2", "285", "277.5"]
    assert rows(admin_client.get("/admin/yahtzee/savedyahtzeegame/scores/"))[1] == [
        "Ann",
        "2",
        "285",
        "277.5",
    ]
    assert "Ann" not in text(stranger.get("/saved/"))
    assert "7 in Chance" in text(
        admin_client.get(f"/admin/lobby/savedgame/{SavedGame.objects.first().pk}/change/")
    )

    assert "Undo the last box" in text(owner.get(address, follow=True))
    move(owner, address, action="take_back", version=SavedGame.objects.first().version)
    assert rows(owner.get("/saved/"), 1)[1] == ["Ann", "1", "285", "285.0"]
