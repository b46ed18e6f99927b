"""The end of a recorded hand: who was paid, whether it all adds up, and whether our judge agrees."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from games.kit.words import quote
from games.poker.engine.telling import Happening
from games.poker.histories.hand import Hand, Unreadable
from games.poker.histories.ledger import LONGEST_SCREEN_NAME, Ledger
from games.poker.histories.money import CHIPS, write_money
from games.poker.histories.verdict import best_of, claimants, pots_of

LONGEST_LABEL = 100


class Award(NamedTuple):
    seat: int
    amount: int
    run: int = 0
    pot: int | None = None
    """0 is the main pot. None where the file does not say which."""


@dataclass
class Payout:
    awards: list[Award] = field(default_factory=list)
    fees: dict[str, int] = field(default_factory=dict)
    """What the house took from the pot, by name."""
    total: int | None = None
    """The pot, if the file states it."""
    cashed_out: set[int] = field(default_factory=set)
    """Those who sold their share, so that the house keeps what they win."""
    untold: Collection[int] = ()
    """Those whose result the file does not give. Then nothing need add up."""


def close(ledger: Ledger, payout: Payout, *, small_blind: int, unit: str, **about: Any) -> Hand:
    """`about` is the rest of the `Hand`."""
    if not payout.untold:
        ledger.end_street()
        _balance(ledger, payout)
    for what, amount in payout.fees.items():
        if amount:
            ledger.log("rake", amount=amount, what=what)
    pots: dict[tuple[int, int], Counter[int]] = {}
    for seat, amount, run, pot in payout.awards:
        pots.setdefault((run, -1 if pot is None else pot), Counter())[seat] += amount
        ledger.gains[seat] += amount
    for (run, pot), paid in sorted(pots.items()):
        awards = [[seat, amount] for seat, amount in paid.items()]
        ledger.log("pot", amount=paid.total(), awards=awards, run=run, number=None if pot < 0 else pot)

    events, stacks = ledger.events, ledger.stacks
    whole = unit in CHIPS and _all_whole(ledger, payout, small_blind)
    scale = 100 if whole else 1
    names = [_tidy(name, LONGEST_SCREEN_NAME) for name in ledger.names]
    if len(set(names)) < len(names) or not all(names):
        raise Unreadable("A player's name is blank, or cannot be told from another's.")
    return Hand(
        names=names,
        stacks=[stack and stack // scale for stack in stacks],
        small_blind=small_blind // scale,
        big_blind=ledger.big_blind // scale,
        decimals=0 if whole else 2,
        unit=unit,
        events=[_in_whole_chips(event) for event in events] if whole else events,
        nets=[None if seat in payout.untold else gain // scale for seat, gain in enumerate(ledger.gains)],
        disputed=not payout.untold and _disputed(ledger, payout),
        **about | {key: _tidy(about[key], LONGEST_LABEL) for key in ("id", "table") if key in about},
    )


def _balance(ledger: Ledger, payout: Payout) -> None:
    paid = sum(award.amount for award in payout.awards) + sum(payout.fees.values())
    total = paid if payout.total is None else payout.total
    if ledger.assumed and total == ledger.pot + sum(ledger.assumed.values()):
        _count_uncalled_once(ledger, payout)
        paid, total = paid - (total - ledger.pot), ledger.pot
    if payout.cashed_out and paid < total:
        payout.fees["cashed_out"], paid = total - paid, total
    if total != ledger.pot or paid != ledger.pot:
        said = f"the pot is given as {write_money(total)}" if total == payout.total != ledger.pot else ""
        said = said or f"{write_money(paid)} is paid out, with the rake"
        raise Unreadable(f"It does not add up: the bets come to {write_money(ledger.pot)}, but {said}.")
    for award in payout.awards:
        if award.seat not in ledger.still_in:
            raise ledger.fault(award.seat, "is paid after folding")
    if len(ledger.still_in) > 1 and any(len(board) < 5 for board in ledger.dealt.boards):
        raise Unreadable("It is cut off: there is a showdown, but no river.")


def _count_uncalled_once(ledger: Ledger, payout: Payout) -> None:
    """Some files leave an uncalled bet in the pot, and pay it back as winnings."""
    for seat, amount in ledger.assumed.items():
        own = [award for award in payout.awards if award.seat == seat and award.amount >= amount]
        if not own:
            raise ledger.fault(seat, f"never gets back an uncalled bet of {write_money(amount)}")
        payout.awards.remove(own[0])
        if own[0].amount > amount:
            payout.awards.append(own[0]._replace(amount=own[0].amount - amount))


def _disputed(ledger: Ledger, payout: Payout) -> bool:
    """Sites differ on which pot pays the rake and who gets an odd chip, so those are allowed for."""
    if len(ledger.still_in) == 1:
        return False
    due, got, boards = [0.0] * len(ledger.names), Counter[int](), ledger.dealt.boards
    pots = pots_of(ledger.put_in, ledger.still_in, ledger.dead)
    for pot in pots:
        for board in boards:
            if not (winners := best_of(claimants(pot, ledger.mucked), ledger.dealt.holes, board)):
                return False
            for seat in winners:
                due[seat] += pot.amount / len(boards) / len(winners)
    for award in payout.awards:
        got[award.seat] += award.amount
    odd, fees = ledger.big_blind * len(pots), sum(payout.fees.values())
    return any(
        bool(due[seat]) != bool(got[seat]) or not -fees - odd <= got[seat] - due[seat] <= odd
        for seat in ledger.still_in
        if seat not in payout.cashed_out
    )


def _all_whole(ledger: Ledger, payout: Payout, small_blind: int) -> bool:
    amounts = [small_blind, ledger.big_blind, *ledger.stacks, *(award.amount for award in payout.awards)]
    amounts += [data.get("amount") for _, data in ledger.events]
    return not any(amount % 100 for amount in amounts if amount)


def _in_whole_chips(event: Happening) -> Happening:
    data = dict(event.data)
    for key in ("amount", "to"):
        if key in data:
            data[key] //= 100
    if "awards" in data:
        data["awards"] = [[seat, amount // 100] for seat, amount in data["awards"]]
    return Happening(event.kind, data)


def _tidy(text: str, longest: int) -> str:
    if not text.isprintable():
        text = "".join(char if char.isprintable() or char == "\u200d" else " " for char in text)
    return text.strip()[:longest]


def seat_named(seats: Mapping[str, int], name: str) -> int:
    if name not in seats:
        raise Unreadable(f"{quote(name)} plays, but is not in the list of seats.")
    return seats[name]


def from_the_button(chairs: Mapping[str, int], button: int) -> Sequence[str]:
    """Names in the order of our seats, from each one's chair at the site's table."""
    return sorted(chairs, key=lambda name: (chairs[name] <= button, chairs[name]))
