"""Finding, adding up and sharing a visitor's hands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np
from django.core.paginator import Paginator

from games.lobby.gate import costly
from games.poker.histories import Hand, facts, sheets, statistics
from games.poker.histories.facts import POSITIONS, positions
from games.poker.histories.search import Search
from games.poker.histories.sheets import Stakes
from games.poker.histories.statistics import Line, Report
from games.poker.records import HandPage, Kept
from games.poker.repository import collection, finding

PER_PAGE = 25


class Opponents(NamedTuple):
    lines: Sequence[tuple[str, Line]]
    number: int
    pages: int
    total: int


def stakes(visitor: int | None) -> list[Stakes]:
    return finding.stakes(visitor) if visitor else []


def units(played: Sequence[Stakes]) -> dict[str, int]:
    """The number of hands in each. The one that the visitor has played most comes first."""
    hands, own = Counter[str](), Counter[str]()
    for each in played:
        hands[each.unit] += each.hands
        own[each.unit] += each.own
    return dict(sorted(hands.most_common(), key=lambda pair: -own[pair[0]]))


def spelt(visitor: int, search: Search) -> Search:
    """With the player's name as the hands have it."""
    with costly(when=bool(search.player)):
        if not search.player or any(
            len(found.lines) for found in finding.search(visitor, Search(player=search.player))
        ):
            return search
        return replace(search, player=finding.spelling(visitor, search.player))


def find(visitor: int, search: Search, page: int) -> HandPage:
    """A page past the end gives the last one."""
    with costly():
        found = Paginator(finding.numbers(visitor, search).tolist(), PER_PAGE).get_page(page)
    return HandPage(
        collection.load(list(found), visitor), found.number, found.paginator.num_pages, found.paginator.count
    )


def report(visitor: int, search: Search) -> Report:
    """On `search.player`, or with none on the visitor."""
    assert search.unit
    with costly():
        found = list(finding.search(visitor, search))
        lines = sheets.joined((each.lines for each in found), sheets.LINE)
        order = sheets.oldest_first(lines)
        if search.player:
            return statistics.report(sheets.joined((each.facts for each in found), facts.FACTS).take(order))
        return statistics.report(lines.take(order[lines["own"]["flags"][order] & facts.YOURS != 0])["own"])


def opponents(visitor: int, search: Search, page: int) -> Opponents:
    assert search.unit
    with costly():
        found = list(finding.search(visitor, search, all_seats=True))
        lines, total = statistics.opponents([each.facts for each in found], PER_PAGE * (page - 1), PER_PAGE)

    def a_hand_of(part: int, row: int) -> int:
        hands = found[part].lines
        return int(hands["number"][np.searchsorted(hands["players"].cumsum(), row, side="right")])

    names = {
        facts.player_key(name): name
        for name in finding.names_in([a_hand_of(*each.seen_at) for each in lines])
    }
    named = [(names[each.key], each.line) for each in lines if each.key in names]
    return Opponents(named, page, ceil(total / PER_PAGE), total)


def read(number: int, visitor: int | None) -> Kept:
    return collection.read(number, visitor)


def number_of_played(game_id: str, visitor: int | None) -> int | None:
    return collection.number_of_played(game_id, visitor) if visitor else None


def read_shared(link_id: str) -> Hand:
    kept = collection.read_shared(link_id)
    return kept.hand.anonymous() if kept.link and kept.link.names_hidden else kept.hand


def share(number: int, visitor: int, *, names_hidden: bool) -> None:
    collection.share(read(number, visitor).number, names_hidden=names_hidden)


def unshare(number: int, visitor: int) -> None:
    collection.unshare(read(number, visitor).number)


def position(hand: Hand) -> str:
    return "" if hand.you is None else list(POSITIONS.values())[positions(hand)[hand.you]]
