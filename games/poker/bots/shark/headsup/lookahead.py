"""A street's tree, carried on to the showdown with a few sizes of bet on each later street."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from games.poker.bots.habits.model import OVERBET, Move, Situation
from games.poker.bots.shark import prizes
from games.poker.bots.shark.headsup.kernels import DEAL, END, Nodes
from games.poker.bots.shark.tree import Tree
from games.poker.engine.betting.rules import FLOP, RIVER, TURN
from games.poker.equity.combos import Floats

LATER_BETS = {FLOP: (0.75,), TURN: (0.5, 1.1)}
"""Shares of the pot, by the street that is being solved."""
LATER_RAISE = 0.8
COMMITTED = 0.65
"""A bet of more than this share of the stack is all-in."""


class _State(NamedTuple):
    stage: int
    actor: int
    matched: float
    """What both have put in since the root's street began."""
    leader: int | None
    """Who raised last."""
    bet: float = 0.0
    """What the other has put in beyond `matched`."""
    invested: float = 0.0
    """The actor's own bet, if that has been raised."""
    folder: int | None = None


class Lookahead:
    """The first nodes are the tree's own. Player 0 acts first on every street."""

    def __init__(self, tree: Tree) -> None:
        self.tree, self._root = tree, tree.states[0]
        self.seats = seats = self._root.still_in
        self.pot = self._root.pot - sum(self._root.bets[seat] for seat in seats)
        """Without the two players' bets on this street."""
        self._totals = [self._root.stacks[seat] + self._root.bets[seat] for seat in seats]
        self._stack = min(self._totals)

        self._states = [self._state_at(node) for node in range(len(tree.states))]
        self._children = []
        for node, state in enumerate(self._states):
            if state.stage == 0 and state.actor >= 0:
                self._children.append((tree.firsts[node], tree.firsts[node + 1]))
            else:
                first = len(self._states)
                self._states += self._following(state)
                self._children.append((first, len(self._states)))

    def nodes(self, paid: prizes.Prizes = ()) -> Nodes:
        actors, stages = np.array([(state.actor, state.stage) for state in self._states]).T.copy()
        folders = np.array([-1 if state.folder is None else state.folder for state in self._states])
        amounts = self.pot / 2 + np.array([state.matched for state in self._states])
        won, lost = self._worth(paid)(amounts)
        # Buckets blur who beats whom, and each deal from the root's street makes that error good.
        is_shown = (folders < 0) & ((actors == END) | ((actors == DEAL) & (stages == 0)))
        sure = np.where(folders < 0, (won + lost) / 2, np.where(folders == [[0], [1]], lost, won))
        stakes = np.array([sure * (actors == END), is_shown * (won - lost) / 2]).T
        return Nodes(actors, np.array(self._children), stages, np.ascontiguousarray(stakes, np.float32))

    def turn_at(self, node: int) -> tuple[Situation, list[Move]]:
        """A decision as the habits see it, and the move that each of its children is."""
        if node < len(self.tree.states):
            return self.tree.turn_at(node)
        state, blind = self._states[node], self._root.big_blind
        pot = self.pot + 2 * state.matched + state.bet
        lead = 0 if state.leader is None else 1 if state.leader == state.actor else -1
        situation = Situation(
            street=self._root.street + state.stage,
            pot=pot / blind,
            call=state.bet / blind,
            stack=(self._stack - state.matched - state.bet) / blind,
            is_raised=bool(state.bet),
            is_last=bool(state.actor),
            invested=state.invested / (state.invested + state.bet or 1),
            lead=bool(state.invested) if state.bet else lead,
        )
        moves = []
        for child in self._states[slice(*self._children[node])]:
            if child.bet:
                moves.append(Move.OVERBET if child.bet > OVERBET * (pot + state.bet) else Move.RAISE)
            else:
                moves.append(Move.STAY if child.folder is None else Move.FOLD)
        return situation, moves

    def _worth(self, paid: prizes.Prizes) -> Callable[[Floats], Floats]:
        """For amounts of chips: what each player makes of winning them, and of losing them, in pots."""
        if not paid:
            return lambda amounts: np.array([[amounts] * 2, [-amounts] * 2]) / self.pot
        stacks = np.array(self._root.stacks, float)
        stacks[self.seats] = np.array(self._totals) + self.pot / 2
        return lambda amounts: prizes.of_a_duel(stacks, self.seats, amounts, paid, unit=self.pot)

    def _state_at(self, node: int) -> _State:
        betting, actor, seats = self.tree.states[node], self.tree.actors[node], self.seats
        matched = min(total - betting.stacks[seat] for total, seat in zip(self._totals, seats, strict=True))
        folder = next((player for player, seat in enumerate(seats) if seat not in betting.still_in), None)
        if actor >= 0 or folder is not None:
            return _State(0, seats.index(actor) if actor >= 0 else END, matched, None, folder=folder)
        raiser = next((turn.seat for turn in reversed(betting.turns) if turn.action.kind == "raise"), None)
        return self._street_over(0, matched, seats.index(raiser) if raiser in seats else None)

    def _street_over(self, stage: int, matched: float, leader: int | None) -> _State:
        goes_on = self._root.street + stage < RIVER and matched < self._stack
        return _State(stage, DEAL if goes_on else END, matched, leader)

    def _bets(self, state: _State, shares: tuple[float, ...]) -> list[_State]:
        matched = state.matched + state.bet
        left = self._stack - matched
        sizes = (share * (self.pot + 2 * matched) for share in shares if left > 0)
        capped = {left if size > COMMITTED * left else size for size in sizes}
        return [
            _State(state.stage, 1 - state.actor, matched, leader=state.actor, bet=size, invested=state.bet)
            for size in sorted(capped)
        ]

    def _following(self, state: _State) -> list[_State]:
        stage, actor, matched, leader, bet, invested, _ = state
        if actor < 0:
            return [_State(stage + 1, 0, matched, leader)] if actor == DEAL else []
        if bet:
            answers = [
                _State(stage, END, matched, leader, folder=actor),
                self._street_over(stage, matched + bet, leader),
            ]
            return answers if invested else answers + self._bets(state, (LATER_RAISE,))
        checked = self._street_over(stage, matched, leader) if actor else _State(stage, 1, matched, leader)
        return [checked, *self._bets(state, LATER_BETS[self._root.street])]
