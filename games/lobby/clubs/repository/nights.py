"""A club's nights and their results. Whoever changes them holds the club's lock."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Exists, F, OuterRef, QuerySet

from games.lobby.clubs import corrections
from games.lobby.clubs.leaderboards import all_leaderboards
from games.lobby.clubs.models import ClubCorrection, ClubNight, ClubResult
from games.lobby.clubs.parts import Played
from games.lobby.clubs.records import Correction, Night, Paged, Result, TypedNight
from games.lobby.clubs.repository.roster import Roster
from games.lobby.clubs.standings import merit
from games.lobby.saved.repository import is_id, missing

AT_A_TIME = 250


def counted(
    club: int, leaderboard: str, *, first: date, last: date, member: int | None = None
) -> list[Night]:
    """Those that count, between these dates, the oldest first. They have only what standings need."""
    rows = _counting(club, first=first, last=last, member=member).filter(leaderboard=leaderboard)
    results, board = _results(rows.values("pk")), all_leaderboards()[leaderboard]
    return [
        Night(slug, board, title, day, results[row])
        for row, slug, title, day in rows.order_by("date", "pk").values_list("pk", "slug", "title", "date")
    ]


def played(club: int, *, first: date, last: date, member: int | None = None) -> list[str]:
    """The leaderboards that have nights between these dates, the latest played first."""
    keys = _counting(club, first=first, last=last, member=member).values_list("leaderboard", flat=True)
    return list(dict.fromkeys(keys))


def _counting(club: int, *, first: date, last: date, member: int | None) -> QuerySet[ClubNight]:
    """With a member, only those that they played in."""
    rows = _of(club).filter(counts=True, date__range=(first, last))
    return rows.filter(results__member_id=member) if member else rows


def page_of(club: int, number: int, per_page: int) -> tuple[list[Night], Paged]:
    """The latest first."""
    page = Paginator(_of(club).values_list("pk", flat=True), per_page).get_page(number)
    return _whole(ClubNight.objects.filter(pk__in=list(page))), Paged(page.number, page.paginator.num_pages)


def each(club: int) -> Iterator[Night]:
    """All of them, the oldest first, read a few at a time."""
    rows = list(_of(club).order_by("date", "pk").values_list("pk", flat=True))
    for start in range(0, len(rows), AT_A_TIME):
        yield from reversed(_whole(ClubNight.objects.filter(pk__in=rows[start : start + AT_A_TIME])))


def read(club: int, night_id: str) -> Night:
    if is_id(night_id) and (found := _whole(_of(club).filter(slug=night_id))):
        return found[0]
    raise missing("night")


def with_rows(club: int, rows: Sequence[int]) -> list[Night]:
    return _whole(_of(club).filter(pk__in=rows))


def from_file(club: int, fingerprint: str) -> Night | None:
    """Only a night that counts."""
    return next(iter(_whole(_of(club).filter(fingerprint=fingerprint, counts=True))), None)


def id_for_key(club: int, idempotency_key: str) -> str | None:
    return _of(club).filter(idempotency_key=idempotency_key).values_list("slug", flat=True).first()


def count(club: int) -> int:
    return _of(club).count()


def with_result(club: int, leaderboard: str, result: Result) -> list[Night]:
    """The nights that count, and in which this member did just this."""
    having = ClubResult.objects.filter(
        member_id=result.member, net=result.net, place=result.place, score=result.score
    )
    return _whole(_of(club).filter(leaderboard=leaderboard, counts=True, pk__in=having.values("night_id")))


def has_counted_twin(night_id: str) -> bool:
    """Whether another night that counts came from the same file."""
    night = ClubNight.objects.get(slug=night_id)
    return (
        bool(night.fingerprint)
        and _of(night.club_id).filter(fingerprint=night.fingerprint, counts=True).exists()
    )


def corrections_of(night_id: str) -> list[Correction]:
    return [
        Correction(row.created, row.by, row.changes.splitlines(), row.reason)
        for row in ClubCorrection.objects.filter(night__slug=night_id)
    ]


def add(club: int, typed: TypedNight, idempotency_key: str | None) -> str:
    night = ClubNight.objects.create(
        club_id=club, has_typed_results=True, idempotency_key=idempotency_key, **_columns(typed)
    )
    store_results(night, results_for(typed.people, Roster(club).members_for(typed.people, {})))
    return night.slug


def correct(
    club: int, before: Night, typed: TypedNight, *, keeps_results: bool, by: str, reason: str
) -> None:
    """Nothing is noted if nothing has changed."""
    night, roster = ClubNight.objects.get(slug=before.id), Roster(club)
    columns = _columns(typed) | {"fingerprint": typed.fingerprint or night.fingerprint}
    after = replace(before, title=typed.title, date=typed.date, adds_debts=typed.adds_debts)
    if not keeps_results:
        people = _with_their_luck(typed.people, before.results, roster)
        after = replace(after, results=results_for(people, roster.members_for(people, {})))
        store_results(night, after.results)
        columns["has_typed_results"] = True
    if changes := list(corrections.changes(before, after, roster.names)):
        ClubNight.objects.filter(pk=night.pk).update(**columns)
        note(night.pk, changes, by=by, reason=reason)


def _with_their_luck(people: Sequence[Played], before: Sequence[Result], roster: Roster) -> list[Played]:
    """Luck stays with its member, or else with a result whose name alone was wrong."""
    members = [roster.find(person.name) or 0 for person in people]
    kept = {result.member: result.luck for result in before}
    renamed = {(each.net, each.place, each.score): each.luck for each in before if each.member not in members}
    return [
        replace(
            person,
            luck=kept.pop(member)
            if member in kept
            else renamed.pop((person.net, person.place, person.score), None),
        )
        for member, person in zip(members, people, strict=True)
    ]


def set_counts(night_id: str, counts: bool, *, by: str) -> None:
    night = ClubNight.objects.get(slug=night_id)
    ClubNight.objects.filter(pk=night.pk).update(counts=counts)
    note(night.pk, ["It counts again." if counts else "It no longer counts."], by=by)


def note(night: int, changes: Sequence[str], *, by: str, reason: str = "") -> None:
    ClubCorrection.objects.create(night_id=night, by=by, changes="\n".join(changes), reason=reason)


def store_results(night: ClubNight, results: Sequence[Result]) -> None:
    """In place of any that it had."""
    ClubResult.objects.filter(night=night).delete()
    ClubResult.objects.bulk_create(
        ClubResult(night=night, member_id=member, net=net, place=place, score=score, luck=luck)
        for member, net, place, score, luck in results
    )


def results_for(people: Sequence[Played], members: Sequence[int]) -> list[Result]:
    """One for each member. If they sat down twice, it is the sum."""
    results: dict[int, Result] = {}
    for member, person in zip(members, people, strict=True):
        net, luck = person.net, person.luck
        if earlier := results.get(member):
            net, luck = _sum(earlier.net, net), _sum(earlier.luck, luck)
        results[member] = Result(member, net=net, place=person.place, score=person.score, luck=luck)
    return list(results.values())


def _sum(one: int | None, other: int | None) -> int | None:
    return None if one is None and other is None else (one or 0) + (other or 0)


def _of(club: int) -> QuerySet[ClubNight]:
    """Without those of a game that has been taken off the site."""
    return ClubNight.objects.filter(club_id=club, leaderboard__in=all_leaderboards())


def _columns(typed: TypedNight) -> dict[str, Any]:
    return {
        "leaderboard": typed.leaderboard.key,
        "title": typed.title,
        "date": typed.date,
        "adds_debts": typed.adds_debts,
        "fingerprint": typed.fingerprint,
    }


def _results(nights: object) -> dict[int, list[Result]]:
    """By the night's row."""
    found = defaultdict(list)
    rows = ClubResult.objects.filter(night_id__in=nights)
    for row in rows.values_list("night_id", "member_id", "net", "place", "score", "luck"):
        found[row[0]].append(Result._make(row[1:]))
    return found


def _whole(rows: QuerySet[ClubNight]) -> list[Night]:
    nights = list(
        rows.annotate(
            is_corrected=Exists(ClubCorrection.objects.filter(night=OuterRef("pk"))),
            game_slug=F("game__slug"),
            in_play=F("game__in_play"),
        )
    )
    results = _results([night.pk for night in nights])
    return [
        Night(
            id=night.slug,
            leaderboard=all_leaderboards()[night.leaderboard],
            title=night.title,
            date=night.date,
            results=sorted(results[night.pk], key=lambda result: (-merit(result), result.member)),
            counts=night.counts,
            adds_debts=night.adds_debts,
            is_corrected=night.is_corrected,
            game_id=night.game_slug,
            in_play=bool(night.in_play),
            had_bots=night.had_bots,
        )
        for night in nights
    ]
