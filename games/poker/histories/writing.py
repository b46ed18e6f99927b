"""Writing a hand as PHH."""

import json
from collections.abc import Iterable, Iterator
from decimal import Decimal

from games.kit.errors import IllegalMove
from games.poker.engine.actions import ANTE, BIG_BLIND_ANTE
from games.poker.engine.scene import BOMB_POT, DEAD_BLIND, ENDLESS, LIVE_BLIND, UNKNOWN, WAGERS
from games.poker.histories import phh
from games.poker.histories.following import follow, opening
from games.poker.histories.hand import Hand, Unreadable
from games.poker.histories.money import CHIPS

RAKED = "its rake would be lost in a replay"
ODD_BETTING = "its betting breaks the format's rules, as a cap or an act out of turn does"
NOT_BY_THE_CARDS = "it was not paid as its cards say"
ODD_CHIPS = 20
"""Sites differ on who gets them, in up to nine pots."""


class Unfit(Exception):
    """Why the format cannot hold a hand."""


def write_phhs(hands: Iterable[Hand], *, raked: bool = False) -> Iterator[str]:
    """A hand that cannot be held leaves a comment in its place."""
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


def write_phh(hand: Hand, *, raked: bool = False) -> str:
    """With `raked`, a raked hand is written too.

    Its finishing stacks are right, but a replay takes no rake.
    """
    kinds = {event.kind for event in hand.events}
    for unfit, reason in (
        (len(hand.boards) > 1, "it has more than one board"),
        ("aside" in kinds, "it has a cash-out or a bounty"),
        ("drop" in kinds, "the house added to its pot"),
        (hand.disputed, NOT_BY_THE_CARDS),
    ):
        if unfit:
            raise Unfit(reason)
    try:
        text = "".join(f"{name} = {value}\n" for name, value in _fields(hand))
        again = phh.read(text)
    except (IllegalMove, Unreadable):
        raise Unfit(ODD_BETTING) from None
    if Decimal(again.pot).scaleb(hand.decimals - again.decimals) != hand.pot:
        raise Unfit(ODD_BETTING)
    if [net is None for net in again.nets] != [net is None for net in hand.nets]:
        raise Unfit("the cards that decided it are not known")
    rake = sum(data["amount"] for kind, data in hand.events if kind == "rake")
    nets = zip(again.results.values(), hand.nets, strict=True)
    if (
        sum(abs((ours or Decimal(0)).scaleb(hand.decimals) - (net or 0)) for ours, net in nets)
        > rake + ODD_CHIPS
    ):
        raise Unfit(NOT_BY_THE_CARDS)
    if rake and not raked:
        raise Unfit(RAKED)
    ends = [
        stack + net
        for stack, net in zip(hand.stacks, hand.nets, strict=True)
        if stack is not None and net is not None
    ]
    return text + (f"finishing_stacks = {_amounts(hand, ends)}\n" if len(ends) == len(hand.names) else "")


def _fields(hand: Hand) -> Iterator[tuple[str, object]]:
    size = len(hand.names)
    antes, blinds, dead = [0] * size, [0] * size, False
    for post in (data for kind, data in hand.events if kind == "post"):
        if post["what"] in (ANTE, BIG_BLIND_ANTE, DEAD_BLIND, BOMB_POT):
            antes[post["seat"]] += post["amount"]
            dead |= post["what"] in (BIG_BLIND_ANTE, DEAD_BLIND)
        else:
            blinds[post["seat"]] += -post["amount"] if post["what"] == LIVE_BLIND else post["amount"]
    yield "variant", '"NT"'
    yield "ante_trimming_status", json.dumps(not dead)
    yield "antes", _amounts(hand, antes[::-1] if size == 2 else antes)
    yield "blinds_or_straddles", _amounts(hand, blinds[::-1] if size == 2 else blinds)
    yield "min_bet", _amount(hand, hand.big_blind)
    yield "starting_stacks", _amounts(hand, hand.stacks)
    yield "actions", json.dumps(list(_actions(hand)))
    yield "players", f"[{', '.join(map(_text, hand.names))}]"
    if hand.id:
        yield (
            "hand",
            int(hand.id) if hand.id.isascii() and hand.id.isdigit() and len(hand.id) < 19 else _text(hand.id),
        )
    if hand.table:
        yield "table", _text(hand.table)
    if played := hand.played:
        yield from (
            ("year", played.year),
            ("month", played.month),
            ("day", played.day),
            ("time", f"{played:%H:%M:%S}"),
        )
    yield (
        "_chips" if hand.unit in CHIPS else "currency" if hand.unit.isalpha() else "currency_symbol",
        _text(hand.unit),
    )
    if hand.you is not None:
        yield "_you", _text(hand.names[hand.you])


def _actions(hand: Hand) -> Iterator[str]:
    known = {
        data["seat"]: data["cards"] for kind, data in hand.events if kind in ("cards", "show")
    } | hand.cards
    for seat in range(len(hand.names)):
        yield f"d dh p{seat + 1} {''.join(known.get(seat, [UNKNOWN] * 2))}"
    betting = opening(
        [ENDLESS if stack is None else stack for stack in hand.stacks], hand.big_blind, hand.events
    )
    cards, dealt = hand.cards, 0
    paid = {seat for kind, data in hand.events if kind == "pot" for seat, _ in data["awards"]}
    mucked = {data["seat"] for kind, data in hand.events if kind == "muck"}
    mucked |= {seat for seat, net in enumerate(hand.nets) if net is not None and seat not in {*cards, *paid}}
    unseen = set(range(len(hand.names)))

    def turn_up(*, last: bool) -> Iterator[str]:
        """All-in, those who have not shown are asked again before each card. They muck only at the end."""
        seats = [seat for seat in betting.still_in if seat in unseen]
        if betting.to_act is None and len(betting.still_in) > 1:
            for seat in sorted(seats, key=lambda seat: seat in mucked):
                shown = "" if last and seat in mucked else "".join(cards.get(seat, [UNKNOWN] * 2))
                yield f"p{seat + 1} sm {shown}".strip()
            unseen.difference_update(cards)

    for (kind, data), action in follow(betting, hand.events):
        if kind == "board":
            yield from turn_up(last=False)
            yield f"d db {''.join(data['cards'][dealt:])}"
            dealt = len(data["cards"])
        elif kind in WAGERS and action:
            does = f"cbr {_amount(hand, action.to)}" if action.to else "f" if kind == "fold" else "cc"
            yield f"p{data['seat'] + 1} {does}"
    if dealt == 5:
        yield from turn_up(last=True)


def _amount(hand: Hand, amount: int) -> str:
    return str(Decimal(amount).scaleb(-hand.decimals))


def _amounts(hand: Hand, amounts: Iterable[int | None]) -> str:
    return f"[{', '.join('inf' if amount is None else _amount(hand, amount) for amount in amounts)}]"


def _text(text: str) -> str:
    """JSON's strings are TOML's too."""
    return json.dumps(text, ensure_ascii=False)
