"""Who pays whom at the end of the evening."""

import heapq
from collections.abc import Iterator, Mapping
from itertools import combinations
from math import comb
from typing import NamedTuple

LARGEST_CIRCLE = 4
MOST_TRIED = 5000
"""Groups to try for each size of circle: enough for four among 32 players, and three among 100."""


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: int


def settle_up(results: Mapping[str, int]) -> tuple[list[Payment], dict[str, int]]:
    """A short list of payments, and what is left unsettled if the results do not add up to zero.

    A few players whose results cancel out settle among themselves, which saves a payment.
    """
    left = {name: result for name, result in results.items() if result}
    payments = []
    for size in range(2, LARGEST_CIRCLE + 1):
        if comb(len(left), size - 1) <= MOST_TRIED:
            for circle in _circles(left, size):
                payments += _largest_first({name: left.pop(name) for name in circle})
    payments += _largest_first(left)
    return payments, {name: result for name, result in left.items() if result}


def _circles(results: Mapping[str, int], size: int) -> Iterator[tuple[str, ...]]:
    """Groups of this size whose results cancel out. Nobody is in two."""
    free = dict(results)
    having: dict[int, list[str]] = {}
    for name, result in free.items():
        having.setdefault(result, []).append(name)
    for others in combinations(list(free), size - 1):
        if all(name in free for name in others):
            needed = -sum(free[name] for name in others)
            last = next((name for name in having.get(needed, ()) if name not in others), None)
            if last is not None:
                for name in (*others, last):
                    having[free.pop(name)].remove(name)
                yield (*others, last)


def _largest_first(owed: dict[str, int]) -> list[Payment]:
    """The largest loser pays the largest winner, again and again. What is paid comes off `owed`."""
    losers = sorted((result, turn, name) for turn, (name, result) in enumerate(owed.items()) if result < 0)
    winners = sorted((-result, turn, name) for turn, (name, result) in enumerate(owed.items()) if result > 0)
    payments = []
    while losers and winners:
        _, payers_turn, payer = heapq.heappop(losers)
        _, payees_turn, payee = heapq.heappop(winners)
        amount = min(-owed[payer], owed[payee])
        owed[payer] += amount
        owed[payee] -= amount
        payments.append(Payment(payer, payee, amount))
        if owed[payer]:
            heapq.heappush(losers, (owed[payer], payers_turn, payer))
        if owed[payee]:
            heapq.heappush(winners, (-owed[payee], payees_turn, payee))
    return payments
