"""Local best response (Lisý and Bowling, 2017): a lower bound on how badly a bot can be beaten heads-up."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from games.poker.bots import strength
from games.poker.bots.memory import FinishedHand, OpenPlayer, Player
from games.poker.bots.policy import Mix, Strategy
from games.poker.engine.betting.actions import FOLD, Action
from games.poker.engine.betting.rules import BOARD_SIZES, TURN
from games.poker.engine.hand.state import View
from games.poker.engine.ranking.masks import mask_of
from games.poker.equity.combos import Floats, number_of, without


class Attacker(Player):
    """Against a bot that learns. It shows the same hands to a copy, and so knows the bot's every change."""

    def __init__(self, new_victim: Callable[[], OpenPlayer]) -> None:
        self._copy = new_victim()

    def hand_started(self, names: Sequence[str], seat: int) -> None:
        self._copy.hand_started(names, 1 - seat)

    def act(self, view: View) -> Mapping[str, float]:
        mix = local_best_response(lambda betting, board: self._copy.policy(View((), board, betting)), view)
        return {str(action): chance for action, chance in mix.items()}

    def hand_ended(self, hand: FinishedHand) -> None:
        shown = hand.cards if len(hand.betting.still_in) > 1 else {}
        self._copy.hand_ended(replace(hand, seat=1 - hand.seat, cards=shown))


def local_best_response(victim: Strategy, view: View) -> Mix:
    """The attacker's action, given the victim's whole strategy.

    It calls until the turn, then takes what pays best if all is checked down after.
    """
    betting, legal = view.betting, view.betting.legal_actions()
    if betting.street < TURN:
        return {legal.stay: 1}
    held, pot = _true_range(victim, view), betting.pot

    def showdown(weights: Floats, raised: int) -> float:
        share = float(strength.equity(view.board, [weights])[number_of(view.cards)])
        return share * (pot + legal.call + 2 * raised) - legal.call - raised

    values: dict[Action, float] = {legal.give_up: 0.0, legal.stay: showdown(held, 0)}
    for action in {betting.pot_raise(1), betting.largest_raise()} - {legal.stay}:
        policy = victim(betting.after(action), view.board)
        folds = policy.likelihood(FOLD) if FOLD in policy.actions else np.zeros_like(held)
        chance = float(held @ folds)
        values[action] = chance * pot + (1 - chance) * showdown(held * (1 - folds), action.to - betting.bet)
    return {max(sorted(values), key=values.__getitem__): 1}


def _true_range(victim: Strategy, view: View) -> Floats:
    whole = view.betting
    betting = whole.from_the_start()
    held = without(strength.ANY_TWO, mask_of(view.cards + view.board))
    for turn in whole.turns:
        if turn.seat != view.seat:
            held = held * victim(betting.after(), view.board[: BOARD_SIZES[turn.street]]).likelihood(
                turn.action
            )
        betting.apply(turn.action)
    return held / float(held.sum())
