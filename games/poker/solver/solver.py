"""Discounted regret minimisation over every hand, and the exact best response that measures it."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import ceil

import numpy as np
from numpy.typing import NDArray

from games.kit.lanes import LANES, aligned_zeros, padded, short_floats
from games.poker.equity.combos import COMBOS, Floats, weights_met
from games.poker.solver import boards, tree
from games.poker.solver.kernels.state import FOLLOW, LEARN, RESPOND, Game, Pass, Scratch, Vectors, new_scratch
from games.poker.solver.kernels.walk import come_up, go_down, walk_cards
from games.poker.solver.spot import Spot

MOST_ITERATIONS = 10_000
FIRST_CHECK = 16
GOLDEN_RATIO = (5**0.5 - 1) / 2


class Solver:
    """A solve in progress. It takes all its memory at once."""

    def __init__(self, spot: Spot, threads: int = 1) -> None:
        self.spot = spot
        self.boards = boards.list_boards(spot)
        self.game = _new_game(spot, self.boards)
        self.iterations = 0
        self.curve: list[tuple[int, float]] = []
        """The iterations and the exploitability at each check."""

        batches, roots = self.game.tree.batches, self.game.tree.roots
        nodes = roots[batches["end_round"]] - roots[batches["first_round"]]
        deals = np.array([len(self._following(batch)) for batch in range(len(batches))])
        self._width = boards.width_of(spot)
        self._top = new_scratch(nodes.max(), deals.max(), self._width)
        room = nodes[1:].max(initial=0), deals[1:].max(initial=0), self._width
        self._rooms = [(self._top, new_scratch(*room), new_scratch(*room)) for _ in range(threads)]
        self._by_card = aligned_zeros((len(self.boards[0].following), deals[0], self._width))
        self._pool = ThreadPoolExecutor(threads, "solver")

        # Each range adds up to 1, so that regrets stay within the range of short floats.
        weights = spot.weights / spot.weights.sum(axis=1, keepdims=True)
        self._ranges = [weights[player, self.combos(0, player)] for player in range(2)]
        self._pairs = float(weights[0] @ weights_met(weights[1]))

    def iterate(self) -> None:
        for player in range(2):
            self._from_the_start(Pass(player, LEARN, *discounts(self.iterations)))
        self.iterations += 1

    def check(self) -> float:
        """The mean of what the two best responses gain, in per cent of the pot."""
        # The two players' own values add up to nothing, so there is no need to find them.
        gains = sum(self._from_the_start(Pass(player, RESPOND)) for player in range(2))
        self.curve.append((self.iterations, max(100 * gains / 2, 0.0)))
        return self.curve[-1][1]

    def next_check(self, target: float) -> int:
        """The iteration by which the target may be met. A check costs as much as an iteration."""
        if not self.curve:
            return FIRST_CHECK
        done = self.curve[-1][0]
        # Exploitability can jump for a few iterations, so the last check alone could put the next far off.
        likely: float = min(at * (found / target) ** 0.55 for at, found in self.curve[-2:])
        return min(max(ceil(min(likely, 2 * done)), done + 3 + done // 25), MOST_ITERATIONS)

    def is_finished(self, target: float) -> bool:
        return bool(self.curve) and (self.curve[-1][1] <= target or self.curve[-1][0] >= MOST_ITERATIONS)

    def first_players_ev(self) -> float:
        """In chips, under the average strategy."""
        return (0.5 + self._from_the_start(Pass(0, FOLLOW))) * self.spot.pot

    def combos(self, board: int, player: int) -> NDArray[np.uint16]:
        """The player's hands on a board, in the kernels' order."""
        count = self.game.deals.boards["hands"][board, player]
        return self.game.deals.hands["combo"][board, player, :count]

    def chances(self, node: int, board: int) -> Floats:
        """The average strategy at a decision, by action and combo. It is 0 outside the actor's range."""
        found = self.game.tree.nodes[node]
        player, actions = int(found["kind"]), int(found["children"])
        batch = self._batch_of(int(self.game.tree.roots.searchsorted(node, "right")) - 1)
        combos = self.combos(board, player)
        hands = padded(len(combos))
        earlier = (
            self.game.tree.batches["rows"][batch, player] * self.game.deals.boards["ahead"][board, player]
        )
        start = self.game.starts[batch, player] + earlier + found["row"] * hands
        stored = short_floats(self.game.averages[start : start + actions * hands]).astype(float)
        amounts = stored.reshape(-1, actions, LANES).swapaxes(0, 1).reshape(actions, hands)[:, : len(combos)]
        chances = np.zeros((actions, len(COMBOS)))
        chances[:, combos] = amounts / amounts.sum(axis=0)
        return chances

    def value_round(
        self, number: int, board: int, player: int, theirs: Floats
    ) -> tuple[Scratch, int, Vectors]:
        """Follow the average strategy from a round's start, against the opponent's weight for each combo.

        It gives the scratch, which the next pass overwrites; the row of the round's root in it; and by next
        card and next round, the values that it has summed.
        """
        batch = self._batch_of(number)
        span, roots = self.game.tree.batches[batch], self.game.tree.roots
        rows = roots[span["first_round"] : span["end_round"]] - roots[span["first_round"]]
        self._top.source[rows] = rows
        self._top.reach[rows] = 0
        row, combos = int(rows[number - span["first_round"]]), self.combos(board, 1 - player)
        self._top.reach[row, : len(combos)] = theirs[combos]
        following = self._following(batch)
        by_card = aligned_zeros((len(self.boards[board].following), len(following), self._width))
        self._walk(Pass(player, FOLLOW), batch, board, by_card)
        earlier_deals = np.count_nonzero(self.game.tree.deal_rows[following] < row)
        return self._top, row, by_card[:, earlier_deals:]

    def _from_the_start(self, walk: Pass) -> float:
        """The player's mean winnings in pots, where half of the pot was theirs."""
        own, theirs = self._ranges[walk.player], self._ranges[1 - walk.player]
        self._top.source[0] = 0
        self._top.reach[0, : len(theirs)] = theirs
        self._top.reach[0, len(theirs) :] = 0
        self._walk(walk, 0, 0, self._by_card)
        return float(self._top.values[0, : len(own)] @ own) / self._pairs

    def _walk(self, walk: Pass, batch: int, board: int, by_card: Vectors) -> None:
        go_down(self.game, walk, batch, board, self._top)
        if by_card.size:
            tickets = np.zeros(1, np.int64)
            work = partial(walk_cards, self.game, walk, batch, board, tickets, by_card=by_card)
            others = self._pool.map(work, self._rooms[1:])
            work(self._rooms[0])
            list(others)
            by_card.sum(axis=0, out=self._top.dealt[: by_card.shape[1]])
        come_up(self.game, walk, batch, board, self._top)

    def _batch_of(self, round_number: int) -> int:
        return int(self.game.tree.batches["end_round"].searchsorted(round_number, "right"))

    def _following(self, batch: int) -> range:
        """The rounds that follow from a batch."""
        batches = self.game.tree.batches
        first, end = batches[batch]["first_next"], batches[batch]["end_next"]
        return (
            range(batches[first]["first_round"], batches[end - 1]["end_round"]) if first < end else range(0)
        )


def discounts(done: int) -> tuple[float, float]:
    """The shares of the regrets and of the average that are kept, after so many iterations."""
    # Without the wobble, short floats would round the same way every time, and the average would drift.
    wobble = 1 + 0.01 * (done * GOLDEN_RATIO % 1 - 0.5)
    return done**1.5 / (done**1.5 + 1), (done / (done + 1)) ** 4 * wobble


def _new_game(spot: Spot, all_boards: list[boards.Board]) -> Game:
    grown, deals = tree.grow(spot), boards.lay_out(spot, all_boards)
    sizes = (
        grown.batches["rows"] * boards.by_street(all_boards, deals.boards["hands"])[grown.batches["street"]]
    )
    starts = (np.cumsum(sizes) - sizes.ravel()).reshape(sizes.shape)
    regrets, averages = (aligned_zeros((int(sizes.sum()),), np.uint16) for _ in range(2))
    return Game(tree=grown, deals=deals, starts=starts, regrets=regrets, averages=averages)
