"""Writing a hand as PHH."""

import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from enum import Enum

from games.kit.errors import IllegalMove
from games.poker.engine.betting.chips import Chips
from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.posts import DEAD_MONEY, NOT_BETS, PostKind
from games.poker.engine.betting.rules import Betting
from games.poker.engine.hand.events import (
    UNKNOWN,
    Bet,
    Board,
    Call,
    Fold,
    HoleCards,
    HouseDrop,
    Muck,
    Post,
    PotPaid,
    Raise,
    Rake,
    Show,
    SidePayment,
    Wager,
)
from games.poker.histories import dates
from games.poker.histories.following import follow, opening
from games.poker.histories.formats.phh import afterwards, reader, times
from games.poker.histories.history import HandHistory, Unreadable
from games.poker.histories.money import CHIPS

ODD_CHIPS = 20
"""Sites differ on who gets them, in up to nine pots."""
_CODES = {variant: code for code, variant in reader.VARIANTS.items()}


class UnfitReason(Enum):
    """Why the format cannot hold a hand. Each value is in words for its owner."""

    SEVERAL_BOARDS = "it has more than one board"
    SIDE_PAYMENT = "it has a cash-out or a bounty"
    HOUSE_DROP = "the house added to its pot"
    NOT_BY_THE_CARDS = "it was not paid as its cards say"
    ODD_BETTING = "its betting breaks the format's rules, as a cap or an act out of turn does"
    OVER_THE_POT = "it has a bet above the pot, which the format's Omaha does not allow"
    UNKNOWN_CARDS = "the cards that decided it are not known"
    RAKED = "its rake would be lost in a replay"

    def __str__(self) -> str:
        return self.value


class Unfit(Exception):
    """The format cannot hold a hand."""

    def __init__(self, reason: UnfitReason) -> None:
        super().__init__(reason)
        self.reason = reason


def write_phhs(hands: Iterable[HandHistory], *, raked: bool = False) -> Iterator[str]:
    """A file of many hands, a hand at a time. One that cannot be held leaves a comment in its place."""
    written = left_out = 0
    for hand in hands:
        try:
            text = write_phh(hand, raked=raked)
        except Unfit as reason:
            left_out += 1
            yield f"# Hand {_text(hand.id)} is left out: {reason}.\n\n"
        else:
            written += 1
            yield f"[{written}]\n{text}\n"
    yield f"# Hands written: {written}. Left out: {left_out}.\n"


def write_phh(hand: HandHistory, *, raked: bool = False) -> str:
    """One hand as PHH, or `Unfit`.

    With `raked`, a raked hand is written too. Its finishing stacks are right, but a replay takes no rake.
    """
    _require_supported(hand)
    try:
        text = "".join(f"{name} = {value}\n" for name, value in _fields(hand))
        read_back = reader.read(text)
    except (IllegalMove, Unreadable):
        raise Unfit(UnfitReason.ODD_BETTING) from None
    rake = sum(event.amount for event in hand.events if isinstance(event, Rake))
    _require_same_result(hand, read_back, rake)
    if rake and not raked:
        raise Unfit(UnfitReason.RAKED)

    if _calls_past_a_short_blind(hand):
        text += "_calls_whole_blind = true\n"
    if rake:
        text += f"_rake = {_amount(hand, rake)}\n"
    if hand.decimals > read_back.decimals:
        text += "_in_cents = true\n"
    finishing_stacks = [
        stack + net
        for stack, net in zip(hand.stacks, hand.nets, strict=True)
        if stack is not None and net is not None
    ]
    if len(finishing_stacks) == len(hand.names):
        text += f"finishing_stacks = {_amounts(hand, finishing_stacks)}\n"
    return text


def _require_supported(hand: HandHistory) -> None:
    """Refuse what the format has no way to say."""
    if len(hand.boards) > 1:
        raise Unfit(UnfitReason.SEVERAL_BOARDS)
    kinds = {type(event) for event in hand.events}
    if SidePayment in kinds:
        raise Unfit(UnfitReason.SIDE_PAYMENT)
    if HouseDrop in kinds:
        raise Unfit(UnfitReason.HOUSE_DROP)
    if hand.disputed:
        raise Unfit(UnfitReason.NOT_BY_THE_CARDS)


def _require_same_result(hand: HandHistory, read_back: HandHistory, rake: int) -> None:
    """Refuse a hand whose PHH replays to another result, but for the rake and odd chips."""
    if Decimal(read_back.pot).scaleb(hand.decimals - read_back.decimals) != hand.pot:
        raise Unfit(UnfitReason.ODD_BETTING)
    if [net is None for net in read_back.nets] != [net is None for net in hand.nets]:
        raise Unfit(UnfitReason.UNKNOWN_CARDS)
    difference = sum(
        abs((replayed or Decimal(0)).scaleb(hand.decimals) - (net or 0))
        for replayed, net in zip(read_back.results.values(), hand.nets, strict=True)
    )
    if difference > rake + ODD_CHIPS:
        raise Unfit(UnfitReason.NOT_BY_THE_CARDS)


def _fields(hand: HandHistory) -> Iterator[tuple[str, object]]:
    """Each field's name and its value as TOML, but for those that need the hand to be checked first."""
    size = len(hand.names)
    antes, blinds = [0] * size, [0] * size
    has_dead_money = False
    for post in (event for event in hand.events if isinstance(event, Post)):
        if post.kind in NOT_BETS or post.kind == PostKind.BOMB_POT:
            antes[post.seat] += post.amount
            if post.kind in DEAD_MONEY:
                has_dead_money = True
        elif post.kind == PostKind.LIVE_BLIND:  # The format marks a late post with a minus.
            blinds[post.seat] -= post.amount
        else:
            blinds[post.seat] += post.amount
    yield "variant", _text(_CODES[hand.variant])
    yield "ante_trimming_status", json.dumps(not has_dead_money)
    yield "antes", _amounts(hand, antes[::-1] if size == 2 else antes)
    yield "blinds_or_straddles", _amounts(hand, blinds[::-1] if size == 2 else blinds)
    yield "min_bet", _amount(hand, hand.big_blind)
    yield "starting_stacks", _amounts(hand, hand.stacks)
    yield "actions", json.dumps(list(_actions(hand.as_it_ended())))
    yield "players", f"[{', '.join(map(_text, hand.names))}]"
    if hand.id:
        # As a number, an id would lose its leading zeros.
        yield "hand", hand.id if re.fullmatch("0|[1-9][0-9]{0,17}", hand.id) else _text(hand.id)
    if hand.table:
        yield "table", _text(hand.table)
    yield from ((name, hand.date_parts[name]) for name in dates.PARTS if name in hand.date_parts)
    yield from ((name, _text(zone)) for name, zone in times.zone_fields(hand))
    if hand.unit in CHIPS:
        yield "_chips", _text(hand.unit)
    elif hand.unit.isalpha():
        yield "currency", _text(hand.unit)
    else:
        yield "currency_symbol", _text(hand.unit)
    if hand.you is not None:
        yield "_you", _text(hand.names[hand.you])
    if hand.limit is not hand.variant.limit:
        yield "_limit", _text(hand.limit)
    if hand.is_bomb_pot:
        yield "_bomb_pot", "true"
    if shown := afterwards.write(hand.afterwards):
        yield afterwards.FIELD, json.dumps(shown)


def _calls_past_a_short_blind(hand: HandHistory) -> bool:
    """Whether somebody called more than had been posted, which the format's `cc` cannot say."""
    bet = 0
    for event in hand.events:
        if isinstance(event, Bet | Raise | Board):
            break
        if isinstance(event, Post) and event.kind not in NOT_BETS:
            bet = max(bet, event.amount)
        elif isinstance(event, Call) and bet < event.to <= hand.big_blind:
            return True
    return False


def _actions(hand: HandHistory) -> Iterator[str]:
    """The hand's actions in the format's notation, with the checks, shows and mucks that it requires."""
    known = {event.seat: event.cards for event in hand.events if isinstance(event, HoleCards | Show)}
    known |= hand.cards
    face_down = [UNKNOWN] * hand.variant.hole_cards
    for seat in range(len(hand.names)):
        yield f"d dh p{seat + 1} {''.join(known.get(seat, face_down))}"
    betting = opening(Chips(hand.stacks).stacks, hand.big_blind, hand.events)
    cards, dealt = hand.cards, 0
    paid = {seat for event in hand.events if isinstance(event, PotPaid) for seat, _ in event.awards}
    mucked = {event.seat for event in hand.events if isinstance(event, Muck)}
    mucked |= {seat for seat, net in enumerate(hand.nets) if net is not None and seat not in {*cards, *paid}}
    unseen = set(range(len(hand.names)))

    def turn_up(*, last: bool) -> Iterator[str]:
        """The shows and mucks, once betting is over.

        All-in, those who have not shown are asked again before each card. They muck only at the end.
        """
        seats = [seat for seat in betting.still_in if seat in unseen]
        if betting.to_act is None and len(betting.still_in) > 1:
            for seat in sorted(seats, key=lambda seat: seat in mucked):
                shown = "" if last and seat in mucked else "".join(cards.get(seat, face_down))
                yield f"p{seat + 1} sm {shown}".strip()
            unseen.difference_update(cards)

    for event, _ in follow(betting, hand.events):
        if isinstance(event, Board):
            yield from turn_up(last=False)
            yield f"d db {''.join(event.cards[dealt:])}"
            dealt = len(event.cards)
        elif isinstance(event, Bet | Raise):
            if hand.variant.limit is Limit.POT and event.to > _pot_limit(betting, event.seat):
                raise Unfit(UnfitReason.OVER_THE_POT)
            yield f"p{event.seat + 1} cbr {_amount(hand, event.to)}"
        elif isinstance(event, Wager):
            yield f"p{event.seat + 1} {'f' if isinstance(event, Fold) else 'cc'}"
    if dealt == 5:
        yield from turn_up(last=True)


def _pot_limit(betting: Betting, seat: int) -> int:
    """The most that the format lets a seat raise to. Unlike ours, it counts a short blind as posted."""
    highest = max(betting.bets)
    return highest + max(betting.pot + highest - betting.bets[seat], betting.big_blind)


def _amount(hand: HandHistory, amount: int) -> str:
    return str(Decimal(amount).scaleb(-hand.decimals))


def _amounts(hand: HandHistory, amounts: Iterable[int | None]) -> str:
    return f"[{', '.join('inf' if amount is None else _amount(hand, amount) for amount in amounts)}]"


def _text(text: str) -> str:
    """A TOML string. JSON's strings are TOML's too."""
    return json.dumps(text, ensure_ascii=False)
