import random
import subprocess
import sys

import numpy as np
import pytest
from phevaluator import evaluate_cards

from games.kit.cards import DECK
from games.kit.notation import write_cards
from games.poker.engine import InvalidInput, best_hand, evaluate_many, mask_of, parse_cards

# The thin decks make the rare hands common.
DECKS = {
    "whole": DECK,
    "two suits": [card for card in DECK if card.suit < 2],
    "wheel ranks": [card for card in DECK if card.rank in (14, 2, 3, 4, 5, 6)],
    "four ranks": [card for card in DECK if card.rank > 10],
}


@pytest.mark.parametrize("size", [5, 6, 7])
@pytest.mark.parametrize("deck", DECKS)
def test_the_kernel_its_twin_and_phevaluator_agree(deck, size):
    chance = random.Random(size)
    hands = [chance.sample(DECKS[deck], size) for _ in range(5000)]
    strengths = evaluate_many(np.array([mask_of(hand) for hand in hands], np.uint64))
    theirs = [evaluate_cards(*write_cards(hand)) for hand in hands]
    best = [best_hand(hand) for hand in hands]

    def order(values):
        return np.unique(values, return_inverse=True)[1].tolist()

    assert order(strengths) == order(-np.array(theirs))
    assert [hand.strength for hand in best] == strengths.tolist()
    assert [evaluate_cards(*write_cards(hand.best)) for hand in best] == theirs
    assert all(set(five.best) <= set(hand) for five, hand in zip(best, hands, strict=True))


@pytest.mark.parametrize(
    ("cards", "name", "made", "kickers"),
    [
        ("7c Ah Jd 9s 4d 6c Qh", "Ace High", "Ah", "Qh Jd 9s 7c"),
        ("6c 6s Kd 2h 9c", "Pair of Sixes", "6s 6c", "Kd 9c 2h"),
        ("9c Kd 9h Ks 4c 4d 2s", "Two Pair Kings and Nines", "Ks Kd 9h 9c", "4d"),
        ("4c 4d 4s Qh Jd 2c", "Three Fours", "4s 4d 4c", "Qh Jd"),
        ("8c 9d Th Js Qc 7d", "Straight Queen High", "Qc Js Th 9d 8c", ""),
        ("Ah 2c 3d 4h 5s Kd", "Straight Five High", "5s 4h 3d 2c Ah", ""),
        ("2d Kd 9d 7d 4d 3d As", "Flush King High", "Kd", "9d 7d 4d 3d"),
        ("4c 4d 4h Jc Jd Js 2c", "Full House Jacks over Fours", "Js Jd Jc 4h 4d", ""),
        ("2c 2d 2h Ac Ad Ks Kc", "Full House Twos over Aces", "2h 2d 2c Ad Ac", ""),
        ("9c 9d 9h 9s 3c 3d Kc", "Four Nines", "9s 9h 9d 9c", "Kc"),
        ("8d 9d Td Jd Qd Ks As", "Straight Flush Queen High", "Qd Jd Td 9d 8d", ""),
        ("Ac 2c 3c 4c 5c 6d Kc", "Straight Flush Five High", "5c 4c 3c 2c Ac", ""),
        ("Th Jh Qh Kh Ah 9h", "Royal Flush", "Ah Kh Qh Jh Th", ""),
    ],
)
def test_a_hand_has_a_name_and_kickers(cards, name, made, kickers):
    hand = best_hand(parse_cards(cards))
    assert (hand.name, hand.made, hand.kickers) == (name, parse_cards(made), parse_cards(kickers))


@pytest.mark.parametrize(
    ("cards", "cause"),
    [("AhKhQhJh", "not 4"), ("AhKhQhJhTh9h8h7h", "not 8"), ("AhAhQhJhTh", "ace of hearts")],
)
def test_an_impossible_hand_is_refused(cards, cause):
    with pytest.raises(InvalidInput, match=cause):
        best_hand(parse_cards(cards))


def test_a_card_is_bit_16_times_suit_plus_rank():
    assert mask_of(parse_cards("2c 3d Kh As")) == 1 << 0 | 1 << 17 | 1 << 43 | 1 << 60


def test_any_layout_of_masks_is_ranked():
    hands = [DECK[at : at + 7] for at in range(0, 40, 5)]
    masks = np.array([mask_of(hand) for hand in hands], np.uint64)
    masks.flags.writeable = False
    expected = np.array([best_hand(hand).strength for hand in hands])
    assert evaluate_many(masks[::-2]).tolist() == expected[::-2].tolist()
    assert evaluate_many(masks.reshape(2, 4).T).tolist() == expected.reshape(2, 4).T.tolist()
    assert evaluate_many(masks[:0]).tolist() == []


@pytest.mark.parametrize(("masks", "found"), [([127], "list"), (np.array([127.0]), "float64")])
def test_masks_of_another_type_are_refused(masks, found):
    with pytest.raises(InvalidInput, match=f"uint64, not {found}"):
        evaluate_many(masks)


def test_the_engine_imports_without_django():
    script = "import sys, games.poker.engine; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
