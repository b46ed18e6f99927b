import json
import random
from dataclasses import replace

import pytest

from games.highcard.engine import CardGame
from games.highcard.engine.ongoing import OngoingGame
from games.highcard.repository.codecs import states
from games.highcard.repository.codecs.setups import read_setup
from games.lobby.models import HiddenState, LogEntry, SavedGame
from tests.html import text
from tests.live import game_id, join, move, version, without_tokens


def start(client, who, **fields):
    return client.post("/highcard/", {"deck": "1-6", "name": ["Ann", "Bo"], "who": who, **fields}).url


def stack(deck):
    """Deal these cards instead, to the only game. It is stored as release 0.1.0 stored it."""
    setup = read_setup(SavedGame.objects.get().setup)
    fresh = CardGame(deck, setup.names, shuffle=False, **vars(setup.rules)).state()
    HiddenState.objects.update(state={"game": replace(fresh, chance=None).to_json()})


def test_a_person_flips_against_a_bot_to_the_end_and_plays_again(owner):
    address = start(owner, ["person", "top"])
    stack([5, 2, 1, 6, 4, 3])
    for _ in range(3):
        move(owner, address, seat=0)
    assert "Ann wins with 4 points" in text(owner.get(address, follow=True))
    assert list(LogEntry.objects.values_list("kind", flat=True)) == ["deal", "round", "round", "round", "end"]
    assert owner.post(f"{address}again/").url == owner.post(f"{address}again/").url != address


def test_two_people_choose_at_once_and_a_second_click_is_refused(owner, stranger):
    address = start(owner, ["person", "friend"], people="choose")
    stack([5, 2, 1, 6, 4, 3])
    join(stranger, address, "Cy")
    seen = version(owner, address)
    for client, seat, card, status in [
        (owner, 0, 4, 302),
        (owner, 0, 1, 409),
        (stranger, 1, 3, 302),
        (stranger, 1, 6, 409),
        (owner, 0, 5, 409),
    ]:
        assert move(client, address, version=seen, seat=seat, card=card).status_code == status
    assert [
        [lay["up"] for lay in entry.data["battles"][0]] for entry in LogEntry.objects.filter(kind="round")
    ] == [[4, 3]]
    assert "Ann does not hold 6" in text(move(owner, address, seat=0, card=6))


def test_playing_again_plays_no_card_for_somebody_who_has_not_come(owner, stranger):
    address = start(owner, ["person", "friend"])
    join(stranger, address, "Cy")
    for seat in (1, 0):
        owner.post(address, {"seat": seat, "to": "top"})

    again = owner.post(f"{address}again/").url
    move(owner, again, seat=0)
    page = text(owner.get(again))
    assert "Ann 0 points Ready" in page
    assert "Cy 0 points Away" in page
    assert [entry.kind for entry in LogEntry.objects.filter(game__slug=game_id(again))] == ["deal"]


@pytest.mark.parametrize(
    ("options", "deck", "verdict"),
    [
        ({}, [2, 1], "Ann wins with 2 points after 1 round"),
        ({"winnings": "hand", "max_rounds": 1}, [1, 3, 4, 2], "Nobody has won after 1 round"),
    ],
)
def test_the_last_round_comes_with_the_verdict(owner, options, deck, verdict):
    address = start(owner, ["person", "top"], **options)
    stack(deck)
    sent = {"version": version(owner, address), "seat": 0}
    parts = owner.post(address, sent, headers={"Accept": "application/json"}).json()["parts"]
    assert "Round 1" in text(parts["felt"])
    assert verdict in text(parts["turn"])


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
        SavedGame.objects.update(version=1, oldest_valid_version=1)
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


@pytest.mark.parametrize("seed", range(60))
def test_a_game_that_is_put_away_after_every_card_ends_as_one_played_straight_through(seed):
    chance = random.Random(seed)
    names = ["A", "B", "C"][: chance.randint(2, 3)]
    deck = chance.choices(range(6), k=chance.randint(4, 14))
    options = {
        "strategies": chance.choices(["top", "top", "top", "highest", "counter"], k=len(names)),
        "ties": chance.choice(["pot", "war"]),
        "leftover": chance.choice(["discard", "split"]),
        "max_rounds": 80,
        **chance.choice([{}, {"winnings": "hand"}, {"winnings": "hand", "pickup": "winner_first"}]),
    }
    whole = CardGame(deck, names, shuffle=False, **options)
    whole.play()

    game, rounds = OngoingGame(deck, names, shuffle=False, **options), []
    while not game.is_over():
        stored = json.dumps(states.write_checkpoint(game.checkpoint()))
        game = OngoingGame(deck, names, shuffle=False, **options)
        game.go_to(states.read_checkpoint(json.loads(stored)))
        game.apply(seat := game.waiting()[0], game.choose(seat))
        rounds += game.log
    assert (rounds, game.outcome()) == (whole.log, whole.outcome())


def test_a_long_game_stores_no_round_but_the_last_few(owner):
    address = start(owner, ["person", "top"], deck="1-1000", winnings="hand", pickup="shuffled")
    sizes = []
    for _ in range(40):
        move(owner, address, seat=0)
        sizes.append(len(json.dumps(HiddenState.objects.get().state)))
    assert sizes[-1] - sizes[9] < 60
