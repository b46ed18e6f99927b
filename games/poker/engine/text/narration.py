"""A hand's events in words."""

from collections.abc import Iterable, Sequence

from games.kit.money import Decimals, write_amount
from games.kit.words import does, listed, whom
from games.poker.engine.hand.events import (
    CASHED_OUT,
    UNKNOWN,
    Bet,
    Board,
    Call,
    ExplainedPot,
    HandEvent,
    HouseDrop,
    Muck,
    PaymentKind,
    Post,
    PotPaid,
    Raise,
    Rake,
    Show,
    SidePayment,
    UncalledBet,
    Undealt,
    Wager,
)
from games.poker.engine.hand.replay import ReplayState, SeatState
from games.poker.engine.ranking.dealing import STREETS
from games.poker.engine.text.pots import ORDINALS, half_name, pot_name

_PAYMENTS = {PaymentKind.CASH_OUT: "a cash-out or insurance", PaymentKind.BOUNTY: "a bounty"}


def narrate(
    names: Sequence[str], stacks: Sequence[int | None], events: Iterable[HandEvent], decimals: Decimals = 0
) -> tuple[ReplayState, list[str]]:
    """The table after the events, and a line for each. An event that needs no words gets an empty one."""
    state, lines = ReplayState(names, stacks), []
    for event in events:
        state.apply(event)
        lines.append(_line(event, state, decimals))
    return state, lines


def last_action(seat: SeatState) -> str:
    """A word to show beside the player."""
    if seat.last_action is None:
        return ""
    if isinstance(seat.last_action, Muck):
        return "Muck"
    return "All-in" if seat.went_all_in else seat.last_action.kind.capitalize()


def paid_pot_name(state: ReplayState, number: int) -> str:
    """The name of the pot that was paid in this turn, from 0."""
    pot = state.paid[number]
    if isinstance(pot, ExplainedPot) and pot.name:
        return pot.name
    if isinstance(pot, ExplainedPot) and pot.number is not None:
        name = pot_name(pot.number, max(len(state.gathered), pot.number + 1))
        return name if pot.run is None else half_name(name, pot.run)
    return pot_name(number, max(len(state.gathered), number + 1))


def paid_pot_line(state: ReplayState, number: int, decimals: Decimals = 0) -> str:
    pot = state.paid[number]
    winners = [state.seats[seat].name for seat, _ in pot.awards]
    if len(winners) == 1:
        who = does(winners[0], "win")
    elif isinstance(pot, ExplainedPot) and pot.is_several:
        who = f"{listed(winners)} share"
    else:
        who = f"{listed(winners)} split"
    return f"{who} {paid_pot_name(state, number)}, {write_amount(pot.amount, decimals)}"


def _line(event: HandEvent, state: ReplayState, decimals: Decimals) -> str:
    """`state` is the table just after the event."""
    match event:
        case Post() | Wager() | UncalledBet() | Show() | Muck() | SidePayment():
            return _players_line(event, state, decimals)
        case Board():
            new = event.cards if len(event.cards) == 3 else event.cards[-1:]
            again = f", {ORDINALS[event.run]} board" if event.run else ""
            return f"{STREETS[len(event.cards)].capitalize()}{again}: {' '.join(new)}"
        case Undealt():
            where = f", on the {ORDINALS[event.run]} board" if event.run else ""
            return f"The cards that would have come{where}: {' '.join(event.cards)}"
        case PotPaid():
            return paid_pot_line(state, len(state.paid) - 1, decimals)
        case Rake():
            why = "which was cashed out" if event.kind == CASHED_OUT else f"as {event.kind}"
            return f"The house takes {write_amount(event.amount, decimals)}, {why}"
        case HouseDrop():
            return f"The house adds {write_amount(event.amount, decimals)} to the pot"
    return ""


def _players_line(
    event: Post | Wager | UncalledBet | Show | Muck | SidePayment, state: ReplayState, decimals: Decimals
) -> str:
    seat = state.seats[event.seat]
    if isinstance(event, Muck):
        return does(seat.name, "muck")
    if isinstance(event, Show):
        cards = " ".join(card for card in event.cards if card != UNKNOWN)
        return f"{does(seat.name, 'show')} {cards}" if seat.shown else f"{seat.name} had {cards}"

    amount = write_amount(abs(event.amount), decimals)
    all_in = ", all-in" if event.amount and not state.chips.stacks[event.seat] else ""
    match event:
        case Post():
            return f"{does(seat.name, 'post')} the {event.kind.replace('_', ' ')}, {amount}{all_in}"
        case Call() | Bet():
            return f"{does(seat.name, event.kind)} {amount}{all_in}"
        case Raise():
            return f"{does(seat.name, 'raise')} to {write_amount(event.to, decimals)}{all_in}"
        case Wager():
            return does(seat.name, event.kind)
        case UncalledBet():
            return f"{amount} goes back to {whom(seat.name)}, uncalled"
        case SidePayment():
            verb = "get" if event.amount > 0 else "pay"
            return f"{does(seat.name, verb)} {amount} for {_PAYMENTS[event.kind]}"
