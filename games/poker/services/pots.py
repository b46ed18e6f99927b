"""Settling a hand, or an evening, from a real table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import IO, NamedTuple, Self

from games.kit.debts import Payment, settle_up
from games.kit.errors import InvalidInput, blame, require_between
from games.kit.money import parse_money, places_for, write_amount
from games.kit.names import clean_names
from games.kit.notation import parse_cards, plain_text
from games.kit.spreadsheet import read_file
from games.kit.words import whom, whose
from games.lobby.saved import services as saved_games
from games.lobby.saved.records import Record, SaveRequest
from games.poker.engine.hand.settlement import Contribution, settle
from games.poker.engine.ranking.dealing import MAX_PLAYERS
from games.poker.engine.variants import variant_named
from games.poker.histories.ledgers import read_ledger
from games.poker.repository.codecs import pots as codec
from games.poker.tool_records import SettledHand

MOST_DEBTORS = 300
"""The most players that Settle up takes. Each is three fields, and Django reads a thousand."""
MOST_ADDITIONS = 50

_WAYS_TO_WRITE_A_FOLD = ("f", "fold", "folds", "folded", "out", "x", "-")
_PLACE = re.compile(r"#?(?P<number>[0-9]{1,2})(?:st|nd|rd|th)?\.?")


class TypedStake(NamedTuple):
    """One player's part in a hand, as somebody typed it."""

    name: str = ""
    put_in: str = ""
    hand: str = ""
    """Cards, a place such as 1 or 2nd, or “folded”."""


class TypedResult(NamedTuple):
    """One player's evening, as somebody typed it."""

    name: str = ""
    bought: str = ""
    stack: str = ""

    @classmethod
    def of(cls, name: str, bought: int, stack: int, decimals: int) -> Self:
        """From whole numbers of the smallest unit."""
        return cls(name, *(write_amount(units, decimals).replace(",", "") for units in (bought, stack)))


@dataclass(frozen=True)
class Evening:
    """Who pays whom. Amounts are whole numbers of the smallest unit."""

    results: dict[str, int]
    """What each player won, or with a minus sign lost."""
    payments: list[Payment]
    unsettled: dict[str, int]
    """What the payments leave of each result, if the stacks do not match the buy-ins."""
    decimals: int

    @property
    def discrepancy(self) -> int:
        """How far the stacks are from the buy-ins, either way."""
        return abs(sum(self.results.values()))

    @property
    def stacks_are_over(self) -> bool:
        return sum(self.results.values()) > 0


def settle_typed(
    rows: Sequence[TypedStake],
    *,
    board: str,
    chip: str,
    button: int | None,
    variant: str = "holdem",
    second_board: str = "",
) -> SettledHand:
    """Build and pay the pots of a hand. `button` counts from 1, and is the last player if it is None."""
    game = variant_named(variant)
    players = require_between(len(rows), 2, MAX_PLAYERS, field="players", what="The number of players")
    names = _names([row.name for row in rows])
    amounts = [
        _total(row.put_in, field=f"put_in.{seat}", what=f"What {whom(names[seat])} put in")
        for seat, row in enumerate(rows)
    ]
    if chip.strip():
        smallest = parse_money(chip, field="chip", what="The smallest chip")
        decimals = places_for([*amounts, smallest])
        chip_size = _in_units(smallest, decimals)
    else:
        decimals, chip_size = places_for(amounts), 1
    stakes = [
        _stake(
            name=names[seat],
            put_in=_in_units(amounts[seat], decimals),
            hand=row.hand,
            field=f"players.{seat}",
            players=players,
        )
        for seat, row in enumerate(rows)
    ]
    with blame("board"):
        cards = parse_cards(board)
    with blame("second_board"):
        second = parse_cards(second_board)
    if button is None:
        button = players
    button_seat = require_between(button, 1, players, field="button", what="The button") - 1
    return SettledHand(
        settlement=settle(
            stakes,
            cards,
            chip=chip_size,
            button=button_seat,
            decimals=decimals,
            variant=game,
            second_board=second,
        ),
        board=cards,
        chip=chip_size,
        button=button_seat,
        decimals=decimals,
        variant=game,
        second_board=second,
    )


def save(hand: SettledHand, save_request: SaveRequest) -> str:
    return saved_games.save(codec.write_pots(hand), save_request)


def read_saved(record: Record) -> SettledHand:
    return codec.read_pots(record)


def read_pokernow_ledger(file: IO[bytes], *, whole_amounts_are_cents: bool) -> list[TypedResult]:
    if (ledger := read_ledger(read_file(file))) is None:
        raise InvalidInput("That is no PokerNow ledger: it has no player_nickname and buy_in.", field="file")
    require_between(len(ledger.players), 2, MOST_DEBTORS, field="file", what="The number of players")
    scale = 1 if ledger.may_be_cents else 100
    decimals = 0 if ledger.may_be_cents and not whole_amounts_are_cents else 2
    return [
        TypedResult.of(each.name, int(scale * each.bought), int(scale * (each.bought + each.net)), decimals)
        for each in ledger.players
    ]


def end_evening(rows: Sequence[TypedResult]) -> Evening:
    """Work out who pays whom, from each player's buy-ins and final stack. A blank stack is nothing."""
    require_between(len(rows), 2, MOST_DEBTORS, field="players", what="The number of players")
    names = _names([row.name for row in rows])
    nets = {}
    for seat, (name, row) in enumerate(zip(names, rows, strict=True)):
        owner = whose(name, starts_sentence=True)
        stack = _total(row.stack.strip() or "0", field=f"stack.{seat}", what=f"{owner} final stack")
        bought = _total(row.bought, field=f"bought.{seat}", what=f"{owner} buy-in")
        nets[name] = stack - bought
    decimals = places_for(nets.values())
    results = {name: _in_units(net, decimals) for name, net in nets.items()}
    payments, unsettled = settle_up(results)
    return Evening(results=results, payments=payments, unsettled=unsettled, decimals=decimals)


def _names(typed: Sequence[str]) -> tuple[str, ...]:
    return clean_names(name.strip() or f"Player {seat + 1}" for seat, name in enumerate(typed))


def _total(text: str, *, field: str, what: str) -> Decimal:
    """An amount, or the sum of several: `20 + 20 + 10`."""
    parts = text.split("+", MOST_ADDITIONS)
    return sum((parse_money(part, field=field, what=what) for part in parts), Decimal())


def _in_units(amount: Decimal, decimals: int) -> int:
    return int(amount.scaleb(decimals))


def _stake(*, name: str, put_in: int, hand: str, field: str, players: int) -> Contribution:
    """A player's contribution. Their `hand` is a fold, a place among so many `players`, or cards."""
    text = plain_text(hand).lower()
    if text in _WAYS_TO_WRITE_A_FOLD:
        return Contribution(name, put_in, folded=True)
    if found := _PLACE.fullmatch(text):
        place = found["number"]
        if int(place) > players:
            message = (
                f"{name} cannot be in place {place} of {players}. For cards, give the suits too, as in 9h 9d."
            )
            raise InvalidInput(message, field=field)
        return Contribution(name, put_in, place=int(place))
    try:
        return Contribution(name, put_in, cards=parse_cards(hand))
    except InvalidInput as error:
        message = f"{error.message} Or give {whose(name)} place, such as 1, or “folded”."
        raise InvalidInput(message, code=error.code, field=field) from None
