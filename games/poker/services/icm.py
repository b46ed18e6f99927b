"""Sharing the prizes out among those who are left."""

from collections.abc import Sequence
from typing import NamedTuple

from games.kit.errors import InvalidInput, blame, require_between
from games.kit.money import parse_money, places_for, share_out
from games.kit.names import clean_names
from games.kit.words import quote
from games.lobby.throttling.gate import costly
from games.poker.engine.tournament.config import MOST_PLAYERS
from games.poker.engine.tournament.icm import chip_chop, icm

LARGEST = 10**15
SMALLEST = 1e-3
QUICK = 1000
"""Players times prizes. Up to here it takes a few milliseconds."""


class TypedStack(NamedTuple):
    name: str = ""
    stack: str = ""


class Share(NamedTuple):
    name: str
    stack: str
    of_chips: float
    by_icm: int
    by_chips: int


class Deal(NamedTuple):
    shares: Sequence[Share]
    pool: int
    decimals: int
    prizes_left_out: int
    """Those for places that are already taken."""


def equities(stacks: Sequence[float], prizes: Sequence[float]) -> list[float]:
    """Each stack's expected prize. Prizes past the number of players are left out."""
    require_between(len(stacks), 1, MOST_PLAYERS, field="stacks", what="The number of players")
    require_prizes(prizes)
    _require_amounts(stacks, "stacks")
    if not any(stacks):
        raise InvalidInput("Somebody must have chips.", field="stacks")
    with costly(when=len(stacks) * len(prizes) > QUICK):
        return icm(stacks, prizes)


def require_prizes(prizes: Sequence[float]) -> None:
    require_between(len(prizes), 1, MOST_PLAYERS, field="prizes", what="The number of prizes")
    _require_amounts(prizes, "prizes")


def _require_amounts(amounts: Sequence[float], field: str) -> None:
    for amount in amounts:
        if amount and not SMALLEST <= amount <= LARGEST:
            message = f"The {field} must each be 0, or from {SMALLEST} to {LARGEST:,}, not {quote(amount)}."
            raise InvalidInput(message, code="out_of_range", field=field)


def work_out_deal(rows: Sequence[TypedStack], typed_prizes: Sequence[str]) -> Deal:
    """Both ways, in amounts that add up to the prizes."""
    require_between(len(rows), 2, MOST_PLAYERS, field="stacks", what="The number of players")
    with blame("name"):
        names = clean_names(row.name.strip() or f"Player {number}" for number, row in enumerate(rows, 1))
    stacks = [
        float(parse_money(row.stack, field=f"stack.{seat}", what=f"The stack of {names[seat]}"))
        for seat, row in enumerate(rows)
    ]
    amounts = [parse_money(each, field="prizes", what="A prize") for each in typed_prizes]
    decimals = places_for(amounts)
    prizes = [int(amount.scaleb(decimals)) for amount in amounts]
    pool = sum(prizes[: len(rows)])
    by_icm, by_chips = share_out(pool, equities(stacks, prizes)), share_out(pool, chip_chop(stacks, prizes))
    shares = [
        Share(name, f"{stack:,.2f}".removesuffix(".00"), stack / sum(stacks), by_icm[seat], by_chips[seat])
        for seat, (name, stack) in enumerate(zip(names, stacks, strict=True))
    ]
    return Deal(shares, pool, decimals, prizes_left_out=len(prizes[len(rows) :]))
