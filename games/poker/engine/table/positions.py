"""Where the button and the blinds go, by the dead-button rule. All numbers here are table seats."""

from collections.abc import Collection
from functools import partial
from typing import NamedTuple


class Positions(NamedTuple):
    """The button and the small blind may be at empty seats."""

    button: int
    small: int
    big: int


def is_between(seats: int, seat: int, start: int, end: int) -> bool:
    """Clockwise, and on neither."""
    return 0 < (seat - start) % seats < (end - start) % seats


def next_hand(
    seats: int,
    last: Positions,
    ready: Collection[int],
    returning: Collection[int] = (),
    new: Collection[int] = (),
) -> tuple[Positions, list[int]]:
    """The positions, and who is dealt in, from the button's left. At least two must be ready.

    The big blind moves to the next player, and the others follow where it was, so nobody skips it
    or pays it twice.
    """

    def clockwise_from(start: int, among: Collection[int]) -> list[int]:
        return sorted(among, key=lambda seat: (seat - start - 1) % seats)

    between = partial(is_between, seats)
    button = last.small
    small = last.big
    big = clockwise_from(last.big, ready)[0]
    waiting = {*returning, *(seat for seat in new if seat == button or between(seat, button, big))}
    dealt = {seat for seat in ready if seat not in waiting or seat == big}
    if len(set(ready) - waiting) < 2:  # There is no game to wait for.
        dealt = set(ready)
    if len(dealt) == 2:
        button = small = clockwise_from(big, dealt)[0]
    elif not between(button, big, small) or any(between(seat, button, small) for seat in dealt):
        button = clockwise_from(small, dealt - {small})[-1]
    return Positions(button, small, big), clockwise_from(button, dealt)
