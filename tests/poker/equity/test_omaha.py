"""Omaha equity, against phevaluator and against the plain twin."""

import random
from itertools import combinations
from math import comb

import numpy as np
import pytest
from phevaluator import evaluate_omaha_cards

from games.kit.cards import DECK
from games.kit.errors import InvalidInput
from games.kit.notation import parse_cards
from games.poker.equity import equity
from games.poker.equity.answer import next_cards, outs
from games.poker.equity.calculator import calculate, of_hands
from games.poker.equity.omaha.methods import every_board
from games.poker.equity.omaha.plain import tally_plainly
from games.poker.equity.omaha.question import OmahaHand, OmahaQuestion
from games.poker.equity.sampling import sample
from games.poker.equity.tally import Tally

# Short decks make flushes, full houses and ties common. phevaluator numbers the cards as DECK does.
DECKS = {
    "whole": DECK,
    "two suits": [card for card in DECK if card.suit < 2 or card.rank > 12],
    "seven ranks": [card for card in DECK if card.rank < 8 or card.rank == 14],
}


def oracle(hands, board=(), dead=()):
    hands = [[DECK.index(card) for card in hand] for hand in hands]
    board = [DECK.index(card) for card in board]
    gone = {*board, *map(DECK.index, dead), *(card for hand in hands for card in hand)}
    shares = [0] * len(hands)
    for runout in combinations(sorted(set(range(52)) - gone), 5 - len(board)):
        ranks = [evaluate_omaha_cards(*board, *runout, *hand) for hand in hands]
        winners = [seat for seat, rank in enumerate(ranks) if rank == min(ranks)]
        for seat in winners:
            shares[seat] += 1 / len(winners)
    return [share / sum(shares) for share in shares]


def spot(chance, deck, shown, most_left):
    """Random hands and a board, with every other card dead but for a few."""
    cards = chance.sample(deck, len(deck))
    players = chance.randint(2, (len(deck) - 5) // 4)
    hands = [tuple(cards[4 * seat : 4 * seat + 4]) for seat in range(players)]
    in_play = cards[: 4 * players + shown + most_left]
    return hands, in_play[4 * players :][:shown], [card for card in DECK if card not in in_play]


def omaha(ranges, board="", dead="", seed=None):
    return equity(ranges, board, dead, seed, variant="omaha")


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("shown", [0, 3, 4, 5])
def test_known_hands_agree_with_phevaluator(deck, shown):
    chance = random.Random(f"{deck} {shown}")
    for _ in range(25):
        hands, board, dead = spot(chance, DECKS[deck], shown, most_left=20 if shown else 11)
        assert of_hands(hands, board, dead) == pytest.approx(oracle(hands, board, dead), abs=1e-12)


@pytest.mark.slow
def test_every_board_before_the_flop_agrees_with_phevaluator():
    hands = [parse_cards("AsAhKsKh"), parse_cards("JcTc9d8d")]
    assert of_hands(hands, ()) == pytest.approx(oracle(hands), abs=1e-9)


@pytest.mark.parametrize(("shown", "last_card"), [(0, 5), (3, 3), (3, 4), (3, 5), (4, 4), (4, 5), (5, 5)])
def test_the_kernels_count_what_the_plain_twin_counts(shown, last_card):
    chance = random.Random(10 * shown + last_card)
    for deck in DECKS.values():
        hands, board, dead = spot(chance, deck, shown, most_left=7)
        question = OmahaQuestion([OmahaHand(hand) for hand in hands], board, dead, last_card)
        for counted, expected in zip(every_board(question), tally_plainly(question), strict=True):
            assert np.array_equal(counted, expected)


def test_each_board_before_the_flop_is_counted_once():
    assert omaha(["AsAhKsKh", "JcTc9d8d", "7s6s5s4h"], dead="2c").tally.weight == comb(39, 5)


@pytest.mark.parametrize(
    ("hands", "board"),
    [
        (["3c3d8c9d", "AhKcQdJc"], "2h5h7hTh4h"),  # One heart is no flush.
        (["2c2d3h3s", "AcKdQh4s"], "9c9d9h9s7c"),  # The board's four of a kind cannot play.
    ],
)
def test_exactly_two_hole_cards_play(hands, board):
    assert [player.equity for player in omaha(hands, board).players] == [1, 0]


def test_sampling_against_random_is_near_the_exact_answer_and_repeats():
    hand, board = parse_cards("AsAhKs7d"), parse_cards("Qs7s2d9h")
    left = parse_cards("Ac Kd Qh Qd Js Ts Tc 9c 8s 8d 3s 2c")
    dead = [card for card in DECK if card not in {*hand, *board, *left}]
    exact = np.mean([oracle([rival, hand], board, dead)[1] for rival in combinations(left, 4)])

    asked = (["random", "AsAhKs7d"], "Qs7s2d9h", " ".join(map(str, dead)))
    answer = omaha(*asked, seed=1)
    assert (answer.exact, answer.samples) == (False, 1_000_000)
    assert abs(answer.players[1].equity - exact) < 4 * answer.players[1].std_error
    assert [player.combos for player in answer.players] == [270_725, 1]
    assert omaha(*asked, seed=1) == answer != omaha(*asked, seed=2)


def test_random_hands_favour_no_seat():
    for player in omaha(["random"] * 6, seed=3).players:
        assert abs(player.equity - 1 / 6) < 4 * player.std_error


def test_sampling_known_hands_finds_each_next_cards_equity():
    question, tally = OmahaQuestion.parse(["AsAhKs7d", "JcTc9h8h"], "Qc7c2d"), Tally.empty(2)
    sample(question, seed=4, batch=0, deals=300_000, tally=tally)
    after = next_cards(question, tally)
    assert len(after) == 41
    for card, shares in after.items():
        hands = [held.cards for held in question.ranges]
        assert shares == pytest.approx(oracle(hands, [*question.board, card]), abs=0.02)


def test_a_wrap_has_twenty_outs():
    # Any five, six, seven, ten, jack or queen makes a straight.
    question = OmahaQuestion.parse(["JhTd7c6s", "AcAdKhKs"], "9c8d2h")
    found = outs(question, calculate(question, 0, details=True))
    straights = {card for card in DECK if card.rank in (5, 6, 7, 10, 11, 12)} - {*question.ranges[0].cards}
    assert (len(straights), set(found[0]), found[1]) == (20, straights, None)


@pytest.mark.parametrize(
    ("ranges", "extra", "field", "cause"),
    [
        (["AhKh", "random"], {}, "ranges.0", "has 2 cards"),
        (["random", ""], {}, "ranges.1", "four cards"),
        (["random", "AhKhQhJhTh"], {}, "ranges.1", "has 5 cards"),
        (["random", "QQ+"], {}, "ranges.1", "Ranges are for Hold'em only"),
        (["AhAhQdJd", "random"], {}, "ranges.0", "given twice in Player 1's hand"),
        (["AhKhQdJd", "Ah2c3c4c"], {}, "ranges.1", "in Player 1's hand and in Player 2's hand"),
        (["AhKhQdJd", "random"], {"board": "Ah2c3c"}, "ranges.0", "on the board"),
        (["AhKhQdJd", "random"], {"dead": "Jd"}, "ranges.0", "among the dead cards"),
        (["random"] * 2, {"board": "2c3c"}, "board", "none, three, four or five"),
        (["random"] * 7, {}, "ranges", "from 2 to 6"),
        (["random"] * 6, {"dead": " ".join(map(str, DECK[:24]))}, "dead", "too few"),
    ],
)
def test_a_refusal_names_its_cause(ranges, extra, field, cause):
    with pytest.raises(InvalidInput, match=cause) as refusal:
        omaha(ranges, **extra)
    assert refusal.value.field == field


def test_known_hands_that_share_a_card_are_refused():
    with pytest.raises(InvalidInput, match="same cards"):
        of_hands([parse_cards("AhKhQdJd"), parse_cards("Ah2c3c4c")], ())
