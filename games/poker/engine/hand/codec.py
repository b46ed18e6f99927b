"""A hand's events as they are stored, and as the API gives them: a kind and its data.

It is here, and not with the other codecs, since the library's `Hand.to_json` gives them too.
"""

from collections.abc import Mapping
from typing import Any

from games.poker.engine.betting.posts import PostKind
from games.poker.engine.hand.events import (
    Bet,
    Board,
    Call,
    Check,
    Equities,
    ExplainedPot,
    Fold,
    Gather,
    HandEvent,
    HoleCards,
    HouseDrop,
    Muck,
    PaymentKind,
    Post,
    PotPaid,
    Raise,
    Rake,
    RecordedPot,
    Show,
    SidePayment,
    UncalledBet,
    Undealt,
    Wager,
)

Json = Mapping[str, Any]

_WAGERS: dict[str, type[Wager]] = {"fold": Fold, "check": Check, "call": Call, "bet": Bet, "raise": Raise}
_WAGER_KINDS = {wager: kind for kind, wager in _WAGERS.items()}


def write_event(event: HandEvent) -> tuple[str, dict[str, Any]]:
    match event:
        case Wager():
            return _WAGER_KINDS[type(event)], {"seat": event.seat, "amount": event.amount, "to": event.to}
        case Post():
            return "post", {"seat": event.seat, "amount": event.amount, "what": event.kind.value}
        case Board():
            return "board", {"run": event.run, "cards": list(event.cards)}
        case HoleCards():
            return "cards", {"seat": event.seat, "cards": list(event.cards)}
        case Show():
            return "show", {"seat": event.seat, "cards": list(event.cards)}
        case Undealt():
            return "undealt", {"run": event.run, "cards": list(event.cards)}
        case Muck():
            return "muck", {"seat": event.seat}
        case UncalledBet():
            return "return", {"seat": event.seat, "amount": event.amount}
        case Gather():
            return "gather", {"pots": list(event.pots)}
        case Equities():
            return "equity", {"shares": [[seat, share] for seat, share in event.shares]}
        case PotPaid():
            return "pot", _write_pot(event)
        case Rake():
            return "rake", {"amount": event.amount, "what": event.kind}
        case HouseDrop():
            return "drop", {"amount": event.amount}
        case SidePayment():
            return "aside", {"seat": event.seat, "amount": event.amount, "what": event.kind.value}


def read_event(kind: str, data: Mapping[str, Any]) -> HandEvent:
    if kind in _WAGERS:
        return _WAGERS[kind](data["seat"], data["amount"], data["to"])
    match kind:
        case "post":
            return Post(data["seat"], data["amount"], PostKind(data["what"]))
        case "board":
            return Board(data["run"], data["cards"])
        case "cards":
            return HoleCards(data["seat"], data["cards"])
        case "show":
            return Show(data["seat"], data["cards"])
        case "undealt":
            return Undealt(data["run"], data["cards"])
        case "muck":
            return Muck(data["seat"])
        case "return":
            return UncalledBet(data["seat"], data["amount"])
        case "gather":
            return Gather(data["pots"])
        case "equity":
            return Equities([(seat, share) for seat, share in data["shares"]])
        case "pot":
            return _read_pot(data)
        case "rake":
            return Rake(data["amount"], data["what"])
        case "drop":
            return HouseDrop(data["amount"])
        case "aside":
            return SidePayment(data["seat"], data["amount"], PaymentKind(data["what"]))
    raise ValueError(f"No event of a hand is stored as {kind!r}.")


def _write_pot(pot: PotPaid) -> dict[str, Any]:
    awards = [[seat, amount] for seat, amount in pot.awards]
    if isinstance(pot, ExplainedPot):
        data = {"amount": pot.amount, "eligible": list(pot.eligible), "awards": awards, "reason": pot.reason}
        return data if pot.number is None else data | {"run": pot.run, "number": pot.number}
    assert isinstance(pot, RecordedPot)
    return {"amount": pot.amount, "awards": awards, "run": pot.run, "number": pot.number}


def _read_pot(data: Mapping[str, Any]) -> PotPaid:
    awards = [(seat, amount) for seat, amount in data["awards"]]
    if "reason" in data:
        return ExplainedPot(
            data["amount"],
            awards,
            eligible=tuple(data["eligible"]),
            reason=data["reason"],
            number=data.get("number"),
            run=data.get("run"),
        )
    return RecordedPot(data["amount"], awards, run=data["run"], number=data["number"])
