"""Reading the Poker Hand History format, version 0.0.2."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import Any, TextIO

from games.kit.words import quote
from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.posts import PostKind
from games.poker.engine.betting.pots import award
from games.poker.engine.hand.events import Show
from games.poker.engine.variants import HOLDEM, OMAHA
from games.poker.histories import money
from games.poker.histories.builder import HandBuilder
from games.poker.histories.cards import read_cards
from games.poker.histories.closing import Award, Payout, close
from games.poker.histories.formats.base import BadText, HandText
from games.poker.histories.formats.phh import afterwards, times, toml
from games.poker.histories.formats.splitting import split_at
from games.poker.histories.history import PHH, HandHistory, Unreadable
from games.poker.histories.verdict import best_of, claimants, pots_of

SIGNATURE = re.compile(r"^[ \t]*['\"]?(?:variant|starting_stacks|blinds_or_straddles)['\"]?[ \t]*=", re.M)
_TABLE_NAME = r"""[\w-]{1,200}|"(?:[^"\\\n]|\\.){0,200}"|'(?!_)[^'\n]{0,200}'"""
_TABLE = re.compile(rf"^\ufeff?[ \t]*\[[ \t]*(?!_)(?:{_TABLE_NAME})[ \t]*\][ \t]*(?:#.*)?$", re.M)
_SEATS = {f"p{seat + 1}": seat for seat in range(99)}
VARIANTS = {"NT": HOLDEM, "PO": OMAHA}
"""Each code stands for the game with its usual limit. Our own `_limit` gives the other."""
MOST_CHIPS = 10**13
MOST_RAKE = 0.25
"""Finishing stacks that lose more of the pot than this do not add up."""

Fields = Mapping[str, Any]


def split(text: TextIO) -> Iterator[HandText | BadText]:
    """A file's hands: one for each TOML table. Comments before the first are no hand."""
    for part in split_at(_TABLE, text):
        if isinstance(part, BadText) or part.text[0] == "[" or re.search(r"^[ \t]*[^#\s]", part.text, re.M):
            yield part


def read(text: str) -> HandHistory:
    """One hand, under the first reading by which its money adds up."""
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


def _read(fields: Fields, *, dead_small: bool) -> HandHistory:
    stacks = [
        None if stack == Decimal("inf") else _amount(stack, "starting_stacks")
        for stack in _list(fields, "starting_stacks")
    ]
    size = len(stacks)
    names = _names(fields, size)
    blinds = [
        _amount(blind, "blinds_or_straddles", signed=True)
        for blind in _list(fields, "blinds_or_straddles", size)
    ]
    antes = [_amount(ante, "antes") for ante in _list(fields, "antes", size)]
    small, big = sorted(max(blind, 0) for blind in [*blinds, 0, 0][:2])
    variant = VARIANTS[fields["variant"]]
    limit = Limit(fields["_limit"]) if fields.get("_limit") in list(Limit) else variant.limit
    builder = HandBuilder(names, stacks, max(big, _amount(fields["min_bet"], "min_bet")), variant, limit)
    is_bomb_pot = fields.get("_bomb_pot") is True and not any(blinds)
    if is_bomb_pot:
        for seat, ante in enumerate(antes[::-1] if size == 2 else antes):
            builder.post(seat, min(ante, builder.chips.stacks[seat]), PostKind.BOMB_POT)
    else:
        _post(builder, antes, blinds, trimmed=fields.get("ante_trimming_status") is True)
    if dead_small:
        for seat, blind in enumerate(blinds):
            if blind == -small and seat > 1:
                builder.post(seat, big - small, PostKind.LIVE_BLIND)
                builder.post(seat, small, PostKind.DEAD_BLIND)
    for action in _list(fields, "actions"):
        if is_bomb_pot and not builder.dealt.boards[0] and str(action).endswith(" cc"):
            continue  # The format needs a round of checks that nobody made.
        _act(builder, action, whole_blind=fields.get("_calls_whole_blind") is True)

    you = fields.get("_you")
    hand = close(
        builder,
        _payout(builder, fields),
        small_blind=small,
        unit=_unit(fields),
        format=PHH,
        id=str(fields.get("hand", "")),
        button=size - 1,
        table=str(fields.get("table") or fields.get("event") or ""),
        you=names.index(you) if you in names else None,
        when=times.read(fields),
        in_cents=fields.get("_in_cents") is True,
    )
    if afterwards.FIELD in fields and None not in hand.nets:
        return replace(
            hand, events=[*hand.events, *afterwards.read(_list(fields, afterwards.FIELD), builder)]
        )
    return hand


def _names(fields: Fields, size: int) -> list[str]:
    """The players' names. One that is not given is the format's own, such as `p1`."""
    if "players" not in fields:
        return list(_SEATS)[:size]
    return [str(name) or f"p{seat + 1}" for seat, name in enumerate(_list(fields, "players", size))]


def _fields(text: str) -> Fields:
    fields = toml.parse(text)
    if str(fields.get("variant", "NT")) not in VARIANTS:
        raise Unreadable(f"It is another game: the variant is {quote(fields['variant'])}, not “NT” or “PO”.")
    for name in ("variant", "antes", "blinds_or_straddles", "min_bet", "starting_stacks", "actions"):
        if name not in fields:
            raise Unreadable(f"It is cut off, or lacks the field “{name}”.")
    return fields


def _list(fields: Fields, name: str, size: int | None = None) -> Sequence[Any]:
    values = fields[name]
    if not isinstance(values, list) or size not in (None, len(values)):
        wanted = "a list" if size is None else "a list, with one for each player"
        raise Unreadable(f"The field “{name}” must be {wanted}.")
    return values


def _amount(value: object, name: str, *, signed: bool = False, rounded: bool = False) -> int:
    """A field's number in hundredths. It may be negative only if `signed`, and finer only if `rounded`."""
    if type(value) is int and 0 <= value < MOST_CHIPS:
        return value * 100
    exact = Decimal(value) if type(value) is int else value
    least = -MOST_CHIPS if signed else 0
    if isinstance(exact, Decimal) and exact.is_finite() and least <= exact < MOST_CHIPS:
        # A writer that used floats leaves noise, such as 0.30000000000000004.
        cents = round(exact * 100)
        if rounded or abs(exact * 100 - cents) < Decimal("1e-6"):
            return cents
    raise Unreadable(f"The field “{name}” has {quote(value)}, which is not an amount in whole hundredths.")


def _post(builder: HandBuilder, antes: Sequence[int], blinds: Sequence[int], *, trimmed: bool) -> None:
    """Post the antes and blinds. Heads-up, the format lists them in the other order than the seats."""
    seats = [1, 0] if len(antes) == 2 else range(len(antes))
    paid = [min(ante, builder.chips.stacks[seat]) for seat, ante in zip(seats, antes, strict=True)]
    big = 0 if blinds[0] > blinds[1] else 1
    # Antes that are not trimmed are all in the main pot, which matters only if they differ.
    layered = trimmed or len(set(paid)) == 1
    for place, seat in enumerate(seats):
        if layered:
            kind = PostKind.ANTE
        elif place == big:
            kind = PostKind.BIG_BLIND_ANTE
        else:
            kind = PostKind.DEAD_BLIND
        builder.post(seat, min(paid[place], sorted(paid)[-2]) if trimmed else paid[place], kind)
    for place, (seat, blind) in enumerate(zip(seats, blinds, strict=True)):
        if blind < 0:
            kind = PostKind.LIVE_BLIND
        elif place == big:
            kind = PostKind.BIG_BLIND
        elif place > 1:
            kind = PostKind.STRADDLE
        else:
            kind = PostKind.SMALL_BLIND
        builder.post(seat, min(abs(blind), builder.chips.stacks[seat]), kind)


def _act(builder: HandBuilder, action: object, *, whole_blind: bool) -> None:
    """Enter one of the `actions`. With `whole_blind`, a short big blind does not lower the call."""
    if not isinstance(action, str):
        raise _unknown_action(action)
    words = action.partition("#")[0].split()
    if not words:
        return
    deals_hole_cards = len(words) > 2 and words[1] == "dh"
    seat = _SEATS.get(words[2] if deals_hole_cards else words[0], -1)
    if not 0 <= seat < len(builder.names) and words[:2] != ["d", "db"]:
        raise _unknown_action(action)
    match words:
        case [_, "f"]:
            builder.fold(seat)
        case ["d", "dh", _, *cards]:
            builder.deal(seat, read_cards("".join(cards)))
        case [_, "cc"]:
            bet = builder.bet
            if whole_blind and not builder.dealt.boards[0]:
                bet = max(bet, builder.big_blind)
            owed = min(bet - builder.chips.bets[seat], builder.chips.stacks[seat])
            if owed:
                builder.call(seat, owed)
            else:
                builder.check(seat)
        case [_, "cbr", to]:
            noisy = re.fullmatch(r"[0-9]{1,13}\.[0-9]{3,30}", to)
            builder.raise_to(seat, _amount(Decimal(to), "actions") if noisy else money.hundredths(to))
        case ["d", "db", *cards]:
            builder.board(0, [*builder.dealt.boards[0], *read_cards("".join(cards))])
        case [_, "sm"]:
            builder.muck(seat)
        case [_, "sm", *cards]:
            shown = builder.dealt.holes.get(seat, []) if cards == ["-"] else read_cards("".join(cards))
            builder.show(seat, shown)
        case _:
            raise _unknown_action(action)


def _unknown_action(action: object) -> Unreadable:
    return Unreadable(f"The action {quote(action)} is not one of this game at this table.")


def _payout(builder: HandBuilder, fields: Fields) -> Payout:
    """Who won what: by the finishing stacks if the file has them, or else by our own judge."""
    can_bet = set(builder.chips.still_in) - builder.all_in
    shown = bool(builder.mucked) or any(isinstance(event, Show) for event in builder.events[-1:])
    betting_is_over = not builder.owing() and (len(can_bet) < 2 or can_bet <= builder.acted or shown)
    if len(builder.chips.still_in) > 1 and not (len(builder.dealt.boards[0]) == 5 and betting_is_over):
        return Payout(untold=builder.chips.still_in)
    builder.end_street()
    builder.assumed.clear()
    if "finishing_stacks" in fields and None not in builder.starting_stacks:
        stacks = _list(fields, "finishing_stacks", len(builder.names))
        return _as_recorded(builder, stacks, _amount(fields.get("_rake", 0), "_rake"))

    payout, untold = Payout(), set[int]()
    whole = not any(amount % 100 for amount in (*builder.chips.put_in, builder.chips.dead))
    chip = 100 if whole and type(fields["min_bet"]) is int and _unit(fields) in money.CHIPS else 1
    for number, pot in enumerate(pots_of(builder.chips)):
        seats = claimants(pot, builder.mucked)
        if winners := best_of(seats, builder.dealt.holes, builder.dealt.boards[0], builder.variant):
            paid = award(pot, dict.fromkeys(winners, 0), chip)
            payout.awards += [Award(seat, amount, pot=number) for seat, amount in paid.items()]
        else:
            untold.update(seats)
    payout.untold = untold
    return payout


def _as_recorded(builder: HandBuilder, stacks: Sequence[object], stated_rake: int) -> Payout:
    """The payout that leads to these finishing stacks. What they lack is taken for the rake."""
    won = [
        _amount(stack, "finishing_stacks", rounded=True) - left
        for stack, left in zip(stacks, builder.chips.stacks, strict=True)
    ]
    if min(won) < 0:
        raise builder.fault(won.index(min(won)), "finishes with less than they had not bet")
    rake = builder.chips.pot - sum(won)
    biggest_winner = won.index(max(won))
    if isinstance(stacks[biggest_winner], Decimal) and -len(won) < rake < 0:  # Thirds, rounded up.
        won[biggest_winner] += rake
    fees = {"rake": rake} if 0 < rake <= max(MOST_RAKE * builder.chips.pot, stated_rake) else {}
    return Payout([Award(seat, amount) for seat, amount in enumerate(won) if amount], fees)


def _unit(fields: Fields) -> str:
    code, symbol = str(fields.get("currency", "")).upper(), str(fields.get("currency_symbol", ""))
    if (own := str(fields.get("_chips"))) in money.CHIPS:
        return own
    if "level" in fields:
        return money.TOURNAMENT
    if re.fullmatch("[A-Z]{3,5}", code):
        return code
    if symbol in money.CURRENCIES:
        return money.CURRENCIES[symbol]
    return symbol if re.fullmatch(r"[^\s\x00-\x1f]{1,3}", symbol) else money.UNSTATED
