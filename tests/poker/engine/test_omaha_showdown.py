import random

import pytest
from phevaluator import evaluate_cards, evaluate_omaha_cards

from games.kit.cards import DECK
from games.kit.notation import write_cards
from games.poker.engine import Deal, InvalidInput, deal, judge


def standings(board, *hands):
    return judge(Deal.parse(board, hands, ["Ann", "Bo"][: len(hands)], "omaha")).players


@pytest.mark.parametrize(
    "deck",
    [DECK, [card for card in DECK if card.suit < 2], [card for card in DECK if card.rank > 8]],
    ids=["whole", "two suits", "six ranks"],
)
def test_the_judge_follows_phevaluator(deck):
    """The short decks make flushes, full houses and ties common."""
    chance = random.Random(len(deck))
    for _ in range(80):
        cards, players = write_cards(chance.sample(deck, len(deck))), chance.randint(2, (len(deck) - 5) // 4)
        board, hands = cards[-5:], [cards[4 * seat : 4 * seat + 4] for seat in range(players)]
        showdown = judge(Deal.parse(" ".join(board), [" ".join(hand) for hand in hands], variant="omaha"))
        theirs = [evaluate_omaha_cards(*board, *hand) for hand in hands]
        for player, own in zip(showdown.players, theirs, strict=True):
            assert player.place == 1 + sum(other < own for other in theirs)
            assert evaluate_cards(*write_cards(player.hand.best)) == own
            first, second = (card for card in player.cards if card in player.hand.best)
            assert f"{player.name} plays {first} and {second}." in player.reason


@pytest.mark.parametrize(
    ("board", "cards", "hand", "said"),
    [
        ("Kh9h4h2h7c", "AhQsJd3c", "Ace High", "One card of a suit is no flush: Ann needs two hearts"),
        ("Kh9h4h2h", "AhQsJd3c", "Ace High", "One card of a suit is no flush"),
        ("Kh9h4h2h7h", "AhQsJd3c", "Ace High", "One card of a suit is no flush"),
        ("KhQhJhTh2c", "Ah9s3d3c", "Pair of Threes", "One card of a suit is no flush"),
        ("Kh9h4h2h7h", "AsQsJd3c", "Ace High", "The board cannot play"),
        ("9c8d7c6h5d", "AsAdKh2c", "Pair of Aces", "so its Straight Nine High does not count."),
        ("9c8d7c6h5d", "4s3dKhKc", "Straight Seven High", "The board cannot play"),
        ("9c9d9h9s5d", "AsKdQh2c", "Three Nines", "so its Four Nines does not count."),
        ("Kh9h4c2s7d", "AhQhJh3h", "Ace High", "Only two of Ann's hearts can play"),
        ("9c8d7c6h2d", "TsAdKh2c", "Pair of Twos", "Ann has no straight: it would use only one hole card"),
        ("KcKd9c9h2d", "KsAdQh3c", "Three Kings", "Ann has no full house"),
        ("Kc8d5c3h2d", "JsJdJhQc", "Pair of Jacks", "it would use more than two hole cards"),
    ],
)
def test_a_hand_that_only_seems_to_be_there_is_explained(board, cards, hand, said):
    [ann] = standings(board, cards)
    assert ann.hand.name == hand
    assert said in ann.reason


def test_a_true_flush_needs_no_excuse():
    ann, bo = standings("Kh9h4h2h7c", "8h5hTcTd", "7s7d8c6d")
    assert ann.reason == "Ann's Flush King High beats Bo's Three Sevens. Ann plays 8h and 5h."
    assert bo.reason == "Loses to Ann's Flush King High. Bo plays 7s and 7d."


def test_a_deal_has_four_cards_each_for_up_to_eleven():
    dealt = deal(11, seed=1, variant="omaha")
    assert {len(hand) for hand in dealt.hands} == {4}
    assert len(set(sum(dealt.hands, dealt.board))) == 49
    with pytest.raises(InvalidInput, match=r"In Omaha.* 11"):
        deal(12, variant="omaha")


@pytest.mark.parametrize(
    ("variant", "hand", "cause"),
    [("omaha", "3c4c", "Omaha needs four"), ("holdem", "3c4c5c6c", "choose Omaha")],
)
def test_a_hand_of_the_other_game_is_refused(variant, hand, cause):
    with pytest.raises(InvalidInput, match=cause):
        Deal.parse("AhKd2c", [hand], variant=variant)
