"""Clubs and their seasons."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, timedelta
from itertools import zip_longest

from django.db import IntegrityError, transaction

from games.lobby.clubs import models
from games.lobby.clubs.models import ClubMember, ClubSeason
from games.lobby.clubs.records import Club, Invited, Member, Season
from games.lobby.db.transactions import queued_transaction
from games.lobby.errors import NotFound
from games.lobby.records import new_id
from games.lobby.saved.records import SaveRequest
from games.lobby.saved.repository import is_id

FIRST_SEASON = "Season 1"


def create(name: str, *, founder: str, minutes_behind_utc: int, save_request: SaveRequest) -> str:
    key = save_request.idempotency_key
    try:
        with transaction.atomic():
            club = models.Club.objects.create(
                name=name, minutes_behind_utc=minutes_behind_utc, idempotency_key=key
            )
            club.members.create(name=founder, visitor_id=save_request.visitor, is_organiser=True)
            club.seasons.create(name=FIRST_SEASON, starts=date.min)
            return club.slug
    except IntegrityError:
        if key and (twin := models.Club.objects.filter(idempotency_key=key).first()):
            return twin.slug
        raise


def of_visitor(visitor: int | None, **having: object) -> list[Club]:
    """The clubs that they are in, in the order that they joined."""
    if visitor is None:
        return []
    theirs = ClubMember.objects.filter(visitor_id=visitor, **having).select_related("club")
    return [_club(member) for member in theirs.defer("club__debts")]


def read(club_id: str, visitor: int | None) -> Club:
    if is_id(club_id) and (found := of_visitor(visitor, club__slug=club_id)):
        return found[0]
    raise NotFound("No such club is open to you. Only its members see a club, so ask one for an invitation.")


def of_game(game_id: str, visitor: int | None) -> Club | None:
    """The club that a game was started from, if the visitor is in it."""
    return next(iter(of_visitor(visitor, club__games__game__slug=game_id)), None)


def invited(invitation: str, visitor: int | None) -> Invited:
    club = models.Club.objects.filter(invitation=invitation).first() if is_id(invitation) else None
    if club is None:
        raise NotFound("This invitation does not work. It may have been renewed, so ask for the new link.")
    return Invited(
        row=club.pk,
        id=club.slug,
        name=club.name,
        plain_names=[to_member(member) for member in club.members.filter(visitor=None)],
        is_member=visitor is not None and club.members.filter(visitor_id=visitor).exists(),
    )


def lock(club: int) -> bool:
    """Until the transaction ends, nobody else changes the club. False if it has been deleted."""
    return bool(models.Club.objects.select_for_update().filter(pk=club).values_list("pk"))


@contextmanager
def locked(club_id: str, visitor: int) -> Iterator[Club]:
    """The club as it is now, in a transaction that a refusal undoes."""
    row = read(club_id, visitor).row
    with queued_transaction():
        lock(row)
        yield read(club_id, visitor)


@contextmanager
def locked_for_guest(invitation: str, visitor: int) -> Iterator[Invited]:
    row = invited(invitation, visitor).row
    with queued_transaction():
        lock(row)
        yield invited(invitation, visitor)


def rename(club: int, name: str) -> None:
    models.Club.objects.filter(pk=club).update(name=name)


def renew_invitation(club: int) -> None:
    models.Club.objects.filter(pk=club).update(invitation=new_id())


def delete(club: int) -> None:
    """Its games stay with their players."""
    models.ClubResult.objects.filter(night__club_id=club).delete()  # In one query, however many there are.
    models.Club.objects.filter(pk=club).delete()


def seasons(club: int) -> list[Season]:
    """The oldest first."""
    rows = list(ClubSeason.objects.filter(club_id=club))
    return [
        Season(row.pk, row.name, row.starts, later.starts - timedelta(1) if later else date.max, row.points)
        for row, later in zip_longest(rows, rows[1:])
    ]


def store_season(club: int, season: int | None, *, name: str, starts: date, points: Sequence[int]) -> None:
    """With no `season`, a new one."""
    ClubSeason(pk=season, club_id=club, name=name, starts=starts, points=list(points)).save()


def delete_season(club: int, season: int) -> None:
    ClubSeason.objects.filter(club_id=club, pk=season).delete()


def to_member(member: ClubMember) -> Member:
    return Member(member.pk, member.name, member.is_organiser, has_device=member.visitor_id is not None)


def _club(member: ClubMember) -> Club:
    return Club(
        row=member.club.pk,
        id=member.club.slug,
        name=member.club.name,
        invitation=member.club.invitation,
        minutes_behind_utc=member.club.minutes_behind_utc,
        you=to_member(member),
    )
