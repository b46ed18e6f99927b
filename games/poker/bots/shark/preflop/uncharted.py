"""Playing before the flop where no chart has the spot: equity against the ranges, and the pot odds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

import numpy as np

from games.poker.bots import prices, regular, strength
from games.poker.bots.policy import Policy, above
from games.poker.bots.reading import Spot
from games.poker.equity import Range
from games.poker.equity.combos import HANDS, Floats

NEVER_RULED_OUT = Range.parse("TT+:0.25, AQ+:0.25").weights
"""A long war of raises would otherwise read as aces in every seat, which the deck cannot hold."""
LATER_GAINS = Range.parse("Axs:0.08, Kxs:0.08, Qxs:0.08, Jxs:0.08, Txs:0.08, 98s-54s:0.08, 22+:0.2").weights
"""What sets and flushes win from deep stacks, as a share of the hand's equity."""
DEEP = 20
"""Stacks of this many calls pay those gains in full."""


def play(spot: Spot) -> Policy:
    spot = widened(spot)
    betting, legal = spot.betting, spot.betting.legal_actions()
    if not _is_crowded(spot):
        return regular.play(spot)

    share, rivals = _share_of_pots(spot)
    others = set(betting.still_in) - {spot.seat}
    behind = sum(betting.stacks[seat] > 0 and betting.bets[seat] < betting.bet for seat in others)
    # An even share is 1 / (rivals + 1), and a raise needs clearly more.
    raises = above(share, 1.25 / (rivals + 1), 0.015)
    calls = above(share * _collected(spot), prices.pot_odds(spot.betting) + 0.008 * behind, 0.01)
    size = 0.9 if prices.in_position(spot.betting) else 1.15
    return Policy.in_order([(regular.sized(spot, size), raises), (legal.stay, calls)], legal.give_up)


def equity(spot: Spot) -> Floats:
    """The share that `play` weighs against the price of a raise that it faces, for each holding."""
    if spot.betting.entered - {spot.seat}:
        return _share_of_pots(widened(spot))[0]
    return strength.equity((), [strength.ANY_TWO])


def _is_crowded(spot: Spot) -> bool:
    """Whether the pot is raised, and two or more others are in it."""
    return spot.betting.bet > spot.betting.big_blind and len(spot.betting.entered - {spot.seat}) > 1


def widened(spot: Spot) -> Spot:
    return replace(spot, ranges=np.maximum(spot.ranges, NEVER_RULED_OUT))


def _share_of_pots(spot: Spot) -> tuple[Floats, float]:
    """Each holding's share after a call, and the mean number of rivals.

    A rival contests only as much as they have put in, so a few short all-ins do not spoil a large call.
    """
    betting = spot.betting
    stake = betting.put_in[spot.seat] + betting.legal_actions().call
    put_in = [stake if seat == spot.seat else chips for seat, chips in enumerate(betting.put_in)]
    reaches = {seat: min(put_in[seat], stake) for seat in betting.entered - {spot.seat}}
    shares, crowds, totals = [], [], []
    for level in sorted(set(reaches.values())):
        rivals = [spot.ranges[seat] for seat, reach in reaches.items() if reach >= level]
        shares.append(_showdown_share(rivals))
        crowds.append(len(rivals))
        totals.append(betting.dead + sum(min(chips, level) for chips in put_in))
    pots = np.diff([0, *totals])
    return np.average(shares, axis=0, weights=pots), float(np.average(crowds, weights=pots))


def _showdown_share(rivals: Sequence[Floats]) -> Floats:
    """Several rivals are met board by board, since a hand that makes a set or a flush beats them all."""
    if len(rivals) == 1:
        return strength.equity((), rivals)
    boards, possible = strength.some_boards()
    # A board is less likely if it has the cards that the rivals tend to hold.
    chances = np.prod([possible @ (weights / weights.sum()).astype(np.float32) for weights in rivals], axis=0)
    shares = reduce(np.multiply, map(boards.shares, rivals))
    result: Floats = (np.bincount(HANDS, chances @ shares) / np.bincount(HANDS, chances @ possible))[HANDS]
    return result


def _collected(spot: Spot) -> Floats | float:
    """The share of its equity that each holding collects, given the betting that is still to come."""
    stack = prices.effective_stack(spot.betting)
    if 2 * spot.betting.bet >= stack:
        return 1.0
    depth = min(stack / (DEEP * spot.betting.legal_actions().call), 1)
    position = 0.98 if prices.in_position(spot.betting) else 0.88
    return position - 0.35 * strength.starting_rank() + depth * LATER_GAINS
