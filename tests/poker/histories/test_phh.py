from datetime import datetime

import pytest

from games.poker.histories import read_text
from tests.poker.histories.samples import PHH, PHH_NETS, changed, nets, one, reason

SHOWS = "'p2 sm QsQd', 'p3 sm AhKh', "


def phh(actions, blinds=(1, 2, 0), stacks=(200, 200, 200), antes=(0, 0, 0), more=""):
    lists = {"antes": antes, "blinds_or_straddles": blinds, "starting_stacks": stacks}
    fields = "".join(f"{name} = [{', '.join(map(str, values))}]\n" for name, values in lists.items())
    return f"variant = 'NT'\nmin_bet = 2\n{fields}actions = {actions.split(', ')}\n{more}"


def results(*args, **options):
    return list(nets(phh(*args, **options)).values())


def test_one_hand_or_several():
    hand = one(PHH + "year = 2009\nmonth = 7\nday = 1\ntime = 00:02:58\ncurrency = 'EUR'\n_mine = {a = 1}\n")
    assert (nets(hand), hand.id, hand.unit, hand.played) == (
        PHH_NETS,
        "7",
        "EUR",
        datetime(2009, 7, 1, 0, 2, 58),
    )
    first, skipped, last = read_text(f"# Three hands\n[1]\n{PHH}\n[2] # cut\n{PHH[:90]}\n[3]\n{PHH}")
    assert (nets(first), skipped.line, nets(last)) == (PHH_NETS, 13, PHH_NETS)


def test_heads_up_the_blinds_and_antes_are_reversed():
    assert results("p2 f", (1, 2), (200, 200), (0, 0)) == [1, -1]
    assert results("p2 cbr 6, p1 f", (1, 2), (200, 200), (0, 3)) == [-5, 5]


def test_straddles_and_a_newcomers_post():
    assert results("p1 f, p2 f", (1, 2, 4)) == [-1, -2, 3]
    assert results("p3 cbr 6.50, p1 f, p2 f # tank, # just a comment", (1, 2, -2)) == [-1, -2, 3]


@pytest.mark.parametrize(("trimming", "won"), [("true", 4), ("false", 10)])
def test_a_player_short_of_the_ante(trimming, won):
    actions = "d dh p1 2c3d, d dh p2 KsKd, d dh p3 AsAd, p1 f, d db 4h9cJd, d db 7s, d db Qh"
    assert results(
        actions, stacks=(200, 200, 2), antes=(5, 5, 5), more=f"ante_trimming_status = {trimming}"
    ) == [-6, 6 - won, won]


@pytest.mark.parametrize(
    ("shows", "expected"),
    [
        ("'p2 sm -', 'p3 sm -', 'p3 sm AhKh', ", PHH_NETS),
        ("'p2 sm QsQd', 'p3 sm', ", {"Bo": -1, "Zoë": 51, "Ann": -50}),
    ],
)
def test_shows_and_mucks(shows, expected):
    assert nets(changed(PHH, SHOWS, shows)) == expected


def test_a_result_that_the_file_cannot_tell_is_null():
    unknown = {"Bo": -1, "Zoë": None, "Ann": None}
    assert nets(changed(PHH, "QsQd", "????")) == unknown
    assert nets(changed(PHH, ", 'd db 3d'", "")) == unknown
    assert nets(changed(PHH, "d db 3d", "d db ??")) == unknown
    assert nets(changed(PHH, "QsQd", "????") + "finishing_stacks = [199, 0, 251]") == PHH_NETS


def test_unknown_stacks_and_unreliable_winnings():
    hand = one(phh("p3 cbr 6, p1 f, p2 f", stacks=["inf"] * 3, more="winnings = [0, 0, 0]"))
    assert (hand.stacks, hand.nets) == ([None] * 3, [-1, -2, 3])


def test_finishing_stacks_hold_half_chips_and_rake():
    split = changed(PHH, "QsQd", "AsKs")
    assert nets(split + "finishing_stacks = [199, 50.5, 200.5]") == {"Bo": -1, "Zoë": 0.5, "Ann": 0.5}
    assert nets(split) == {"Bo": -1, "Zoë": 1, "Ann": 0}
    assert nets(PHH + "finishing_stacks = [199, 0, 247]") == {**PHH_NETS, "Ann": 47}
    assert one(PHH + "finishing_stacks = [199, 101, 150]").disputed


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("'NT'", "'FO/8'", "another game"),
        ("min_bet = 2\n", "", "lacks the field “min_bet”"),
        ("[0, 0, 0]", "[0, 0]", "one for each player"),
        ("p1 f", "p4 f", "The action “p4 f”"),
        ("p2 cbr 50", "p2 cbr 51", "puts in 49 with 48 left"),
        ("'p3 cc',", "", "neither calls"),
        ("[200, 50, 200]", "[200, nan, 200]", "not an amount"),
        ("[200, 50, 200]", "[200, 1e999999999, 200]", "not an amount"),
        ("hand = 7", "finishing_stacks = [199, 0, 300]", "does not add up"),
        ("hand = 7", "finishing_stacks = [199, 0, 160]", "does not add up"),
        ("hand = 7", "hand = " + "[" * 5000, "not valid TOML"),
        ("hand = 7", "hand = 0x" + "f" * 9000, "too large"),
        ("'NT'", "‘NT’", "curly"),
    ],
)
def test_faults_are_named(old, new, why):
    assert why in reason(changed(PHH, old, new))


def test_a_dead_small_blind_that_stands_for_both_blinds():
    assert results("p3 cc, p1 cbr 8, p2 f, p3 f", (1, 2, -1), more="finishing_stacks = [205, 198, 197]") == [
        5,
        -2,
        -3,
    ]
