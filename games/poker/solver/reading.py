"""Reading one street out of a solver's memory."""

from collections.abc import Sequence

import numpy as np

from games.kit.cards import DECK, Card
from games.poker.engine.ranking.masks import mask_of
from games.poker.equity.combos import COMBOS, Floats, weights_met, without
from games.poker.solver import suits
from games.poker.solver.betting import Kind
from games.poker.solver.kernels.state import Vectors
from games.poker.solver.solver import Solver
from games.poker.solver.spot import Spot
from games.poker.solver.street import Round, Runout, Street

Deal = tuple[int, Card]
"""The node of a street at which a card came, and the card."""
LEAST_MET = 1e-5
"""As a share of the opponent's range. Against less, a hand's value is mostly rounding."""


def read_street(solver: Solver, deals: Sequence[Deal], spot: Spot, *, with_runouts: bool) -> Street:
    """The street that these deals lead to. `spot` is how it begins."""
    reader = _Reader(solver, deals, spot)
    shape = len(reader.round.points), max(map(len, spot.combos))
    chances, values = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
    reader.fill(1, chances, values)
    by_card = reader.fill(0, chances, values)
    street = Street(spot, chances, values, runouts=(runouts := {}))
    ends = [node for node, point in enumerate(reader.round.points) if point.kind is Kind.DEAL]
    for number, node in enumerate(ends if with_runouts else ()):
        runouts[node] = reader.runouts(node, street.weights_at(node), by_card[:, number])
    return street


class _Reader:
    """The solver may know the street under other suits. `_solved` holds its number for each real combo."""

    def __init__(self, solver: Solver, deals: Sequence[Deal], spot: Spot) -> None:
        self._solver, self._spot, self.round = solver, spot, Round(spot)
        tree = solver.game.tree
        self._number = self._board = 0
        self._swap: suits.Swap = (0, 1, 2, 3)
        for node, card in deals:
            self._number = int(tree.nodes["first_child"][tree.roots[self._number] + node])
            further, self._board = self._next_board(card)
            self._swap = tuple(further[suit] for suit in self._swap)
        self._root = int(tree.roots[self._number])
        self._solved = suits.swapped_combos(self._swap)

    def fill(self, player: int, chances: Vectors, values: Vectors) -> Vectors:
        """Fill the rows of the player's actions, and return their values by next card and deal."""
        solver, combos = self._solver, self._spot.combos[player]
        theirs = self._as_solved(self._spot.weights[1 - player])
        scratch, root, by_card = solver.value_round(self._number, self._board, player, theirs)
        for node, point in enumerate(self.round.points):
            if point.kind != player:
                continue
            children = self.round.children[node]
            chances[children, : len(combos)] = solver.chances(self._root + node, self._board)[
                :, self._solved[combos]
            ]
            reach = self._by_combo(1 - player, scratch.reach[scratch.source[root + node]])
            met = weights_met(reach)
            met[met <= LEAST_MET * reach.sum()] = np.nan
            for child in children:
                won = self._by_combo(player, scratch.values[root + child]) / met
                values[child, : len(combos)] = self._in_chips(won, point.matched)[self._solved[combos]]
        return by_card

    def runouts(self, node: int, weights: Floats, by_card: Vectors) -> dict[Card, Runout]:
        """`weights` get to the deal, and `by_card` is the first player's values there."""
        solver, weights = self._solver, self._as_solved(weights)
        nodes, following = solver.game.tree.nodes, solver.boards[self._board].following
        first = int(solver.game.tree.roots[nodes["first_child"][self._root + node]])
        found = {}
        for board, values in zip(following, by_card, strict=True):
            own, theirs = without(weights, mask_of(solver.boards[board].cards))
            meetings = own * weights_met(theirs)
            if meetings.sum() <= LEAST_MET * weights.sum(axis=1).prod():
                continue
            won = self._by_combo(0, values) @ own / solver.boards[board].share / meetings.sum()
            mixes: list[tuple[float, ...]] = [(), ()]
            if nodes["kind"][first] == Kind.FIRST_ACTS:
                opening = solver.chances(first, board)
                answer = solver.chances(int(nodes["first_child"][first]), board)
                mixes = [_mix(opening, meetings), _mix(answer, theirs * weights_met(own * opening[0]))]
            found[board] = Runout(float(self._in_chips(won, self.round.points[node].matched)), *mixes)
        boards = {card: self._next_board(card)[1] for card in DECK if card not in self._spot.board}
        return {card: found[board] for card, board in boards.items() if board in found}

    def _next_board(self, card: Card) -> tuple[suits.Swap, int]:
        """The swap that turns a real card into one that was solved, and that card's board."""
        board, seen = self._solver.boards[self._board], suits.swapped(card, self._swap)
        further = suits.swap_to_solved(seen, board.swaps)
        solved = suits.swapped(seen, further)
        return further, next(
            each for each in board.following if self._solver.boards[each].cards[-1] == solved
        )

    def _in_chips(self, won: Floats, matched: int) -> Floats:
        """The solver counts from its own start. What was put in since then is now part of the pot."""
        start = self._solver.spot
        return (0.5 + won) * start.pot + (start.stack - self._spot.stack) + matched

    def _as_solved(self, weights: Floats) -> Floats:
        swapped = np.empty_like(weights)
        swapped[..., self._solved] = weights
        return swapped

    def _by_combo(self, player: int, row: Vectors) -> Floats:
        combos, spread = self._solver.combos(self._board, player), np.zeros(len(COMBOS))
        spread[combos] = row[: len(combos)]
        return spread


def _mix(chances: Floats, weights: Floats) -> tuple[float, ...]:
    return tuple((chances @ weights / max(weights.sum(), 1e-300)).tolist())
