import io
import random
import tracemalloc
from datetime import datetime

import pytest

from games.poker.engine.hand.events import Board, HoleCards, Post, Show
from games.poker.histories import read_text
from games.poker.histories.files import Upload
from games.poker.histories.formats import splitting
from games.poker.histories.history import HandHistory
from games.poker.histories.reading import split_uploads
from tests.poker.histories.exports import (
    ANN,
    BLINDS,
    BO,
    EXPORT,
    SAME_AS_NOW,
    ZOE,
    board,
    both_ways,
    export,
    hand,
    moves,
    show,
)
from tests.poker.histories.played import random_play
from tests.poker.histories.samples import NOW, NOW_NETS, changed, log, nets, one, reason

ALL_IN = f"{BLINDS}, 1 raise 50, 2 call 50, 10 fold"
RUNOUT = [board(1, "Kd 7c 2s"), board(2, "9h"), board(3, "3d")]
STEAL = f"{BLINDS}, 1 raise 6, 2 fold, 10 fold, 1 return 4, 1 win 5"


def read(*events, **fields):
    return one(export(hand(*events, **fields)))


def numbered(count):
    return [{**SAME_AS_NOW, "id": f"hand{number}"} for number in range(count)]


def test_a_hand_and_who_you_are():
    found = one(EXPORT)
    assert (nets(found), found.format, found.id) == (NOW_NETS, "pokernow", "abcdefghijk4")
    assert (found.names[found.you], found.cards, found.button) == ("Ann", {2: ["Th", "Kh"]}, 2)
    assert (found.played, found.zone) == (datetime(2024, 3, 9, 20, 15, 1), "UTC")
    assert one(export(SAME_AS_NOW, you="a watcher")).you is None


def test_cents():
    assert nets(read(STEAL, cents=True)) == {"Bo": -0.01, "Zoë": -0.02, "Ann": 0.03}


def test_random_hands_have_the_engines_results_and_the_digest_of_their_log():
    chance = random.Random(24)
    for _ in range(200):
        play = random_play(chance, ante=chance.choice([0, 2]))
        text, entries = both_ways(play)
        found, ending = one(text), play.ending()
        assert found.nets == [
            sum(paid.get(seat, 0) for paid in (*ending.awards, ending.returned)) - start + left
            for seat, (start, left) in enumerate(
                zip(play.betting.starting_stacks, play.betting.stacks, strict=True)
            )
        ]
        assert (found.digest, found.disputed) == (one(log(entries)).digest, False)


def test_a_dead_button_and_a_shared_name_are_as_in_the_log():
    entries = [
        entry.replace("abc4", "abcdefghijk4")
        .replace('(dealer: "Ann @ a1")', "(dead button)")
        .replace("Bo @", "Ann @")
        for entry in NOW
    ]
    found = one(export({**SAME_AS_NOW, "dealerSeat": 9, "players": [ANN, {**BO, "name": "Ann"}, ZOE]}))
    assert (found.names, found.button) == (["Ann @ b-2", "Zoë", "Ann @ a1"], None)
    assert found.digest == one(log(entries)).digest


@pytest.mark.parametrize(
    ("events", "fields", "expected"),
    [
        (
            f"1 ante 1, 2 ante 1, 10 ante 1, {BLINDS}, 1 fold, 2 fold, 10 return 1, 10 win 5",
            {"ante": 1},
            [-2, 3, -1],
        ),
        (f"1 bet 1, 2 bet 1, 10 bet 1, {BLINDS}, 1 fold, 2 fold, 10 win 5", {"ante": 1}, [-2, 3, -1]),
        (f"{BLINDS}, 1 fold, 2 fold, 10 win 5", {"ante": 1}, [-2, 3, -1]),
        (
            f"1 missed_big 1, 2 missed_big 1, 10 missed_big 1, {BLINDS}, 1 raise 6, 2 fold, 10 fold, 1 return 4, 1 win 8",
            {},
            [-2, -3, 5],
        ),
        (f"{BLINDS}, 1 straddle 4, 2 call 4, 10 raise 9, 1 fold, 2 fold, 10 win 12", {}, [-4, 8, -4]),
        (
            f"{BLINDS}, 1 missed_small 1, 1 missed_big 2, 1 check, 2 fold, 10 raise 8, 1 fold, 10 win 6",
            {},
            [-1, 4, -3],
        ),
        (f"{BLINDS}, 1 missed_small 4, 2 call 4, 10 raise 9, 1 fold, 2 fold, 10 win 12", {}, [-4, 8, -4]),
        (f"{BLINDS}, 1 straddle 1, 1 call 2, 2 fold, 10 raise 8, 1 fold, 10 win 6", {}, [-1, 4, -3]),
    ],
    ids=[
        "antes",
        "antes as 1",
        "antes with no event",
        "antes as 4",
        "straddle",
        "missed blinds",
        "straddle as 5",
        "dead blind as 6",
    ],
)
def test_the_money_decides_what_a_post_is(events, fields, expected):
    assert read(events, **fields).nets == expected


def test_a_bomb_pot_on_two_boards():
    second = [board(1, "Qc Jc 4d", 2), board(2, "5s", 2), board(3, "8h", 2)]
    found = read(
        *moves("2 bet 4, 10 call 4, 1 call 4", bombPot=True),
        *(street for pair in zip(RUNOUT, second, strict=True) for street in pair),
        show(1, "Th", "Kh"),
        show(2, "Qs", "Qd"),
        *moves("1 win 6", runNumber="1"),
        *moves("2 win 6", runNumber="2"),
        bombPot=True,
    )
    assert (nets(found), found.disputed) == ({"Bo": 2, "Zoë": -4, "Ann": 2}, False)
    assert [event.kind for event in found.events if isinstance(event, Post)] == ["bomb_pot"] * 3


def test_a_river_run_twice_with_rake():
    found = read(
        {"type": 17},
        ALL_IN,
        {"type": 14, "approved": True, "approvedSeats": [1, 2]},
        show(1, "Th", "Kh"),
        *RUNOUT,
        board(3, "Qc", 2),
        {"type": 19, "value": 2},
        *moves("1 win 50", runNumber="1"),
        *moves("2 win 50", runNumber="2", cards=["Qs", "Qd"]),
    )
    assert (nets(found), found.disputed) == ({"Bo": 0, "Zoë": -2, "Ann": 0}, False)
    assert (found.boards[1], found.cards[0]) == (["Kd", "7c", "2s", "9h", "Qc"], ["Qs", "Qd"])


def test_others_cards_stay_face_down_until_they_are_shown():
    players = [ANN, {**BO, "hand": ["Qs", "Qd"]}, ZOE]
    found = read(STEAL, show(2, "Qs", None), show(2, None, "Qd"), board(1, "Kd 7c 2s"), players=players)
    told = [event for event in found.events if isinstance(event, HoleCards | Show | Board)]
    assert told == [HoleCards(2, ["Th", "Kh"]), Show(0, ["Qs", "??"]), Show(0, ["Qs", "Qd"])]


def test_you_may_muck_the_better_hand():
    assert not read(ALL_IN, *RUNOUT, show(2, "Qs", "Qd"), "2 win 102").disputed


def test_a_seven_deuce_bounty():
    players = [{**ANN, "hand": ["7h", "2c"]}, BO, ZOE]
    assert read(STEAL, {"type": 18}, players=players, sevenDeuceBounty=5).nets == [-6, -7, 13]
    assert read(STEAL, players=players, sevenDeuceBounty=5).nets == [-1, -2, 3]
    assert "bounty cannot be told" in reason(
        export(hand(STEAL, {"type": 18}, players=players, sevenDeuceBounty=60))
    )


@pytest.mark.parametrize(
    ("broken", "why"),
    [
        (hand(STEAL, gameType="plo8"), "another game: “plo8”"),
        (hand(BLINDS), "its end is missing"),
        (hand(STEAL.replace("win 5", "win 6")), "the bets come to 5, but 6 is paid"),
        (hand(STEAL.replace("2 fold", "3 fold")), "Seat 3 plays"),
        (hand(STEAL, {"type": 30, "seat": 1, "value": 5}), "type 30 may move money"),
        (hand(STEAL, {"type": 21}), "nit game"),
        (hand(STEAL, bigBlind=None), "lacks the field “bigBlind”"),
        (hand(STEAL, bigBlind=-2), "“-2” is not an amount"),
        (hand(STEAL, bigBlind=2.5, cents=True), "whole number of cents"),
        (hand(STEAL, cents="true"), "not true or false"),
        (hand(STEAL, players=[ANN, ANN, BO]), "listed twice"),
        (hand(STEAL, players=[1]), "“players” has [1]"),
        (hand(ALL_IN, board(1, "Kd 7c 2s", 9), "1 win 1"), "“run” has 9"),
        (hand(STEAL, chat="x" * 110_000), "limit of 100 KB"),
    ],
    ids=range(14),
)
def test_a_fault_is_named_and_the_other_hands_are_read(broken, why):
    before, skipped, after = read_text(export(SAME_AS_NOW, broken, SAME_AS_NOW))
    assert (nets(before), nets(after)) == (NOW_NETS, NOW_NETS)
    assert why in skipped.reason


def test_a_file_that_is_cut_off_gives_the_hands_before_the_cut():
    text = export(*numbered(2), indent=1)
    whole, cut = read_text(text[:-300])
    assert (nets(whole), "not valid JSON" in cut.reason) == (NOW_NETS, True)
    assert text.splitlines()[cut.line] == '   "id": "hand1",'


def test_a_hand_whose_start_is_damaged_is_not_lost_in_silence():
    _, skipped = read_text(changed(export(*numbered(2)), '{"id": "hand1"', '"id": "hand1"'))
    assert "its start is missing" in skipped.reason


@pytest.mark.parametrize(
    "style", [{}, {"separators": (",", ":")}, {"indent": "\t"}, {"indent": 4, "sort_keys": True}]
)
def test_no_hand_is_lost_between_blocks_however_it_is_laid_out(style, monkeypatch):
    monkeypatch.setattr(splitting, "BLOCK", 97)
    found = list(read_text(export(*numbered(120), **style)))
    assert [(each.id, each.you) for each in found] == [(f"hand{number}", 2) for number in range(120)]


def test_joined_exports_each_say_who_you_are():
    assert [each.you for each in read_text(EXPORT + export(SAME_AS_NOW, you="b-2"))] == [2, 0]


def test_a_name_may_look_like_the_start_of_a_hand():
    [found] = read_text(export(hand(STEAL, players=[ANN, {**BO, "name": '{"players": "events":'}, ZOE])))
    assert isinstance(found, HandHistory)


@pytest.mark.slow
def test_memory_does_not_grow_with_a_file_of_one_line():
    def peak(count):
        data = io.BytesIO(export(*numbered(count)).encode())
        tracemalloc.start()
        assert sum(1 for _ in split_uploads([Upload("file", data)])) == count
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(9000) < 1.3 * peak(3000)
