"""Heads-up betting with a few sizes. It is far lighter than the engine's, to which tests hold it."""

from enum import IntEnum
from typing import NamedTuple

from games.poker.solver.spot import RIVER, Spot


class Kind(IntEnum):
    """What happens at a point of the betting. The first two are also the number of the player to act."""

    FIRST_ACTS = 0
    SECOND_ACTS = 1
    FIRST_FOLDED = 2
    SECOND_FOLDED = 3
    SHOWDOWN = 4
    DEAL = 5


class Point(NamedTuple):
    """A point of the betting. Lines that reach equal points go on alike."""

    street: int
    earlier: int
    """What each player has put in on earlier streets."""
    higher: int
    lower: int
    """The two players' totals for this street."""
    kind: Kind

    @property
    def is_decision(self) -> bool:
        return self.kind <= Kind.SECOND_ACTS

    @property
    def matched(self) -> int:
        """What both players have put in, since the spot began."""
        return self.earlier + self.lower

    @property
    def to_call(self) -> int:
        return self.higher - self.lower


def start_of(spot: Spot, street: int, earlier: int = 0) -> Point:
    if earlier == spot.stack:
        return _end_of(street, earlier, 0)
    return Point(street, earlier, 0, 0, Kind.FIRST_ACTS)


def after_deal(spot: Spot, point: Point) -> Point:
    return start_of(spot, point.street + 1, point.matched)


def choices(spot: Spot, point: Point) -> list[Point]:
    """Where each action leads: a fold, a check or call, and then the sizes upwards."""
    if not point.is_decision:
        return []
    street, earlier, higher, lower, actor = point
    other = Kind(1 - actor)
    if higher:
        folded = Kind.SECOND_FOLDED if actor else Kind.FIRST_FOLDED
        quiet = [Point(street, earlier, higher, lower, folded), _end_of(street, earlier, higher)]
    else:
        quiet = [_end_of(street, earlier, 0) if actor else Point(street, earlier, 0, 0, other)]
    return quiet + [Point(street, earlier, total, higher, other) for total in _totals(spot, point)]


def action_name(point: Point, choice: Point) -> str:
    if choice.kind in (Kind.FIRST_FOLDED, Kind.SECOND_FOLDED):
        return "fold"
    if choice.higher == point.higher:
        return "call" if point.higher else "check"
    return f"raise {choice.higher}" if point.higher else f"bet {choice.higher}"


def _totals(spot: Spot, point: Point) -> list[int]:
    faced, all_in = point.higher, spot.stack - point.earlier
    if faced == all_in:
        return []
    least = faced + max(point.to_call, 1)
    pot = spot.pot + 2 * (point.earlier + faced)
    sizes = spot.raises if faced else spot.bets[point.street]
    return sorted({min(max(size.total(faced, pot, all_in), least), all_in) for size in sizes})


def _end_of(street: int, earlier: int, total: int) -> Point:
    return Point(street, earlier, total, total, Kind.SHOWDOWN if street == RIVER else Kind.DEAL)
