"""What needs saying of an Omaha hand, which is always two hole cards and three of the board."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from games.kit.cards import SUIT_NAMES, Card
from games.kit.notation import write_cards
from games.kit.words import does, whose
from games.poker.engine.ranking.categories import Category
from games.poker.engine.ranking.hands import RankedHand, best_hand
from games.poker.engine.variants import best_among

_FLUSHES = (Category.FLUSH, Category.STRAIGHT_FLUSH)


class _Seeming(NamedTuple):
    """A hand that the cards would make, if any number of hole cards could play."""

    hand: RankedHand
    hole_cards: int


def how_it_plays(
    name: str, hand: RankedHand, *, hole: Sequence[Card], board: Sequence[Card]
) -> tuple[str, str]:
    """Which two cards play, and why a better hand that seems to be there is not, if one does."""
    own = " and ".join(write_cards([card for card in hole if card in hand.best]))
    return f"{does(name, 'play')} {own}.", _mistake(name, hand, hole, board)


def _mistake(name: str, hand: RankedHand, hole: Sequence[Card], board: Sequence[Card]) -> str:
    """The two classic mistakes come first."""
    seeming = [
        _Seeming(_best_using(used, hole, board), used) for used in (0, 1, 3, 4) if used + len(board) >= 5
    ]
    better = [each for each in seeming if each.hand.category > hand.category]
    for each in better:
        suit = each.hand.best[0].suit
        if each.hole_cards == 1 and each.hand.category in _FLUSHES and hand.category < Category.FLUSH:
            return f"One card of a suit is no flush: {does(name, 'need')} two {SUIT_NAMES[suit]} in the hand."
    if len(board) == 5 and _would_rather_have(on_the_board := best_hand(board), hand):
        return (
            f"The board cannot play: {does(name, 'have')} to use two hole cards, "
            f"so its {on_the_board.name} does not count."
        )
    if not better:
        return ""
    best, used = max(better, key=lambda each: each.hand.category)
    if best.category is Category.FLUSH:
        return f"Only two of {whose(name)} {SUIT_NAMES[best.best[0].suit]} can play, so there is no flush."
    needs = "only one hole card" if used == 1 else "more than two hole cards"
    return f"{does(name, 'have')} no {best.category.label}: it would use {needs}, and exactly two must play."


def _would_rather_have(other: RankedHand, own: RankedHand) -> bool:
    """A better kicker alone is not worth a sentence."""
    return other.strength > own.strength and other.name != own.name and other.category > Category.HIGH_CARD


def _best_using(used: int, hole: Sequence[Card], board: Sequence[Card]) -> RankedHand:
    ways = [own + shared for own in combinations(hole, used) for shared in combinations(board, 5 - used)]
    return best_among(ways)
