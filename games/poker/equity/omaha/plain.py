"""Omaha equity by its definition. It is far too slow to use, and the kernels are tested against it."""

from itertools import combinations

from games.kit.cards import DECK
from games.poker.engine.variants import OMAHA
from games.poker.equity.omaha.question import OmahaQuestion
from games.poker.equity.tally import Tally


def tally_plainly(question: OmahaQuestion) -> Tally:
    """For known hands."""
    tally = Tally.empty(len(question.ranges))
    for runout in combinations([DECK[place] for place in question.unseen], question.to_come):
        hands = [OMAHA.best_hand(held.cards, [*question.board, *runout]) for held in question.ranges]
        strengths = [hand.strength for hand in hands]
        for seat, hand in enumerate(hands):
            outcome = strengths.count(max(strengths)) if hand.strength == max(strengths) else 0
            tally.hands[seat, 0, outcome] += 1
            tally.categories[seat, hand.category] += 1
            for card in runout if question.board else ():
                tally.cards[seat, DECK.index(card), outcome] += 1
    return tally
