"""A played or imported hand at any step, drawn from its record alone."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.kit.money import BigBlinds, Decimals
from games.lobby.accounts.visitors import visitor_of
from games.lobby.saved.records import Record
from games.lobby.web.forms import StepForm
from games.poker.analysis.all_ins import equities
from games.poker.analysis.positions import positions
from games.poker.engine.hand.events import UNKNOWN, Board, CardNames, Equities, Gather, HoleCards, Post, Wager
from games.poker.engine.hand.replay import ReplayState
from games.poker.engine.text.narration import narrate
from games.poker.forms.hands import HandForm
from games.poker.histories.explaining import explained
from games.poker.histories.history import HandHistory
from games.poker.services import coach, hands
from games.poker.services import tables as services
from games.poker.services.solver import spots
from games.poker.solver.spot import STREETS
from games.poker.views.oval import Occupant, oval


def show(request: HttpRequest, record: Record) -> HttpResponse:
    """The page of a hand that was played here and saved."""
    kept = hands.number_of_played(record.summary.id, visitor_of(request))
    own = {"record": record, "kept": kept}
    source = f"hand={kept}" if kept else f"saved={record.summary.id}"
    return render(
        request, "poker/hands/replay.html", context(request, services.hand_of(record), source) | own
    )


def last_scene(hand: HandHistory) -> dict[str, Any]:
    """The oval as a hand ended."""
    return _oval(hand, ReplayState.after(hand.names, hand.stacks, explained(hand)), None, hand.decimals)


def context(request: HttpRequest, hand: HandHistory, source: str) -> dict[str, Any]:
    """What `poker/hands/replayer.html` needs. `source` is the query by which the solver finds the hand."""
    events = explained(hand)
    asked = HandForm(request.GET)
    decimals = BigBlinds(hand.big_blind) if asked.in_big_blinds() else hand.decimals
    _, lines = narrate(hand.names, hand.stacks, events, decimals)
    # Step 0 ends with the deal. Each later one is an event, with any after it that only tidy the table.
    starts = [
        at for at, event in enumerate(events) if not isinstance(event, Post | HoleCards | Gather | Equities)
    ]
    last = len(starts)
    step = StepForm(request.GET).step(last=last)
    shown = starts[step] if step < last else len(events)
    state = ReplayState.after(hand.names, hand.stacks, events[:shown])

    coming = events[shown] if step < last else None
    to_act = coming.seat if isinstance(coming, Wager) else None
    return {
        "hand": hand,
        "step": step,
        "last": last,
        "posts": [line for line, event in zip(lines, events, strict=True) if isinstance(event, Post)],
        "log": [(lines[at], isinstance(events[at], Board)) for at in starts],
        "news": lines[starts[step - 1]] if step else "The cards are dealt",
        "price": None if to_act is None else state.price(to_act),
        "equities": _equities(hand, state),
        "coach_does_not_know": coach.what_is_unknown(hand),
        "review": coach.review(hand) if asked.value("review") else None,
        **_to_solve(hand, state, source),
        "table_id": asked.table_id(),
        "in_big_blinds": asked.in_big_blinds(),
        **_oval(hand, state, to_act, decimals),
    }


def _to_solve(hand: HandHistory, state: ReplayState, source: str) -> dict[str, Any]:
    """The streets that the solver can start from. The one that is showing is chosen, or else the nearest."""
    streets = spots.solvable_streets(hand)
    begun = [street for street in streets if STREETS.index(street) + 3 <= len(state.board)]
    chosen = begun[-1:] or streets[:1]
    return {
        "solver_query": source,
        "solver_street": "".join(chosen),
        "other_streets": [street for street in streets if street not in chosen],
    }


def _oval(hand: HandHistory, state: ReplayState, to_act: int | None, decimals: Decimals) -> dict[str, Any]:
    occupants = [
        Occupant(name, None if stack is None else state.chips.stacks[seat], seat, position=position)
        for seat, (name, stack, position) in enumerate(
            zip(hand.names, hand.stacks, positions(hand), strict=True)
        )
    ]
    drawn = oval(state, occupants, button=hand.button, to_act=to_act, decimals=decimals, variant=hand.variant)
    return drawn | {"your_seat": hand.you}


def _equities(hand: HandHistory, state: ReplayState) -> list[tuple[str, CardNames, float]]:
    """Each player's name, cards and equity, with hindsight: it uses the cards that are known by the end."""
    seats, cards = [number for number, seat in enumerate(state.seats) if not seat.out], hand.cards
    boards = _boards_so_far(hand, state)
    is_known = all(seat in cards for seat in seats) and not any(UNKNOWN in board for board in boards)
    if state.paid or len(seats) < 2 or not is_known:
        return []
    shares = equities([cards[seat] for seat in seats], boards)
    return [(hand.names[seat], cards[seat], share) for seat, share in zip(seats, shares, strict=True)]


def _boards_so_far(hand: HandHistory, state: ReplayState) -> list[CardNames]:
    """Every board that the hand will have. One that has yet to be run has what it shares with the first."""
    boards = []
    for run, whole in enumerate(hand.boards):
        shared = next((size for size in (4, 3) if list(state.board[:size]) == list(whole[:size])), 0)
        boards.append(state.boards.get(run, whole[:shared]))
    return boards or [()]
