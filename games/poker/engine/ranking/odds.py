"""How many of all five-card and seven-card hands make each kind of hand.

tests/poker/engine/test_census.py counts every figure here again.
"""

from math import comb
from typing import NamedTuple

FIVE_CARD_HANDS, SEVEN_CARD_HANDS = comb(52, 5), comb(52, 7)


class Ways(NamedTuple):
    of_five: int
    of_seven: int


WAYS = {
    "royalflush": Ways(4, 4_324),
    "straightflush": Ways(36, 37_260),
    "fourofakind": Ways(624, 224_848),
    "fullhouse": Ways(3_744, 3_473_184),
    "flush": Ways(5_108, 4_047_644),
    "straight": Ways(10_200, 6_180_020),
    "threeofakind": Ways(54_912, 6_461_620),
    "twopair": Ways(123_552, 31_433_400),
    "pair": Ways(1_098_240, 58_627_800),
    "highcard": Ways(1_302_540, 23_294_460),
}
"""Best first. Royal flushes are counted apart from the other straight flushes."""
