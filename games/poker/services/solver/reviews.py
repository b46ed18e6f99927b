"""The solver's review of the turns and rivers of a visitor's largest heads-up pots, as a background run."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import NamedTuple

from games.kit.errors import InvalidInput
from games.lobby.errors import NotFound
from games.lobby.records import Json
from games.lobby.runs import services as runs
from games.lobby.runs.records import Progress, RunRecord
from games.lobby.saved.records import SaveRequest
from games.lobby.throttling.gate import costly
from games.poker.analysis.flags import Flag
from games.poker.analysis.search import Order, Search
from games.poker.equity.combos import number_of
from games.poker.histories.cards import CARDS
from games.poker.histories.history import HandHistory
from games.poker.records import Kept
from games.poker.repository import collection
from games.poker.repository.codecs import reviews as codec
from games.poker.repository.codecs.reviews import Finding
from games.poker.services.solver import solving, spots
from games.poker.solver import marking
from games.poker.solver.spot import STREETS

KIND = "review"
MOST_HANDS, MOST_LOOKED_AT = 20, 200
LATE_STREETS = STREETS[1:]


class CostlyDecision(NamedTuple):
    kept: Kept
    finding: Finding


class Review(NamedTuple):
    run: RunRecord
    query: str
    """The filter that chose its hands."""
    hands: int
    """Those that are done."""
    costliest: Sequence[CostlyDecision]
    fine: int
    unknown: int
    """The decisions that the solver cannot judge."""


def start(search: Search, query: str, save_request: SaveRequest) -> str:
    """Review the largest pots that match. If a review is running already, it gives that one."""
    visitor = save_request.visitor
    if running := [run for run in recent(visitor) if run.running]:
        return running[0].id
    wanted = replace(search, order=Order.BIGGEST_POT)
    if not search.player:  # With a player, the flags would be about their play.
        wanted = replace(wanted, flags=search.flags | Flag.HEADS_UP_LATE)
    with costly():
        largest = collection.each(visitor, wanted, MOST_LOOKED_AT)
        hands = [
            kept.number for kept in islice((each for each in largest if _streets(each.hand)), MOST_HANDS)
        ]
    if not hands:
        raise InvalidInput(
            "None of these hands has your cards and a heads-up turn or river of no-limit Hold'em."
        )
    work = codec.write_run(codec.ReviewRun(hands, query))
    return runs.start("poker", KIND, "Review of your largest pots", work, len(hands), save_request)


def recent(visitor: int | None) -> list[RunRecord]:
    return [run for run in runs.recent(visitor, "poker") if run.kind == KIND]


def read(run_id: str, visitor: int | None) -> Review:
    run = runs.read(run_id, "poker")
    if run.kind != KIND or run.visitor != visitor:
        raise NotFound("No such review is open to you.")
    query, state = codec.read_run(run.input).query, codec.read_state(run.state)
    dear = sorted(
        (each for each in state.findings if each.cost), key=lambda each: (each.is_rough, -(each.cost or 0))
    )
    hands = {kept.number: kept for kept in collection.load([each.hand for each in dear], run.visitor)}
    return Review(
        run=run,
        query=query,
        hands=state.hands,
        costliest=[CostlyDecision(hands[each.hand], each) for each in dear if each.hand in hands],
        fine=sum(each.cost == 0 for each in state.findings),
        unknown=sum(each.cost is None for each in state.findings),
    )


def review_next(work: Json, state: Json | None) -> Progress:
    """One more hand. One that has been deleted meanwhile is passed over."""
    run, done = codec.read_run(work), codec.read_state(state)
    found = []
    for number in run.hands[done.hands : done.hands + 1]:
        if hand := collection.hand_numbered(number):
            found = [each for street in _streets(hand) for each in _findings(number, hand, street)]
    after = codec.Reviewed(min(done.hands + 1, len(run.hands)), [*done.findings, *found])
    return Progress(codec.write_state(after), after.hands, len(run.hands))


def _streets(hand: HandHistory) -> list[str]:
    """Which of the turn and the river you began heads-up, if your cards are known."""
    if hand.you not in hand.cards:
        return []
    return [street for street in spots.solvable_streets(hand, seat=hand.you) if street in LATE_STREETS]


def _findings(number: int, hand: HandHistory, street: str) -> list[Finding]:
    """Each street is solved from its own start, so that an odd play on the turn does not spoil the river."""
    try:
        question = spots.question_from(hand, street)
        answer = solving.answer_now(question)
    except InvalidInput:  # The tree is too large, or the ranges leave nothing to solve.
        return [Finding(number, street, action="", best="", all_in=0, cost=None)]
    assert question.played
    # The range has the real cards even if the action speaks against them. Then nobody plays against those.
    weight = question.spot.weights[question.played.player, number_of(question.played.cards)]
    is_unlikely = bool(weight <= spots.WEIGHT_STEP)
    line = list(takewhile(lambda step: step not in CARDS, question.played.line))
    positions = list(marking.as_far_as_it_goes(solving.start_of(answer, question.target), line))
    return [
        Finding(
            hand=number,
            street=street,
            action=mark.action,
            best=mark.best,
            all_in=question.spot.stack,
            cost=_cost(mark, answer.exploitability, hand.big_blind),
            is_rough=mark.is_rough or is_unlikely,
        )
        for mark in marking.marks(positions, question.played)
    ]


def _cost(mark: marking.Mark, exploitability: float, big_blind: int) -> float | None:
    """In big blinds. It is 0 for a sound choice, and None for one that the solver cannot judge."""
    if mark.cost is None:
        return None
    return mark.cost / big_blind if mark.is_mistake(exploitability) else 0
