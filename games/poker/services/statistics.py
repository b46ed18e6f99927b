"""How a visitor and their opponents play. A search must name one game and one unit: no two are added up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from math import ceil
from typing import NamedTuple

import numpy as np
from django.core.paginator import Paginator
from numpy.typing import NDArray

from games.lobby.throttling.gate import costly
from games.poker.analysis import sheets, statistics
from games.poker.analysis.facts import Facts, player_key
from games.poker.analysis.flags import Flag
from games.poker.analysis.measures import HEADLINES
from games.poker.analysis.search import Search
from games.poker.analysis.sessions import sessions_of
from games.poker.analysis.sheets import Found
from games.poker.analysis.statistics import Line, Opponent, Report
from games.poker.repository import finding

PER_PAGE, SESSIONS_A_PAGE = 25, 10


class OpponentsPage(NamedTuple):
    lines: Sequence[tuple[str, Line]]
    """Each is a name and its statistics."""
    number: int
    pages: int
    total: int


class Session(NamedTuple):
    first: datetime
    last: datetime
    line: Line


class SessionsPage(NamedTuple):
    sessions: Sequence[Session]
    number: int
    pages: int


def hands_by_unit(visitor: int, search: Search, *, anybody: bool = False) -> Counter[str]:
    """How many of the hands that match are in each unit, whatever stakes the search names.

    They are those of its player, or with none, the visitor's own unless `anybody`'s will do.
    """
    flags = search.flags if anybody or search.player else search.flags | Flag.YOURS
    counts = Counter[str]()
    with costly():
        for found in finding.search(visitor, replace(search, unit="", big_blind=None, flags=flags)):
            at_stakes = np.bincount(found.lines["stakes"], minlength=len(found.stakes)).tolist()
            for stakes, hands in zip(found.stakes, at_stakes, strict=True):
                counts[stakes.unit] += hands
    return +counts


def report(
    visitor: int, search: Search, big_blinds: Sequence[int] = (), page: int = 1
) -> tuple[Report, SessionsPage]:
    """The statistics of `search.player`, or with none, of the visitor, and one page of their sessions."""
    assert search.variant
    assert search.unit
    with costly():
        found = list(
            finding.search(
                visitor, search if search.player else replace(search, flags=search.flags | Flag.YOURS)
            )
        )
        lines = sheets.joined([each.lines for each in found])
        order = sheets.oldest_first(lines)
        facts = (
            sheets.joined([each.facts for each in found]).take(order)
            if search.player
            else lines.take(order)["own"]
        )
        return statistics.report(facts, big_blinds), _sessions(facts, lines["played"][order], page)


def _sessions(facts: Facts, played: NDArray[np.int64], number: int) -> SessionsPage:
    page = Paginator(sessions_of(played), SESSIONS_A_PAGE).get_page(number)
    sessions = []
    for rows in page:
        [line] = statistics.lines_of(
            facts[rows.start : rows.stop], np.zeros(len(rows), np.intp), 1, HEADLINES
        )
        first, last = (sheets.moment_of(int(played[row])) for row in (rows[0], rows[-1]))
        sessions.append(Session(first, last, line))
    return SessionsPage(sessions, page.number, page.paginator.num_pages)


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
