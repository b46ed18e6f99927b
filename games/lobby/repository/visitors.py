"""Visitors as a whole: their accounts, and moving or removing all that they have."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, F, OuterRef

from games.lobby.models import Credential, HiddenState, Participant, Run, SavedGame, Visitor
from games.lobby.records import Json
from games.lobby.registry import all_games

AT_A_TIME = 200


def of_user(user: int) -> int:
    found = Visitor.objects.filter(user_id=user).values_list("pk", flat=True).first()
    return found or Visitor.objects.get_or_create(user_id=user)[0].pk


def has_account(visitor: int) -> bool:
    return Visitor.objects.filter(pk=visitor, user__isnull=False).exists()


def tables_of(visitor: int) -> list[str]:
    """The games in play in which they have a seat."""
    seats = Participant.objects.filter(visitor_id=visitor, seat__isnull=False, game__in_play=True)
    return sorted(set(seats.values_list("game__slug", flat=True)))


def games_of(visitor: int) -> Iterator[str]:
    places = Participant.objects.filter(visitor_id=visitor).order_by("game_id")
    return iter(dict.fromkeys(places.values_list("game__slug", flat=True)))


def runs_of(visitor: int) -> list[str]:
    return list(Run.objects.filter(visitor_id=visitor).values_list("slug", flat=True))


@transaction.atomic
def merge(giver: int, taker: int, renumbered: Callable[[str, Json], Json]) -> None:
    """`renumbered` takes a game's label and its hidden state."""
    theirs = Participant.objects.filter(visitor_id=giver)
    tables = SavedGame.objects.filter(pk__in=theirs.values("game_id"), in_play=True).order_by("pk")
    for pk, game in tables.select_for_update().values_list("pk", "game"):
        hidden = HiddenState.objects.filter(game_id=pk)
        hidden.update(state=renumbered(game, hidden.get().state))
        SavedGame.objects.filter(pk=pk).update(version=F("version") + 1)
    for each in all_games():
        each.keeper.hand_over(giver, taker)
    theirs.update(visitor_id=taker)
    Run.objects.filter(visitor_id=giver).update(visitor_id=taker)
    # The guest's cookie goes with its row, so that signing out leaves nothing open.
    Credential.objects.filter(visitor_id=giver, kind=Credential.Kind.TOKEN).update(visitor_id=taker)
    Visitor.objects.filter(pk=giver).delete()


def erase(visitor: int) -> None:
    """In short transactions, and the ways in last, so that one that is stopped can be asked for again."""
    for each in all_games():
        each.keeper.erase(visitor)
    theirs = Participant.objects.filter(visitor_id=visitor)
    while games := list(theirs.values_list("game_id", flat=True)[:AT_A_TIME]):
        _leave(games, visitor)
    with transaction.atomic():
        User.objects.filter(visitor=visitor).delete()
        Visitor.objects.filter(pk=visitor).delete()


def guests_not_seen_since(time: datetime) -> list[int]:
    return list(Visitor.objects.filter(user=None, seen__lt=time).order_by("pk").values_list("pk", flat=True))


def count_games(visitor: int) -> int:
    return Participant.objects.filter(visitor_id=visitor).values("game_id").distinct().count()


@transaction.atomic
def _leave(games: Sequence[int], visitor: int) -> None:
    rows = SavedGame.objects.filter(pk__in=games)
    list(rows.select_for_update().order_by("pk").values_list("pk"))
    Participant.objects.filter(game_id__in=games, visitor_id=visitor).update(visitor=None)
    rows.filter(in_play=True).update(version=F("version") + 1)
    rows.filter(~Exists(Participant.objects.filter(game=OuterRef("pk"), visitor__isnull=False))).delete()
