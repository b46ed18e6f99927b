"""Playing again, joining by the name that a seat was kept for, and deleting a game in play."""

import pytest

from games.lobby.models import SavedGame
from tests.html import text
from tests.live import join

POLL = {"HX-Request": "true"}


def finish(host, address):
    for seat in (0, 1):
        host.post(address, {"seat": seat, "to": "top"})


@pytest.fixture
def invitation(owner):
    return owner.post("/highcard/", {"deck": "1-6", "name": ["Ann", "Bo"], "who": ["person", "friend"]}).url


@pytest.fixture
def first(owner, stranger, invitation):
    join(stranger, invitation, "Bo")
    finish(owner, invitation)
    return invitation


def test_after_a_rematch_has_finished_play_again_starts_another_from_any_of_them(owner, stranger, first):
    played = [first]
    for _ in range(3):
        again = owner.post(f"{first}again/").url
        assert again not in played
        assert {stranger.post(f"{earlier}again/").url for earlier in played} == {again}
        finish(owner, again)
        played.append(again)
    assert (SavedGame.objects.count(), SavedGame.objects.filter(in_play=True).count()) == (4, 0)


def test_the_friend_is_told_of_a_rematch_and_a_spectator_is_not(owner, stranger, client, first):
    assert f'hx-get="{first}again/"'.encode() in stranger.get(first, follow=True).content
    assert stranger.get(f"{first}again/", headers=POLL).status_code == 204
    again = owner.post(f"{first}again/").url
    owner.get(again)
    for page in (stranger.get(f"{first}again/", headers=POLL), stranger.get(first, follow=True)):
        assert "A rematch has begun, with Ann." in text(page)
    client.cookies.clear()
    assert client.get(f"{first}again/", headers=POLL).status_code == 204
    finish(owner, again)
    assert "rematch" not in text(stranger.get(first, follow=True))


def test_a_name_typed_for_a_friend_is_offered_to_them(owner, stranger):
    sent = {"name": ["Ann", "", "Bo", "Cy"], "who": ["person", "friend", "friend", "friend"]}
    address = owner.post("/yahtzee/", sent).url
    page = text(stranger.get(address))
    assert ("I am Bo" in page, "I am Cy" in page, "I am Player 2" in page) == (True, True, False)
    join(stranger, address, "cy")
    assert [seat.name for seat in stranger.get(address).context["live"].open_seats] == ["Player 2", "Bo"]


def test_a_game_in_play_offers_delete_to_those_who_take_part(owner, stranger, invitation):
    delete = f"{invitation.replace('play', 'saved')}delete/"
    assert f'action="{delete}"'.encode() in owner.get(invitation).content
    assert "Delete this game" in text(owner.get(invitation))
    assert "Delete this game" not in text(stranger.get(invitation))
    owner.post(delete)
    assert owner.get(invitation).status_code == 404


def test_play_again_does_not_lead_back_into_a_rematch_that_you_deleted(owner, stranger, first):
    deleted = owner.post(f"{first}again/").url
    owner.post(f"{deleted.replace('play', 'saved')}delete/")
    again = owner.post(f"{first}again/").url
    assert again != deleted
    assert stranger.post(f"{first}again/").url == again


def test_a_results_page_follows_its_game_back_into_play(owner, invitation):
    assert owner.get(f"{invitation}again/", headers=POLL)["HX-Redirect"] == invitation
    assert (owner.post(f"{invitation}again/").url, SavedGame.objects.count()) == (invitation, 1)


def test_a_newcomer_takes_neither_a_seat_kept_for_another_nor_their_name(owner, stranger):
    address = owner.post("/yahtzee/", {"name": ["Mum", "J", ""], "who": ["person", "friend", "friend"]}).url
    assert "already called" in text(join(stranger, address, "mum"))
    join(stranger, address, "Tom")
    assert stranger.get(address).context["live"].names == ["Mum", "J", "Tom"]
