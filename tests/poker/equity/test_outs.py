"""Who leads, and the outs, are the same question for a hand and for a range."""

import random
from itertools import product

import pytest
from phevaluator import evaluate_cards

from games.kit.cards import DECK
from games.poker.equity import calculator
from games.poker.equity.answer import outs
from games.poker.equity.combos import COMBOS
from games.poker.equity.question import Question
from tests.html import text

DRAWS_OUTS = {f"{rank}h" for rank in "23456JQKA"} | {rank + suit for rank in "6J" for suit in "cds"}


def named_outs(ranges, board):
    question = Question.parse(ranges, board)
    found = outs(question, calculator.calculate(question, 0, details=True))
    return [None if cards is None else set(map(str, cards)) for cards in found]


def leaders(question, board):
    """By going through every deal, with another evaluator."""
    shares = [0.0] * len(question.ranges)
    held = [[(COMBOS[n], weight) for n, weight in enumerate(row) if weight] for row in question.weights]
    for deal in product(*held):
        cards = [*board, *(card for hand, _ in deal for card in hand)]
        if len(set(cards)) == len(cards):
            ranks = [evaluate_cards(*map(str, [*hand, *board])) for hand, _ in deal]
            for seat, rank in enumerate(ranks):
                if rank == min(ranks):
                    shares[seat] += deal[0][1] / ranks.count(rank)
    return {seat for seat, share in enumerate(shares) if share and share > max(shares) - 1e-9}


@pytest.mark.parametrize("aces", ["AsAd", "AA", "AA:0.3", "AsAd, AsAc"])
def test_aces_lead_a_draw_that_has_more_equity(aces):
    assert named_outs(["9h8h", aces], "Th7hKc") == [DRAWS_OUTS, None]


def test_the_page_says_so(client, db):
    page = text(client.get("/poker/equity/", {"range": ["9h8h", "AA"], "board": "Th7hKc"}))
    assert page.index("15 outs") < page.index("In the lead")


@pytest.mark.parametrize("seed", range(12))
def test_ranges_agree_with_every_deal_judged_by_another_evaluator(seed):
    chance = random.Random(seed)
    board = chance.sample(DECK, chance.choice([3, 4]))
    first, *others = chance.sample(["AA", "KK", "AKs", "98s", "QJs", "55", "T7s"], chance.choice([2, 3]))
    ranges = [f"{first}, 65s:0.25", *others]
    question = Question.parse(ranges, "".join(map(str, board)))
    now = leaders(question, board)
    after = {str(card): leaders(question, [*board, card]) for card in DECK if card not in board}
    expected = [
        None if seat in now else {card for card in after if seat in after[card]}
        for seat in range(len(ranges))
    ]
    assert named_outs(ranges, "".join(map(str, board))) == expected


def test_sampled_ranges_that_are_alike_share_the_lead():
    assert named_outs(["random"] * 4, "Th7hKc") == [None] * 4


def test_a_sampled_question_counts_the_same_outs():
    assert named_outs(["9h8h", "AA", "5x, 4x", "5x, 4x", "5x, 4x"], "Th7hKc")[:2] == [DRAWS_OUTS, None]
