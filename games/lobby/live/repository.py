"""Games in play. A move and its log commit together, guarded by the game's version."""

import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import Exists, F, Max, OuterRef, Q, Value
from django.db.models.functions import Concat
from django.utils import timezone

from games.kit.versions import require_readable
from games.lobby.clubs.repository import games as club_games
from games.lobby.db import announcements, plain_sql
from games.lobby.db.transactions import queued_transaction
from games.lobby.live.records import Change, LiveGame, Seat
from games.lobby.models import ChatLine, HiddenState, LogEntry, Participant, SavedGame
from games.lobby.registry import game_named
from games.lobby.saved import repository as saved
from games.lobby.saved.records import Draft, SaveRequest

_GAME = """
    SELECT id, parent_id, game, format_version, kind, title, setup, state, version, asked, due, in_play,
    chat_is_public, club_id
    FROM lobby_savedgame JOIN lobby_hiddenstate hidden ON hidden.game_id = id
    LEFT JOIN lobby_clubgame club ON club.game_id = COALESCE(parent_id, id) WHERE slug = %s"""
_PARTICIPANTS = """
    SELECT seat, name, visitor_id, bot, closed, seen FROM lobby_participant
    WHERE game_id = %s ORDER BY seat, id"""
_ADVANCE = """
    UPDATE lobby_savedgame SET version = version + 1, asked = %s, due = %s, wake = %s, in_play = %s,
    result = %s, winners = %s, winning_hand = %s, preview = %s WHERE id = %s AND version = %s"""


class _Participant(NamedTuple):
    seat: int | None
    name: str
    visitor: int | None
    bot: str
    closed: bool
    seen: datetime | None


def create(
    draft: Draft, save_request: SaveRequest | None, first: Change, *, parent: int | None = None
) -> str:
    """Store a new game with its first change, and return its id."""
    parts = [saved.prepare(part) for part in first.saved]
    with transaction.atomic():
        game_id = saved.create(draft, save_request)
        game = SavedGame.objects.get(slug=game_id)
        if game.version == 0:  # Otherwise a double click has already begun it.
            if parent:
                SavedGame.objects.filter(pk=game.pk).update(parent_id=parent)
            HiddenState.objects.create(game=game, state={})
            if save_request and save_request.club:
                club_games.link(game_id, save_request.club)
            live = load(game_id)
            _commit(live, first, parts, club_games.prepare(live, first))
    return game_id


def version_and_due(game_id: str) -> tuple[int, datetime | None]:
    return _row("SELECT version, due FROM lobby_savedgame WHERE slug = %s", game_id)


def game_and_kind(game_id: str) -> tuple[str, str]:
    return _row("SELECT game, kind FROM lobby_savedgame WHERE slug = %s", game_id)


def count_hosted(visitor: int, kind: str) -> int:
    """The games of this kind in play that the visitor opened."""
    return Participant.objects.filter(
        visitor_id=visitor, seat=None, game__kind=kind, game__in_play=True
    ).count()


def in_play_for(visitor: int, game: str | None, most: int) -> list[str]:
    """The newest games in play that the visitor hosts or has sat in."""
    theirs = Participant.objects.filter(visitor_id=visitor).values("game_id")
    games = SavedGame.objects.filter(pk__in=theirs, in_play=True)
    return list((games.filter(game=game) if game else games).values_list("slug", flat=True)[:most])


def rematch_key(game_id: str) -> str:
    """The idempotency key of a game's rematch. A game, its rematch and theirs all give the same one."""
    own = saved.find(SavedGame.objects.only("idempotency_key"), game_id).idempotency_key or ""
    return " ".join(own.split()[:2]) if own.startswith("again ") else f"again {game_id}"


def in_play_with_key(*keys: str) -> str | None:
    games = SavedGame.objects.filter(idempotency_key__in=keys, in_play=True)
    return games.values_list("slug", flat=True).first()


def free_key(key: str, *, unless_kept_by: int, asked_from: str) -> None:
    """Make way for the next rematch, unless the key is that of another of the visitor's games in play."""
    theirs = Exists(Participant.objects.filter(game=OuterRef("pk"), visitor_id=unless_kept_by))
    done = SavedGame.objects.filter(Q(in_play=False) | Q(slug=asked_from) | ~theirs, idempotency_key=key)
    done.update(idempotency_key=Concat(Value(f"{key} "), "slug"))


def load(game_id: str, game: str | None = None) -> LiveGame:
    row, parent, label, format_version, kind, title, setup, state, *progress = _row(_GAME, game_id)
    version, oldest, due, in_play, chat_is_public, club = progress
    if game not in (None, label):
        raise saved.missing()
    require_readable(format_version, newest=game_named(label).format_version, what="This game")
    participants = [_Participant(*each) for each in plain_sql.rows(_PARTICIPANTS, row)]
    seated = [each for each in participants if each.seat is not None]
    # If whoever opened the game has deleted it, the first player is its host.
    opener = [each for each in participants if each.seat is None][:1]
    return LiveGame(
        id=game_id,
        game=label,
        kind=kind,
        title=title,
        setup=json.loads(setup),
        seats=[Seat(each.name, each.visitor, bot=each.bot, closed=each.closed) for each in seated],
        host=next((each.visitor for each in (*opener, *seated) if each.visitor and not parent), None),
        keepers={each.visitor for each in participants if each.visitor},
        state=json.loads(state),
        version=version,
        oldest_valid_version=oldest,
        due=due,
        in_play=in_play,
        row=row,
        seen={each.visitor: each.seen for each in seated if each.visitor and each.seen},
        chat_is_public=chat_is_public,
        parent_row=parent,
        club=club,
    )


@contextmanager
def locked_with_family(live: LiveGame) -> Iterator[LiveGame]:
    """The game as it is now, in a transaction that locks it with its parent, siblings and children."""
    root = live.parent_row or live.row
    with queued_transaction():
        if connection.features.has_select_for_update:  # On SQLite a transaction locks everything.
            family = SavedGame.objects.filter(Q(pk=root) | Q(parent_id=root, in_play=True)).order_by("pk")
            # Twice, since whoever held the parent may have added a child.
            for rows in (family.filter(pk=root), family):
                list(rows.select_for_update().values_list("pk"))
        yield load(live.id)


def commit(live: LiveGame, change: Change) -> bool:
    """Store the change. It gives False, with nothing stored, if the game is no longer as it was loaded."""
    return _commit(
        live, change, [saved.prepare(part) for part in change.saved], club_games.prepare(live, change)
    )


@queued_transaction()
def _commit(
    live: LiveGame, change: Change, parts: Sequence[saved.Prepared], for_club: club_games.ClubUpdate | None
) -> bool:
    game, result = live.row, saved.result_columns(change.result)
    updated = plain_sql.write(
        _ADVANCE,
        live.version + 1 if change.outdates_moves else live.oldest_valid_version,
        change.due,
        change.due,
        not change.over,
        result["result"],
        result["winners"],
        result["winning_hand"],
        None if result["preview"] is None else _json(result["preview"]),
        game,
        live.version,
    )
    if not updated:
        return False

    plain_sql.write("UPDATE lobby_hiddenstate SET state = %s WHERE game_id = %s", _json(change.state), game)
    if change.log:
        last = LogEntry.objects.filter(game_id=game).aggregate(last=Max("number"))["last"] or 0
        saved.append(game, change.log, after=last)
    if change.seats is not None:
        _store_seats(game, live.seats, change.seats)
    for visitor in change.keepers:
        _keep_in_list(game, visitor)
    if for_club:
        club_games.store(live, for_club)
    for draft, first in change.children:
        create(draft, None, first, parent=game)
    for other, its_change in change.others:
        if not commit(other, its_change):
            transaction.set_rollback(True)
            return False
    for part in parts:
        saved.store(part, None)
    for game_id, log in change.extended:
        saved.extend(game_id, log)
    if change.over or not live.in_play:
        for number, score in enumerate(change.result.scores):
            Participant.objects.filter(game_id=game, seat=number).update(score=score)
        ChatLine.objects.filter(game_id=game).delete()
    announcements.announce(live.id)
    return True


def _store_seats(game: int, old_seats: Sequence[Seat], new_seats: Sequence[Seat]) -> None:
    def columns(seat: Seat) -> dict[str, Any]:
        return {"name": seat.name, "visitor_id": seat.visitor, "bot": seat.bot, "closed": seat.closed}

    staying = {seat.visitor for seat in new_seats}
    for seat in old_seats:
        if seat.visitor and seat.visitor not in staying:  # They took part, so it stays in their list.
            _keep_in_list(game, seat.visitor)
    for number, (before, seat) in enumerate(zip(old_seats, new_seats, strict=False)):
        if seat != before:
            Participant.objects.filter(game_id=game, seat=number).update(**columns(seat))
    if len(new_seats) != len(old_seats):
        added = enumerate(new_seats[len(old_seats) :], len(old_seats))
        Participant.objects.bulk_create(
            Participant(game_id=game, seat=at, **columns(seat)) for at, seat in added
        )
        Participant.objects.filter(game_id=game, seat__gte=len(new_seats)).delete()
        SavedGame.objects.filter(pk=game).update(players=len(new_seats))


def _keep_in_list(game: int, visitor: int) -> None:
    """Not `get_or_create`: somebody who kept the game both as a guest and signed in has two such rows."""
    if not Participant.objects.filter(game_id=game, seat=None, visitor_id=visitor).exists():
        Participant.objects.create(game_id=game, seat=None, visitor_id=visitor)


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _row(sql: str, game_id: str) -> tuple[Any, ...]:
    if saved.is_id(game_id) and (found := plain_sql.rows(sql, game_id)):
        return found[0]
    raise saved.missing()


def next_to_wake(most: int) -> list[tuple[str, datetime]]:
    """The games that the scheduler is to look at, each with its time, the earliest first."""
    return plain_sql.rows(
        "SELECT slug, wake FROM lobby_savedgame WHERE wake IS NOT NULL ORDER BY wake LIMIT %s", most
    )


def move_wake(game_id: str, *, old: datetime, new: datetime | None) -> bool:
    """Change when a game is to be woken. False if a move or another server has changed it first."""
    sql = "UPDATE lobby_savedgame SET wake = %s WHERE slug = %s AND wake = %s"
    return bool(plain_sql.write(sql, new, game_id, old))


def mark_seen(present: Collection[tuple[int, int]]) -> None:
    """Note that these visitors have these games open. Each is a game's row and a visitor."""
    seats = Participant.objects.filter(game_id__in={row for row, _ in present}, seat__isnull=False)
    found = seats.order_by().values_list("pk", "game_id", "visitor_id")
    theirs = Participant.objects.filter(
        pk__in=[pk for pk, row, visitor in found if (row, visitor) in present]
    )
    with transaction.atomic():
        # Waiting for a row that a move holds could deadlock, and there will be another chance.
        free = theirs.order_by().select_for_update(skip_locked=True).values("pk")
        Participant.objects.filter(pk__in=free).update(seen=timezone.now())


def wake_if_waiting(rows: Collection[int]) -> None:
    """Have the scheduler look again at those of these games whose step was left to wait for company."""
    SavedGame.objects.filter(pk__in=rows, wake=None, due__isnull=False).update(wake=F("due"))
