"""What each seat stands to get where a round of betting ends, in chips or in prizes."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from games.poker.bots.shark import prizes
from games.poker.engine.betting.pots import Pot
from games.poker.engine.betting.rules import Betting
from games.poker.equity.combos import Floats


class Claim(NamedTuple):
    """What a seat gains by beating all these rivals."""

    amount: float
    rivals: tuple[int, ...]


class Payoff(NamedTuple):
    sure: Sequence[float]
    """By seat, if it wins no pot."""
    claims: dict[int, list[Claim]]
    """For each seat that is still in, the main pot first."""


def payoff(ending: Betting, paid: prizes.Prizes) -> Payoff:
    pots, returned = ending.pots()
    kept = [stack + returned.get(seat, 0) for seat, stack in enumerate(ending.stacks)]
    claims = {
        seat: [Claim(pot.amount, _others(pot, seat)) for pot in pots if seat in pot.eligible]
        for seat in ending.still_in
    }
    return _in_prizes(Payoff(kept, claims), pots, paid) if paid else Payoff(kept, claims)


def _in_prizes(chips: Payoff, pots: Sequence[Pot], paid: prizes.Prizes) -> Payoff:
    """Whoever wins a pot wins the later ones that they are in. Any rival is as likely to win the rest."""
    still_in = list(chips.claims)
    orders: dict[tuple[int, ...], int] = {}

    def row(*best: int, worst: int | None = None) -> int:
        rest = sorted((seat for seat in still_in if seat not in best), key=lambda seat: seat == worst)
        return orders.setdefault((*best, *rest), len(orders))

    # For each seat, the ways of winning all its pots, then all but the first, and so on down to none.
    ladders = {}
    for seat, claims in chips.claims.items():
        ladder = [[row(seat)]]
        for claim, following in zip_longest(claims, claims[1:]):
            if following:
                ladder.append([row(rival, seat) for rival in claim.rivals if rival not in following.rivals])
            else:
                ladder.append([row(rival, worst=seat) for rival in claim.rivals])
        ladders[seat] = [rows for rows in ladder if rows]
    anyone_wins = [row(seat) for seat in still_in]

    stacks = np.tile(np.array(chips.sure, float), (len(orders), 1))
    for order, number in orders.items():
        for pot in pots:
            stacks[number, next(seat for seat in order if seat in pot.eligible)] += pot.amount
    worth: Floats = prizes.in_chips(stacks, paid)
    table = worth.tolist()

    sure, priced = worth[anyone_wins].mean(axis=0).tolist(), {}
    for seat, ladder in ladders.items():
        steps = [sum(table[number][seat] for number in rows) / len(rows) for rows in ladder]
        sure[seat] = steps[-1]
        priced[seat] = [
            Claim(more - less, claim.rivals)
            for more, less, claim in zip(steps, steps[1:], chips.claims[seat], strict=False)
        ]
    return Payoff(sure, priced)


def _others(pot: Pot, seat: int) -> tuple[int, ...]:
    return tuple(each for each in pot.eligible if each != seat)
