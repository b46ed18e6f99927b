"""Who is in a club, and under what name."""

from collections.abc import Iterable, Mapping, Sequence

from games.kit.errors import InvalidInput
from games.kit.names import name_key
from games.kit.words import quote
from games.lobby.clubs.records import MOST_NAMES, Club, Invited, Member, Names
from games.lobby.clubs.repository import clubs, members
from games.lobby.clubs.services.clubs import (
    changing,
    clean_name,
    organising,
    require_organiser,
    require_room,
    require_room_to_join,
)
from games.lobby.errors import NotFound
from games.lobby.throttling import limits


def all_of(club: Club) -> dict[int, Member]:
    """By their ids, in the order of their names."""
    return members.all_of(club.row)


def names_of(club: Club) -> Names:
    return members.names_of(club.row)


def latest_players_first(club: Club) -> list[str]:
    return members.latest_players_first(club.row)


def other_names(member: Member) -> list[str]:
    return members.other_names(member.id)


def has_history(member: Member) -> bool:
    return members.has_history(member.id)


def one_of(everybody: Mapping[int, Member], member: int) -> Member:
    if member not in everybody:
        raise NotFound("The club has no such member. They may have left, or been merged with another.")
    return everybody[member]


def invited(invitation: str, visitor: int | None) -> Invited:
    return clubs.invited(invitation, visitor)


def join(invitation: str, visitor: int, *, name: str, claim: int | None) -> str:
    """Join under a new name, or `claim` a plain one with its results. It gives the club's id."""
    limits.spend(limits.SAVES)
    with clubs.locked_for_guest(invitation, visitor) as club:
        if club.is_member:
            return club.id
        require_room_to_join(visitor)
        if claim is None:
            name, everybody = clean_name(name), members.all_of(club.row)
            if _named(club.plain_names, name):
                message = (
                    f"The club already knows somebody called {quote(name)}. If that is you, choose it above."
                )
                raise InvalidInput(message, code="duplicate_name", field="name")
            _require_free(everybody.values(), name)
            require_room(len(everybody) + 1, MOST_NAMES, "names")
            members.add(club.row, name, visitor)
        elif any(each.id == claim for each in club.plain_names):
            members.claim(claim, visitor)
        else:
            raise InvalidInput("Somebody has just claimed that name. If it is yours, tell an organiser.")
        return club.id


def add_names(club_id: str, visitor: int, typed: Sequence[str]) -> None:
    """Plain names. Any that the club has already are passed over."""
    if not typed:
        raise InvalidInput("Give a name to add.", field="names")
    require_room(len(typed), MOST_NAMES, "names")
    names = {name_key(name): name for name in map(clean_name, reversed(typed))}
    with organising(club_id, visitor) as club:
        known = {name_key(member.name) for member in members.all_of(club.row).values()}
        require_room(len(known | names.keys()), MOST_NAMES, "names")
        members.add_names(club.row, [name for key, name in reversed(names.items()) if key not in known])


def rename(club_id: str, visitor: int, member: int, name: str) -> None:
    name = clean_name(name)
    with changing(club_id, visitor) as club:
        if member != club.you.id:
            require_organiser(club)
        everybody = members.all_of(club.row)
        _require_free((each for each in everybody.values() if each.id != member), name)
        members.rename(one_of(everybody, member), name)


def set_organiser(club_id: str, visitor: int, member: int, *, is_organiser: bool) -> None:
    with organising(club_id, visitor) as club:
        everybody = members.all_of(club.row)
        if not one_of(everybody, member).has_device:
            raise InvalidInput("A plain name cannot organise. They have to join first.")
        if not is_organiser and not any(
            each.is_organiser for each in everybody.values() if each.id != member
        ):
            raise InvalidInput("A club needs an organiser. Make somebody else one first.")
        members.set_organiser(member, is_organiser)


def take_out(club_id: str, visitor: int, member: int) -> None:
    """Leave, or as an organiser, remove somebody. Their results and debts stay, under a plain name."""
    with changing(club_id, visitor) as club:
        if member != club.you.id:
            require_organiser(club)
        if member in members.all_of(club.row):  # Otherwise it is a second click.
            members.take_out(club.row, member)


def merge(club_id: str, visitor: int, *, gone: int, kept: int) -> None:
    """Two names are one person, who keeps the second."""
    with organising(club_id, visitor) as club:
        everybody = members.all_of(club.row)
        if kept not in everybody or kept == gone:
            raise InvalidInput("Choose the member who is the same person.", field="other")
        if gone not in everybody:
            return  # A second click.
        one, other = everybody[gone], everybody[kept]
        if one.has_device and other.has_device:
            raise InvalidInput(
                f"{one.name} and {other.name} have both joined, each on a device. "
                "Remove the one that is no longer used, and then merge them."
            )
        if night := members.night_with_both_placed(gone, kept):
            raise InvalidInput(
                f"{one.name} and {other.name} each have a place in {night}. "
                "If they are one person, correct that night first."
            )
        members.merge(one, other, by=club.you.name)


def _named(everybody: Iterable[Member], name: str) -> Member | None:
    return next((member for member in everybody if name_key(member.name) == name_key(name)), None)


def _require_free(others: Iterable[Member], name: str) -> None:
    if _named(others, name):
        message = f"Somebody in the club is already called {quote(name)}."
        raise InvalidInput(message, code="duplicate_name", field="name")
