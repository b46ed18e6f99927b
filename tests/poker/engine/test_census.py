"""Every hand there is, against the published totals."""

from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import numpy as np

from games.kit.cards import DECK, Card
from games.poker.engine import Category, best_hand, evaluate_many, mask_of, parse_cards
from games.poker.engine.ranking.odds import WAYS

ROYAL = best_hand(parse_cards("AsKsQsJsTs")).strength


def all_hands(size):
    """Masks ordered by their highest card, so those from the first n cards are the first comb(n, size)."""
    masks = np.zeros(1, np.uint64)
    for held in range(size):
        masks = np.concatenate(
            [masks[: comb(top, held)] | np.uint64(mask_of([DECK[top]])) for top in range(52)]
        )
    return masks


def tally(batches):
    counts = Counter()
    for masks in batches:
        strengths, repeats = np.unique(evaluate_many(masks), return_counts=True)
        counts.update(dict(zip(strengths.tolist(), repeats.tolist(), strict=True)))
    return counts


def by_name(counts):
    named = Counter()
    for strength, count in counts.items():
        named["royalflush" if strength == ROYAL else Category(strength >> 26).slug] += count
    return named


def test_all_seven_card_hands():
    fives = all_hands(5)
    counts = tally(
        fives[: comb(sixth, 5)] | np.uint64(mask_of([DECK[sixth], DECK[seventh]]))
        for sixth, seventh in combinations(range(5, 52), 2)
    )
    named = by_name(counts)
    assert named == {name: ways.of_seven for name, ways in WAYS.items()}

    named["straightflush"] += named.pop("royalflush")
    assert named == {
        "straightflush": 41_584,
        "fourofakind": 224_848,
        "fullhouse": 3_473_184,
        "flush": 4_047_644,
        "straight": 6_180_020,
        "threeofakind": 6_461_620,
        "twopair": 31_433_400,
        "pair": 58_627_800,
        "highcard": 23_294_460,
    }
    assert named.total() == 133_784_560
    assert len(counts) == 4824


def test_all_five_card_hands_on_the_kernel_and_its_twin():
    counts = tally([all_hands(5)])
    assert len(counts) == 7462
    assert by_name(counts) == {name: ways.of_five for name, ways in WAYS.items()}

    # Suits matter only to a flush, so the twin need see each set of ranks just once or twice.
    plain = Counter()
    for ranks in combinations_with_replacement(range(2, 15), 5):
        ways = prod(comb(4, repeats) for repeats in Counter(ranks).values())
        if len(set(ranks)) == 5:
            plain[best_hand(Card(rank, 0) for rank in ranks).strength] += 4
            ways -= 4
        if ways:
            plain[best_hand(Card(rank, at % 4) for at, rank in enumerate(ranks)).strength] += ways
    assert plain == counts
