"""Saved games and their round logs."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import zip_longest
from typing import Any, NamedTuple, TypeVar

from django.core.paginator import Paginator
from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from games.kit.versions import require_readable
from games.lobby.accounts.visitor_data import AfterSaving
from games.lobby.db import announcements
from games.lobby.errors import Forbidden, NotFound
from games.lobby.models import LogEntry, Participant, SavedGame, Visitor
from games.lobby.records import new_id
from games.lobby.registry import game_named
from games.lobby.saved.records import (
    Audience,
    Draft,
    Event,
    Filters,
    Page,
    Record,
    Result,
    SaveRequest,
    Summary,
)

Row = TypeVar("Row")


class Prepared(NamedTuple):
    """A game that is ready to be stored in a short transaction."""

    draft: Draft
    created: datetime
    after_saving: AfterSaving | None


def prepare(draft: Draft) -> Prepared:
    created = timezone.now()
    return Prepared(draft, created, game_named(draft.game).parts.visitor_data.prepare(draft, created))


def create(draft: Draft, save_request: SaveRequest | None) -> str:
    """Store a game whole, or not at all, and return its id. With no request, only its players keep it."""
    return store(prepare(draft), save_request)


def store(prepared: Prepared, save_request: SaveRequest | None) -> str:
    key = save_request.idempotency_key if save_request else None
    try:
        with transaction.atomic():
            return _insert(prepared, save_request).slug
    except IntegrityError:
        # A double click: the other request saved it first.
        if key and (twin := SavedGame.objects.filter(idempotency_key=key).first()):
            return twin.slug
        raise


def _insert(prepared: Prepared, save_request: SaveRequest | None) -> SavedGame:
    draft = prepared.draft
    game = SavedGame.objects.create(
        slug=draft.id or new_id(),
        game=draft.game,
        kind=draft.kind,
        title=(save_request.title if save_request else "") or draft.title,
        format_version=draft.format_version,
        setup=draft.setup,
        players=len(draft.names),
        created=prepared.created,
        idempotency_key=save_request.idempotency_key if save_request else None,
        **result_columns(draft.result),
    )
    # A player may have deleted their account in the middle of a hand.
    played = Visitor.objects.filter(pk__in=[each for each in draft.visitors if each])
    present = set(played.values_list("pk", flat=True))
    participants = [
        Participant(game=game, seat=seat, name=name, visitor_id=visitor if visitor in present else None)
        for seat, (name, visitor) in enumerate(zip_longest(draft.names, draft.visitors))
    ]
    if save_request:
        participants.append(Participant(game=game, visitor_id=save_request.visitor))
    Participant.objects.bulk_create(participants)
    append(game.pk, draft.log, after=0)
    if prepared.after_saving:
        prepared.after_saving(game, present)
    return game


def append(game: int, log: Sequence[Event], *, after: int) -> None:
    """Add entries to a game's log. `after` is the number of its last one."""
    rows = (
        LogEntry(
            game_id=game,
            number=number,
            kind=event.kind,
            data=event.data,
            audience=event.audience,
            seat=event.seat,
        )
        for number, event in enumerate(log, after + 1)
    )
    LogEntry.objects.bulk_create(rows, batch_size=1000)


def extend(game_id: str, log: Sequence[Event]) -> None:
    """Add public entries to a game that is saved, unless it has been deleted."""
    if game := SavedGame.objects.filter(slug=game_id).first():
        append(game.pk, log, after=log_length(game_id))
        game_named(game.game).parts.visitor_data.extended(game, log)


def read(game_id: str, visitor: int | None) -> Record:
    record, entries = _open(game_id, visitor)
    rows = entries.values_list("kind", "data", "audience", "seat")
    return replace(
        record,
        log=[
            Event(kind, data, audience=Audience(audience), seat=seat) for kind, data, audience, seat in rows
        ],
    )


def read_with_raw_log(game_id: str, visitor: int | None) -> tuple[Record, str]:
    """The game without its log, and the log as a JSON list of each entry's kind, seat and data."""
    record, entries = _open(game_id, visitor)
    rows = entries.values_list("kind", "seat", Cast("data", TextField()))
    written = (
        f'{{"kind":{json.dumps(kind)},"seat":{json.dumps(seat)},"data":{data}}}'
        for kind, seat, data in rows.iterator()
    )
    return record, f"[{','.join(written)}]"


def log_length(game_id: str) -> int:
    if not is_id(game_id):
        return 0
    last = LogEntry.objects.filter(game__slug=game_id).order_by("-number").values_list("number", flat=True)
    return last.first() or 0


def _open(game_id: str, visitor: int | None) -> tuple[Record, QuerySet[LogEntry]]:
    """The game without its log, and the entries that the visitor may see."""
    game = find(SavedGame.objects.all(), game_id)
    require_readable(game.format_version, newest=game_named(game.game).format_version, what="This game")
    participants = list(game.participants.all())
    own = [each for each in participants if visitor is not None and each.visitor_id == visitor]
    seen = Q(audience=Audience.ALL) | Q(audience=Audience.SEAT, seat__in=[each.seat for each in own])
    is_listed = bool(own) and game.parent_id is None
    record = Record(
        summary=_summary(game),
        format_version=game.format_version,
        names=[each.name for each in participants if each.seat is not None],
        setup=game.setup,
        log=[],
        mine=is_listed,
        may_rename=is_listed and opener(participants) in (None, visitor),
    )
    return record, game.log.filter(seen)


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
        games=[_summary(game) for game in found],
        number=found.number,
        pages=found.paginator.num_pages,
        total=found.paginator.count,
    )


def count_kept(visitor: int) -> int:
    """How many games the visitor saved or started."""
    return Participant.objects.filter(visitor_id=visitor, seat=None).count()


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
    game_named(game.game).parts.visitor_data.dropped(game, visitor)
    game.participants.filter(visitor_id=visitor).update(visitor=None)
    announcements.players_changed(SavedGame.objects.filter(pk=game.pk))
    if not game.participants.exclude(visitor=None).exists():
        game.delete()


def opener(participants: Iterable[Participant]) -> int | None:
    """The visitor who saved or opened the game, unless they have deleted it."""
    first = min((each for each in participants if each.seat is None), key=lambda each: each.pk, default=None)
    return first.visitor_id if first else None


def _games_of(visitor: int) -> QuerySet[SavedGame]:
    """But for those that another game runs, which are listed, renamed and deleted only as part of it."""
    theirs = Participant.objects.filter(visitor_id=visitor).values("game_id")
    return SavedGame.objects.filter(pk__in=theirs, parent=None)


def find(rows: QuerySet[Any, Row], slug: str, what: str = "saved game") -> Row:
    row = rows.filter(slug=slug).first() if is_id(slug) else None
    if row is None:
        raise missing(what)
    return row


def is_id(slug: str) -> bool:
    return bool(re.fullmatch(r"[\w-]{22}", slug, re.ASCII))


def missing(what: str = "saved game") -> NotFound:
    return NotFound(f"No such {what} is open to you. It may have been deleted, or its link cut short.")


def result_columns(result: Result) -> dict[str, Any]:
    return {
        "result": result.text,
        "winners": "\n".join(result.winners),
        "winning_hand": result.winning_hand,
        "preview": result.preview,
    }


def _summary(game: SavedGame) -> Summary:
    result = Result(
        text=game.result,
        winners=game.winners.splitlines(),
        winning_hand=game.winning_hand,
        preview=game.preview,
    )
    return Summary(
        id=game.slug,
        game=game.game,
        kind=game.kind,
        title=game.title,
        players=game.players,
        result=result,
        created=game.created,
        in_play=game.in_play,
    )
