"""Where the button and the blinds go, by the dead-button rule."""

from collections.abc import Collection
from typing import NamedTuple

# A sit-and-go's blinds and antes, as multiples of the first. After these they double.
LEVELS = (1, 2, 3, 5, 8, 12, 20, 30, 50)


class Positions(NamedTuple):
    """Chairs. The button and the small blind may be at empty ones."""

    button: int
    small: int
    big: int


def next_hand(
    chairs: int,
    last: Positions,
    ready: Collection[int],
    returning: Collection[int] = (),
    new: Collection[int] = (),
) -> tuple[Positions, list[int]]:
    """The positions, and who is dealt in, from the button's left. At least two must be ready.

    The big blind moves to the next player, and the others follow where it was, so nobody skips it
    or pays it twice.
    """

    def after(start: int, among: Collection[int]) -> list[int]:
        return sorted(among, key=lambda chair: (chair - start - 1) % chairs)

    def between(chair: int, start: int, end: int) -> bool:
        return 0 < (chair - start) % chairs < (end - start) % chairs

    button, small, big = last.small, last.big, after(last.big, ready)[0]
    waiting = {*returning, *(chair for chair in new if chair == button or between(chair, button, big))}
    dealt = {chair for chair in ready if chair not in waiting or chair == big}
    if len(set(ready) - waiting) < 2:  # There is no game to wait for.
        dealt = set(ready)
    if len(dealt) == 2:
        button = small = after(big, dealt)[0]
    elif not between(button, big, small) or any(between(chair, button, small) for chair in dealt):
        button = after(small, dealt - {small})[-1]
    return Positions(button, small, big), after(button, dealt)


def multiple(level: int) -> int:
    return LEVELS[level] if level < len(LEVELS) else LEVELS[-1] << (level - len(LEVELS) + 1)
