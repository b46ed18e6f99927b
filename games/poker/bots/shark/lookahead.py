"""A street's tree, carried on to the showdown with a few sizes of bet on each later street."""

from typing import NamedTuple

import numpy as np

from games.poker.bots.shark.kernels import DEAL, END, Nodes
from games.poker.bots.shark.tree import Tree
from games.poker.engine.betting.rules import FLOP, RIVER, TURN

LATER_BETS = {FLOP: (0.75,), TURN: (0.5, 1.1)}
"""Shares of the pot, by the street that is being solved."""
LATER_RAISE = 0.8
COMMITTED = 0.65
"""A bet of more than this share of the stack is all-in."""


class _State(NamedTuple):
    stage: int
    actor: int
    matched: float
    """What both have put in since the root."""
    bet: float = 0.0
    """What the other has put in beyond that."""
    raised: bool = False
    folder: int | None = None


def nodes_of(tree: Tree) -> Nodes:
    """The first nodes are the tree's own. Player 0 acts first on every street."""
    root = tree.states[0]
    seats = root.still_in
    pot = root.pot
    stages = RIVER - root.street
    stack = min(root.stacks[seat] for seat in seats)

    def street_over(stage: int, matched: float) -> _State:
        return _State(stage, DEAL if stage < stages and matched < stack else END, matched)

    def bets(state: _State, shares: tuple[float, ...]) -> list[_State]:
        matched = state.matched + state.bet
        sizes = (share * (pot + 2 * matched) for share in shares if matched < stack)
        capped = {stack - matched if size > COMMITTED * (stack - matched) else size for size in sizes}
        return [
            _State(
                stage=state.stage, actor=1 - state.actor, matched=matched, bet=size, raised=bool(state.bet)
            )
            for size in sorted(capped)
        ]

    def following(state: _State) -> list[_State]:
        stage, actor, matched, bet, raised, _ = state
        if actor < 0:
            return [_State(stage + 1, 0, matched)] if actor == DEAL else []
        if bet:
            answers = [_State(stage, END, matched, folder=actor), street_over(stage, matched + bet)]
            return answers if raised else answers + bets(state, (LATER_RAISE,))
        checked = street_over(stage, matched) if actor else _State(stage, 1, matched)
        return [checked, *bets(state, LATER_BETS[root.street])]

    states, children = [], []
    for betting, actor in zip(tree.states, tree.actors.tolist(), strict=True):
        matched = min(root.stacks[seat] - betting.stacks[seat] for seat in seats)
        folder = next((player for player, seat in enumerate(seats) if seat not in betting.still_in), None)
        if actor >= 0 or folder is not None:
            states.append(_State(0, seats.index(actor) if actor >= 0 else END, matched, folder=folder))
        else:
            states.append(street_over(0, matched))
    for node, state in enumerate(states):
        if state.stage == 0 and state.actor >= 0:
            children.append((tree.firsts[node], tree.firsts[node + 1]))
        else:
            first = len(states)
            states += following(state)
            children.append((first, len(states)))

    return Nodes(
        actors=np.array([state.actor for state in states]),
        children=np.array(children, np.uint64),
        stages=np.array([state.stage for state in states]),
        stakes=np.array([_stakes(state, pot) for state in states], np.float32).reshape(-1, 2, 2),
    )


def _stakes(state: _State, pot: int) -> tuple[float, float, float, float]:
    """The pot at the root counts as nobody's."""
    if state.folder is not None:
        won, lost = pot + state.matched, -state.matched
        return (won, 0, lost, 0) if state.folder else (lost, 0, won, 0)
    # Buckets blur who beats whom, and each deal from the root's street makes that error good.
    staked = pot / 2 + state.matched if state.actor == END or (state.actor, state.stage) == (DEAL, 0) else 0
    return pot / 2, staked, pot / 2, staked
