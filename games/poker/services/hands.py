"""Finding, reading and sharing a visitor's hands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from django.core.paginator import Paginator

from games.lobby.throttling.gate import costly
from games.poker.analysis.search import Search
from games.poker.analysis.sheets import StakesCount
from games.poker.engine.variants import HOLDEM, VARIANTS, Variant
from games.poker.histories.history import HandHistory
from games.poker.records import HandPage, Kept
from games.poker.repository import collection, finding

PER_PAGE = 25


class Place(NamedTuple):
    """Of a hand, in a list of hands."""

    number: int
    """From 1."""
    total: int
    page: int
    previous: int | None
    next: int | None


def stakes(visitor: int | None) -> list[StakesCount]:
    """How many hands the visitor has at each of their stakes."""
    return finding.stakes(visitor) if visitor else []


def games(played: Sequence[StakesCount]) -> dict[Variant, int]:
    """The number of hands of each game that there is any of, Hold'em first."""
    counts = {game: sum(each.hands for each in played if each.variant == game) for game in VARIANTS.values()}
    return {game: hands for game, hands in counts.items() if hands}


def usual_game(visitor: int | None, played: Sequence[StakesCount], import_id: str) -> Variant:
    """The game to show if none is chosen: Hold'em, unless the visitor or the import has only another."""
    found = list(games(played))
    if visitor and import_id and len(found) > 1:
        imported = finding.games_in_import(import_id, visitor)
        found = [game for game in found if game in imported]
    return found[0] if found else HOLDEM


def units(played: Sequence[StakesCount]) -> dict[str, int]:
    """The number of hands in each unit. The one that the visitor has played most comes first."""
    hands, own = Counter[str](), Counter[str]()
    for each in played:
        hands[each.unit] += each.hands
        own[each.unit] += each.own
    return dict(sorted(hands.most_common(), key=lambda pair: -own[pair[0]]))


def with_name_as_stored(visitor: int, search: Search) -> Search:
    """The search, with its player's name in the case that the hands have it."""
    if not search.player:
        return search
    with costly():
        if any(len(found.lines) for found in finding.search(visitor, Search(player=search.player))):
            return search
        return replace(search, player=finding.spelling(visitor, search.player))


def find(visitor: int, search: Search, page: int) -> HandPage:
    """One page of the hands that match. A page past the end gives the last one."""
    with costly():
        found = Paginator(finding.numbers(visitor, search).tolist(), PER_PAGE).get_page(page)
    return HandPage(
        hands=collection.load(list(found), visitor),
        number=found.number,
        pages=found.paginator.num_pages,
        total=found.paginator.count,
    )


def place_of(number: int, visitor: int, search: Search) -> Place | None:
    """Where a hand comes among those that match. None if it is not one of them."""
    with costly():
        numbers = finding.numbers(visitor, search)
    for at in np.flatnonzero(numbers == number).tolist():
        previous = int(numbers[at - 1]) if at else None
        following = int(numbers[at + 1]) if at + 1 < len(numbers) else None
        return Place(at + 1, len(numbers), page=at // PER_PAGE + 1, previous=previous, next=following)
    return None


def read(number: int, visitor: int | None) -> Kept:
    return collection.read(number, visitor)


def number_of_played(game_id: str, visitor: int | None) -> int | None:
    """The number of the visitor's own copy of a saved hand, if they have one."""
    return collection.number_of_played(game_id, visitor) if visitor else None


def read_shared(link_id: str) -> HandHistory:
    kept = collection.read_shared(link_id)
    return kept.hand.anonymous() if kept.link and kept.link.names_hidden else kept.hand


def share(number: int, visitor: int, *, names_hidden: bool) -> None:
    collection.share(read(number, visitor).number, names_hidden=names_hidden)


def unshare(number: int, visitor: int) -> None:
    collection.unshare(read(number, visitor).number)
