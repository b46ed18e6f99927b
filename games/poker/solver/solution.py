"""Solving a spot from start to end, and asking the answer about its decisions."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np

from games.kit.errors import InvalidInput, require_between
from games.kit.words import quote
from games.poker.equity import Range
from games.poker.equity.answer import equity_by_combo
from games.poker.equity.combos import COMBOS, weights_met
from games.poker.solver.estimate import BYTES_A_NODE, Estimate, estimate, require_memory
from games.poker.solver.lines import Position, require_decision
from games.poker.solver.reading import Deal, read_street
from games.poker.solver.solver import MOST_ITERATIONS, Solver
from games.poker.solver.spot import Spot
from games.poker.solver.street import Street

USUAL_TARGET, LEAST_TARGET = 0.5, 0.001
MOST_THREADS = 64
OnCheck = Callable[[int, float], object]


@dataclass(frozen=True)
class Decision:
    to_act: int
    """0 for the player who acts first on every street."""
    actions: list[str]
    strategy: dict[str, list[float]]
    """For each combo, such as `AsKd`, the chance of each action."""
    values: dict[str, list[float]]
    """For each combo, the chips that each action is worth from here on. A fold is worth none."""


@dataclass(frozen=True)
class Solution:
    exploitability: float
    """In per cent of the pot."""
    ev: tuple[float, float]
    iterations: int
    _start: Callable[[], Position] = field(repr=False)
    _spot: Spot = field(repr=False)

    @cached_property
    def equity(self) -> tuple[float, float]:
        share = first_players_equity(self._spot)
        return share, 1 - share

    def at(self, line: Sequence[str] = ()) -> Decision:
        """The decision after these actions and cards."""
        *_, position = self._start().along(line)
        return decision_at(position)


def solve(
    ranges: Sequence[str | Range],
    board: str,
    pot: int,
    stack: int,
    bets: Mapping[str, Sequence[str]],
    raises: Sequence[str] = (),
    *,
    target: float = USUAL_TARGET,
    threads: int = 1,
    on_check: OnCheck | None = None,
) -> Solution:
    """Solve until the exploitability is `target` per cent of the pot.

    It refuses a tree that the machine cannot hold.
    `on_check` is told the iterations and the exploitability, each time that is measured.
    """
    spot = Spot.parse(ranges, board, pot, stack, bets, raises)
    require_target(target)
    size_on_this_machine(spot, threads)
    return solution_of(run(Solver(spot, threads), target, on_check=on_check))


def run(
    solver: Solver, target: float, most: int = MOST_ITERATIONS, on_check: OnCheck | None = None
) -> Solver:
    while not solver.is_finished(target) and solver.iterations < most:
        for _ in range(min(solver.next_check(target), most) - solver.iterations):
            solver.iterate()
        found = solver.check()
        if on_check:
            on_check(solver.iterations, found)
    return solver


def solution_of(solver: Solver) -> Solution:
    """It keeps the solver, and so can answer for every street."""

    def later(deals: tuple[Deal, ...], spot: Spot) -> Street:
        return read_street(solver, deals, spot, with_runouts=False)

    first = solver.first_players_ev()
    return Solution(
        exploitability=solver.curve[-1][1],
        ev=(first, solver.spot.pot - first),
        iterations=solver.iterations,
        _start=cache(lambda: Position(later((), solver.spot), later)),
        _spot=solver.spot,
    )


def decision_at(position: Position) -> Decision:
    require_decision(position.point)
    player = int(position.point.kind)
    names = {"".join(map(str, COMBOS[combo])): combo for combo in position.street.spot.combos[player][::-1]}
    return Decision(
        to_act=player,
        actions=position.actions,
        strategy={name: position.chances[:, combo].tolist() for name, combo in names.items()},
        values={name: position.values[:, combo].tolist() for name, combo in names.items()},
    )


def first_players_equity(spot: Spot) -> float:
    meetings = spot.weights[0] * weights_met(spot.weights[1])
    return float(np.nansum(equity_by_combo(spot.weights, spot.board, 0)[0] * meetings) / meetings.sum())


def require_target(target: float) -> float:
    is_number = isinstance(target, int | float) and not isinstance(target, bool)
    if not is_number or not LEAST_TARGET <= target <= 100:
        message = f"The target must be from {LEAST_TARGET} to 100 per cent of the pot, not {quote(target)}."
        raise InvalidInput(message, code="out_of_range", field="target")
    return target


def size_on_this_machine(spot: Spot, threads: int) -> Estimate:
    """It raises `TooLarge` for a tree that the machine cannot hold."""
    require_between(threads, 1, MOST_THREADS, field="threads", what="The number of threads")
    memory = _machine_memory()
    size = estimate(spot, memory // (2 * BYTES_A_NODE), threads)
    require_memory(size, memory, "this machine has")
    return size


def _machine_memory() -> int:
    """In bytes. Windows does not say, so there the tree is left to fail if it must."""
    return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") if hasattr(os, "sysconf") else 2**40
