"""The kernels' plain twin, for small trees: every card is dealt, and every pair of hands compared."""

from collections.abc import Callable
from functools import cache

import numpy as np

from games.kit.cards import DECK, Card
from games.poker.engine.ranking.hands import best_hand
from games.poker.equity.combos import COMBOS, Floats
from games.poker.solver.betting import Kind, Point, action_name, after_deal, choices, start_of
from games.poker.solver.kernels.decisions import FORESIGHT, TRACE
from games.poker.solver.solver import discounts
from games.poker.solver.spot import Spot

Line = tuple[str, ...]
Strategy = Callable[[Line], Floats]
"""By action, and by place in the actor's `spot.combos`."""
Choose = Callable[[Line, Floats], Floats]
"""From the values of a player's actions, the value of their decision."""


class PlainSolver:
    def __init__(self, spot: Spot, first_regret: float = 0.0) -> None:
        self.spot, self.iterations, self._first_regret = spot, 0, first_regret
        self._hands = [[COMBOS[combo] for combo in combos] for combos in spot.combos]
        weights = [spot.weights[player, spot.combos[player]] for player in range(2)]
        self._ranges = [each / each.sum() for each in weights]
        first, second = self._hands
        self._can_meet = np.array([[set(one).isdisjoint(other) for other in second] for one in first], float)
        self._regrets: dict[Line, Floats] = {}
        self._averages: dict[Line, Floats] = {}
        self._showdown = cache(self._compare_hands)

    def iterate(self) -> None:
        regret_kept, average_kept = discounts(self.iterations)

        def learn(line: Line, values: Floats) -> Floats:
            regrets = self._regrets.get(line, np.full_like(values, self._first_regret))
            before = (_shares(regrets) * values).sum(axis=0)
            self._regrets[line] = np.maximum(regrets * regret_kept + values - before, 0)
            after = (_shares(self._regrets[line]) * values).sum(axis=0)
            return np.asarray(before + FORESIGHT * (after - before))

        def play(line: Line, actions: int, reach: Floats) -> Floats:
            chances = _shares(self._regrets.get(line, np.full((actions, len(reach)), self._first_regret)))
            self._averages[line] = self._averages.get(line, 0) * average_kept + chances * (reach + TRACE)
            return chances

        for player in range(2):
            self._mean_value(player, learn, play)
        self.iterations += 1

    def average(self, line: Line) -> Floats:
        return _shares(self._averages[line])

    def ev(self, strategy: Strategy, player: int, *, best: bool = False) -> float:
        """The player's chips when both follow the strategy, or when the player responds as well as can be."""

        def choose(line: Line, values: Floats) -> Floats:
            return np.asarray(values.max(axis=0) if best else (strategy(line) * values).sum(axis=0))

        return (0.5 + self._mean_value(player, choose, lambda line, *_: strategy(line))) * self.spot.pot

    def exploitability(self, strategy: Strategy) -> float:
        gains = [self.ev(strategy, player, best=True) - self.ev(strategy, player) for player in range(2)]
        return 100 * sum(gains) / 2 / self.spot.pot

    def _mean_value(self, player: int, choose: Choose, play: Callable[[Line, int, Floats], Floats]) -> float:
        def values(point: Point, board: tuple[Card, ...], line: Line, reach: Floats) -> Floats:
            if point.kind is Kind.DEAL:
                total = np.zeros(len(self._hands[player]))
                for card in (card for card in DECK if card not in board):
                    ours, theirs = (self._lack(card, each) for each in (player, 1 - player))
                    total += ours * values(
                        after_deal(self.spot, point), (*board, card), (*line, str(card)), reach * theirs
                    )
                return total / (len(DECK) - len(board) - 4)
            if not point.is_decision:
                winnings = self._winnings(point, board)
                return np.asarray(-winnings.T @ reach if player else winnings @ reach)
            onward = [(choice, (*line, action_name(point, choice))) for choice in choices(self.spot, point)]
            if point.kind == player:
                return choose(
                    line, np.array([values(choice, board, after, reach) for choice, after in onward])
                )
            mix = zip(onward, play(line, len(onward), reach), strict=True)
            parts = [values(choice, board, after, reach * chance) for (choice, after), chance in mix]
            return np.asarray(sum(parts))

        found = values(start_of(self.spot, self.spot.street), self.spot.board, (), self._ranges[1 - player])
        return float(found @ self._ranges[player] / (self._ranges[0] @ self._can_meet @ self._ranges[1]))

    def _winnings(self, point: Point, board: tuple[Card, ...]) -> Floats:
        """The first player's, in pots, for each pair of hands."""
        if point.kind is Kind.SHOWDOWN:
            outcome: Floats | int = self._showdown(frozenset(board))
        else:
            outcome = 1 if point.kind is Kind.SECOND_FOLDED else -1
        return np.asarray((0.5 + point.matched / self.spot.pot) * outcome * self._can_meet)

    def _compare_hands(self, board: frozenset[Card]) -> Floats:
        first, second = (
            np.array([best_hand([*hand, *board]).strength if board.isdisjoint(hand) else 0 for hand in hands])
            for hands in self._hands
        )
        return np.asarray(np.sign(first[:, None] - second), float)

    def _lack(self, card: Card, player: int) -> Floats:
        return np.array([card not in hand for hand in self._hands[player]], float)


def _shares(amounts: Floats) -> Floats:
    """In proportion, or evenly where there is nothing."""
    lifted = np.maximum(amounts, 1e-12)
    return np.asarray(lifted / lifted.sum(axis=0))
