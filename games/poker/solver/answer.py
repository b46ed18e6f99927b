"""A question, and as much of its answer as is kept: the first street. Later ones are solved again."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.poker.solver.marking import Played
from games.poker.solver.reading import read_street
from games.poker.solver.solver import Solver
from games.poker.solver.spot import Spot
from games.poker.solver.street import Street


@dataclass(frozen=True)
class Question:
    spot: Spot
    ranges: Sequence[str]
    """As they were typed."""
    target: float
    played: Played | None = None


@dataclass(frozen=True)
class Answer:
    exploitability: float
    iterations: int
    ev: float
    """The first player's."""
    street: Street

    @classmethod
    def of(cls, solver: Solver) -> "Answer":
        """From a solver that has just been checked."""
        return cls(
            exploitability=solver.curve[-1][1],
            iterations=solver.iterations,
            ev=solver.first_players_ev(),
            street=read_street(solver, (), solver.spot, with_runouts=True),
        )


@dataclass(frozen=True)
class SolveState:
    """How far a solve in the background has got."""

    answer: Answer | None = None
    """The best so far."""
    curve: Sequence[tuple[int, float]] = ()
    seconds: float = 0.0
    false_starts: int = 0
    """How often it has begun since it last got as far as a check."""
