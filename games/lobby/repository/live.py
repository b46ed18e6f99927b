"""Games in play. A move and its log commit together, guarded by the game's version."""

import json
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Max

from games.lobby.live.records import Change, Live, Seat
from games.lobby.models import HiddenState, LogEntry, Participant, SavedGame
from games.lobby.records import Draft, Saver
from games.lobby.repository import plain, saved

_GAME = """
    SELECT id, game, kind, title, setup, state, version, asked, due, in_play
    FROM lobby_savedgame JOIN lobby_hiddenstate ON game_id = id WHERE slug = %s"""
_PARTICIPANTS = "SELECT * FROM lobby_participant WHERE game_id = %s ORDER BY seat"


@transaction.atomic
def create(draft: Draft, saver: Saver, first: Change) -> str:
    game_id = saved.create(draft, saver)
    game = SavedGame.objects.get(slug=game_id)
    if game.version == 0:  # Otherwise a double click has already begun it.
        HiddenState.objects.create(game=game, state={})
        commit(load(game_id), first)
    return game_id


def pulse(game_id: str) -> tuple[int, datetime | None]:
    return _row("SELECT version, due FROM lobby_savedgame WHERE slug = %s", game_id)


def game_of(game_id: str) -> str:
    return str(_row("SELECT game FROM lobby_savedgame WHERE slug = %s", game_id)[0])


def load(game_id: str, game: str | None = None) -> Live:
    number, label, kind, title, setup, state, version, asked, due, in_play = _row(_GAME, game_id)
    if game not in (None, label):
        raise saved.missing()
    participants = list(Participant.objects.raw(_PARTICIPANTS, [number]))
    # If whoever opened the game has deleted it, the first player is its host.
    hosts = [saved.opener(participants), *(each.visitor_id for each in participants if each.seat is not None)]
    return Live(
        id=game_id,
        game=label,
        kind=kind,
        title=title,
        setup=json.loads(setup),
        seats=[Seat(p.name, p.visitor_id, p.bot, p.closed) for p in participants if p.seat is not None],
        host=next(filter(None, hosts), None),
        state=json.loads(state),
        version=version,
        asked=asked,
        due=due,
        in_play=in_play,
    )


@transaction.atomic
def commit(live: Live, change: Change) -> bool:
    """False, with nothing stored, if the game is no longer as it was loaded."""
    version = live.version + 1
    if not SavedGame.objects.filter(slug=live.id, version=live.version).update(
        version=version,
        asked=version if change.asks_anew else live.asked,
        due=change.due,
        in_play=not change.over,
        **saved.result_columns(change.result),
    ):
        return False

    (game,) = _row("SELECT id FROM lobby_savedgame WHERE slug = %s", live.id)
    HiddenState.objects.filter(game_id=game).update(state=change.state)
    if change.log:
        last = LogEntry.objects.filter(game_id=game).aggregate(last=Max("number"))["last"] or 0
        saved.append(game, change.log, after=last)
    for number, (before, seat) in enumerate(zip(live.seats, change.seats or live.seats, strict=True)):
        if before.visitor and before.visitor != seat.visitor:  # They took part, so it stays in their list.
            Participant.objects.get_or_create(game_id=game, seat=None, visitor_id=before.visitor)
        if seat != before:
            Participant.objects.filter(game_id=game, seat=number).update(
                name=seat.name, visitor_id=seat.visitor, bot=seat.bot, closed=seat.closed
            )
    for draft in change.saved:
        saved.create(draft, None)
    if change.over or not live.in_play:
        for number, score in enumerate(change.result.scores):
            Participant.objects.filter(game_id=game, seat=number).update(score=score)
    return True


def _row(sql: str, game_id: str) -> tuple[Any, ...]:
    if saved.is_id(game_id) and (found := plain.rows(sql, game_id)):
        return found[0]
    raise saved.missing()
