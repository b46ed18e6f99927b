"""Moving, downloading and deleting all that a visitor has."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta

from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

from games.kit.errors import InvalidInput
from games.kit.words import counted, listed
from games.lobby.errors import NotFound
from games.lobby.live import seating
from games.lobby.records import Json
from games.lobby.registry import all_games, game_named
from games.lobby.repository import live, runs, saved, visitors


def adopt(guest: int, user: int) -> None:
    """What the guest had becomes the account's, seats included."""
    if guest == (taker := visitors.of_user(user)):
        return
    for game_id in {*visitors.tables_of(guest)} & {*visitors.tables_of(taker)}:
        if game_named(live.game_of(game_id)).dealer.one_seat_each:
            _stand_up(game_id, taker)
    visitors.merge(guest, taker, lambda game, state: game_named(game).dealer.renumbered(state, guest, taker))


def erase(visitor: int) -> None:
    """Games that somebody else keeps stay whole, with the name that the visitor played under."""
    for game_id in visitors.tables_of(visitor):
        _stand_up(game_id, visitor)
    visitors.erase(visitor)


def idle_guests(days: int) -> list[int]:
    return visitors.guests_not_seen_since(timezone.now() - timedelta(days=days))


def describe(visitor: int) -> str:
    counts = {"saved game": visitors.count_games(visitor), "run": len(visitors.runs_of(visitor))}
    for game in all_games():
        counts |= game.keeper.counts(visitor)
    return listed([counted(count, noun) for noun, count in counts.items() if count]) or "nothing"


def download(visitor: int, account: Json | None) -> Iterator[str]:
    """One JSON object, in parts. It holds what the visitor may see, and no more."""
    lists: dict[str, Iterable[Json]] = {"games": _games(visitor), "runs": _runs(visitor)}
    for game in all_games():
        lists |= {f"{game.label}_{name}": rows for name, rows in game.keeper.belongings(visitor).items()}

    def parts() -> Iterator[str]:
        yield f'{{"account": {_json(account)}'
        for name, rows in lists.items():
            yield f',\n"{name}": ['
            yield from (f"{',' * (number > 0)}\n{_json(row)}" for number, row in enumerate(rows))
            yield "]"
        yield "}\n"

    return parts()


def _games(visitor: int) -> Iterator[Json]:
    for game_id in visitors.games_of(visitor):
        with suppress(NotFound):
            yield asdict(saved.read(game_id, visitor))


def _runs(visitor: int) -> Iterator[Json]:
    for run_id in visitors.runs_of(visitor):
        with suppress(NotFound):
            yield asdict(runs.read(run_id))


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder)


def _stand_up(game_id: str, visitor: int) -> None:
    with suppress(InvalidInput, NotFound):
        for number, seat in enumerate(live.load(game_id).seats):
            if seat.visitor == visitor and not seat.closed and not seat.bot:
                seating.hand_over(game_id, visitor, number, seating.OPEN)
