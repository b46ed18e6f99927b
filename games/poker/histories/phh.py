"""The Poker Hand History format, version 0.0.2."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, time
from decimal import Decimal
from typing import Any, TextIO

import tomli

from games.kit.words import quote
from games.poker.engine.actions import ANTE, BIG_BLIND, BIG_BLIND_ANTE, SMALL_BLIND
from games.poker.engine.pots import award
from games.poker.engine.scene import DEAD_BLIND, LIVE_BLIND, STRADDLE
from games.poker.histories import money
from games.poker.histories.cards import read_cards
from games.poker.histories.closing import Award, Payout, close
from games.poker.histories.hand import PHH, Hand, Raw, Unreadable
from games.poker.histories.ledger import Ledger
from games.poker.histories.splitting import split_at
from games.poker.histories.verdict import best_of, claimants, pots_of

SIGNATURE = re.compile(r"^[ \t]*['\"]?(?:variant|starting_stacks|blinds_or_straddles)['\"]?[ \t]*=", re.M)
_TABLE = re.compile(
    r"^\ufeff?[ \t]*\[[ \t]*(?!_)([\w-]{1,80}|\"[^\"\n]{1,80}\")[ \t]*\][ \t]*(?:#.*)?$", re.M
)
_SEATS = {f"p{seat + 1}": seat for seat in range(99)}
MOST_CHIPS = 10**13
MOST_RAKE = 0.25
"""Finishing stacks that lose more of the pot than this do not add up."""

Fields = Mapping[str, Any]


def split(text: TextIO) -> Iterator[Raw]:
    for raw in split_at(_TABLE, PHH, text):
        if raw.text[0] == "[" or re.search(r"^[ \t]*[^#\s]", raw.text, re.M):
            yield raw


def read(text: str) -> Hand:
    table = _TABLE.match(text)
    fields = _fields(text[table.end() :] if table else text)
    try:
        return _read(fields, dead_small=False)
    except Unreadable as first:
        # Some writers give a dead small blind with a live big one as just the small. The stacks tell.
        if "finishing_stacks" in fields:
            with suppress(Unreadable):
                return _read(fields, dead_small=True)
        raise first from None


def _read(fields: Fields, *, dead_small: bool) -> Hand:
    stacks = [
        None if stack == Decimal("inf") else _amount(stack, "starting_stacks")
        for stack in _list(fields, "starting_stacks")
    ]
    size = len(stacks)
    names = (
        [str(name) for name in _list(fields, "players", size)] if "players" in fields else [*_SEATS][:size]
    )
    names = [name or f"p{seat + 1}" for seat, name in enumerate(names)]
    blinds = [
        _amount(blind, "blinds_or_straddles", signed=True)
        for blind in _list(fields, "blinds_or_straddles", size)
    ]
    antes = [_amount(ante, "antes") for ante in _list(fields, "antes", size)]
    small, big = sorted(max(blind, 0) for blind in [*blinds, 0, 0][:2])
    ledger = Ledger(names, stacks, max(big, _amount(fields["min_bet"], "min_bet")))
    _post(ledger, antes, blinds, trimmed=fields.get("ante_trimming_status") is True)
    for seat in (seat for seat, blind in enumerate(blinds) if dead_small and blind == -small and seat > 1):
        ledger.post(seat, big - small, LIVE_BLIND)
        ledger.post(seat, small, DEAD_BLIND)
    for action in _list(fields, "actions"):
        _act(ledger, action)

    you = fields.get("_you")
    return close(
        ledger,
        _payout(ledger, fields),
        small_blind=small,
        unit=_unit(fields),
        format=PHH,
        id=str(fields.get("hand", "")),
        button=size - 1,
        played=_played(fields),
        table=str(fields.get("table") or fields.get("event") or ""),
        you=names.index(you) if you in names else None,
    )


def _fields(text: str) -> Fields:
    if re.search("0[xob][0-9a-fA-F_]{99}", text):  # Python would refuse even to print it.
        raise Unreadable("A number in it is too large.")
    try:
        fields = tomli.loads(text.replace("\xa0", " "), parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        cause = "Its quotation marks have been made curly" if re.search("= ?\\[?[‘“]", text) else ""
        cause = cause or (error.msg if isinstance(error, tomli.TOMLDecodeError) else "A value is too large")
        raise Unreadable(f"It is cut off, or is not valid TOML. {cause[:100]}.") from None
    if fields.get("variant", "NT") != "NT":
        raise Unreadable(f"It is another game: the variant is {quote(fields['variant'])}, not “NT”.")
    for name in ("variant", "antes", "blinds_or_straddles", "min_bet", "starting_stacks", "actions"):
        if name not in fields:
            raise Unreadable(f"It is cut off, or lacks the field “{name}”.")
    return fields


def _list(fields: Fields, name: str, size: int | None = None) -> Sequence[Any]:
    values = fields[name]
    if not isinstance(values, list) or size not in (None, len(values)):
        raise Unreadable(
            f"The field “{name}” must be a list{'' if size is None else ', with one for each player'}."
        )
    return values


def _amount(value: object, name: str, *, signed: bool = False, rounded: bool = False) -> int:
    if type(value) is int and 0 <= value < MOST_CHIPS:
        return value * 100
    exact = Decimal(value) if type(value) is int else value
    if isinstance(exact, Decimal) and exact.is_finite() and -signed * MOST_CHIPS <= exact < MOST_CHIPS:
        # A writer that used floats leaves noise, such as 0.30000000000000004.
        cents = round(exact * 100)
        if rounded or abs(exact * 100 - cents) < Decimal("1e-6"):
            return cents
    raise Unreadable(f"The field “{name}” has {quote(value)}, which is not an amount in whole hundredths.")


def _post(ledger: Ledger, antes: Sequence[int], blinds: Sequence[int], *, trimmed: bool) -> None:
    seats = [1, 0] if len(antes) == 2 else range(len(antes))
    paid = [min(ante, ledger.behind[seat]) for seat, ante in zip(seats, antes, strict=True)]
    big = max((0, 1), key=lambda place: (blinds[place], place))
    # Antes that are not trimmed are all in the main pot, which matters only if they differ.
    layered = trimmed or len(set(paid)) == 1
    for place, seat in enumerate(seats):
        what = ANTE if layered else BIG_BLIND_ANTE if place == big else DEAD_BLIND
        ledger.post(seat, min(paid[place], sorted(paid)[-2]) if trimmed else paid[place], what)
    for place, (seat, blind) in enumerate(zip(seats, blinds, strict=True)):
        what = (
            LIVE_BLIND if blind < 0 else BIG_BLIND if place == big else STRADDLE if place > 1 else SMALL_BLIND
        )
        ledger.post(seat, min(abs(blind), ledger.behind[seat]), what)


def _act(ledger: Ledger, action: object) -> None:
    words = action.partition("#")[0].split() if isinstance(action, str) else ["?"]
    who = words[2] if words[1:2] == ["dh"] and len(words) > 2 else words[0] if words else ""
    seat = _SEATS.get(who, -1)
    match words if 0 <= seat < len(ledger.names) or words[:2] == ["d", "db"] else words and None:
        case []:
            pass
        case [_, "f"]:
            ledger.fold(seat)
        case ["d", "dh", _, *cards]:
            ledger.cards(seat, read_cards("".join(cards)))
        case [_, "cc"]:
            owed = min(ledger.bet - ledger.bets[seat], ledger.behind[seat])
            ledger.call(seat, owed) if owed else ledger.check(seat)
        case [_, "cbr", to]:
            noisy = re.fullmatch(r"[0-9]{1,13}\.[0-9]{3,30}", to)
            ledger.raise_to(seat, _amount(Decimal(to), "actions") if noisy else money.hundredths(to))
        case ["d", "db", *cards]:
            ledger.board(0, [*ledger.dealt.boards[0], *read_cards("".join(cards))])
        case [_, "sm"]:
            ledger.muck(seat)
        case [_, "sm", *cards]:
            shown = ledger.dealt.holes.get(seat, []) if cards == ["-"] else read_cards("".join(cards))
            ledger.cards(seat, shown, "show")
        case _:
            raise Unreadable(f"The action {quote(action)} is not one of no-limit Hold'em at this table.")


def _payout(ledger: Ledger, fields: Fields) -> Payout:
    able = set(ledger.still_in) - ledger.all_in
    shown = bool(ledger.mucked) or (ledger.events[-1:] != [] and ledger.events[-1].kind == "show")
    last_bets = not ledger.owing() and (len(able) < 2 or able <= ledger.acted or shown)
    if len(ledger.still_in) > 1 and not (len(ledger.dealt.boards[0]) == 5 and last_bets):
        return Payout(untold=ledger.still_in)
    ledger.end_street()
    ledger.assumed.clear()
    if "finishing_stacks" in fields and None not in ledger.stacks:
        return _as_recorded(ledger, _list(fields, "finishing_stacks", len(ledger.names)))

    payout, untold = Payout(), set[int]()
    whole = not any(amount % 100 for amount in (*ledger.put_in, ledger.dead))
    chip = 100 if whole and type(fields["min_bet"]) is int and _unit(fields) in money.CHIPS else 1
    for number, pot in enumerate(pots_of(ledger.put_in, ledger.still_in, ledger.dead)):
        seats = claimants(pot, ledger.mucked)
        if winners := best_of(seats, ledger.dealt.holes, ledger.dealt.boards[0]):
            paid = award(pot, dict.fromkeys(winners, 0), chip)
            payout.awards += [Award(seat, amount, 0, number) for seat, amount in paid.items()]
        else:
            untold.update(seats)
    payout.untold = untold
    return payout


def _as_recorded(ledger: Ledger, stacks: Sequence[object]) -> Payout:
    won = [
        _amount(stack, "finishing_stacks", rounded=True) - left
        for stack, left in zip(stacks, ledger.behind, strict=True)
    ]
    if min(won) < 0:
        raise ledger.fault(won.index(min(won)), "finishes with less than they had not bet")
    rake = ledger.pot - sum(won)
    if isinstance(stacks[won.index(max(won))], Decimal) and -len(won) < rake < 0:  # Thirds, rounded up.
        won[won.index(max(won))] += rake
    fees = {"rake": rake} if 0 < rake <= MOST_RAKE * ledger.pot else {}
    return Payout([Award(seat, amount) for seat, amount in enumerate(won) if amount], fees)


def _unit(fields: Fields) -> str:
    code, symbol = str(fields.get("currency", "")).upper(), str(fields.get("currency_symbol", ""))
    if (own := str(fields.get("_chips"))) in money.CHIPS:
        return own
    if "level" in fields or ("event" in fields and not (code or symbol)):
        return money.TOURNAMENT
    if re.fullmatch("[A-Z]{3,5}", code):
        return code
    return money.CURRENCIES.get(symbol) or (
        symbol if re.fullmatch(r"[^\s\x00-\x1f]{1,3}", symbol) else money.UNSTATED
    )


def _played(fields: Fields) -> datetime | None:
    try:
        day = datetime(fields["year"], fields.get("month", 1), fields.get("day", 1))
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
    return datetime.combine(day, fields["time"]) if isinstance(fields.get("time"), time) else day
