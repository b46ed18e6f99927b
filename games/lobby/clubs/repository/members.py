"""A club's members and plain names. Whoever changes them holds the club's lock."""

from collections.abc import Iterable

from django.db.models import Max, Q

from games.kit.names import name_key
from games.lobby.clubs.models import (
    ClubAlias,
    ClubCorrection,
    ClubGame,
    ClubMember,
    ClubNight,
    ClubPayment,
    ClubResult,
)
from games.lobby.clubs.records import Member, Names
from games.lobby.clubs.repository import clubs

OTHER_NAMES_KEPT = 50


def all_of(club: int) -> dict[int, Member]:
    """By their ids, in the order of their names."""
    members = map(clubs.to_member, ClubMember.objects.filter(club_id=club))
    return {member.id: member for member in sorted(members, key=lambda member: name_key(member.name))}


def names_of(club: int) -> Names:
    return Names(ClubMember.objects.filter(club_id=club).values_list("pk", "name"))


def latest_players_first(club: int) -> list[str]:
    members = ClubMember.objects.filter(club_id=club).annotate(last=Max("results__night_id", default=0))
    return list(members.order_by("-last", "pk").values_list("name", flat=True))


def other_names(member: int) -> list[str]:
    aliases = ClubAlias.objects.filter(member_id=member, is_outside_id=False).order_by("pk")
    return list(aliases.values_list("text", flat=True))


def add(club: int, name: str, visitor: int | None = None) -> None:
    ClubMember.objects.create(club_id=club, name=name, visitor_id=visitor)


def add_names(club: int, names: Iterable[str]) -> None:
    ClubMember.objects.bulk_create(ClubMember(club_id=club, name=name) for name in names)


def claim(member: int, visitor: int) -> None:
    ClubMember.objects.filter(pk=member).update(visitor_id=visitor, is_organiser=False)


def rename(member: Member, name: str) -> None:
    """The old name still counts for them, since a clock or a scorepad may have it."""
    ClubMember.objects.filter(pk=member.id).update(name=name)
    aliases = ClubAlias.objects.filter(member_id=member.id, is_outside_id=False)
    aliases.filter(text__in=[name, member.name]).delete()
    if name_key(name) != name_key(member.name):
        ClubAlias.objects.create(member_id=member.id, text=member.name)
    ClubAlias.objects.filter(
        pk__in=list(aliases.order_by("-pk").values_list("pk", flat=True)[OTHER_NAMES_KEPT:])
    ).delete()


def set_organiser(member: int, is_organiser: bool) -> None:
    ClubMember.objects.filter(pk=member).update(is_organiser=is_organiser)


def has_history(member: int) -> bool:
    payments = ClubPayment.objects.filter(Q(payer_id=member) | Q(payee_id=member))
    return ClubResult.objects.filter(member_id=member).exists() or payments.exists()


def take_out(club: int, member: int) -> None:
    """They stay as a plain name if they have a history. A club that nobody is left to see is deleted."""
    theirs = ClubMember.objects.filter(pk=member)
    if has_history(member):
        theirs.update(visitor=None, is_organiser=False)
    else:
        theirs.delete()
    staying = ClubMember.objects.filter(club_id=club, visitor__isnull=False)
    if (longest_standing := staying.first()) is None:
        clubs.delete(club)
    elif not staying.filter(is_organiser=True).exists():
        set_organiser(longest_standing.pk, True)


def night_with_both_placed(one: int, other: int) -> str | None:
    """The title and date of a night when they played against each other for a place."""
    theirs = ClubResult.objects.filter(member_id=one, place__isnull=False).values("night_id")
    night = ClubNight.objects.filter(pk__in=theirs, results__member_id=other).first()
    return f"{night.title}, on {night.date}" if night else None


def merge(gone: Member, kept: Member, *, by: str) -> None:
    """All that one has becomes the other's. Two results in one cash game are added together."""
    kept_results = ClubResult.objects.filter(member_id=kept.id)
    for extra in ClubResult.objects.filter(member_id=gone.id, night__in=kept_results.values("night_id")):
        result = kept_results.get(night_id=extra.night_id)
        result.net = (result.net or 0) + (extra.net or 0)
        if extra.luck is not None:
            result.luck = (result.luck or 0) + extra.luck
        result.save()
        extra.delete()
        changes = f"{gone.name} and {kept.name} were merged, and their results were added together."
        ClubCorrection.objects.create(night_id=extra.night_id, by=by, changes=changes)
    ClubResult.objects.filter(member_id=gone.id).update(member_id=kept.id)
    ClubPayment.objects.filter(payer_id=gone.id).update(payer_id=kept.id)
    ClubPayment.objects.filter(payee_id=gone.id).update(payee_id=kept.id)
    ClubPayment.objects.filter(payer_id=kept.id, payee_id=kept.id).delete()
    ClubAlias.objects.filter(member_id=gone.id).update(member_id=kept.id)
    ClubAlias.objects.create(member_id=kept.id, text=gone.name)
    leaving = ClubMember.objects.get(pk=gone.id)
    for game in ClubGame.objects.filter(club_id=leaving.club_id).iterator():
        if gone.id in game.members.values():
            game.members = {key: kept.id if each == gone.id else each for key, each in game.members.items()}
            game.save(update_fields=["members"])
    leaving.delete()
    if leaving.visitor_id:
        ClubMember.objects.filter(pk=kept.id).update(
            visitor_id=leaving.visitor_id, is_organiser=leaving.is_organiser
        )


def erase(visitor: int) -> None:
    """Take a visitor out of every club. The caller has begun a transaction."""
    for club in sorted(clubs.of_visitor(visitor), key=lambda club: club.row):
        if clubs.lock(club.row):
            take_out(club.row, club.you.id)


def hand_over(giver: int, taker: int) -> None:
    """A guest has signed in. In a club that has both, the guest's name stays as a plain one, to be merged."""
    already = {club.row: club.you for club in clubs.of_visitor(taker)}
    for club in sorted(clubs.of_visitor(giver), key=lambda club: club.row):
        if not clubs.lock(club.row):
            continue
        if club.row not in already:
            ClubMember.objects.filter(pk=club.you.id).update(visitor_id=taker)
            continue
        if club.you.is_organiser:
            set_organiser(already[club.row].id, True)
        take_out(club.row, club.you.id)
