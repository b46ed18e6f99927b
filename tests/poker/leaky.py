"""Hands that the shark plays before the flop, and then checks down. A leak can be planted in Hero."""

import random
from functools import lru_cache

from games.poker.bots.shark.player import shark
from games.poker.engine.betting.actions import FOLD
from games.poker.engine.betting.posts import usual_posts
from games.poker.engine.betting.rules import Betting
from tests.poker.engine.hands import dealt
from tests.poker.histories.played import as_pokerstars

BIG_BLIND, BUTTON = 1, 5


@lru_cache(maxsize=5000)
def _policy(stacks, ante, actions):
    return shark(Betting(stacks, usual_posts(len(stacks), 5, 10, ante), 10).after(*actions), ())


def folds_the_big_blind(betting, cards):
    """To a button raise, with anything but a pair or an ace."""
    raisers = [turn.seat for turn in betting.turns if turn.action != FOLD]
    is_strong = cards[0].rank == cards[1].rank or 14 in (cards[0].rank, cards[1].rank)
    return FOLD if (betting.to_act, raisers) == (BIG_BLIND, [BUTTON]) and not is_strong else None


def never_opens_a_small_pair(betting, cards):
    is_first_in = all(turn.action == FOLD for turn in betting.turns)
    return FOLD if betting.to_act == BUTTON and is_first_in and cards[0].rank == cards[1].rank < 12 else None


def plays(count, leak=None, *, tables=(((1000,) * 6, 0),), seed=1):
    """Hero's seat is the hand's number, modulo the seats. `tables` are pairs of stacks and an ante."""
    chance = random.Random(seed)
    for number in range(count):
        stacks, ante = chance.choice(tables)
        play = dealt(chance, stacks, 5, 10, ante)
        betting, hero = play.betting, number % len(stacks)
        while (seat := betting.to_act) is not None:
            action = betting.legal_actions().stay
            if not betting.street:
                mix = _policy(stacks, ante, tuple(turn.action for turn in betting.turns)).of(play.hands[seat])
                [action] = chance.choices(list(mix), list(mix.values()))
                action = (leak and seat == hero and leak(betting, play.hands[seat])) or action
            betting.apply(action)
        yield play


def history(played, first=0):
    return "".join(
        as_pokerstars(play, number, _names(play, number)) for number, play in enumerate(played, first)
    )


def _names(play, number):
    return [
        "Hero" if seat == number % len(play.hands) else f"Shark {seat}" for seat in range(len(play.hands))
    ]
