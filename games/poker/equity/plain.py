"""Equity by its definition. It is far too slow to use, and the kernels are tested against it."""

from itertools import combinations, product
from math import prod

import numpy as np

from games.kit.cards import DECK
from games.poker.engine.ranking.hands import best_hand
from games.poker.equity.combos import COMBOS, HANDS
from games.poker.equity.question import Question
from games.poker.equity.tally import Tally


def tally_plainly(question: Question) -> Tally:
    tally = Tally.empty(len(question.ranges))
    for deal in product(*(np.flatnonzero(each.weights) for each in question.ranges)):
        gone = [*question.board, *question.dead, *(card for combo in deal for card in COMBOS[combo])]
        if len(set(gone)) < len(gone):
            continue
        weight = prod(each.weights[combo] for each, combo in zip(question.ranges, deal, strict=True))
        for runout in combinations([card for card in DECK if card not in gone], 5 - len(question.board)):
            hands = [best_hand([*COMBOS[combo], *question.board, *runout]) for combo in deal]
            strengths = [hand.strength for hand in hands]
            for seat, hand in enumerate(hands):
                outcome = strengths.count(max(strengths)) if hand.strength == max(strengths) else 0
                tally.hands[seat, HANDS[deal[seat]], outcome] += weight
                tally.categories[seat, hand.category] += weight
                for card in runout if question.board else ():
                    tally.cards[seat, DECK.index(card), outcome] += weight
    return tally
