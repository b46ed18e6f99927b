"""A hand laid out for `poker/tables/oval.html`, and for the pots and the showdown beneath it."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from games.kit.cards import Card
from games.kit.money import Decimals
from games.poker.analysis.positions import Position
from games.poker.engine import Deal, judge
from games.poker.engine.hand.events import UNKNOWN, ExplainedPot
from games.poker.engine.hand.replay import ReplayState, SeatState
from games.poker.engine.text.narration import last_action, paid_pot_line, paid_pot_name
from games.poker.engine.variants import HOLDEM, Variant
from games.poker.views.deals.layout import DealLayout


class Occupant(NamedTuple):
    """Who is in a place at the table."""

    name: str
    stack: int | None
    """None if it is not known."""
    hand_seat: int | None
    note: str = ""
    is_bot: bool = False
    position: Position | None = None
    """In a replay. It takes the place of their initial."""


class DrawnSeat(NamedTuple):
    at: int
    """Its place round the oval, which is turned to put yours at the bottom."""
    has_button: bool
    occupant: Occupant | None
    in_hand: SeatState | None = None
    bet: int = 0
    in_pot: int = 0
    """What it has put in on earlier streets."""
    last_action: str = ""
    is_acting: bool = False
    playing: Collection[Card] = ()
    """The cards to light up."""
    hole_cards: int = 2


class PaidPot(NamedTuple):
    """A row of `poker/pots/awards.html`."""

    name: str
    line: str
    amount: int
    eligible: Sequence[int]
    awards: Sequence[tuple[int, int]]
    reason: str


def oval(
    state: ReplayState,
    occupants: Sequence[Occupant | None],
    *,
    button: int | None,
    to_act: int | None,
    decimals: Decimals = 0,
    variant: Variant = HOLDEM,
) -> dict[str, Any]:
    """The templates' context. `button` is a place in `occupants`; `to_act` is a hand seat."""
    showdown = _showdown(state, variant)
    playing = showdown.playing if showdown else frozenset()

    runs = sorted({0, *state.boards, *state.undealt})

    def drawn(number: int, occupant: Occupant | None) -> DrawnSeat:
        if occupant is None or occupant.hand_seat is None:
            return DrawnSeat(number, number == button, occupant)
        in_hand, bet = state.seats[occupant.hand_seat], state.chips.bets[occupant.hand_seat]
        return DrawnSeat(
            at=number,
            has_button=number == button,
            occupant=occupant,
            in_hand=in_hand,
            bet=bet,
            in_pot=state.chips.put_in[occupant.hand_seat] - bet,
            last_action=last_action(in_hand),
            is_acting=occupant.hand_seat == to_act,
            playing=playing if in_hand.shown else (),
            hole_cards=variant.hole_cards,
        )

    return {
        "decimals": decimals,
        "names": [seat.name for seat in state.seats],
        "drawn_seats": [drawn(number, occupant) for number, occupant in enumerate(occupants)],
        "pot": state.chips.pot,
        "gathered": state.gathered,
        "boards": [(state.boards.get(run, ()), state.undealt.get(run, ())) for run in runs],
        "playing": playing,
        "table": showdown,
        "winning_hand": showdown.showdown.ranked[0].hand.name if showdown and showdown.showdown else "",
        "pots": _paid_pots(state, decimals),
    }


def _paid_pots(state: ReplayState, decimals: Decimals) -> list[PaidPot]:
    return [
        PaidPot(
            name=paid_pot_name(state, number),
            line=paid_pot_line(state, number, decimals),
            amount=pot.amount,
            eligible=pot.eligible,
            awards=pot.awards,
            reason=pot.reason,
        )
        for number, pot in enumerate(state.paid)
        if isinstance(pot, ExplainedPot)
    ]


def _showdown(state: ReplayState, variant: Variant) -> DealLayout | None:
    """The hands that were shown, judged. None until a pot is paid, or if there is not one whole board."""
    shown = [seat for seat in state.seats if seat.shown and UNKNOWN not in seat.cards]
    has_one_whole_board = len(state.boards) == 1 and len(state.board) == 5 and UNKNOWN not in state.board
    was_contested = len(state.chips.still_in) > 1
    if not (state.paid and shown and was_contested and has_one_whole_board):
        return None
    hands, names = [" ".join(seat.cards) for seat in shown], [seat.name for seat in shown]
    showdown = judge(Deal.parse(" ".join(state.board), hands, names, variant.name))
    return DealLayout.of(showdown, paid={seat.name for seat in shown if seat.won})
