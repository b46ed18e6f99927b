"""The solver."""

from django.http import HttpRequest
from django.urls import reverse
from ninja import Query, Router, Status

from games.lobby.accounts.visitors import Token, token_holder
from games.lobby.runs import services as runs
from games.lobby.saved.records import SaveRequest
from games.lobby.throttling.gate import costly
from games.lobby.web.schemas import REFUSALS
from games.poker.api.schemas.solver import LineIn, SolutionIn, SolutionOut, SolveIn, SolveOut
from games.poker.services.solver import solutions, solving
from games.poker.solver import Decision, Solution
from games.poker.solver.lines import check_line

router = Router()


@router.post("solve", response={200: SolveOut, **REFUSALS})
def solve_a_spot(request: HttpRequest, body: SolveIn) -> SolveOut:
    """For a tree that takes a second or two. A larger one goes to `solutions`."""
    return write_solve(*solving.solve_whole(body.question(), body.line))


@router.post("solutions", auth=Token(), response={201: SolutionOut, **REFUSALS})
def start_a_solution(request: HttpRequest, body: SolutionIn) -> Status[SolutionOut]:
    """It is kept under a permanent link. Look at it until it is no longer running."""
    with costly():  # One turn for both, or it could be stored and then refused.
        run_id = solutions.start(body.question(), SaveRequest(token_holder(request), body.title))
        return Status(201, look_at_a_solution(request, run_id, LineIn(line=[])))


@router.get("solutions/{id}", response={200: SolutionOut, **REFUSALS})
def look_at_a_solution(request: HttpRequest, id: str, asked: Query[LineIn]) -> SolutionOut:
    solve = solutions.read(id)
    spot, answer = solve.question.spot, None
    solved_again = check_line(spot, asked.line).street > spot.street
    if solve.state.answer:
        solution = solving.as_solution(solve.state.answer, solve.question.target)
        with costly():
            answer = write_solve(solution, solution.at(asked.line), solve.state.seconds)
    return SolutionOut(
        id=solve.run.id,
        url=request.build_absolute_uri(reverse("poker:solution", args=[solve.run.id])),
        status=solve.run.status,
        ahead=runs.count_ahead(solve.run),
        curve=list(solve.state.curve),
        answer=answer,
        solved_again=solved_again,
    )


@router.post("solutions/{id}/stop", auth=Token(), response={200: SolutionOut, **REFUSALS})
def stop_a_solution(request: HttpRequest, id: str) -> SolutionOut:
    """It keeps its answer so far."""
    runs.cancel(solutions.read(id).run.id, token_holder(request))
    return look_at_a_solution(request, id, LineIn(line=[]))


@router.delete("solutions/{id}", auth=Token(), response={204: None, **REFUSALS})
def delete_a_solution(request: HttpRequest, id: str) -> Status[None]:
    runs.delete(solutions.read(id).run.id, token_holder(request))
    return Status(204, None)


def write_solve(solution: Solution, decision: Decision, seconds: float) -> SolveOut:
    return SolveOut(
        exploitability=solution.exploitability,
        ev=list(solution.ev),
        equity=list(solution.equity),
        to_act=decision.to_act,
        actions=decision.actions,
        strategy=decision.strategy,
        seconds=seconds,
    )
