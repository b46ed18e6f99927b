"""Entering nights that were played elsewhere, and correcting any night."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from games.kit.errors import InvalidInput, blame
from games.kit.names import clean_label, name_key
from games.kit.words import quote
from games.lobby.clubs import amounts
from games.lobby.clubs.parts import Leaderboard, Played
from games.lobby.clubs.records import (
    MOST_CORRECTIONS,
    MOST_IN_A_NIGHT,
    MOST_NAMES,
    MOST_NIGHTS,
    Club,
    Correction,
    Night,
    Paged,
    Result,
    TypedNight,
    digest_of,
    night_of,
)
from games.lobby.clubs.repository import nights
from games.lobby.clubs.repository.roster import Roster
from games.lobby.clubs.services.clubs import clean_name, organising, require_room
from games.lobby.clubs.sheet_dates import dates_in
from games.lobby.clubs.sheets import read_sheet
from games.lobby.clubs.standings import places_by
from games.lobby.records import LONGEST_REASON
from games.lobby.registry import all_games
from games.lobby.saved.records import SaveRequest
from games.lobby.saved.services import clean_title

DOUBTFUL = "doubtful"
"""The code of a refusal that the organiser may overrule."""


class ReadResults(NamedTuple):
    """What was read from a paste or a file, for an organiser to look over."""

    leaderboard: Leaderboard
    people: Sequence[Played]
    day: date | None = None
    fingerprint: str = ""
    may_be_cents: bool = False
    day_is_unclear: bool = False


class Added(NamedTuple):
    night_id: str
    is_new: bool
    """False if its file had been counted already."""


def page_of(club: Club, number: int, per_page: int) -> tuple[list[Night], Paged]:
    """The latest first."""
    return nights.page_of(club.row, number, per_page)


def read(club: Club, night_id: str) -> Night:
    return nights.read(club.row, night_id)


def corrections_of(night: Night) -> list[Correction]:
    return nights.corrections_of(night.id)


def from_file(club: Club, fingerprint: str) -> Night | None:
    """The night that counts, if any, which came from this file."""
    return nights.from_file(club.row, fingerprint) if fingerprint else None


def read_rows(club: Club, rows: Sequence[Sequence[str]], leaderboard: Leaderboard) -> ReadResults:
    """Another site's record, if a game can read it, and otherwise a host's own sheet for this leaderboard."""
    readers = (reader for game in all_games() for reader in game.parts.clubs.readers)
    if outside := next(filter(None, (reader(rows) for reader in readers)), None):
        sheet = ReadResults(
            leaderboard=outside.leaderboard,
            people=[replace(each, outside_id=_digest(each.outside_id)) for each in outside.people],
            day=outside.began and night_of(outside.began, club.minutes_behind_utc),
            fingerprint=_digest(outside.identity),
            may_be_cents=outside.may_be_cents,
        )
    else:
        days = dates_in(rows)
        day = min(days) if len(days) == 1 else None
        sheet = ReadResults(leaderboard, read_sheet(rows, leaderboard), day, day_is_unclear=len(days) > 1)
    if len(sheet.people) > MOST_IN_A_NIGHT:
        raise InvalidInput(f"That has {len(sheet.people):,} players. A night can have {MOST_IN_A_NIGHT}.")
    roster = Roster(club.row)
    known = [
        roster.names.get(roster.find(each.name, each.outside_id) or 0, each.name) for each in sheet.people
    ]
    people = [replace(each, name=name) for each, name in zip(sheet.people, known, strict=True)]
    return sheet._replace(people=people)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest() if text else ""


def add(club_id: str, typed: TypedNight, save_request: SaveRequest, *, anyway: bool) -> Added:
    typed, key = _tidied(typed), save_request.idempotency_key
    with organising(club_id, save_request.visitor) as club:
        if key and (twin := nights.id_for_key(club.row, key)):
            return Added(twin, is_new=True)
        if earlier := from_file(club, typed.fingerprint):
            return Added(earlier.id, is_new=False)
        require_room(nights.count(club.row) + 1, MOST_NIGHTS, "nights")
        results = _check_names(club, typed)
        if not anyway:
            _doubt(*_sum_doubts(typed), *_twin_doubts(club, typed, results))
        return Added(nights.add(club.row, typed, key), is_new=True)


def correct(
    club_id: str, visitor: int, night_id: str, typed: TypedNight, *, seen: str, reason: str, anyway: bool
) -> None:
    """`seen` is the night's digest when the form was opened. Untouched results stay as they now are."""
    typed, reason = _tidied(typed), _clean_reason(reason)
    with organising(club_id, visitor) as club:
        before = nights.read(club.row, night_id)
        keeps_results = digest_of(_check_names(club, typed)) in (seen, before.digest)
        if not keeps_results and seen != before.digest:
            raise InvalidInput(
                "The results have changed since you opened this form, so nothing was saved. "
                "Look at them again. Saving now would replace them with yours.",
                code="stale",
            )
        _require_room_to_correct(before)
        total = sum(person.net or 0 for person in typed.people)
        if not (anyway or keeps_results or before.had_bots) and total != before.discrepancy:
            _doubt(*_sum_doubts(typed))
        nights.correct(club.row, before, typed, keeps_results=keeps_results, by=club.you.name, reason=reason)


def set_counts(club_id: str, visitor: int, night_id: str, *, counts: bool) -> None:
    """Leave a night out of the standings and the debts, or put it back. It stays in the list."""
    with organising(club_id, visitor) as club:
        night = nights.read(club.row, night_id)
        if night.counts == counts:
            return
        if counts and nights.has_counted_twin(night_id):
            raise InvalidInput("Its file has been added again since, and a file counts only once.")
        _require_room_to_correct(night)
        nights.set_counts(night_id, counts, by=club.you.name)


def _require_room_to_correct(night: Night) -> None:
    require_room(len(nights.corrections_of(night.id)) + 1, MOST_CORRECTIONS, "corrections to one night")


def _clean_reason(text: str) -> str:
    with blame("reason"):
        return clean_label(text, what="reason", longest=LONGEST_REASON)


def _tidied(typed: TypedNight) -> TypedNight:
    """With a title, and where there are scores, the places that follow from them."""
    people = typed.people
    if typed.leaderboard.has_scores:
        places = places_by([-(person.score or 0) for person in people])
        people = [replace(person, place=place) for person, place in zip(people, places, strict=True)]
    return replace(typed, title=clean_title(typed.title) or typed.leaderboard.title, people=people)


def _check_names(club: Club, typed: TypedNight) -> list[Result]:
    """It gives the results that the night would have. Somebody new has a number below zero."""
    roster, members, newcomers = Roster(club.row), [], dict[str, int]()
    for number, person in enumerate(typed.people):
        if not roster.find(person.name):
            with blame(f"name.{number}"):
                clean_name(person.name)
        member = roster.find(person.name) or newcomers.setdefault(name_key(person.name), -1 - len(newcomers))
        if member in members and typed.leaderboard.has_places:
            message = f"{quote(roster.names.get(member, person.name))} is in the list twice."
            raise InvalidInput(message, code="duplicate_name", field=f"name.{number}")
        members.append(member)
    if newcomers:
        require_room(len(roster.names) + len(newcomers), MOST_NAMES, "names")
    return nights.results_for(typed.people, members)


def _sum_doubts(typed: TypedNight) -> Iterator[str]:
    if total := sum(person.net or 0 for person in typed.people):
        won, lost = ("won", "lost") if total > 0 else ("lost", "won")
        yield f"This night does not add up: {amounts.write(abs(total))} more was {won} than was {lost}."


def _twin_doubts(club: Club, typed: TypedNight, results: Sequence[Result]) -> Iterator[str]:
    """A file that is read again may have lost its date. Typed results may well repeat in another week."""
    digest = digest_of(results)
    for night in nights.with_result(club.row, typed.leaderboard.key, results[0]):
        if (typed.is_from_file or night.date == typed.date) and night.digest == digest:
            yield f"{quote(night.title)}, on {night.date}, has the same results."
            return


def _doubt(*doubts: str) -> None:
    if doubts:
        raise InvalidInput(" ".join(doubts), code=DOUBTFUL)
