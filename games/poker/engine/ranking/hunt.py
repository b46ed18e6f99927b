"""Dealing table after table until a given hand wins one."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from games.kit.cards import ACE, DECK, Card
from games.kit.chance import seeded_source
from games.kit.errors import require_between
from games.poker.engine.ranking.categories import ROYAL_FLUSH, Category, parse_hand_name
from games.poker.engine.ranking.dealing import Deal, require_players
from games.poker.engine.ranking.hands import strength_of
from games.poker.engine.ranking.kernels import hunting

LAST_DEAL = 10**15
"""Far below 2^53, so that JavaScript reads every deal's number exactly."""

MOST_PLAYERS_WITHOUT_A_PAIR = 16
"""The board takes five ranks, and the other eight make only sixteen hands."""

_CHUNK = 1 << 16


@dataclass(frozen=True, slots=True)
class Hunt:
    deal: Deal | None
    """The table that the hand won, if it won one."""
    deals: int
    """The number of the last deal tried."""
    hands_ranked: int


def hunt(
    players: int,
    hand: str,
    seed: int,
    *,
    start: int = 0,
    max_deals: int | None = None,
    threads: int = 1,
    keep_going: Callable[[], bool] = lambda: True,
) -> Hunt:
    """Find the first deal after number `start` that `hand` wins, asking `keep_going` now and then."""
    require_players(players)
    low, high = _strengths(parse_hand_name(hand))
    require_between(start, 0, LAST_DEAL - 1, field="start", what="The number of deals already tried")
    last = LAST_DEAL
    if max_deals is not None:
        require_between(max_deals, 1, LAST_DEAL, field="max_deals", what="The most deals to try")
        last = min(last, start + max_deals)

    search = partial(hunting.first_win, _keys(seed), players, low, high)
    tried, found = start, 0
    for end, found in _in_order(search, start, last, threads, keep_going):
        tried = found or end
        if found:
            break
    # The kernel deals whole blocks, however early in one the hand wins.
    blocks = -((start - tried) // hunting.BLOCK)
    table = numbered_deal(players, seed, found) if found else None
    return Hunt(table, tried, blocks * hunting.BLOCK * players)


def _in_order(
    search: Callable[[int, int], int], start: int, last: int, threads: int, keep_going: Callable[[], bool]
) -> Iterator[tuple[int, int]]:
    """Each chunk's last deal and first win. Reading them in order makes threads irrelevant to the result."""
    chunks = ((first, min(first + _CHUNK - 1, last)) for first in range(start + 1, last + 1, _CHUNK))
    # Most hunts end in the first chunk, sooner than a thread could start.
    first, end = next(chunks)
    yield end, search(first, end)

    running: deque[tuple[int, Future[int]]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for first, end in chunks:
            if not keep_going():
                break
            running.append((end, pool.submit(search, first, end)))
            if len(running) > 2 * threads:
                done, result = running.popleft()
                yield done, result.result()
        for done, result in running:
            yield done, result.result()


def numbered_deal(players: int, seed: int, number: int) -> Deal:
    """A hunt's deal: draw the board, then each hand, from the cards that are left.

    Links repeat hunts through this, so it must never change. The fast twin is `kernels.hunting`.
    """
    left = list(DECK)
    cards: list[Card] = []
    for key in _keys(seed).tolist():
        word = _random_word(key, number)
        for _ in range(hunting.DRAWS_PER_WORD):
            if len(cards) < 5 + 2 * players:
                word = word % 2**hunting.FRACTION_BITS * len(left)
                cards.append(left.pop(word >> hunting.FRACTION_BITS))
    return Deal.numbered(cards[:5], [cards[at : at + 2] for at in range(5, len(cards), 2)])


def _random_word(key: int, number: int) -> int:
    word = (key + number * hunting.GAMMA) % 2**64
    word = (word ^ word >> 30) * hunting.MIX_1 % 2**64
    word = (word ^ word >> 27) * hunting.MIX_2 % 2**64
    return word ^ word >> 31


def _keys(seed: int) -> NDArray[np.uint64]:
    """A generator's key for every five cards of the largest table."""
    return np.frombuffer(seeded_source(seed, "hunt")(11 * 8), "<u8").astype(np.uint64)


def _strengths(slug: str) -> tuple[int, int]:
    if slug == ROYAL_FLUSH:
        royal = strength_of(Category.STRAIGHT_FLUSH, [Card(ACE, 0)])
        return royal, royal
    category = next(category for category in Category if category.slug == slug)
    lowest = strength_of(category)
    return lowest, lowest + strength_of(Category.PAIR) - 1
