import random

import numpy as np
import pytest
from xiapl import simulation as xiapl
from xiapl.card import Card as TheirCard
from xiapl.range import Range as TheirRange
from xiapl.utils import cards_to_mask

from games.kit.cards import DECK
from games.poker.equity import calculator, equity, exact, preflop
from games.poker.equity.answer import next_cards, outs, summarise
from games.poker.equity.plain import tally_plainly
from games.poker.equity.question import Question
from games.poker.equity.sampling import sample
from games.poker.equity.tally import Tally

TIGHT, LOOSE = "QQ+,AKs,AKo", "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo"
EXACT = xiapl.SimulationOptions.exact()


def text(cards):
    return "".join(map(str, cards))


def their_mask(cards):
    return cards_to_mask([TheirCard.from_string(str(card)) for card in cards])


def assert_same(ours, plain, *, cards=True):
    for mine, theirs in list(zip(ours, plain, strict=True))[: 2 + cards]:
        np.testing.assert_allclose(
            mine[:, :52] if mine is ours.cards else mine,
            theirs[:, :52] if mine is ours.cards else theirs,
            atol=1e-6,
        )


@pytest.mark.parametrize(
    ("ranges", "board", "known"),
    [
        (["AhKh", "QsQd"], "", 0.462145),
        (["AhKh", "QsQd", "7c8c"], "", 0.384738),
        ([TIGHT, LOOSE], "", 0.672414),
        ([TIGHT, LOOSE], "2c7d9h", 0.672816),
    ],
)
def test_known_equities(ranges, board, known):
    answer = equity(ranges, board)
    assert (answer.exact, round(answer.players[0].equity, 6), answer.players[0].std_error) == (True, known, 0)
    assert sum(player.equity for player in answer.players) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(36))
def test_fixed_hands_agree_with_xiapl(seed):
    deck, players, shown = random.Random(seed).sample(DECK, 25), 2 + seed % 9, (0, 3, 4, 5)[seed % 4]
    hands, board = [deck[at : at + 2] for at in range(5, 5 + 2 * players, 2)], deck[:shown]
    theirs = xiapl.calculate_equity([their_mask(hand) for hand in hands], their_mask(board), EXACT)
    ours = equity([text(hand) for hand in hands], text(board))
    assert ours.exact
    assert [each.equity for each in ours.players] == pytest.approx([each.equity for each in theirs.players])


@pytest.mark.parametrize("seed", range(12))
def test_ranges_on_a_board_agree_with_xiapl(seed):
    board = random.Random(seed).sample(DECK[seed % 2 :: 1 + seed % 2], 3 + seed % 3)
    ranges = [LOOSE, "55+:0.5,A2s+,K9o+:0.25,87s"]
    theirs = xiapl.calculate_range_equity(*map(TheirRange.from_string, ranges), their_mask(board), EXACT)
    ours = equity(ranges, text(board))
    assert [each.equity for each in ours.players] == pytest.approx(
        [theirs.hero_aggregate_equity, theirs.villain_aggregate_equity]
    )


@pytest.mark.parametrize(
    ("ranges", "board", "dead"),
    [
        (
            ["AKs,QQ:0.3", "AKs:0.6,AhQh,9c9d"],
            "Ah Th 2h",
            "Js 3d 4d 5d 6d 7d 8d 3c 4c 5c 6c 7c 8c 3s 4s 5s 6s 7s",
        ),
        (["AK,22:0.5", "AKs,KQs:0.25,22"], "2s Ks Qs 2d", ""),
        (["30%", "AA,T9s:0.5,54"], "5c 6c 7c 8c 9c", "Ac"),
        (["AKs", "AKs:0.5,QQ", "JTs,AhKd"], "Qs Js 2d 2c", "9s"),
    ],
)
def test_every_detail_on_a_board_agrees_with_plain_enumeration(ranges, board, dead):
    question = Question.parse(ranges, board, dead)
    plain = tally_plainly(question)
    assert_same(calculator.calculate(question, 0, details=True).tally, plain)
    assert_same(exact.every_deal(question, exact.list_deals(question, 10**5)[0]), plain)
    brief = equity(ranges, board, dead).players
    for ours, theirs in zip(brief, summarise(question, plain, 0, sampled=False).players, strict=True):
        assert (ours.win, ours.tie) == pytest.approx((theirs.win, theirs.tie))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_and_before_the_flop_with_most_cards_dead(seed):
    deck = random.Random(seed).sample([card for card in DECK if card.suit < 2 or card.rank > 11], 21)
    ranges = [f"{text(deck[:2])},{text(deck[1:3])}:0.5", text(deck[3:5]), text(deck[5:7])]
    question = Question.parse(ranges, "", text(card for card in DECK if card not in deck))
    assert_same(calculator.calculate(question, 0).tally, tally_plainly(question))


def test_the_table_holds_what_enumeration_gives():
    chance = random.Random(1)
    for combo, rival in ((chance.randrange(1326), chance.randrange(1326)) for _ in range(300)):
        assert preflop.wins()[combo, rival] == exact.boards_won(combo, rival)
    question = Question.parse(["AKs,JJ:0.5", "AKs:0.3,AQs"])
    tally = exact.every_deal(question, exact.list_deals(question, 1000)[0])
    np.testing.assert_allclose(preflop.two_ranges(question.weights).hands, tally.hands, atol=1e-5)


@pytest.mark.parametrize(
    ("ranges", "board"),
    [
        (["AA,72o:0.1", "AKs,AsQs:0.5", "KK:0.2,AsAh"], ""),
        (["random", "AK,QQ:0.3", "AA,KK"], "Ks 7s 2d 3c"),
        (["AKs", "QQ:0.3,AQs", "JTs"], "Qs 7s 2d"),
    ],
)
def test_sampling_has_no_bias_and_an_honest_error(ranges, board):
    """Here the ranges clash often, so dealing them one after another would miss by many errors."""
    question = Question.parse(ranges, board)
    whole = exact.every_deal(question, exact.list_deals(question, 10**6)[0])
    misses, pooled = [], Tally.empty(3)
    for batch in range(40):
        sample(question, 1, batch, 20_000, tally := Tally.empty(3))
        sample(question, 1, batch, 20_000, pooled)
        drawn, true = (
            summarise(question, tally, 0, sampled=True),
            summarise(question, whole, 0, sampled=False),
        )
        misses.append(
            [(a.equity - b.equity) / a.std_error for a, b in zip(drawn.players, true.players, strict=True)]
        )
    assert np.abs(np.mean(misses, axis=0)).max() < 4 / 40**0.5
    assert 0.75 < np.std(misses) < 1.25
    np.testing.assert_allclose(pooled.categories / pooled.weight, whole.categories / whole.weight, atol=0.003)
    for card, shares in next_cards(question, whole).items():
        assert next_cards(question, pooled)[card] == pytest.approx(shares, abs=0.03)


def test_a_seed_repeats_a_sample():
    first, again, other = (equity(["random"] * 6, seed=seed) for seed in (1, 1, 2))
    assert (first.exact, first.samples) == (False, 1_000_000)
    assert first == again != other


def test_outs():
    question = Question.parse(["AhKh", "QsQd"], "2h 7h 9c")
    ours, theirs = outs(question, calculator.calculate(question, 0, details=True))
    hearts = {f"{rank}h" for rank in "345689TJQ"}
    assert (set(map(str, ours)), theirs) == (hearts | {"As", "Ad", "Ac", "Ks", "Kd", "Kc"}, None)


@pytest.mark.parametrize(
    ("question", "field", "cause"),
    [
        ((["AA"],), "ranges", "from 2 to 10, not 1"),
        ((["AA", ""],), "ranges.1", "Player 2's range is empty"),
        ((["AA", "KK"], "2c 3c"), "board", "has 2 cards"),
        ((["AA", "KK"], "2c 3c 4c", "2c"), "dead", "given twice"),
        ((["AA", "KK"], "Ks Kh Kd"), "ranges.1", r"from the board \(Ks Kh Kd\)"),
        ((["AhKh", "KK"], "", "Ah"), "ranges.0", r"from the dead cards \(Ah\)"),
        ((["AhKh", "AhQd"],), "ranges", "cannot all be dealt"),
        ((["AA"] * 3,), "ranges", "cannot all be dealt"),
        ((["A2+,AA,K2+,KK"] * 9,), "ranges", "cannot all be dealt"),
        ((["A2+,K2+"] * 9 + ["random"],), "ranges", "never, or too seldom"),
        ((["random"] * 10, "", text(DECK[:28])), "dead", "too few"),
    ],
)
def test_refusals(question, field, cause):
    with pytest.raises(ValueError, match=cause) as refusal:
        equity(*question)
    assert refusal.value.field == field
