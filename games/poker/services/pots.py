"""Settling a hand, or an evening, from a real table."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from games.kit.errors import InvalidInput, blame, require_between
from games.kit.money import parse_money, places_for
from games.kit.names import clean_names
from games.kit.notation import parse_cards, plain_text
from games.lobby import services as lobby
from games.lobby.records import Draft, Saver
from games.poker.engine.dealing import MAX_PLAYERS
from games.poker.engine.debts import Payment, settle_up
from games.poker.engine.settlement import Stake, settle
from games.poker.repository import pots

MOST_DEBTORS = 30


class TypedStake(NamedTuple):
    name: str = ""
    put_in: str = ""
    hand: str = ""
    """Cards, a place such as 1 or 2nd, or “folded”."""


class TypedResult(NamedTuple):
    name: str = ""
    bought: str = ""
    stack: str = ""


class Evening(NamedTuple):
    results: dict[str, int]
    payments: list[Payment]
    unsettled: dict[str, int]
    decimals: int


def settle_typed(rows: Sequence[TypedStake], board: str, chip: str, button: int | None) -> Draft:
    """`button` counts from 1, and is the last player if left out."""
    require_between(len(rows), 2, MAX_PLAYERS, field="players", what="The number of players")
    names = _names([row.name for row in rows])
    amounts = [
        _total(row.put_in, f"put_in.{seat}", f"What {name} put in")
        for seat, (name, row) in enumerate(zip(names, rows, strict=True))
    ]
    smallest = [parse_money(chip, field="chip", what="The smallest chip")] if chip.strip() else []
    decimals = places_for(amounts + smallest)
    stakes = [
        _stake(name, int(amount.scaleb(decimals)), row.hand, seat, len(rows))
        for seat, (name, amount, row) in enumerate(zip(names, amounts, rows, strict=True))
    ]
    with blame("board"):
        cards = parse_cards(board)
    size = int(smallest[0].scaleb(decimals)) if smallest else 1
    seat = (
        require_between(
            len(rows) if button is None else button, 1, len(rows), field="button", what="The button"
        )
        - 1
    )
    return pots.to_draft(
        settle(stakes, cards, size, button=seat, decimals=decimals), cards, size, seat, decimals
    )


def save(settled: Draft, saver: Saver) -> str:
    return lobby.save(settled, saver)


def end_evening(rows: Sequence[TypedResult]) -> Evening:
    require_between(len(rows), 2, MOST_DEBTORS, field="players", what="The number of players")
    nets = {
        name: _total(row.stack, f"stack.{seat}", f"{name}'s final stack")
        - _total(row.bought, f"bought.{seat}", f"{name}'s buy-in")
        for seat, (name, row) in enumerate(zip(_names([row.name for row in rows]), rows, strict=True))
    }
    decimals = places_for(nets.values())
    results = {name: int(net.scaleb(decimals)) for name, net in nets.items()}
    return Evening(results, *settle_up(results), decimals)


def _names(typed: Sequence[str]) -> tuple[str, ...]:
    return clean_names(name.strip() or f"Player {seat + 1}" for seat, name in enumerate(typed))


def _total(text: str, field: str, what: str) -> Decimal:
    """Several amounts may be added up: `20 + 20 + 10`."""
    return sum((parse_money(part, field=field, what=what) for part in text.split("+", 50)), Decimal())


def _stake(name: str, put_in: int, hand: str, seat: int, players: int) -> Stake:
    text = plain_text(hand).lower()
    if text in ("f", "fold", "folds", "folded", "out", "x", "-"):
        return Stake(name, put_in, folded=True)
    place = text.removeprefix("#").removesuffix(".")
    place = place[:-2] if place.endswith(("st", "nd", "rd", "th")) else place
    if place.isascii() and place.isdecimal() and len(place) <= 2:
        if int(place) > players:
            message = (
                f"{name} cannot be in place {place} of {players}. For cards, give the suits too, as in 9h 9d."
            )
            raise InvalidInput(message, field=f"players.{seat}")
        return Stake(name, put_in, place=int(place))
    try:
        return Stake(name, put_in, cards=parse_cards(hand))
    except InvalidInput as error:
        message = f"{error.message} Or give {name}'s place, such as 1, or “folded”."
        raise InvalidInput(message, code=error.code, field=f"players.{seat}") from None
