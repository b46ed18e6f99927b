"""From nights to standings. The nights are always of one leaderboard, and the oldest first."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from games.lobby.clubs.parts import Leaderboard, Scoring
from games.lobby.clubs.records import Night, Result, Season


class Scored(NamedTuple):
    """A result, and what it is worth in the standings."""

    result: Result
    points: int
    won: bool


@dataclass
class Standing:
    member: int
    rank: int = 0
    nights: int = 0
    wins: int = 0
    net: int = 0
    points: int = 0
    total_score: int = 0
    best_score: int = 0
    luck: int | None = None
    """Over the nights whose luck is known."""

    @property
    def average_score(self) -> float:
        return self.total_score / self.nights


@dataclass
class HeadToHead:
    """One member's nights with a rival, by who did better."""

    rival: int
    ahead: int = 0
    behind: int = 0
    level: int = 0

    @property
    def nights(self) -> int:
        return self.ahead + self.behind + self.level


def places_by(values: Sequence[int]) -> list[int]:
    """The place of each value, the least first. Those that tie share a place, as in 1, 2, 2, 4."""
    ordered = sorted(values)
    return [bisect_left(ordered, value) + 1 for value in values]


def merit(result: Result) -> int:
    """More is better, within one night."""
    return -result.place if result.place else result.net or 0


def season_of(night: Night, seasons: Sequence[Season]) -> Season:
    return seasons[bisect_right(seasons, night.date, key=lambda season: season.starts) - 1]


def score(night: Night, seasons: Sequence[Season], only: Container[int] | None = None) -> list[Scored]:
    """What each result is worth, or `only` those of some members.

    A night is won by first place, or in a cash game by the most won. Nobody wins a night alone.
    """
    results = night.results
    wanted = results if only is None else [result for result in results if result.member in only]
    if not wanted:
        return []
    if night.leaderboard.scoring is Scoring.NET:
        most = max([result.net or 0 for result in results]) if len(results) > 1 else 0
        return [Scored(result, 0, most > 0 and result.net == most) for result in wanted]
    # A tournament that was typed in may name only the members who were in it.
    places = Counter(result.place or 0 for result in results)
    field = max(len(results), *places)
    if not night.leaderboard.has_points:
        return [Scored(result, 0, result.place == 1 and field > 1) for result in wanted]
    listed = season_of(night, seasons).points

    def scored(result: Result) -> Scored:
        place = result.place or field
        beaten = max(field - place + 1 - places[place], 0)
        points = sum(listed[place - 1 : place]) if listed else 1 + beaten
        return Scored(result, points if field > 1 else 0, place == 1 and beaten > 0)

    return [scored(result) for result in wanted]


def standings(
    leaderboard: Leaderboard,
    nights: Iterable[Night],
    seasons: Sequence[Season],
    only: Container[int] | None = None,
) -> list[Standing]:
    """Everybody who has played, or `only` these members, the best first."""
    found: dict[int, Standing] = {}
    for night in nights:
        for (member, net, _, points_scored, luck), points, won in score(night, seasons, only):
            standing = found.get(member) or found.setdefault(member, Standing(member))
            standing.nights += 1
            standing.wins += won
            standing.points += points
            standing.net += net or 0
            if points_scored is not None:
                standing.total_score += points_scored
                standing.best_score = max(standing.best_score, points_scored)
            if luck is not None:
                standing.luck = (standing.luck or 0) + luck

    ranked = sorted(found.values(), key=lambda standing: _order(leaderboard, standing))
    orders = [_order(leaderboard, standing) for standing in ranked]
    for standing, order in zip(ranked, orders, strict=True):
        standing.rank = bisect_left(orders, order) + 1
    return ranked


def _order(leaderboard: Leaderboard, standing: Standing) -> tuple[float, ...]:
    match leaderboard.scoring:
        case Scoring.NET:
            return (-standing.net,)
        case Scoring.PLACE:
            return (-standing.points, -standing.wins)
        case Scoring.SCORE:
            return (-standing.wins, -standing.average_score)


def running_totals(
    nights: Sequence[Night], seasons: Sequence[Season], members: Iterable[int]
) -> dict[int, list[float]]:
    """What these members are ranked by, from nothing at the start, and then after each night."""
    gains = {member: [0.0] * (len(nights) + 1) for member in members}
    for number, night in enumerate(nights, 1):
        for scored in score(night, seasons, only=gains):
            gains[scored.result.member][number] = _gain(night.leaderboard, scored)
    return {member: list(accumulate(each)) for member, each in gains.items()}


def _gain(leaderboard: Leaderboard, scored: Scored) -> float:
    match leaderboard.scoring:
        case Scoring.NET:
            return (scored.result.net or 0) / 100
        case Scoring.PLACE:
            return scored.points
        case Scoring.SCORE:
            return scored.won


def head_to_head(member: int, nights: Iterable[Night]) -> list[HeadToHead]:
    """Against each rival, the commonest first."""
    records: dict[int, HeadToHead] = {}
    for night in nights:
        merits = {result.member: merit(result) for result in night.results}
        if (own := merits.pop(member, None)) is None:
            continue
        for rival, theirs in merits.items():
            record = records.get(rival) or records.setdefault(rival, HeadToHead(rival))
            if own > theirs:
                record.ahead += 1
            elif own < theirs:
                record.behind += 1
            else:
                record.level += 1
    return sorted(records.values(), key=lambda record: (-record.nights, record.behind))
