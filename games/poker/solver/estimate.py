"""How much memory and time a solve will take, found without building its tree."""

import heapq
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from games.kit.errors import InvalidInput
from games.poker.solver import boards
from games.poker.solver.betting import Kind, Point, after_deal, choices, start_of
from games.poker.solver.solver import MOST_ITERATIONS
from games.poker.solver.spot import Spot
from games.poker.solver.tree import BATCH

ALWAYS_COUNTED = 10_000
"""Different points of the betting. So many take a twentieth of a second."""
BYTES_A_NODE, BYTES_A_BOARD = 400, 800
"""For Python's own objects, while the tree is built."""
SECONDS_A_REGRET, SECONDS_A_NODE, SECONDS_A_BOARD = 2.4e-9, 3e-8, 1.3e-4
"""The first two are for each iteration. Reading out a node takes about as long as laying out a board."""


class TooLarge(InvalidInput):
    def __init__(self, problem: str) -> None:
        advice = "Use fewer sizes, above all for raises, or narrower ranges, or start from a later street."
        super().__init__(f"{problem} {advice}", code="too_large")


@dataclass(frozen=True)
class Estimate:
    nodes: int
    """Points of the betting, whatever the cards."""
    first_street_nodes: int
    largest_round: int
    """The most nodes that one street has after one line."""
    memory: int
    """In bytes."""
    seconds_to_build: float
    seconds_an_iteration: float
    usual_iterations: float
    """To 0.5% of the pot. Deep stacks need more, and a real solve takes from half of this to twice."""

    def seconds(self, target: float, threads: int = 1) -> float:
        """Roughly. Threads share out the next street's cards, so a river has no use for them."""
        sharing = threads**0.85 if self.nodes > self.first_street_nodes else 1
        iterations = min(self.usual_iterations * (0.5 / target) ** 0.65, MOST_ITERATIONS)
        return self.seconds_to_build + self.seconds_an_iteration * float(iterations / sharing)


@dataclass
class _Round:
    nodes: int = 0
    rows: list[int] = field(default_factory=lambda: [0, 0])
    following: Counter[Point] = field(default_factory=Counter)


def estimate(spot: Spot, most_nodes: int, threads: int = 1) -> Estimate:
    """It raises `TooLarge` if the tree has over `most_nodes`, unless it is quick to count all the same."""
    counter = _Counter(spot, most_nodes)
    roots = Counter([start_of(spot, spot.street)])
    rows, nodes, rounds, largest = [[0, 0] for _ in range(3)], [0] * 3, [0] * 4, 0
    for street in range(spot.street, 3):
        following = Counter[Point]()
        for root, times in roots.items():
            found = counter.count_round(root, times)
            nodes[street] += found.nodes
            rows[street] = [total + more for total, more in zip(rows[street], found.rows, strict=True)]
            following.update(found.following)
            largest = max(largest, found.nodes // times)
        rounds[street + 1], roots = following.total(), following
    if counter.nodes > 10**12:
        raise TooLarge("This tree is too large even to count.")

    all_boards = boards.list_boards(spot)
    hands = boards.by_street(all_boards, boards.count_hands(spot, all_boards))
    regrets = sum(
        count * held for count, held in zip(np.ravel(rows).tolist(), hands.ravel().tolist(), strict=True)
    )
    visits = sum(nodes[len(board.cards) - 3] for board in all_boards)
    rooms = 1 if len(all_boards) == 1 else 1 + 2 * threads
    scratch_rows = (
        2.5 * max(largest, BATCH) * rooms + 2 * len(all_boards[0].following) * rounds[spot.street + 1]
    )
    by_place = 4 * scratch_rows + 8 * nodes[spot.street] + 2 * boards.HAND.itemsize * len(all_boards)
    objects = BYTES_A_NODE * counter.nodes + BYTES_A_BOARD * len(all_boards)
    return Estimate(
        nodes=counter.nodes,
        first_street_nodes=nodes[spot.street],
        largest_round=largest,
        memory=round(4 * regrets + by_place * boards.width_of(spot) + objects),
        seconds_to_build=SECONDS_A_BOARD * (len(all_boards) + nodes[spot.street]),
        seconds_an_iteration=SECONDS_A_REGRET * regrets + SECONDS_A_NODE * visits,
        usual_iterations=min(45 + 8 * spot.stack / spot.pot, 250),
    )


def require_memory(size: Estimate, most: int, whose: str) -> None:
    """`whose` names the limit, as in `this machine has`."""
    if size.memory > most:
        raise TooLarge(
            f"This tree needs {write_bytes(size.memory)} of memory, and {whose} {write_bytes(most)}."
        )


def write_bytes(count: int) -> str:
    if count < 10**9:
        return f"{max(round(count / 10**6), 1):,} MB"
    return f"{count / 10**9:,.{1 if count < 10**11 else 0}f} GB"


class _Counter:
    """Counts lines that reach the same point together, so its work grows with the points, not the nodes."""

    def __init__(self, spot: Spot, most_nodes: int) -> None:
        self._spot, self._most_nodes = spot, most_nodes
        self._points = 0
        self.nodes = 0

    def count_round(self, root: Point, times: int) -> _Round:
        found, lines = _Round(), {root: times}
        # Every action leads to a point that is later in this order.
        waiting = [(0, root.kind, root)]
        while waiting:
            point = heapq.heappop(waiting)[-1]
            count, onward = lines.pop(point), choices(self._spot, point)
            found.nodes += count
            if point.is_decision:
                found.rows[point.kind] += count * len(onward)
            elif point.kind is Kind.DEAL:
                found.following[after_deal(self._spot, point)] += count
            for choice in onward:
                if choice not in lines:
                    heapq.heappush(waiting, (choice.higher + choice.lower, choice.kind, choice))
                lines[choice] = lines.get(choice, 0) + count
            self._points += 1
            self.nodes += count
            # Each point that waits is one more node at least.
            if self._points > ALWAYS_COUNTED and self.nodes + len(waiting) > self._most_nodes:
                raise TooLarge("This tree is too large even to count.")
        return found
