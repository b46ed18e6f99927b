"""A hand against a solution's strategy. A seed and the player's own actions decide all of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from games.kit.cards import DECK, Card
from games.kit.chance import Source, below, seeded_source
from games.kit.errors import IllegalMove
from games.kit.shuffle import shuffled
from games.poker.engine.ranking.hands import best_hand
from games.poker.equity.combos import COMBOS, MASKS, Floats, weights_met, without
from games.poker.solver.betting import Kind
from games.poker.solver.lines import Position
from games.poker.solver.marking import Mark, mark


@dataclass(frozen=True)
class PracticeHand:
    player: int
    cards: Sequence[Sequence[Card]]
    """Both players'."""
    positions: Sequence[Position]
    """From the start to the player's next decision, or to the end."""
    marks: Sequence[Mark]

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def is_over(self) -> bool:
        return not self.position.point.is_decision

    @property
    def cost(self) -> float:
        return sum(each.cost or 0 for each in self.marks)

    @property
    def winner(self) -> int | None:
        """Of a hand that is over. None if the pot is split."""
        if (kind := self.position.point.kind) is not Kind.SHOWDOWN:
            return 1 if kind is Kind.FIRST_FOLDED else 0
        first, second = (best_hand([*held, *self.position.board]).strength for held in self.cards)
        return None if first == second else int(second > first)


def play_hand(start: Position, seed: int, number: int, player: int, moves: Sequence[str]) -> PracticeHand:
    """Deal the hand of this number, and play it for as long as the player's `moves` last."""
    source = seeded_source(seed, f"solver/{number}")
    weights = start.street.spot.weights
    first = _pick(weights[0] * weights_met(weights[1]) * (weights_met(np.sign(weights[1])) > 0), source)
    combos = [first, _pick(without(weights[1], int(MASKS[first])), source)]
    seen = {*start.board, *COMBOS[combos[0]], *COMBOS[combos[1]]}
    deck = shuffled([card for card in DECK if card not in seen], source)

    positions, marks = [start], list[Mark]()
    while (position := positions[-1]).point.is_decision or position.point.kind is Kind.DEAL:
        if position.point.kind is Kind.DEAL:
            positions.append(position.after(str(deck[len(position.deals)])))
        elif position.point.kind != player or len(position.actions) == 1:
            chosen = _pick(position.chances[:, combos[position.point.kind]], source)
            positions.append(position.after(position.actions[chosen]))
        elif len(marks) < len(moves):
            positions.append(position.after(moves[len(marks)]))
            marks.append(mark(position, combos[player], positions[-1].line[-1], marks))
        else:
            break
    if len(marks) < len(moves):
        raise IllegalMove("That hand is over.")
    return PracticeHand(player, [COMBOS[combo] for combo in combos], positions, marks)


def _pick(weights: Floats, source: Source) -> int:
    totals = np.cumsum(weights)
    return int(totals.searchsorted(below(1 << 32, source) / (1 << 32) * totals[-1], "right"))
