"""Bots against each other on duplicate deals: the challenger plays every seat of the same cards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev

import numpy as np

from games.kit.cards import DECK
from games.kit.chance import Source, seeded_source
from games.kit.estimates import Z95, Estimate
from games.kit.shuffle import shuffled
from games.poker.bots.policy import Bot, Mix, draw
from games.poker.bots.roster import require_plays
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.posts import usual_posts
from games.poker.engine.betting.rules import BOARD_SIZES, RIVER, Betting
from games.poker.engine.hand.state import HandState, View
from games.poker.engine.ranking.dealing import hole_cards
from games.poker.engine.variants import HOLDEM, Variant
from games.poker.equity import Range
from games.poker.equity.calculator import calculate, of_hands
from games.poker.equity.combos import MASKS, Floats, number_of
from games.poker.equity.question import Question

BIG_BLIND = 100
Player = Callable[[View], Mix]


@dataclass(frozen=True)
class Match:
    challenger: Player
    field: Player
    players: int
    seed: int
    big_blinds: int = 100
    variant: Variant = HOLDEM
    """It is played with its usual limit."""

    def __post_init__(self) -> None:
        for player in (self.challenger, self.field):
            if isinstance(player, Bot):
                require_plays(player.name, self.variant)

    def play_deal(self, number: int) -> float:
        """The challenger's big blinds a hand, over one deal from every seat."""
        deck = shuffled(DECK, seeded_source(self.seed, f"arena/{number}"))
        size = self.players
        hands = hole_cards(deck, size, self.variant)
        won = []
        for challengers_seat in range(size):
            stacks = [self.big_blinds * BIG_BLIND] * size
            play = HandState(
                Betting(stacks, usual_posts(size, BIG_BLIND // 2, BIG_BLIND), BIG_BLIND, self.variant.limit),
                hands,
                tuple(deck[-5:]),
                self.variant,
            )
            # A seat has the same luck whoever sits in it, so equal play cancels out.
            luck = [seeded_source(self.seed, f"arena/{number}/{seat}") for seat in range(size)]
            ranges = np.ones((size, len(MASKS)))
            while (seat := play.betting.to_act) is not None:
                action, chances = _move(
                    self.challenger if seat == challengers_seat else self.field, play.view(), luck[seat]
                )
                ranges[seat] *= chances
                play.betting.apply(action)
            won.append((fair_stack(play, challengers_seat, ranges) - stacks[challengers_seat]) / BIG_BLIND)
        return fmean(won)


def _move(player: Player, view: View, luck: Source) -> tuple[Action, Floats]:
    """Its action, and how likely each holding was to make it, or else a mark on the one that it has.

    Ranges are kept only in Hold'em.
    """
    if view.variant is not HOLDEM:
        return draw(player(view), luck), np.ones(len(MASKS))
    if isinstance(player, Bot) and player.quick_for_all:
        policy = player.for_all(view.betting, view.board)
        action = draw(policy.of(view.cards), luck)
        return action, policy.likelihood(action)
    return draw(player(view), luck), (np.arange(len(MASKS)) == number_of(view.cards)).astype(float)


def fair_stack(play: HandState, seat: int, ranges: Floats) -> float:
    """The seat's final stack, averaged over all that could lie behind the same action, for less noise.

    That is every board after an all-in, and at a Hold'em showdown of two, all holdings that would have
    played so.
    """
    betting = play.betting
    if len(betting.still_in) == 1 or seat not in betting.still_in:
        return play.ending().stacks[seat]
    is_holdem = play.variant is HOLDEM
    if not is_holdem and betting.street == RIVER:
        return play.ending().stacks[seat]
    pots, returned = betting.pots()
    stack = float(betting.stacks[seat] + returned.get(seat, 0))
    for pot in (pot for pot in pots if seat in pot.eligible):
        dead = [card for other, hand in enumerate(play.hands) if other not in pot.eligible for card in hand]
        hands = [play.hands[each] for each in pot.eligible]
        board = play.board[: BOARD_SIZES[betting.street]]
        if is_holdem and len(hands) == len(betting.still_in) == 2 and (board or not dead):
            held = [Range(ranges[each] / ranges[each].max()) for each in pot.eligible]
            shares = [player.equity for player in calculate(Question(held, board, dead), 0).players]
        else:
            shares = of_hands(hands, board, dead) if len(hands) > 1 else [1]
        stack += pot.amount * shares[pot.eligible.index(seat)]
    return stack


def per_hundred(deals: Sequence[float]) -> Estimate:
    """Big blinds per 100 hands. Each deal is one independent sample."""
    mean = 100 * fmean(deals)
    margin = 100 * Z95 * stdev(deals) / sqrt(len(deals)) if len(deals) > 1 else np.inf
    return Estimate(mean, mean - margin, mean + margin)
