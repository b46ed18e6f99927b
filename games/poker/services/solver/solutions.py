"""Solutions with a permanent link. Each is a run, which a worker solves unless the request could."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from games.kit.jit import cores
from games.kit.notation import write_cards
from games.lobby.errors import NotFound
from games.lobby.records import Json
from games.lobby.runs import services as runs
from games.lobby.runs.records import Progress, RunRecord
from games.lobby.saved.records import SaveRequest
from games.lobby.throttling import limits
from games.poker.repository.codecs import solves
from games.poker.services.solver import solving
from games.poker.solver.answer import Answer, Question, SolveState
from games.poker.solver.solver import Solver
from games.poker.solver.spot import STREETS

MOST_KEPT = 100
MOST_THREADS = 8
CHUNK_SECONDS = 1.0
"""Longer than other jobs', since every chunk stores the whole answer so far."""
FIRST_ANSWER = 4
"""In iterations."""
MOST_FALSE_STARTS = 10


@dataclass(frozen=True)
class Solve:
    run: RunRecord
    question: Question
    state: SolveState


def start(question: Question, save_request: SaveRequest) -> str:
    """Returns the run's id."""
    spot = question.spot
    size = solving.storable_size_of(spot)
    limits.require_room(
        lambda: runs.count_of_kind(save_request.visitor, "poker", solves.KIND), MOST_KEPT, "solutions"
    )
    so_far = None
    if size.seconds(question.target) <= solving.ON_ASKING:
        began = time.perf_counter()
        answer = solving.answer_now(question)
        state = SolveState(
            curve=[(answer.iterations, answer.exploitability)], seconds=time.perf_counter() - began
        )
        done = 100 if answer.exploitability <= question.target else 0
        so_far = Progress(solves.write_state(state, solves.write_answer(answer)), done=done, total=100)
    return runs.start(
        game="poker",
        kind=solves.KIND,
        title=f"Solved {STREETS[spot.street]}: {' '.join(write_cards(spot.board))}",
        work=solves.write_question(question),
        total=100,
        save_request=save_request,
        so_far=so_far,
    )


def read(run_id: str) -> Solve:
    run = runs.read(run_id, "poker")
    if run.kind != solves.KIND:
        raise NotFound("There is no such solution.")
    question = solves.read_question(run.input)
    return Solve(run, question, solves.read_state(run.state, question.spot))


def threads() -> int:
    return min(cores(), MOST_THREADS)


def chunks(stored_question: Json, stored_state: Json | None) -> Iterator[Progress]:
    """A whole solve, from its start. An answer from before a crash stays until there is a better one."""
    question = solves.read_question(stored_question)
    state = solves.read_state(stored_state, question.spot)
    written = solves.write_answer(state.answer) if state.answer else None
    if state.false_starts >= MOST_FALSE_STARTS:
        raise MemoryError("Workers keep dying as they begin this solve. CARDSITE_SOLVER_MB may be too high.")
    # This is stored before the memory is taken, which is when the system would end the worker.
    state = replace(state, curve=(), false_starts=state.false_starts + 1)
    yield Progress(solves.write_state(state, written), done=0, total=100)

    began = time.monotonic()
    solver = Solver(question.spot, threads())
    while True:
        if _work(solver, question.target, until=began + CHUNK_SECONDS):
            state = replace(state, curve=list(solver.curve), false_starts=0)
            if not state.answer or solver.curve[-1][1] < state.answer.exploitability:
                state = replace(state, answer=(answer := Answer.of(solver)))
                written = solves.write_answer(answer)
        state = replace(state, seconds=state.seconds + time.monotonic() - began)
        yield Progress(solves.write_state(state, written), done=_percent(solver, question.target), total=100)
        began = time.monotonic()


def _work(solver: Solver, target: float, until: float) -> bool:
    """Iterate until the time is up or a check is due, and return whether it ended with a check.

    It checks more often than a solve needs to, so that the curve moves and a stop finds a fresh answer.
    """
    last = solver.curve[-1][0] if solver.curve else 0
    due = min(solver.next_check(target), last + max(last // 6, 10) if last else FIRST_ANSWER)
    while solver.iterations < due:
        solver.iterate()
        if time.monotonic() >= until:
            return False
    solver.check()
    return True


def _percent(solver: Solver, target: float) -> int:
    if solver.is_finished(target):
        return 100
    if not solver.curve:
        return 0
    checked, found = solver.curve[-1]
    return min(int(100 * solver.iterations / (checked * (found / target) ** 0.65)), 99)
