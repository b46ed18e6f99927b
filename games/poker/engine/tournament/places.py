"""Who finishes where, and what each wins. Sit-and-gos go by the same rules."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, zip_longest
from typing import TypeVar

from games.kit.money import share_out

T = TypeVar("T")


def finishing_order(tables: Iterable[Mapping[T, int]]) -> list[list[T]]:
    """Those who went broke in one hand, in groups that tie, the best first.

    Each table gives its losers with the stacks that they began the hand with. The larger stack places higher.
    Stacks at different tables are not compared: the best of each table tie, and then the next of each.
    """
    by_table = [
        [[loser for loser in had if had[loser] == stack] for stack in sorted({*had.values()}, reverse=True)]
        for had in tables
    ]
    return [list(chain(*groups)) for groups in zip_longest(*by_table, fillvalue=list[T]())]


def places_of(order: Iterable[Sequence[T]], *, ahead: int) -> dict[T, int]:
    """The place of each, behind so many others. Those who tie share the better place."""
    places: dict[T, int] = {}
    for group in order:
        places |= dict.fromkeys(group, ahead + len(places) + 1)
    return places


def winnings(order: Iterable[Sequence[T]], prizes: Sequence[int], *, ahead: int) -> dict[T, int]:
    """The prize of each. Those who tie split the prizes of the places that they cover."""
    won: dict[T, int] = {}
    for group in order:
        best = ahead + len(won)
        won.update(
            zip(group, share_out(sum(prizes[best : best + len(group)]), [1] * len(group)), strict=True)
        )
    return won
