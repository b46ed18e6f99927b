"""Moving, downloading and deleting all that a visitor has."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import timedelta

from django.contrib.auth.models import User
from django.core.serializers.json import DjangoJSONEncoder
from django.db import IntegrityError
from django.utils import timezone

from games.kit.errors import InvalidInput
from games.kit.words import counted, listed
from games.lobby.accounts.download import write_game, write_run
from games.lobby.accounts.repository import credentials, visitors
from games.lobby.clubs.download import write_club
from games.lobby.clubs.repository import clubs
from games.lobby.errors import NotFound
from games.lobby.live import repository as live
from games.lobby.live import seating
from games.lobby.records import Json
from games.lobby.registry import all_games, driver_of
from games.lobby.runs import repository as runs
from games.lobby.saved import repository as saved


def create(user: User, guest: int | None) -> bool:
    """Save a new account, with all that the guest had. False if its name has just been taken."""
    try:
        visitors.create_account(user, guest)
    except IntegrityError:
        return False
    return True


def is_taken(name: str) -> bool:
    """Whether an account has exactly this name."""
    return visitors.is_account_name(name)


def count_tokens(visitor: int | None) -> int:
    return credentials.count_tokens(visitor) if visitor else 0


def adopt(guest: int, user: int) -> None:
    """What the guest had becomes the account's, seats included.

    Where both have a seat and only one is allowed, the guest's stays, unless the guest is out.
    """
    if guest == (taker := visitors.of_user(user)):
        return
    for game_id in {*visitors.tables_of(guest)} & {*visitors.tables_of(taker)}:
        game = live.load(game_id)
        if (driver := driver_of(game.game, game.kind)).one_seat_each:
            _stand_up(game_id, guest if driver.is_out(game, guest) else taker)
    visitors.merge(
        guest,
        taker,
        lambda game, kind, state: driver_of(game, kind).with_visitor_replaced(state, guest, taker),
    )


def erase(visitor: int) -> None:
    """Delete a visitor. Games that somebody else keeps stay whole, with the name that they played under."""
    for game_id in visitors.tables_of(visitor):
        _stand_up(game_id, visitor)
    visitors.erase(visitor)


def idle_guests(days: int) -> list[int]:
    return visitors.guests_not_seen_since(timezone.now() - timedelta(days=days))


def describe(visitor: int) -> str:
    counts = {"saved game": visitors.count_games(visitor), "run": len(visitors.runs_of(visitor))}
    counts["club membership"] = len(clubs.of_visitor(visitor))
    for game in all_games():
        counts |= game.parts.visitor_data.counts(visitor)
    return listed([counted(count, noun) for noun, count in counts.items() if count]) or "nothing"


def download(visitor: int, account: Json | None) -> Iterator[str]:
    """One JSON object, in parts. It holds what the visitor may see, and no more."""
    lists: dict[str, Iterable[Json]] = {
        "games": _games(visitor),
        "runs": _runs(visitor),
        "clubs": map(write_club, clubs.of_visitor(visitor)),
    }
    for game in all_games():
        lists |= {
            f"{game.label}_{name}": rows for name, rows in game.parts.visitor_data.belongings(visitor).items()
        }

    def parts() -> Iterator[str]:
        yield f'{{"account": {_json(account)}'
        for name, rows in lists.items():
            yield f',\n"{name}": ['
            for number, row in enumerate(rows):
                comma = "," if number else ""
                yield f"{comma}\n{_json(row)}"
            yield "]"
        yield "}\n"

    return parts()


def _games(visitor: int) -> Iterator[Json]:
    for game_id in visitors.games_of(visitor):
        with suppress(NotFound):
            yield write_game(saved.read(game_id, visitor))


def _runs(visitor: int) -> Iterator[Json]:
    for run_id in visitors.runs_of(visitor):
        with suppress(NotFound):
            yield write_run(runs.read(run_id))


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder)


def _stand_up(game_id: str, visitor: int) -> None:
    with suppress(InvalidInput, NotFound):
        for number, seat in enumerate(live.load(game_id).seats):
            if seat.visitor == visitor and not seat.closed and not seat.bot:
                seating.hand_over(game_id, visitor, number, seating.OPEN)
