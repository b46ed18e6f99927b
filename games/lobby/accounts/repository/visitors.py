"""Visitors as a whole: their accounts, and moving or removing all that they have."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef

from games.lobby.clubs.repository import members as club_members
from games.lobby.db import announcements
from games.lobby.db.transactions import short_transaction
from games.lobby.models import (
    ChatLine,
    ChatMute,
    Credential,
    HiddenState,
    Participant,
    Run,
    SavedGame,
    Visitor,
)
from games.lobby.records import Json
from games.lobby.registry import all_games

AT_A_TIME = 200
RECENT_SEATS = 100


def of_user(user: int) -> int:
    found = Visitor.objects.filter(user_id=user).values_list("pk", flat=True).first()
    return found or Visitor.objects.get_or_create(user_id=user)[0].pk


@transaction.atomic
def create_account(user: User, guest: int | None) -> None:
    """Save a new user. A guest becomes the account's visitor as they are, so that nothing has to move."""
    user.save()
    if guest and Visitor.objects.filter(pk=guest, user=None).update(user=user):
        # So that signing out leaves nothing open.
        Credential.objects.filter(visitor_id=guest, kind=Credential.Kind.COOKIE).delete()


def is_account_name(name: str) -> bool:
    return User.objects.filter(username=name).exists()


def exists(visitor: int) -> bool:
    return Visitor.objects.filter(pk=visitor).exists()


def has_account(visitor: int) -> bool:
    return Visitor.objects.filter(pk=visitor, user__isnull=False).exists()


def account_name(visitor: int) -> str | None:
    return User.objects.filter(visitor=visitor).values_list("username", flat=True).first()


def recent_names(visitor: int) -> list[str]:
    """The names of the seats that they have had, but for “You”, from the newest game back."""
    seats = Participant.objects.filter(visitor_id=visitor, seat__isnull=False).exclude(name__iexact="you")
    return list(seats.order_by("-game_id", "seat").values_list("name", flat=True)[:RECENT_SEATS])


def tables_of(visitor: int) -> list[str]:
    """The games in play in which they have a seat."""
    seats = Participant.objects.filter(visitor_id=visitor, seat__isnull=False, game__in_play=True)
    return sorted(set(seats.values_list("game__slug", flat=True)))


def games_of(visitor: int) -> Iterator[str]:
    places = Participant.objects.filter(visitor_id=visitor).order_by("game_id")
    return iter(dict.fromkeys(places.values_list("game__slug", flat=True)))


def runs_of(visitor: int) -> list[str]:
    return list(Run.objects.filter(visitor_id=visitor).values_list("slug", flat=True))


def merge(giver: int, taker: int, with_visitor_replaced: Callable[[str, str, Json], Json]) -> None:
    """All that the giver has becomes the taker's. `with_visitor_replaced` takes a game, kind and state.

    It goes in short transactions, and the giver's cookie last, so that one that is stopped can be done again.
    """
    for each in all_games():
        each.parts.visitor_data.hand_over_most(giver, taker)
    finished = Participant.objects.filter(visitor_id=giver, game__in_play=False).values_list("pk", flat=True)
    while some := list(finished[: 10 * AT_A_TIME]):
        with short_transaction():
            Participant.objects.filter(pk__in=some).update(visitor_id=taker)
    _merge_the_rest(giver, taker, with_visitor_replaced)


@transaction.atomic
def _merge_the_rest(giver: int, taker: int, with_visitor_replaced: Callable[[str, str, Json], Json]) -> None:
    _lock(giver)
    theirs = Participant.objects.filter(visitor_id=giver)
    tables = SavedGame.objects.filter(pk__in=theirs.values("game_id"), in_play=True).order_by("pk")
    for pk, game, kind in tables.select_for_update().values_list("pk", "game", "kind"):
        hidden = HiddenState.objects.filter(game_id=pk)
        hidden.update(state=with_visitor_replaced(game, kind, hidden.get().state))
    announcements.players_changed(tables)
    for chat in (ChatLine.objects, ChatMute.objects):
        chat.filter(visitor_id=giver).update(visitor_id=taker)
    for each in all_games():
        each.parts.visitor_data.hand_over(giver, taker)
    club_members.hand_over(giver, taker)
    theirs.update(visitor_id=taker)
    Run.objects.filter(visitor_id=giver).update(visitor_id=taker)
    # The guest's cookie goes with its row, so that signing out leaves nothing open.
    Credential.objects.filter(visitor_id=giver, kind=Credential.Kind.TOKEN).update(visitor_id=taker)
    Visitor.objects.filter(pk=giver).delete()


def erase(visitor: int) -> None:
    """In short transactions, and the ways in last, so that one that is stopped can be asked for again."""
    for each in all_games():
        each.parts.visitor_data.erase(visitor)
    theirs = Participant.objects.filter(visitor_id=visitor)
    while games := list(theirs.values_list("game_id", flat=True)[:AT_A_TIME]):
        with short_transaction():
            _leave(games, visitor)
    with transaction.atomic():
        _lock(visitor)
        _leave(list(theirs.values_list("game_id", flat=True)), visitor)  # Any that they opened meanwhile.
        club_members.erase(visitor)
        User.objects.filter(visitor=visitor).delete()
        Visitor.objects.filter(pk=visitor).delete()


def guests_not_seen_since(time: datetime) -> list[int]:
    return list(Visitor.objects.filter(user=None, seen__lt=time).order_by("pk").values_list("pk", flat=True))


def count_games(visitor: int) -> int:
    return Participant.objects.filter(visitor_id=visitor).values("game_id").distinct().count()


def _lock(visitor: int) -> None:
    """Until the transaction ends, no new row can point at the visitor."""
    list(Visitor.objects.select_for_update().filter(pk=visitor).values_list("pk"))


def _leave(games: Sequence[int], visitor: int) -> None:
    rows = SavedGame.objects.filter(pk__in=games)
    list(rows.select_for_update().order_by("pk").values_list("pk"))
    Participant.objects.filter(game_id__in=games, visitor_id=visitor).update(visitor=None)
    announcements.players_changed(rows)
    is_kept = Exists(Participant.objects.filter(game=OuterRef("pk"), visitor__isnull=False))
    rows.filter(~is_kept, parent=None).delete()
