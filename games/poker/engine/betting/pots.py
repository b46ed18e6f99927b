"""Main and side pots, and who gets them. docs/pots.md explains the method."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple


class Pot(NamedTuple):
    amount: int
    eligible: tuple[int, ...]
    level: int
    """What a player must have put in to be in it."""


def build_pots(
    put_in: Sequence[int], still_in: Collection[int], dead: int = 0
) -> tuple[list[Pot], dict[int, int]]:
    """The pots, the main one first, and the chips that go back to each seat because nobody could win them."""
    highest = min(sorted(put_in)[-2], max(put_in[seat] for seat in still_in))
    returned = {seat: chips - highest for seat, chips in enumerate(put_in) if chips > highest}
    staked = [min(chips, highest) for chips in put_in]

    pots, below = [], 0
    for level in sorted({staked[seat] for seat in still_in}):
        if amount := dead + sum(min(chips, level) - below for chips in staked if chips > below):
            pots.append(Pot(amount, tuple(seat for seat in sorted(still_in) if staked[seat] >= level), level))
        below, dead = level, 0
    return pots, returned


def halves(pot: Pot, boards: int, chip: int = 1) -> list[Pot]:
    """A pot's part for each board. The first gets an odd chip, and a pot with no contest is not divided."""
    if boards == 1 or len(pot.eligible) == 1 or pot.amount < 2 * chip:
        return [pot]
    second = pot.amount // chip // 2 * chip
    return [pot._replace(amount=pot.amount - second), pot._replace(amount=second)]


def award(pot: Pot, places: Mapping[int, int], chip: int = 1) -> dict[int, int]:
    """Split a pot among its best placed.

    Seats count from the button's left, which is where odd chips start.
    """
    claimants = [seat for seat in pot.eligible if seat in places] or pot.eligible
    best = min(places.get(seat, 0) for seat in claimants)
    winners = [seat for seat in claimants if places.get(seat, 0) == best]
    each, odd = divmod(pot.amount // chip, len(winners))
    return {seat: chip * (each + 1 if turn < odd else each) for turn, seat in enumerate(winners)}
