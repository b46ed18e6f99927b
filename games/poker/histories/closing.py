"""The end of a recorded hand: who was paid, whether it all adds up, and whether our judge agrees."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from games.kit.words import quote
from games.poker.engine.hand.events import (
    CASHED_OUT,
    CardNames,
    HandEvent,
    HouseDrop,
    Post,
    Rake,
    RecordedPot,
    SidePayment,
    UncalledBet,
    Wager,
)
from games.poker.histories.builder import LONGEST_SCREEN_NAME, HandBuilder
from games.poker.histories.dates import When
from games.poker.histories.history import HandHistory, Unreadable
from games.poker.histories.money import CHIPS, write_money
from games.poker.histories.verdict import best_of, claimants, pots_of

LONGEST_LABEL = 100


class Award(NamedTuple):
    """What the file says that one seat was paid from a pot."""

    seat: int
    amount: int
    run: int = 0
    pot: int | None = None
    """0 is the main pot. None where the file does not say which."""


@dataclass
class Payout:
    """What the file says became of the pot."""

    awards: list[Award] = field(default_factory=list)
    fees: dict[str, int] = field(default_factory=dict)
    """What the house took from the pot, by name."""
    total: int | None = None
    """The pot, if the file states it."""
    cashed_out: set[int] = field(default_factory=set)
    """Those who sold their share, so that the house keeps what they win."""
    untold: Collection[int] = ()
    """Those whose result the file does not give. Then nothing need add up."""


def close(
    builder: HandBuilder,
    payout: Payout,
    *,
    format: str,
    id: str,
    small_blind: int,
    unit: str,
    button: int | None,
    when: When,
    table: str = "",
    you: int | None = None,
    your_cards: CardNames = (),
    in_cents: bool = False,
) -> HandHistory:
    """The finished hand, or `Unreadable` if its money does not add up. `HandHistory` describes the fields.

    Chips have no decimals if every amount is whole, unless they are known to be counted `in_cents`.
    """
    if not payout.untold:
        builder.end_street()
        _balance(builder, payout)
    _record_payout(builder, payout)

    names = [_tidy(name, LONGEST_SCREEN_NAME) for name in builder.names]
    if len(set(names)) < len(names) or not all(names):
        raise Unreadable("A player's name is blank, or cannot be told from another's.")
    whole = unit in CHIPS and not in_cents and _all_whole(builder, payout, small_blind)
    scale = 100 if whole else 1
    return HandHistory(
        format=format,
        id=_tidy(id, LONGEST_LABEL),
        names=names,
        stacks=[None if stack is None else stack // scale for stack in builder.starting_stacks],
        small_blind=small_blind // scale,
        big_blind=builder.big_blind // scale,
        decimals=0 if whole else 2,
        unit=unit,
        button=button,
        events=[_in_whole_chips(event) for event in builder.events] if whole else builder.events,
        nets=[None if seat in payout.untold else gain // scale for seat, gain in enumerate(builder.nets())],
        played=when.played,
        table=_tidy(table, LONGEST_LABEL),
        you=you,
        your_cards=your_cards,
        disputed=not payout.untold and _disputed(builder, payout),
        time_zone=_tidy(when.time_zone, LONGEST_LABEL),
        time_zone_abbreviation=_tidy(when.time_zone_abbreviation, LONGEST_LABEL),
        partial_date=when.partial_date,
        variant=builder.variant,
        limit=builder.limit,
    )


def _record_payout(builder: HandBuilder, payout: Payout) -> None:
    """Add an event for each fee, and then one for each pot on each board."""
    for kind, amount in payout.fees.items():
        if amount:
            builder.record(Rake(amount, kind))
    unnumbered = -1  # It sorts before the main pot.
    pots: dict[tuple[int, int], dict[int, int]] = {}
    for award in payout.awards:
        paid = pots.setdefault((award.run, unnumbered if award.pot is None else award.pot), {})
        paid[award.seat] = paid.get(award.seat, 0) + award.amount
    for (run, pot), paid in sorted(pots.items()):
        number = None if pot == unnumbered else pot
        builder.record(RecordedPot(sum(paid.values()), list(paid.items()), run=run, number=number))


def _balance(builder: HandBuilder, payout: Payout) -> None:
    """Check that what was paid out is what was bet, and that it went to players who were still in."""
    paid = sum(award.amount for award in payout.awards) + sum(payout.fees.values())
    total = paid if payout.total is None else payout.total
    if builder.assumed and total == builder.chips.pot + sum(builder.assumed.values()):
        _count_uncalled_once(builder, payout)
        paid, total = paid - (total - builder.chips.pot), builder.chips.pot
    if payout.cashed_out and paid < total:
        payout.fees[CASHED_OUT] = total - paid
        paid = total
    if total != builder.chips.pot or paid != builder.chips.pot:
        if total == payout.total and total != builder.chips.pot:
            said = f"the pot is given as {write_money(total)}"
        else:
            said = f"{write_money(paid)} is paid out, with the rake"
        raise Unreadable(
            f"It does not add up: the bets come to {write_money(builder.chips.pot)}, but {said}."
        )
    for award in payout.awards:
        if award.seat not in builder.chips.still_in:
            raise builder.fault(award.seat, "is paid after folding")
    if len(builder.chips.still_in) > 1 and any(len(board) < 5 for board in builder.dealt.boards):
        raise Unreadable("It is cut off: there is a showdown, but no river.")


def _count_uncalled_once(builder: HandBuilder, payout: Payout) -> None:
    """Take uncalled bets out of the awards. Some files leave them in the pot, and pay them as winnings."""
    for seat, amount in builder.assumed.items():
        own = [award for award in payout.awards if award.seat == seat and award.amount >= amount]
        if not own:
            raise builder.fault(seat, f"never gets back an uncalled bet of {write_money(amount)}")
        payout.awards.remove(own[0])
        if own[0].amount > amount:
            payout.awards.append(own[0]._replace(amount=own[0].amount - amount))


def _disputed(builder: HandBuilder, payout: Payout) -> bool:
    """Whether our judge would have paid the showdown otherwise.

    Sites differ on which pot pays the rake and who gets an odd chip, so those are allowed for.
    """
    if len(builder.chips.still_in) == 1:
        return False
    due = [0.0] * len(builder.names)
    got = Counter[int]()
    boards = builder.dealt.boards
    pots = pots_of(builder.chips)
    for pot in pots:
        for board in boards:
            winners = best_of(claimants(pot, builder.mucked), builder.dealt.holes, board, builder.variant)
            if not winners:
                return False
            for seat in winners:
                due[seat] += pot.amount / len(boards) / len(winners)
    for award in payout.awards:
        got[award.seat] += award.amount
    odd, fees = builder.big_blind * len(pots), sum(payout.fees.values())
    return any(
        bool(due[seat]) != bool(got[seat]) or not -fees - odd <= got[seat] - due[seat] <= odd
        for seat in builder.chips.still_in
        if seat not in payout.cashed_out
    )


def _all_whole(builder: HandBuilder, payout: Payout, small_blind: int) -> bool:
    """Whether no amount has hundredths."""
    amounts = [small_blind, builder.big_blind, *builder.starting_stacks]
    amounts += [award.amount for award in payout.awards]
    amounts += [getattr(event, "amount", 0) for event in builder.events]
    return not any(amount % 100 for amount in amounts if amount)


def _in_whole_chips(event: HandEvent) -> HandEvent:
    if isinstance(event, Wager):
        return type(event)(event.seat, event.amount // 100, event.to // 100) if event.to else event
    if isinstance(event, Post):
        return Post(event.seat, event.amount // 100, event.kind)
    if isinstance(event, RecordedPot):
        awards = [(seat, amount // 100) for seat, amount in event.awards]
        return RecordedPot(event.amount // 100, awards, run=event.run, number=event.number)
    if isinstance(event, UncalledBet | Rake | HouseDrop | SidePayment):
        return replace(event, amount=event.amount // 100)
    return event


def _tidy(text: str, longest: int) -> str:
    """The text made fit to show. A zero-width joiner stays, since emoji are made with it."""
    if not text.isprintable():
        text = "".join(char if char.isprintable() or char == "\u200d" else " " for char in text)
    return text.strip()[:longest]


def seat_named(seats: Mapping[str, int], name: str) -> int:
    if name not in seats:
        raise not_seated(name)
    return seats[name]


def not_seated(name: str) -> Unreadable:
    return Unreadable(f"{quote(name)} plays, but is not in the list of seats.")


def from_the_button(chairs: Mapping[str, int], button: int) -> Sequence[str]:
    """Names in the order of our seats, from each one's chair at the site's table."""
    return sorted(chairs, key=lambda name: (chairs[name] <= button, chairs[name]))
