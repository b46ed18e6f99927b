from dataclasses import replace

import pytest

from games.highcard.engine import CardGame, GameState
from games.lobby.models import HiddenState, LogEntry, SavedGame
from tests.html import text
from tests.live import game_id, join, move, version, without_tokens


def start(client, who, **fields):
    return client.post("/highcard/", {"deck": "1-6", "name": ["Ann", "Bo"], "who": who, **fields}).url


def stack(deck):
    """Deal these cards instead, to the only game."""
    old = GameState.from_json(HiddenState.objects.get().state["game"])
    fresh = CardGame(deck, old.names, shuffle=False, **dict(old.rules)).state()
    HiddenState.objects.update(state={"game": replace(fresh, chance=None).to_json()})


def test_a_person_flips_against_a_bot_to_the_end_and_plays_again(owner):
    address = start(owner, ["person", "top"])
    stack([5, 2, 1, 6, 4, 3])
    for _ in range(3):
        move(owner, address, seat=0)
    assert "Ann wins with 4 points" in text(owner.get(address, follow=True))
    assert list(LogEntry.objects.values_list("kind", flat=True)) == ["deal", "round", "round", "round", "end"]
    assert owner.post(f"{address}again/").url == owner.post(f"{address}again/").url != address


def test_two_people_choose_at_once_and_a_second_click_does_nothing(owner, stranger):
    address = start(owner, ["person", "friend"], people="choose")
    stack([5, 2, 1, 6, 4, 3])
    join(stranger, address, "Cy")
    seen = version(owner, address)
    for client, seat, card in [
        (owner, 0, 4),
        (owner, 0, 1),
        (stranger, 1, 3),
        (stranger, 1, 6),
        (owner, 0, 5),
    ]:
        move(client, address, version=seen, seat=seat, card=card)
    assert [
        [lay["up"] for lay in entry.data["battles"][0]] for entry in LogEntry.objects.filter(kind="round")
    ] == [[4, 3]]
    assert "Ann does not hold 6" in text(move(owner, address, seat=0, card=6))


@pytest.mark.parametrize("people", ["flip", "choose"])
def test_hidden_cards_change_no_response(owner, stranger, admin_client, api, people):
    address = start(
        owner,
        ["person", "top"],
        people=people,
        deck="1-10",
        ties="war",
        face_down=1,
        winnings="hand",
        scoring="value",
    )
    admin = f"/admin/lobby/savedgame/{SavedGame.objects.get().pk}/change/"

    def responses(deck):
        stack(deck)
        LogEntry.objects.exclude(kind="deal").delete()
        SavedGame.objects.update(version=1, asked=1)
        for card in (5, 9):
            move(owner, address, seat=0, **({"card": card} if people == "choose" else {}))
        pages = [owner.get(address), stranger.get(address), admin_client.get(admin)]
        return [*map(without_tokens, pages), api.get(f"saved/{game_id(address)}").json()]

    first = responses([5, 5, 1, 2, 9, 3, 7, 4, 6, 8])
    assert "6 cards to Ann after a war" in text(first[1])
    assert first == responses(
        [5, 5, 1, 2, 9, 3, 6, 10, 7, 11] if people == "choose" else [5, 5, 7, 8, 9, 3, 1, 1, 2, 2]
    )


@pytest.mark.parametrize("fixed", [{"seed": "1"}, {"shuffle": "no"}])
def test_people_cannot_fix_the_order(owner, fixed):
    page = owner.post("/highcard/", {"who": ["person", "top"], **fixed})
    assert "always freshly shuffled" in text(page)
    assert not SavedGame.objects.exists()


def test_bots_finish_a_game_that_is_handed_to_them(owner):
    address = start(owner, ["person", "top"], winnings="hand")
    stack([1, 3, 4, 2])
    owner.post(address, {"seat": 0, "to": "top"})
    assert "repeats itself every 4 rounds" in text(owner.get(address, follow=True))


def test_a_position_that_people_chose_twice_is_no_cycle(owner):
    address = start(owner, ["person", "top"], winnings="hand", people="choose")
    stack([1, 3, 4, 2])
    for card in [1, 4, 4, 2, 1, 4]:
        move(owner, address, seat=0, card=card)
    assert SavedGame.objects.values_list("in_play", "result").get() == (True, "Round 7")
