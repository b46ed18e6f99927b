import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.kit.chance import seeded_source
from games.kit.errors import IllegalMove
from games.poker.engine.betting.actions import CALL, CHECK, FOLD
from games.poker.engine.betting.posts import PostKind
from games.poker.engine.hand.events import HoleCards
from games.poker.engine.table.config import TableConfig
from games.poker.engine.table.moves import (
    Act,
    ActForAbsent,
    Ask,
    DealHand,
    HostRequest,
    Leave,
    PlayerRequest,
    Rebought,
    RunOut,
    Sit,
    TimedOut,
    TimeOut,
    Waiting,
)
from games.poker.engine.table.positions import Positions, next_hand
from games.poker.engine.table.rules import Table
from games.poker.records import LiveTable
from games.poker.repository.codecs.tables import read_state, write_state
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


def table_of(players, **config):
    table = Table(TableConfig(**config))
    for seat in range(players):
        table.apply(Sit(seat, f"P{seat}", owner=seat + 1))
    return table


def deal(table, seed=1):
    table.apply(DealHand(seeded_source(seed, str(table.hands_dealt))))


def play_out(table, chance):
    while table.in_hand:
        if table.waiting_for() is Waiting.RUN_OUT:
            table.apply(RunOut())
        elif table.waiting_for() is Waiting.ABSENT_PLAYER:
            table.apply(ActForAbsent())
        else:
            table.apply(Act(table.to_act.table_seat, any_action(chance, table.hand.betting)))


@settings(max_examples=60)
@given(st.integers(0, 2**32), st.integers(2, 10))
def test_whoever_comes_and_goes_the_blinds_are_fair_and_the_ledger_adds_up(seed, seats):
    chance, table, last_big = random.Random(seed), table_of(0, seats=seats, buy_in=80), None
    for number in range(60):
        seat = chance.randrange(seats)
        if (player := table.seated.get(seat)) is None:
            table.apply(Sit(seat, f"P{number}", owner=number + 1))
        elif (move := chance.random()) < 0.2:
            table.apply(Leave(seat))
        elif move < 0.6:
            table.apply(Ask(seat, PlayerRequest.COME_BACK if player.sitting_out else PlayerRequest.SIT_OUT))
        else:
            table.apply(Ask(seat, PlayerRequest.REBUY))
        if len(table.ready()) < 2:
            continue

        deal(table, seed)
        hand, at = table.hand, table.positions
        posts = {post.kind: hand.table_seats[post.seat] for post in hand.posts}
        assert posts[PostKind.BIG_BLIND] == at.big != last_big
        assert posts.get(PostKind.SMALL_BLIND) == (at.small if at.small in hand.table_seats else None)
        assert at.button not in hand.table_seats[:-1]
        last_big = at.big
        play_out(table, chance)
        assert sum(line.net for line in table.ledger()) == 0
        table = read_state(json.loads(json.dumps(write_state(LiveTable(table))))).table


@pytest.mark.parametrize("seed", range(5))
def test_a_sit_and_go_raises_its_blinds_and_places_everybody(seed):
    chance, table, blinds = random.Random(seed), table_of(6, level_hands=2), []
    while not table.is_over:
        deal(table, seed)
        blinds.append(table.hand.big_blind)
        play_out(table, chance)
    places = [player.place for player in table.players]
    assert all(place == 1 + sum(other < place for other in places) for place in places)
    assert blinds[:6] == [10, 10, 20, 20, 30, 30][: len(blinds)]
    assert table.winner.stack == 6000


def test_changing_seats_dodges_no_blind():
    table = table_of(4)
    table.positions = Positions(0, 1, 2)
    deal(table)
    play_out(table, random.Random(1))
    for player in table.players:
        player.stack = 1000
    table.positions = Positions(2, 3, 0)  # The player in seat 1 is due the big blind.
    table.apply(Leave(1))
    table.apply(Sit(5, "P1", owner=2))
    deal(table)
    assert 5 not in table.hand.table_seats


@pytest.fixture
def three():
    """Seat 0 has the button and is to act. Seats 1 and 2 have posted 5 and 10."""
    table = table_of(3, seats=3)
    table.positions = Positions(button=2, small=0, big=1)
    deal(table)
    return table


def test_only_the_player_to_act_may_bet(three):
    assert [three.legal_actions(seat).betting for seat in range(3)] == [(10, 20, 1000), None, None]
    with pytest.raises(IllegalMove, match="not your turn"):
        three.apply(Act(1, FOLD))


def test_a_view_has_only_its_own_seats_cards(three):
    for seat in (0, 1, 2, None):
        view = three.view(seat)
        dealt_to = [view.names[event.seat] for event in view.events if isinstance(event, HoleCards)]
        assert dealt_to == ([] if seat is None else [f"P{seat}"])


def test_a_player_who_runs_out_of_time_folds_and_sits_out(three):
    assert three.apply(TimeOut()) == [TimedOut("P0")]
    three.apply(Act(1, FOLD))
    deal(three)
    assert sorted(three.hand.table_seats) == [1, 2]


def test_check_or_fold_in_advance_is_used_once(three):
    three.apply(Ask(2, PlayerRequest.CHECK_FOLD))
    for move in (Act(0, CALL), Act(1, CALL), ActForAbsent(), Act(1, CHECK)):
        three.apply(move)
    assert (three.waiting_for(), three.to_act.name) == (Waiting.PERSON, "P2")


def test_chips_are_added_only_between_hands_and_up_to_the_buy_in(three):
    with pytest.raises(IllegalMove, match="between hands"):
        three.apply(Ask(1, PlayerRequest.REBUY))
    three.apply(Act(0, FOLD))
    three.apply(Act(1, FOLD))
    assert [PlayerRequest.REBUY in three.legal_actions(seat).requests for seat in range(3)] == [
        False,
        True,
        False,
    ]
    assert three.apply(Ask(1, PlayerRequest.REBUY)) == [Rebought("P1", 5, is_bot=False)]


def test_a_table_closes_once_its_hand_is_over(three):
    three.apply(HostRequest.CLOSE)
    three.apply(Act(0, FOLD))
    assert not three.is_over
    three.apply(Act(1, FOLD))
    assert three.is_over
    assert [(line.name, line.net) for line in three.ledger()] == [("P2", 5), ("P0", 0), ("P1", -5)]


def test_a_paused_table_takes_no_bet_and_runs_no_clock(three):
    three.apply(HostRequest.PAUSE)
    for move in (Act(0, FOLD), TimeOut()):
        with pytest.raises(IllegalMove):
            three.apply(move)
