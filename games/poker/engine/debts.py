"""Who pays whom at the end of the evening."""

from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

LARGEST_CIRCLE = 4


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
        for circle in combinations(list(left), size):
            if all(name in left for name in circle) and sum(left[name] for name in circle) == 0:
                payments += _largest_first({name: left.pop(name) for name in circle})
    payments += _largest_first(left)
    return payments, {name: result for name, result in left.items() if result}


def _largest_first(owed: dict[str, int]) -> list[Payment]:
    payments = []
    while owed and min(owed.values()) < 0 < max(owed.values()):
        payer, payee = min(owed, key=owed.__getitem__), max(owed, key=owed.__getitem__)
        amount = min(-owed[payer], owed[payee])
        owed[payer] += amount
        owed[payee] -= amount
        payments.append(Payment(payer, payee, amount))
    return payments
