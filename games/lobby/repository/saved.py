"""Saved games and their round logs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import zip_longest
from typing import Any, TypeVar

from django.core.paginator import Paginator
from django.db import IntegrityError, transaction
from django.db.models import Avg, Count, Exists, F, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from games.lobby.errors import Forbidden, NotFound
from games.lobby.models import LogEntry, Participant, SavedGame, Visitor
from games.lobby.records import (
    Audience,
    Draft,
    Event,
    Filters,
    Page,
    Record,
    Result,
    Saver,
    Scores,
    Summary,
    new_id,
)
from games.lobby.registry import game_named

MOST_NAMES = 100

Row = TypeVar("Row")


def create(draft: Draft, saver: Saver | None) -> str:
    """Store a game whole, or not at all, and return its id. With no saver, only its players keep it."""
    once = saver.once if saver else None
    if draft.visitors:  # One may have deleted their account in the middle of a hand.
        here = set(
            Visitor.objects.filter(pk__in=[each for each in draft.visitors if each]).values_list(
                "pk", flat=True
            )
        )
        draft = replace(draft, visitors=[each if each in here else None for each in draft.visitors])
    try:
        with transaction.atomic():
            game = SavedGame.objects.create(
                slug=draft.id or new_id(),
                game=draft.game,
                kind=draft.kind,
                title=(saver.title if saver else "") or draft.title,
                format_version=draft.format_version,
                setup=draft.setup,
                players=len(draft.names),
                once=once,
                **result_columns(draft.result),
            )
            seats = [
                Participant(game=game, seat=seat, name=name, visitor_id=visitor)
                for seat, (name, visitor) in enumerate(zip_longest(draft.names, draft.visitors))
            ]
            keepers = [Participant(game=game, visitor_id=saver.visitor)] if saver else []
            Participant.objects.bulk_create(seats + keepers)
            append(game.pk, draft.log, after=0)
            game_named(draft.game).keeper.saved(draft, game)
    except IntegrityError:
        # A double click: the other request saved it first.
        if once and (twin := SavedGame.objects.filter(once=once).first()):
            return twin.slug
        raise
    return game.slug


def append(game: int, log: Sequence[Event], *, after: int) -> None:
    rows = (LogEntry(game_id=game, number=n, **vars(event)) for n, event in enumerate(log, after + 1))
    LogEntry.objects.bulk_create(rows, batch_size=1000)


def read(game_id: str, visitor: int | None) -> Record:
    game = find(SavedGame.objects.all(), game_id)
    participants = list(game.participants.all())
    own = [each for each in participants if visitor is not None and each.visitor_id == visitor]
    seen = Q(audience=Audience.ALL) | Q(audience=Audience.SEAT, seat__in=[each.seat for each in own])
    return Record(
        summary=_summary(game),
        format_version=game.format_version,
        names=[each.name for each in participants if each.seat is not None],
        setup=game.setup,
        log=[Event(row.kind, row.data, Audience(row.audience), row.seat) for row in game.log.filter(seen)],
        mine=bool(own),
        may_rename=bool(own) and opener(participants) in (None, visitor),
    )


def list_for(visitor: int, filters: Filters, page: int, per_page: int, unlisted: Sequence[str] = ()) -> Page:
    games = _games_of(visitor).defer("setup")
    games = games.filter(kind=filters.kind) if filters.kind else games.exclude(kind__in=unlisted)
    if filters.game:
        games = games.filter(game=filters.game)
    if filters.winning_hand:
        games = games.filter(winning_hand=filters.winning_hand)
    if filters.players:
        games = games.filter(players=filters.players)
    if filters.days:
        games = games.filter(created__gte=timezone.now() - timedelta(days=filters.days))
    if text := filters.search:
        played = Participant.objects.filter(game=OuterRef("pk"), name__icontains=text)
        games = games.filter(Q(title__icontains=text) | Q(result__icontains=text) | Exists(played))
    found = Paginator(games, per_page).get_page(page)
    return Page(
        [_summary(game) for game in found], found.number, found.paginator.num_pages, found.paginator.count
    )


def count_kept(visitor: int) -> int:
    """The games that they saved or started."""
    return Participant.objects.filter(visitor_id=visitor, seat=None).count()


def scores_by_name(game: str, visitor: int | None = None) -> list[Scores]:
    """The best first, over a visitor's games or everybody's."""
    games = (SavedGame.objects.all() if visitor is None else _games_of(visitor)).filter(game=game)
    names = Participant.objects.filter(game__in=games, score__isnull=False).values("name")
    rows = names.annotate(games=Count("pk"), best=Max("score"), average=Avg("score")).order_by(
        "-best", "name"
    )
    return [Scores(**row) for row in rows[:MOST_NAMES]]


@transaction.atomic
def rename(game_id: str, visitor: int, title: str) -> None:
    game = find(_games_of(visitor).select_for_update(), game_id)
    if opener(game.participants.all()) not in (None, visitor):
        raise Forbidden("Only the host can rename this game.")
    game.title = title
    game.save(update_fields=["title"])


@transaction.atomic
def delete(game_id: str, visitor: int) -> None:
    """Take the game off this visitor's list. It goes for good with the last visitor who keeps it."""
    game = find(_games_of(visitor).select_for_update(), game_id)
    game_named(game.game).keeper.dropped(game, visitor)
    game.participants.filter(visitor_id=visitor).update(visitor=None)
    if not game.participants.exclude(visitor=None).exists():
        game.delete()
    elif game.in_play:  # A seat has come free, and open pages should show it.
        SavedGame.objects.filter(pk=game.pk).update(version=F("version") + 1)


def opener(participants: Iterable[Participant]) -> int | None:
    """The visitor who saved or opened the game, unless they have deleted it."""
    first = min((each for each in participants if each.seat is None), key=lambda each: each.pk, default=None)
    return first.visitor_id if first else None


def _games_of(visitor: int) -> QuerySet[SavedGame]:
    return SavedGame.objects.filter(pk__in=Participant.objects.filter(visitor_id=visitor).values("game_id"))


def find(rows: QuerySet[Any, Row], slug: str, what: str = "saved game") -> Row:
    row = rows.filter(slug=slug).first() if is_id(slug) else None
    if row is None:
        raise missing(what)
    return row


def is_id(slug: str) -> bool:
    return bool(re.fullmatch(r"[\w-]{22}", slug, re.ASCII))


def missing(what: str = "saved game") -> NotFound:
    return NotFound(f"No such {what} is open to you. It may have been deleted, or its link cut short.")


def result_columns(result: Result) -> dict[str, object]:
    return {
        "result": result.text,
        "winners": "\n".join(result.winners),
        "winning_hand": result.winning_hand,
        "preview": result.preview,
    }


def _summary(game: SavedGame) -> Summary:
    result = Result(game.result, game.winners.splitlines(), game.winning_hand, game.preview)
    return Summary(
        game.slug, game.game, game.kind, game.title, game.players, result, game.created, game.in_play
    )
