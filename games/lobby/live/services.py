"""Starting, watching and moving."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from django.db import IntegrityError, InterfaceError, OperationalError
from django.utils import timezone

from games.kit.errors import IllegalMove, InvalidInput
from games.kit.names import clean_names
from games.kit.versions import NewerFormat
from games.lobby import compiling
from games.lobby.db import announcements
from games.lobby.errors import Busy, Forbidden, NotFound, Stale
from games.lobby.live import repository
from games.lobby.live.records import AWAY_AFTER, Change, GameView, LiveGame, Seat
from games.lobby.live.snapshot import Snapshot
from games.lobby.records import Json
from games.lobby.registry import driver_of, game_named
from games.lobby.saved.records import Draft, SaveRequest
from games.lobby.saved.services import clean_title, require_room
from games.lobby.throttling import limits

ATTEMPTS = 30
NOTE_PRESENCE_EVERY = timedelta(seconds=8)
_NOT_THE_GAMES_FAULT = (Busy, NotFound, IntegrityError, InterfaceError, OperationalError)
_REFUSALS = (InvalidInput, Forbidden, Stale)

logger = logging.getLogger(__name__)

_being_stepped: dict[str, object] = {}


def start(
    game: str, kind: str, title: str, setup: Json, seats: Sequence[Seat], save_request: SaveRequest
) -> str:
    """Store a new game, and return its id. The visitor of `save_request` is its host."""
    names = clean_names(seat.name for seat in seats)
    seats = [replace(seat, name=name) for seat, name in zip(seats, names, strict=True)]
    driver = driver_of(game, kind)
    first = driver.begin(kind, setup, seats)
    draft = Draft(
        game=game,
        kind=kind,
        format_version=game_named(game).format_version,
        title=title,
        names=names,
        setup=setup,
        log=[],
        result=first.result,
    )
    save_request = replace(save_request, title=clean_title(save_request.title))
    require_room(save_request.visitor)
    return repository.create(
        draft, save_request, replace(first, seats=first.seats or seats, outdates_moves=True)
    )


def require_room_to_host(visitor: int, kind: str, most: int) -> None:
    limits.require_room(lambda: repository.count_hosted(visitor, kind), most, f"{kind}s in play")


def game_and_kind(game_id: str) -> tuple[str, str]:
    return repository.game_and_kind(game_id)


def has_changed(game_id: str, version: int) -> bool:
    """Whether the game has moved on from `version`, or has a step due that nobody is making.

    It is one indexed read, since a page with no socket asks twice a second.
    """
    stored, due = repository.version_and_due(game_id)
    if stored != version:
        return True
    return due is not None and due <= timezone.now() and game_id not in _being_stepped


def view_of(game_id: str, visitor: int | None) -> GameView[Any]:
    """The game as this visitor may see it. If a step is due, such as a bot's move, it is made first."""
    return look(game_id, visitor).view_for(visitor)


def look(game_id: str, visitor: int | None) -> Snapshot:
    """The game, brought up to date because this visitor is looking at it."""
    live = _load(game_id)
    if visitor and live.in_play and live.seats_of(visitor):
        live = _note_presence(live, visitor)
    if _is_due(live) and not _waits_for_company(live):
        live = _step(live)
    snapshot = Snapshot(live)
    try:
        snapshot.view_for(visitor)
    except _REFUSALS:
        raise
    except Exception:
        if not _recover(live):
            raise
        return Snapshot(repository.load(game_id))
    return snapshot


def step_unwatched(game_id: str) -> datetime | None:
    """Make the step that is due, unless it waits for company. It gives the time to look again."""
    live = _load(game_id)
    if _is_due(live):
        if _waits_for_company(live):
            return None
        live = _step(live)
    return live.due


def _waits_for_company(live: LiveGame) -> bool:
    people = {number for number, seat in enumerate(live.seats) if seat.played_by(seat.visitor)}
    return people <= live.away(timezone.now()) and driver_of(live.game, live.kind).needs_company(live)


def _is_due(live: LiveGame) -> bool:
    return live.due is not None and live.due <= timezone.now()


def _note_presence(live: LiveGame, visitor: int) -> LiveGame:
    now, before = timezone.now(), live.seen.get(visitor)
    if before is None or before < now - NOTE_PRESENCE_EVERY:
        with suppress(OperationalError):  # With a full disk, pages can still be read.
            repository.mark_seen({(live.row, visitor)})
            if before is None or before <= now - AWAY_AFTER:
                announcements.announce(live.id)
    return replace(live, seen={**live.seen, visitor: now})


def _load(game_id: str, game: str | None = None, kind: str | None = None) -> LiveGame:
    """The game, once it has caught up with anybody who has deleted it or their account."""
    live = repository.load(game_id, game)
    compiling.require(live.game)
    if kind not in (None, live.kind):
        raise NotFound(f"That game is no {kind}.")
    driver = driver_of(live.game, live.kind)
    if live.in_play and driver.is_behind(live):
        _store(live, lambda live: driver.catch_up(live) if live.in_play else None)
        return repository.load(game_id, game)
    return live


def _store(live: LiveGame, decide: Callable[[LiveGame], Change | None]) -> bool:
    """Decide a change, and commit it. False if another got in first."""
    is_locked = driver_of(live.game, live.kind).changes_others(live)
    with repository.locked_with_family(live) if is_locked else nullcontext(live) as current:
        decided = decide(current)
        return decided is None or repository.commit(current, decided)


def _step(live: LiveGame) -> LiveGame:
    """The game after the step that is due. A step that must wait is left to the next who looks."""
    with _stepping(live.id) as first:
        if not first:
            return live
        try:
            _store(live, lambda live: driver_of(live.game, live.kind).step(live) if _is_due(live) else None)
        except (Busy, IntegrityError):  # No turn to think, or a player was deleted just now.
            return live
        except (NewerFormat, *_NOT_THE_GAMES_FAULT):
            raise
        except Exception:
            if not _recover(live):
                raise
    return repository.load(live.id)


def _recover(live: LiveGame) -> bool:
    """Get the game past the fault that is being handled, and log it. False if the game has no way past."""
    change = driver_of(live.game, live.kind).recover(live) if live.in_play else None
    if change is None:
        return False
    logger.exception("A fault in a game of %s, which goes on without that step", live.game)
    repository.commit(live, change)
    return True


@contextmanager
def _stepping(game_id: str) -> Iterator[bool]:
    """Claim a game's step within this process. It yields False if another thread has claimed it.

    This only spares watchers working out the same move. The version keeps a step from being stored twice.
    """
    claim = object()
    first = _being_stepped.setdefault(game_id, claim) is claim
    try:
        yield first
    finally:
        if first:
            del _being_stepped[game_id]


def change(
    game_id: str,
    decide: Callable[[LiveGame], Change | None],
    *,
    game: str | None = None,
    kind: str | None = None,
) -> None:
    """Store the change that `decide` returns, if any.

    `decide` runs again if another change got in first. Unless it `changes_others`, it runs in no transaction.
    """
    limits.spend(limits.MOVES)
    for _ in range(ATTEMPTS):
        live = _load(game_id, game, kind)
        try:
            if _store(live, decide):
                return
        except (*_REFUSALS, *_NOT_THE_GAMES_FAULT):
            raise
        except Exception as fault:
            if not _recover(live):
                raise
            raise IllegalMove("That could not be done, through a fault on our side.") from fault
    raise Busy("This game is changing too quickly. Try again.", 1)


def move(
    game: str,
    game_id: str,
    version: int,
    decide: Callable[[LiveGame], Change | None],
    *,
    kind: str | None = None,
) -> None:
    """Make a move that was chosen at `version`. If the game has moved on, it raises `Stale`."""

    def unless_stale(live: LiveGame) -> Change | None:
        require_fresh(live, version)
        return decide(live)

    change(game_id, unless_stale, game=game, kind=kind)


def require_fresh(live: LiveGame, version: int) -> None:
    if not live.oldest_valid_version <= version <= live.version:
        raise Stale("The game had already moved on, so that was not done.")
