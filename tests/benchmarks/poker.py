import random

import eval7
import numpy as np

from games.kit.cards import DECK
from games.kit.shuffle import shuffled_decks
from games.poker.engine import evaluate_many, mask_of
from games.poker.engine.ranking.hunt import hunt
from tests.benchmarks.measure import faster, rates

HANDS, PEER_HANDS, DEALS, DECKS, PEER_DECKS = 1_000_000, 100_000, 3_000_000, 200_000, 10_000
LONG_HUNT = 37


def run():
    hands = np.concatenate(list(shuffled_decks(HANDS)))[:, :7]
    masks = np.array([mask_of([card]) for card in DECK], np.uint64)[hands].sum(axis=1)
    cards = [eval7.Card(str(card)) for card in DECK]
    peer_hands = [[cards[card] for card in hand] for hand in hands[:PEER_HANDS].tolist()]

    def peer(evaluate=eval7.evaluate):
        for hand in peer_hands:
            evaluate(hand)

    ours, one, two, theirs = rates(
        (lambda: evaluate_many(masks), HANDS),
        (lambda: hunt_through(threads=1), 10 * DEALS),
        (lambda: hunt_through(threads=2), 10 * DEALS),
        (peer, PEER_HANDS),
    )
    yield faster("`evaluate_many`, a million hands", ours, "eval7", theirs, "hands")
    yield faster("A hunt at ten players, dealing included", one, "eval7", theirs, "hands")
    yield faster("The same on two threads", two, "one thread", one, "hands")

    deck = list(DECK)
    ours, theirs = rates(
        (lambda: sum(map(len, shuffled_decks(DECKS))), DECKS),
        (lambda: [random.shuffle(deck) for _ in range(PEER_DECKS)], PEER_DECKS),
    )
    yield faster("Secure shuffles in bulk", ours, "`random.shuffle`", theirs, "decks")


def hunt_through(threads):
    """One long hunt: with this seed no high card wins so soon."""
    assert hunt(10, "highcard", LONG_HUNT, max_deals=DEALS, threads=threads).deals == DEALS
