"""How a visitor and their opponents play. A search must name one game and one unit: no two are added up."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from games.lobby.throttling.gate import costly
from games.poker.analysis import sheets, statistics
from games.poker.analysis.facts import Flag, has_flag, player_key
from games.poker.analysis.search import Search
from games.poker.analysis.sheets import Found
from games.poker.analysis.statistics import Line, Opponent, Report
from games.poker.repository import finding

PER_PAGE = 25


class OpponentsPage(NamedTuple):
    lines: Sequence[tuple[str, Line]]
    """Each is a name and its statistics."""
    number: int
    pages: int
    total: int


def report(visitor: int, search: Search) -> Report:
    """The statistics of `search.player`, or with none, of the visitor."""
    assert search.variant
    assert search.unit
    with costly():
        found = list(finding.search(visitor, search))
        lines = sheets.joined([each.lines for each in found])
        order = sheets.oldest_first(lines)
        if search.player:
            return statistics.report(sheets.joined([each.facts for each in found]).take(order))
        has_seat = has_flag(lines["own"], Flag.YOURS)
        return statistics.report(lines.take(order[has_seat[order]])["own"])


def opponents(visitor: int, search: Search, page: int) -> OpponentsPage:
    """One page of the visitor's opponents, those with the most hands first."""
    assert search.variant
    assert search.unit
    with costly():
        found = list(finding.search(visitor, search, all_seats=True))
        listed, total = statistics.opponents(
            [each.facts for each in found], skip=PER_PAGE * (page - 1), most=PER_PAGE
        )
    # Facts hold only a hash of each name. The name itself is found in one of that player's hands.
    hands = [_a_hand_of(opponent, found) for opponent in listed]
    names = {player_key(name): name for name in finding.names_in(hands)}
    lines = [(names[opponent.key], opponent.line) for opponent in listed if opponent.key in names]
    return OpponentsPage(lines=lines, number=page, pages=ceil(total / PER_PAGE), total=total)


def _a_hand_of(opponent: Opponent, found: Sequence[Found]) -> int:
    """The number of one hand that the opponent played."""
    part, row = opponent.seen_at
    lines = found[part].lines
    [index] = sheets.hands_of_rows(lines, np.array([row]))
    return int(lines["number"][index])
