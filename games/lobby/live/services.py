"""Starting, watching and moving."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from django.utils import timezone

from games.kit.names import clean_names
from games.lobby.errors import Busy, Forbidden, Stale
from games.lobby.live.records import Change, Glimpse, Live, Seat, SeatGlimpse
from games.lobby.records import Draft, Json, Saver
from games.lobby.registry import game_named
from games.lobby.repository import live as repository
from games.lobby.services import clean_title, require_room

ATTEMPTS = 30

_being_stepped: dict[str, object] = {}


def start(game: str, kind: str, title: str, setup: Json, seats: Sequence[Seat], saver: Saver) -> str:
    """The saver is the host."""
    names = clean_names(seat.name for seat in seats)
    seats = [replace(seat, name=name) for seat, name in zip(seats, names, strict=True)]
    dealer = game_named(game).dealer
    first = dealer.begin(kind, setup, seats)
    draft = Draft(game, kind, dealer.format_version, title, names, setup, [], first.result)
    saver = replace(saver, title=clean_title(saver.title))
    require_room(saver.visitor)
    return repository.create(draft, saver, replace(first, seats=first.seats or seats, asks_anew=True))


def play_again(game_id: str, visitor: int) -> str:
    """A new game for the same seats. All who ask get the same one."""
    live = repository.load(game_id)
    if visitor != live.host and all(seat.visitor != visitor for seat in live.seats):
        raise Forbidden("Only those who played this game can play it again.")
    seats = game_named(live.game).dealer.seats_again(live)
    saver = Saver(live.host or visitor, once=f"again {game_id}")
    return start(live.game, live.kind, live.title, live.setup, seats, saver)


def game_of(game_id: str) -> str:
    return repository.game_of(game_id)


def has_changed(game_id: str, version: int) -> bool:
    """One indexed read, since every open page asks twice a second."""
    stored, due = repository.pulse(game_id)
    return stored != version or (due is not None and due <= timezone.now() and game_id not in _being_stepped)


def glimpse(game_id: str, visitor: int | None) -> Glimpse:
    """The first to look after a step falls due makes that step. If it must wait, the next to look does."""
    live = repository.load(game_id)
    dealer = game_named(live.game).dealer
    if live.due is not None and live.due <= timezone.now():
        with _stepping(game_id) as first, suppress(Busy):
            if first:
                repository.commit(live, dealer.step(live))
                live = repository.load(game_id)

    known = visitor is not None
    seats = [
        SeatGlimpse(number, seat.name, seat.bot, seat.open, seat.closed, known and seat.visitor == visitor)
        for number, seat in enumerate(live.seats)
    ]
    return Glimpse(
        id=live.id,
        game=live.game,
        kind=live.kind,
        title=live.title,
        setup=live.setup,
        version=live.version,
        in_play=live.in_play,
        hosting=known and visitor == live.host,
        seats=seats,
        bots=dealer.bots(live),
        can_drop=dealer.can_drop,
        view=dealer.view(live, live.seats_of(visitor)),
    )


@contextmanager
def _stepping(game_id: str) -> Iterator[bool]:
    """The version keeps a step from being made twice.

    This only spares watchers thinking out the same move.
    """
    first = _being_stepped.setdefault(game_id, mark := object()) is mark
    try:
        yield first
    finally:
        if first:
            del _being_stepped[game_id]


def change(game_id: str, decide: Callable[[Live], Change | None], *, game: str | None = None) -> None:
    """Decide outside any transaction, and again if another change got in first."""
    for _ in range(ATTEMPTS):
        live = repository.load(game_id, game)
        decided = decide(live)
        if decided is None or repository.commit(live, decided):
            return
    raise Busy("This game is changing too quickly. Try again.", 1)


def move(game: str, game_id: str, version: int, decide: Callable[[Live], Change | None]) -> None:
    """A move made while looking at `version`. If the game has moved on, it changes nothing."""

    def unless_stale(live: Live) -> Change | None:
        if not live.asked <= version <= live.version:
            raise Stale(f"That move was for version {version:,}, and the game is at {live.version:,}.")
        return decide(live)

    change(game_id, unless_stale, game=game)
