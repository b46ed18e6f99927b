"""What kind of pot a hand was, and what kind of flop came."""

from enum import IntEnum

from games.poker.analysis.tally import Tally
from games.poker.engine.hand.events import UNKNOWN, CardNames

_RANKS = "23456789TJQKA"
_STRAIGHTS = [set(f"A{_RANKS}"[low : low + 5]) for low in range(10)]


class Feature(IntEnum):
    """One bit of a hand's `features`. The values are stored. A hand with no flop has none."""

    LIMPED = 1 << 0
    SINGLE_RAISED = 1 << 1
    THREE_BET = 1 << 2
    FOUR_BET = 1 << 3
    """Or more."""
    RAINBOW = 1 << 4
    TWO_TONE = 1 << 5
    MONOTONE = 1 << 6
    PAIRED = 1 << 7
    CONNECTED = 1 << 8
    """Two hole cards can make a straight with it."""
    DRY = 1 << 9
    """Three suits, and no straight."""
    ACE_HIGH = 1 << 10
    LOW = 1 << 11
    """No card is above a nine."""


_POTS = (Feature.LIMPED, Feature.SINGLE_RAISED, Feature.THREE_BET, Feature.FOUR_BET)
_BY_SUITS = {1: Feature.MONOTONE, 2: Feature.TWO_TONE, 3: Feature.RAINBOW}


def features_of(tally: Tally) -> int:
    if not tally.board:
        return 0
    pot = 0 if tally.is_bomb_pot else _POTS[min(len(tally.raisers_before_flop), len(_POTS) - 1)]
    return pot | texture_of(tally.board[:3])


def texture_of(flop: CardNames) -> int:
    if UNKNOWN in flop:
        return 0
    ranks, suits = {card[0] for card in flop}, {card[1] for card in flop}
    is_connected = len(ranks) == 3 and any(ranks <= straight for straight in _STRAIGHTS)
    return (
        _BY_SUITS[len(suits)]
        | Feature.PAIRED * (len(ranks) < 3)
        | Feature.CONNECTED * is_connected
        | Feature.DRY * (len(suits) == 3 and not is_connected)
        | Feature.ACE_HIGH * ("A" in ranks)
        | Feature.LOW * ranks.isdisjoint("TJQKA")
    )
