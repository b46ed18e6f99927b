"""Blinds and antes."""

from enum import StrEnum
from typing import NamedTuple


class PostKind(StrEnum):
    ANTE = "ante"
    SMALL_BLIND = "small_blind"
    BIG_BLIND = "big_blind"
    BIG_BLIND_ANTE = "big_blind_ante"
    STRADDLE = "straddle"
    BOMB_POT = "bomb_pot"
    # Only other sites have the rest.
    LIVE_BLIND = "extra_blind"
    DEAD_BLIND = "dead_blind"


DEAD_MONEY = frozenset({PostKind.BIG_BLIND_ANTE, PostKind.DEAD_BLIND})
"""These go to the main pot, and count towards no side pot."""
NOT_BETS = DEAD_MONEY | {PostKind.ANTE}
"""These are no part of a player's bet."""


class ForcedBet(NamedTuple):
    """What a seat must post. A short stack posts what it has."""

    seat: int
    amount: int
    kind: PostKind


def usual_posts(
    players: int,
    small_blind: int,
    big_blind: int,
    ante: int = 0,
    big_blind_ante: int = 0,
    *,
    dead_small: bool = False,
    straddle: int = 0,
) -> tuple[ForcedBet, ...]:
    """The forced bets in the order posted. Heads-up, the button is seat 1 and posts the small blind."""
    small, big = (1, 0) if players == 2 or dead_small else (0, 1)
    posts = [
        *(ForcedBet(seat, ante, PostKind.ANTE) for seat in range(players)),
        ForcedBet(small, 0 if dead_small else small_blind, PostKind.SMALL_BLIND),
        ForcedBet(big, big_blind, PostKind.BIG_BLIND),
        ForcedBet(big, big_blind_ante, PostKind.BIG_BLIND_ANTE),
        ForcedBet(big + 1, straddle, PostKind.STRADDLE),
    ]
    return tuple(post for post in posts if post.amount)


def bomb_pot_posts(players: int, amount: int) -> tuple[ForcedBet, ...]:
    """They take the place of all blinds and antes."""
    return tuple(ForcedBet(seat, amount, PostKind.BOMB_POT) for seat in range(players))
