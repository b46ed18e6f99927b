"""What players call a holding on a board. Only what its own two cards add to the board counts."""

from collections.abc import Sequence
from enum import StrEnum

from games.kit.cards import ACE, Card
from games.poker.engine.ranking.categories import Category
from games.poker.engine.ranking.hands import best_hand

_STRAIGHTS = [{ACE, 2, 3, 4, 5}, *({*range(low, low + 5)} for low in range(2, 11))]


class Made(StrEnum):
    STRAIGHT_FLUSH = "Straight flush"
    FOUR_OF_A_KIND = "Four of a kind"
    FULL_HOUSE = "Full house"
    FLUSH = "Flush"
    STRAIGHT = "Straight"
    SET = "Set"
    TRIPS = "Trips"
    TWO_PAIR = "Two pair"
    OVERPAIR = "Overpair"
    TOP_PAIR = "Top pair"
    MIDDLE_PAIR = "Middle pair"
    WEAK_PAIR = "Weak pair"
    ACE_HIGH = "Ace high"
    NOTHING = "No made hand"
    THE_BOARD = "The board plays"


class Draw(StrEnum):
    COMBO = "Flush and straight draw"
    FLUSH = "Flush draw"
    OPEN_ENDED = "Open-ended or double gutshot"
    GUTSHOT = "Gutshot"


def made_hand(hole: Sequence[Card], board: Sequence[Card]) -> Made:
    hand = best_hand([*hole, *board])
    if len(board) == 5 and hand.strength == best_hand(board).strength:
        return Made.THE_BOARD
    own = {card.rank for card in hole}
    playing = own & {card.rank for card in hand.made} if hand.category else set()
    needs_five = hand.category in (Category.STRAIGHT, Category.FLUSH, Category.STRAIGHT_FLUSH)
    if needs_five or (playing and hand.category >= Category.FULL_HOUSE):
        return Made[hand.category.name]
    if playing and hand.category is Category.THREE_OF_A_KIND:
        return Made.SET if len(own) == 1 else Made.TRIPS
    if len(playing) == 2:
        return Made.TWO_PAIR
    if not playing:
        return Made.ACE_HIGH if ACE in own else Made.NOTHING
    (rank,), shown = playing, {card.rank for card in board}
    above = sum(each > rank for each in shown)
    if not above:
        return Made.TOP_PAIR if rank in shown else Made.OVERPAIR
    return Made.MIDDLE_PAIR if above == 1 else Made.WEAK_PAIR


def draw(hole: Sequence[Card], board: Sequence[Card]) -> Draw | None:
    """None on the river, and for a hand that has a straight or better already."""
    if len(board) == 5 or best_hand([*hole, *board]).category >= Category.STRAIGHT:
        return None
    to_a_flush = any(sum(card.suit == own.suit for card in (*hole, *board)) == 4 for own in hole)
    shown = {card.rank for card in board}
    held = shown | {card.rank for card in hole}
    outs = sum(_best_straight(held | {rank}) > _best_straight(shown | {rank}) for rank in range(2, ACE + 1))
    if to_a_flush:
        return Draw.COMBO if outs else Draw.FLUSH
    return Draw.OPEN_ENDED if outs > 1 else Draw.GUTSHOT if outs else None


def _best_straight(ranks: set[int]) -> int:
    """Its place among the straights, or -1."""
    return max((place for place, straight in enumerate(_STRAIGHTS) if straight <= ranks), default=-1)
