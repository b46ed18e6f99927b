"""Poker without Django: plain values in, plain values out. The public names are in docs/python.md."""

from games.kit.cards import Card
from games.kit.errors import InvalidInput
from games.kit.notation import parse_cards
from games.poker.engine.ranking.categories import Category
from games.poker.engine.ranking.dealing import Deal, deal
from games.poker.engine.ranking.hands import RankedHand, best_hand
from games.poker.engine.ranking.masks import evaluate_many, mask_of
from games.poker.engine.ranking.showdown import Showdown, Standing, judge

Hand = RankedHand
"""Its public name."""

__all__ = [
    "Card",
    "Category",
    "Deal",
    "Hand",
    "InvalidInput",
    "Showdown",
    "Standing",
    "best_hand",
    "deal",
    "evaluate_many",
    "judge",
    "mask_of",
    "parse_cards",
]
