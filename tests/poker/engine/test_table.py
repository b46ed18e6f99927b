import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.kit.chance import seeded_source
from games.poker.engine.actions import BIG_BLIND, SMALL_BLIND
from games.poker.engine.blinds import Positions, next_hand
from games.poker.engine.table import Stakes, Table
from tests.poker.engine.hands import any_action


@pytest.mark.parametrize(
    ("about", "ready", "waiting", "positions", "dealt"),
    [
        ("all move on", [0, 1, 2, 3, 4], {}, (1, 2, 3), [2, 3, 4, 0, 1]),
        ("the big blind left: no small blind", [0, 1, 3, 4], {}, (1, 2, 3), [3, 4, 0, 1]),
        ("the small blind left: a dead button", [0, 2, 3, 4], {}, (1, 2, 3), [2, 3, 4, 0]),
        ("the next big blind left", [0, 1, 2, 4], {}, (1, 2, 4), [2, 4, 0, 1]),
        ("down to two: nobody is big blind twice", [1, 2], {}, (2, 2, 1), [1, 2]),
        ("a returning player waits", [0, 1, 2, 3, 4], {"returning": [4]}, (1, 2, 3), [2, 3, 0, 1]),
        ("until the big blind", [0, 1, 2, 3, 4], {"returning": [3]}, (1, 2, 3), [2, 3, 4, 0, 1]),
        ("a newcomer plays at once", [0, 1, 2, 3, 4], {"new": [4]}, (1, 2, 3), [2, 3, 4, 0, 1]),
        ("but not on the button", [0, 1, 2, 3, 4], {"new": [1]}, (1, 2, 3), [2, 3, 4, 0]),
    ],
)
def test_the_dead_button_rule(about, ready, waiting, positions, dealt):
    assert next_hand(6, Positions(0, 1, 2), ready, **waiting) == (positions, dealt)


def play_out(table, chance):
    while (betting := table.hand.play().betting).to_act is not None:
        table.hand.actions.append(any_action(chance, betting))
    table.settle()


@settings(max_examples=60)
@given(st.integers(0, 2**32), st.integers(2, 10))
def test_whoever_comes_and_goes_the_blinds_are_fair_and_the_ledger_adds_up(seed, chairs):
    chance, table, last_big = random.Random(seed), Table(Stakes(chairs, buy_in=80)), None
    for number in range(60):
        chair = chance.randrange(chairs)
        if (player := table.at(chair)) is None:
            table.sit(chair, f"P{number}", number, "")
        elif (move := chance.random()) < 0.2:
            table.leave(player)
        elif move < 0.6:
            player.sitting_out = not player.sitting_out
        else:
            table.rebuy(player)
        if len(table.ready()) < 2:
            continue

        table.deal(seeded_source(seed, str(number)))
        hand, at = table.hand, table.positions
        posts = {post.kind: hand.chairs[post.seat] for post in hand.posts}
        assert posts[BIG_BLIND] == at.big != last_big
        assert posts.get(SMALL_BLIND) == (at.small if at.small in hand.chairs else None)
        assert at.button not in hand.chairs[:-1]
        last_big = at.big
        play_out(table, chance)
        assert sum(player.stack - player.bought for player in table.players) == 0
        table = Table.from_json(json.loads(json.dumps(table.to_json())))


@pytest.mark.parametrize("seed", range(5))
def test_a_sit_and_go_raises_its_blinds_and_places_everybody(seed):
    chance, table, blinds = random.Random(seed), Table(Stakes(6, level_hands=2)), []
    for chair in range(6):
        table.sit(chair, f"P{chair}", chair, "")
    while not table.is_won:
        table.deal(seeded_source(seed, str(table.hands_dealt)))
        blinds.append(table.hand.big_blind)
        play_out(table, chance)
    places = [player.place for player in table.players]
    assert all(place == 1 + sum(other < place for other in places) for place in places)
    assert blinds[:6] == [10, 10, 20, 20, 30, 30][: len(blinds)]
    assert table.players[places.index(1)].stack == 6000


def test_changing_chairs_dodges_no_blind():
    table = Table(Stakes(6))
    for chair in range(4):
        table.sit(chair, f"P{chair}", chair, "")
    table.positions = Positions(0, 1, 2)
    table.deal()
    play_out(table, random.Random(1))
    for player in table.players:
        player.stack = 1000
    table.positions = Positions(2, 3, 0)  # The player in chair 1 is due the big blind.
    table.leave(table.at(1))
    table.sit(5, "P1", 1, "")
    table.deal()
    assert 5 not in table.hand.chairs
