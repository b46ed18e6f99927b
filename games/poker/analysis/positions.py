"""Where each player sits, by the names that trackers use."""

from enum import IntEnum

from games.poker.engine.betting.posts import PostKind
from games.poker.engine.hand.events import Post
from games.poker.histories.history import HandHistory


class Position(IntEnum):
    """Where a player sits. The values are stored."""

    EARLY = 0
    MIDDLE = 1
    HIJACK = 2
    CUTOFF = 3
    BUTTON = 4
    SMALL_BLIND = 5
    BIG_BLIND = 6

    @property
    def slug(self) -> str:
        """Its name in a page's address."""
        return _POSITION_NAMES[self][0]

    @property
    def label(self) -> str:
        return _POSITION_NAMES[self][1]

    @property
    def short(self) -> str:
        return _POSITION_NAMES[self][2]


_POSITION_NAMES = {
    Position.EARLY: ("early", "Early", "EP"),
    Position.MIDDLE: ("middle", "Middle", "MP"),
    Position.HIJACK: ("hijack", "Hijack", "HJ"),
    Position.CUTOFF: ("cutoff", "Cutoff", "CO"),
    Position.BUTTON: ("button", "Button", "BTN"),
    Position.SMALL_BLIND: ("small_blind", "Small blind", "SB"),
    Position.BIG_BLIND: ("big_blind", "Big blind", "BB"),
}


_BACK_FROM_THE_BUTTON = (Position.BUTTON, Position.CUTOFF, Position.HIJACK, Position.MIDDLE, Position.MIDDLE)


def positions(hand: HandHistory) -> list[Position]:
    """Each seat's position."""
    size = len(hand.names)
    posters = {event.kind: event.seat for event in hand.events if isinstance(event, Post)}
    big = posters.get(PostKind.BIG_BLIND, 1 if size > 2 else 0)
    if size == 2:
        return [Position.BIG_BLIND if seat == big else Position.BUTTON for seat in range(2)]

    found = [Position.EARLY] * size
    for seat, position in zip(reversed(range(size)), _BACK_FROM_THE_BUTTON, strict=False):
        found[seat] = position
    under_the_gun = big + 1
    if under_the_gun < size and found[under_the_gun] is Position.MIDDLE:
        found[under_the_gun] = Position.EARLY
    if PostKind.SMALL_BLIND in posters:
        found[posters[PostKind.SMALL_BLIND]] = Position.SMALL_BLIND
    elif big == 1:
        found[0] = Position.SMALL_BLIND
    found[big] = Position.BIG_BLIND
    return found


def own_position(hand: HandHistory) -> str:
    """The name of your position, or nothing if you have no seat."""
    return "" if hand.you is None else positions(hand)[hand.you].label
