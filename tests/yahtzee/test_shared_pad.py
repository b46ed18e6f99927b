"""Two phones on one scorepad, each sending what it chose before it saw the other's score."""

import pytest

from games.lobby.models import LogEntry
from games.yahtzee.engine import CATEGORIES
from tests.html import rows, text
from tests.live import join, move, version


@pytest.fixture
def pad(owner, stranger):
    address = owner.post("/yahtzee/scorepad/", {"name": ["Ann", "Bo"], "who": ["person", "friend"]}).url
    join(stranger, address, "Bo")
    return address


def totals(client, pad):
    return rows(client.get(pad))[-1][1:]


def test_scores_chosen_at_the_same_time_are_all_written(owner, stranger, pad):
    seen = version(owner, pad)
    move(owner, pad, version=seen, seat=0, category="full_house", points=25)
    move(stranger, pad, version=seen, seat=1, category="full_house", dice="22333")
    move(owner, pad, version=seen, seat=0, category="large_straight", choice=40)
    assert totals(owner, pad) == ["65", "25"]


@pytest.mark.parametrize("score", [{"points": 9}, {"choice": 9}, {"dice": "33312"}])
def test_the_same_score_sent_twice_is_one(owner, pad, score):
    seen = version(owner, pad)
    answers = [move(owner, pad, version=seen, seat=0, category="threes", **score) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [302, 302]
    assert LogEntry.objects.count() == 1


@pytest.mark.parametrize("score", [{"points": 12}, {"dice": "33332"}])
def test_another_score_for_a_box_that_was_filled_meanwhile_is_refused_in_words(owner, pad, score):
    seen = version(owner, pad)
    move(owner, pad, version=seen, seat=0, category="threes", points=9)
    answer = move(owner, pad, version=seen, seat=0, category="threes", **score)
    assert answer.status_code == 409
    assert "Threes is already filled for Ann, with 9" in text(answer)
    assert totals(owner, pad) == ["9", "0"]


def test_the_last_score_of_all_sent_twice_is_one(owner):
    pad = owner.post("/yahtzee/scorepad/", {"name": ["Ann"], "who": ["person"]}).url
    for category in CATEGORIES[:-1]:
        move(owner, pad, seat=0, category=category, points=0)
    sent = {"version": version(owner, pad), "seat": 0, "category": "chance", "points": 22}
    answers = [owner.post(pad, sent, headers={"Accept": "application/json"}) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 200]
    assert LogEntry.objects.count() == 13


def test_nobody_writes_on_the_card_of_another_phone(owner, stranger, pad):
    move(owner, pad, seat=0, category="threes", points=9)
    assert move(stranger, pad, seat=0, category="fours", points=8).status_code == 403
    assert move(stranger, pad, seat=0, category="threes", points=9).status_code in (400, 403)


@pytest.mark.parametrize("late", [{"action": "take_back", "seat": 0}, {"category": "ones", "points": 3}])
def test_an_undo_or_a_score_that_names_no_card_needs_the_latest_version(owner, pad, late):
    move(owner, pad, seat=0, category="threes", points=9)
    seen = version(owner, pad)
    move(owner, pad, seat=0, category="fours", points=8)
    answer = move(owner, pad, version=seen, **late)
    assert answer.status_code == 409
    assert "already moved on" in text(answer)
    assert totals(owner, pad) == ["17", "0"]


@pytest.mark.django_db
def test_a_programs_stale_score_is_still_not_applied(api):
    host = api.with_token()
    game = host.post("yahtzee/games", players=[{"name": "Ann"}], scorepad=True).json()
    sent = {"version": game["version"], "action": "score", "seat": 0, "points": 0}
    answers = [host.post(f"yahtzee/games/{game['id']}/moves", category=box, **sent) for box in CATEGORIES[:2]]
    assert [answer.json()["applied"] for answer in answers] == [True, False]


def test_wrong_dice_are_refused_and_kept(owner, pad):
    page = owner.get(pad, {"dice": "12347"})
    assert "not 7" in text(page)
    assert b'value="12347"' in page.content


def test_a_refused_score_comes_back_to_its_box(owner, pad):
    page = move(owner, f"{pad}?seat=0&box=full_house", seat=0, category="full_house", points=20)
    assert "Full house for Ann" in text(page)
    assert "It takes 0 or 25" in text(page)


def test_without_script_the_pad_does_not_reload_under_somebody_typing(owner, pad):
    assert b'http-equiv="refresh"' not in owner.get(pad).content


def test_the_note_on_keys_is_the_pads_own(owner, pad):
    page = text(owner.get(pad))
    assert "Press a box to fill it" in page
    assert "R rolls" not in page


@pytest.mark.parametrize(("choice", "total"), [("12", "12"), ("", "0")])
def test_a_change_sent_twice_is_one(owner, pad, choice, total):
    seen = version(owner, pad)
    move(owner, pad, seat=0, category="threes", points=9)
    for _ in range(2):
        answer = move(owner, pad, version=seen, action="correct", seat=0, category="threes", choice=choice)
        assert answer.status_code == 302
    assert (LogEntry.objects.count(), totals(owner, pad)[0]) == (2, total)


def test_undo_says_what_it_will_undo(owner, stranger, pad):
    move(owner, pad, seat=0, category="threes", points=9)
    assert "Undo Ann's 9 in Threes" in text(owner.get(pad))
    move(owner, pad, action="correct", seat=0, category="threes", points=12)
    assert "Undo the change to Ann's Threes" in text(owner.get(pad))
    assert "Undo" not in text(stranger.get(pad))
    assert "Ann changes Threes to 12" in text(stranger.get(pad))


def test_asking_for_the_scores_of_dice_writes_nothing_and_keeps_the_token_out_of_the_address(owner, pad):
    answer = move(owner, pad, show="seat dice", seat=0, dice="33355", csrfmiddlewaretoken="secret")
    assert (answer.url, LogEntry.objects.count()) == (f"{pad}?seat=0&dice=33355", 0)
