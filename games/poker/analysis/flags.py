"""What a player did in a hand, as bits."""

from enum import IntEnum


class Flag(IntEnum):
    """One bit of a seat's `flags`. The values are stored. An `IntFlag` would slow every import."""

    YOURS = 1 << 0
    RESULT_KNOWN = 1 << 1
    HAD_A_DECISION = 1 << 2
    """Before the flop, as are the next four."""
    PUT_CHIPS_IN = 1 << 3
    RAISED = 1 << 4
    COULD_THREE_BET = 1 << 5
    THREE_BET = 1 << 6
    COULD_C_BET = 1 << 7
    C_BET = 1 << 8
    SAW_FLOP = 1 << 9
    SHOWDOWN = 1 << 10
    WON = 1 << 11
    FACED_THREE_BET = 1 << 12
    """As the first raiser."""
    FOLDED_TO_THREE_BET = 1 << 13
    COULD_FOUR_BET = 1 << 14
    FOUR_BET = 1 << 15
    COULD_STEAL = 1 << 16
    STEAL = 1 << 17
    FACED_STEAL = 1 << 18
    FOLDED_TO_STEAL = 1 << 19
    FACED_C_BET = 1 << 20
    FOLDED_TO_C_BET = 1 << 21
    COULD_C_BET_TURN = 1 << 22
    C_BET_TURN = 1 << 23
    COULD_CHECK_RAISE = 1 << 24
    CHECK_RAISE = 1 << 25
    HEADS_UP_LATE = 1 << 26
    """Acted on a turn or a river that began with two players."""
    ALL_IN = 1 << 27
    """Was all-in, or stayed to the end against somebody who was."""
    BET_AFTER_FLOP = 1 << 28
    NO_SHOWDOWN = 1 << 29
    PAID_RAKE = 1 << 30
