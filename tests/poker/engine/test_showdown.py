import pytest
from hypothesis import given
from hypothesis import strategies as st
from phevaluator import evaluate_cards

from games.kit.notation import write_cards
from games.poker.engine import Deal, InvalidInput, deal, judge, parse_cards


def reasons(board, *hands):
    return [player.reason for player in judge(Deal.parse(board, hands, list("ABCDE"[: len(hands)]))).players]


@pytest.mark.parametrize(
    ("board", "better", "worse", "reason"),
    [
        ("Jd9s4d6cQh", "6dAc", "Ks6s", "A and B both have a Pair of Sixes; A's ace kicker beats the king."),
        (
            "AdJc7s4h2d",
            "Ah9c",
            "As8c",
            "A and B both have a Pair of Aces with a jack; A's nine kicker beats the eight.",
        ),
        (
            "AhJh8h5h2c",
            "7hKs",
            "6hAs",
            "A and B both have a Flush Ace High with a jack and an eight; A's seven kicker beats the six.",
        ),
        (
            "8s8d8h5c2d",
            "6c6d",
            "5d5h",
            "A's Full House Eights over Sixes beats B's Full House Eights over Fives: "
            "the eights are level, and sixes beat fives.",
        ),
        (
            "AsKdQh2c7d",
            "Ah2d",
            "KcQs",
            "A's Two Pair Aces and Twos beats B's Two Pair Kings and Queens: "
            "the higher pair counts first, and aces beat kings.",
        ),
        (
            "2c3d4h5sKd",
            "6d9h",
            "Ah9c",
            "A's Straight Six High beats B's Straight Five High, in which the ace counts low.",
        ),
    ],
)
def test_both_players_hear_what_decided_a_close_hand(board, better, worse, reason):
    assert reasons(board, better, worse) == [reason, reason]


def test_a_loser_hears_of_the_winner_and_of_a_kicker_that_cost_a_place():
    assert reasons("Jd9s4d6cQh", "Td8c", "6dAc", "Ks6s") == [
        "A's Straight Queen High beats B's Pair of Sixes.",
        "Loses to A's Straight Queen High.",
        "Loses to A's Straight Queen High. Also behind B. "
        "B and C both have a Pair of Sixes; B's ace kicker beats the king.",
    ]


def test_the_board_plays_with_its_own_cards():
    showdown = judge(Deal.parse("9c8d7c6h5d", ["9s2c", "3h3s"]))
    for player in showdown.players:
        assert player.reason.startswith("The board plays")
        assert player.hand.best == parse_cards("9c8d7c6h5d")


def test_a_split_says_that_only_five_cards_play():
    assert reasons("AsAdKh9c2d", "Ah4c", "Ac3c")[0] == (
        "Splits the pot with B: both have Three Aces with a king and a nine. "
        "Only five cards play, and suits never break a tie."
    )


def test_before_the_river_nobody_has_lost_yet():
    showdown = judge(Deal.parse("Kd7h2c", ["AhAd", "7s7d"]))
    assert (showdown.complete, showdown.street) == (False, "flop")
    assert showdown.players[0].reason == "Behind Player 2's Three Sevens."


@given(st.integers(2, 23), st.integers(0, 2**256 - 1), st.integers(3, 5))
def test_places_follow_phevaluator(players, seed, board_size):
    dealt = deal(players, seed)
    showdown = judge(Deal(dealt.board[:board_size], dealt.hands, dealt.names))
    theirs = [evaluate_cards(*write_cards(showdown.board + hand)) for hand in dealt.hands]
    places = [1 + sum(other < own for other in theirs) for own in theirs]
    assert [player.place for player in showdown.players] == places
    assert all(player.reason.endswith(".") for player in showdown.players)


@pytest.mark.parametrize(
    ("board", "hands", "names", "field", "cause"),
    [
        ("AhKd2c", ["Ah3c"], None, "hands.0", "(Ah) is given twice: on the board and in Player 1's hand"),
        ("AhKd2c", ["3c4c", "5c3c"], ["Ann", "Bo"], "hands.1", "in Ann's hand and in Bo's hand"),
        ("AhAh2c", ["3c4c"], None, "board", "(Ah) is given twice on the board"),
        ("AhKd", ["3c4c"], None, "board", "The board has 2 cards (Ah Kd)"),
        ("", ["3c4c"], None, "board", "The board has no cards"),
        ("AhKd2c", ["3c4c", "5c"], None, "hands.1", "Player 2 has 1 card (5c)"),
        ("AhKd2c", ["3c4x"], None, "hands.0", "“4x” is not a card"),
        ("AhKd2c", [], None, "hands", "not 0"),
        ("AhKd2c", ["3c4c"] * 24, None, "hands", "not 24"),
        ("AhKd2c", ["3c4c"], ["Ann", "Bo"], "names", "2 names cannot go with 1 hand"),
        ("AhKd2c", ["3c4c", "5c6c"], ["Ann", " Ann "], "names.1", "Two players are called “Ann”"),
        ("AhKd2c", ["3c4c"], ["A\x00"], "names.0", "cannot be shown"),
        ("AhKd2c", ["3c4c"], ["n" * 41], "names.0", "over 40 characters"),
    ],
)
def test_a_fault_is_named_and_placed(board, hands, names, field, cause):
    with pytest.raises(InvalidInput) as refusal:
        Deal.parse(board, hands, names)
    assert refusal.value.field == field
    assert cause in refusal.value.message
