"""Solving in a request, within the site's limits."""

import time
from collections.abc import Mapping, Sequence
from functools import lru_cache

from django.conf import settings

from games.kit.errors import InvalidInput
from games.lobby.throttling.gate import costly
from games.poker.solver import Solution, boards, solution
from games.poker.solver.answer import Answer, Question
from games.poker.solver.estimate import Estimate, TooLarge, estimate, require_memory, write_bytes
from games.poker.solver.lines import Position, check_line
from games.poker.solver.solver import Solver
from games.poker.solver.spot import Spot
from games.poker.solver.street import Street

AT_ONCE, ON_ASKING = 0.6, 2.5
"""In estimated seconds: what a page solves unasked, and the most that any request takes on."""
CLOSER_TARGETS = (0.5, 0.25, 0.05)
"""By street, for marking decisions. A combo is far less exact than its range, and late streets are cheap."""
PATIENCE = 4
"""A request gives up after so many times the work that it takes on."""
MOST_NODES, MOST_IN_A_ROUND, MOST_STORED = 100_000, 10_000, 1_000_000
"""The last is in actions times combos, on the first street."""


def read_question(
    ranges: Sequence[str],
    board: str,
    pot: int,
    stack: int,
    bets: Mapping[str, Sequence[str]],
    raises: Sequence[str],
    target: float,
) -> Question:
    spot = Spot.parse(ranges=ranges, board=board, pot=pot, stack=stack, bets=bets, raises=raises)
    return Question(spot=spot, ranges=ranges, target=solution.require_target(target))


def size_of(spot: Spot) -> Estimate:
    """It raises `TooLarge` for a tree that this site does not take."""
    with costly():
        size = _estimate(spot)
    require_memory(size, settings.SOLVER_MEMORY, "this site allows")
    if size.nodes > MOST_NODES or size.largest_round > MOST_IN_A_ROUND:
        raise TooLarge(
            f"This tree has {size.nodes:,} points of betting, and {size.largest_round:,} on one street. "
            f"This site allows {MOST_NODES:,} and {MOST_IN_A_ROUND:,}."
        )
    return size


def storable_size_of(spot: Spot) -> Estimate:
    size = size_of(spot)
    if (numbers := size.first_street_nodes * boards.width_of(spot)) > MOST_STORED:
        raise TooLarge(f"This tree's first street has {numbers:,} chances; this site keeps {MOST_STORED:,}.")
    return size


def solve_whole(question: Question, line: Sequence[str]) -> tuple[Solution, solution.Decision, float]:
    """The solution, the decision at the end of the line, and the seconds that building and solving took."""
    check_line(question.spot, line)
    size = size_of(question.spot)
    if (seconds := size.seconds(question.target)) > ON_ASKING:
        message = (
            f"This tree needs {write_bytes(size.memory)} and {write_time(seconds)}, too long for a request. "
            "Send it to poker/solutions, which solves in the background."
        )
        raise InvalidInput(message, code="too_large")
    with costly():
        began = time.perf_counter()
        solved = solution.solution_of(_run(question.spot, question.target))
        seconds = time.perf_counter() - began
        return solved, solved.at(line), seconds


def answer_now(question: Question) -> Answer:
    with costly():
        return _answer(question.spot, question.target)


def start_of(answer: Answer, target: float) -> Position:
    """Each later street is solved again, from the ranges that get there."""

    def later(_: object, spot: Spot) -> Street:
        with costly():
            return _answer(spot, min(target, CLOSER_TARGETS[spot.street])).street

    return Position(answer.street, later)


def as_solution(answer: Answer, target: float) -> Solution:
    spot = answer.street.spot
    return Solution(
        exploitability=answer.exploitability,
        ev=(answer.ev, spot.pot - answer.ev),
        iterations=answer.iterations,
        _start=lambda: start_of(answer, target),
        _spot=spot,
    )


def write_time(seconds: float) -> str:
    if seconds < 1.5:
        return "about a second"
    if seconds < 90:
        return f"about {round(seconds) if seconds < 15 else 5 * round(seconds / 5)} seconds"
    return f"about {round(seconds / 60):,} minutes"


def warm_up() -> None:
    """Call each of the solver's kernels once, so that no visitor waits for one to compile."""
    solution.solve(["AA", "KK"], "2c 7d 9h Js", pot=1, stack=1, bets={"river": ["all-in"]}, target=100)


@lru_cache(maxsize=8)
def _estimate(spot: Spot) -> Estimate:
    return estimate(spot, MOST_NODES)


@lru_cache(maxsize=24)
def _answer(spot: Spot, target: float) -> Answer:
    return Answer.of(_run(spot, target))


def _run(spot: Spot, target: float) -> Solver:
    """It is bounded by a count of work, never by the clock, so that an answer always repeats."""
    most = PATIENCE * ON_ASKING / _estimate(spot).seconds_an_iteration
    return solution.run(Solver(spot), target, most=max(int(most), 1))
