"""Bots against each other on duplicate deals: the challenger plays every seat of the same cards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev

import numpy as np

from games.kit.cards import DECK
from games.kit.chance import seeded_source
from games.kit.estimates import Z95, Estimate
from games.kit.shuffle import shuffled
from games.poker.bots.policy import Mix, draw
from games.poker.engine.actions import usual_posts
from games.poker.engine.betting import BOARD_SIZES, RIVER, Betting
from games.poker.engine.play import Play, View
from games.poker.engine.pots import build_pots
from games.poker.equity.calculator import of_hands

BIG_BLIND = 100
Player = Callable[[View], Mix]


@dataclass(frozen=True)
class Match:
    challenger: Player
    field: Player
    players: int
    seed: int
    big_blinds: int = 100

    def play_deal(self, number: int) -> float:
        """The challenger's big blinds a hand, over one deal from every seat."""
        deck, size = shuffled(DECK, seeded_source(self.seed, f"arena/{number}")), self.players
        hands, won = [(deck[seat], deck[size + seat]) for seat in range(size)], []
        for chair in range(size):
            stacks = [self.big_blinds * BIG_BLIND] * size
            play = Play(
                Betting(stacks, usual_posts(size, BIG_BLIND // 2, BIG_BLIND), BIG_BLIND),
                hands,
                tuple(deck[-5:]),
            )
            # A seat has the same luck whoever sits in it, so equal play cancels out.
            luck = [seeded_source(self.seed, f"arena/{number}/{seat}") for seat in range(size)]
            while (seat := play.betting.to_act) is not None:
                player = self.challenger if seat == chair else self.field
                play.betting.apply(draw(player(play.view()), luck[seat]))
            won.append((fair_stack(play, chair) - stacks[chair]) / BIG_BLIND)
        return fmean(won)


def fair_stack(play: Play, seat: int) -> float:
    """After an all-in, the average over every board that could come.

    That lowers the noise and not the mean.
    """
    betting = play.betting
    if betting.street == RIVER or len(betting.still_in) == 1 or seat not in betting.still_in:
        return play.ending().stacks[seat]
    pots, returned = build_pots(betting.put_in, betting.still_in, betting.dead)
    stack = float(betting.stacks[seat] + returned.get(seat, 0))
    for pot in (pot for pot in pots if seat in pot.eligible):
        dead = [card for other, hand in enumerate(play.hands) if other not in pot.eligible for card in hand]
        hands, board = [play.hands[each] for each in pot.eligible], play.board[: BOARD_SIZES[betting.street]]
        stack += pot.amount * (
            of_hands(hands, board, dead)[pot.eligible.index(seat)] if len(hands) > 1 else 1
        )
    return stack


def per_hundred(deals: Sequence[float]) -> Estimate:
    """Big blinds per 100 hands. Each deal is one independent sample."""
    mean, margin = (
        100 * fmean(deals),
        100 * Z95 * stdev(deals) / sqrt(len(deals)) if len(deals) > 1 else np.inf,
    )
    return Estimate(mean, mean - margin, mean + margin)
