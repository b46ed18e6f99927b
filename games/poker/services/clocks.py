"""Clocks for real tables."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from django.utils.crypto import constant_time_compare, salted_hmac

from games.kit.errors import blame, require_between, require_choice
from games.kit.names import clean_names
from games.lobby.errors import Forbidden
from games.lobby.live import services as live
from games.lobby.live.records import Seat
from games.lobby.saved.records import SaveRequest
from games.poker.engine.tournament.clock import Clock
from games.poker.engine.tournament.config import MOST_PLAYERS, TournamentConfig
from games.poker.engine.tournament.seating import Chair
from games.poker.live.tournament import clock as driver
from games.poker.repository.codecs.tournaments import CLOCK_KIND, write_config

UNDO = "undo"


class ClockRequest(NamedTuple):
    """One press on the host's remote."""

    request: str
    name: str = ""
    chair: Chair = Chair(0, 0)
    """To move that player to."""
    deal: Mapping[str, int] = {}
    """To finish with: each player's share."""


def open_clock(config: TournamentConfig, names: Sequence[str], save_request: SaveRequest) -> str:
    require_between(len(names), 2, MOST_PLAYERS, field="names", what="The number of players")
    with blame("names"):
        seats = [Seat(name, closed=True) for name in clean_names(names)]
    setup = write_config(config.check())
    return live.start(
        "poker", CLOCK_KIND, title="Blind clock", setup=setup, seats=seats, save_request=save_request
    )


def ask(clock_id: str, visitor: int, version: int, asked: ClockRequest) -> None:
    """The version keeps a second tap, or a second host, from doing it twice."""
    actions = _actions(asked)
    if require_choice(asked.request, [*actions, UNDO], field="request") == UNDO:
        decide = partial(driver.undo, visitor=visitor)
    else:
        action, what = actions[asked.request]
        decide = partial(driver.act, visitor=visitor, action=action, what=what)
    live.move("poker", clock_id, version, decide, kind=CLOCK_KIND)


def _actions(asked: ClockRequest) -> dict[str, tuple[Callable[[Clock], None], str]]:
    """Each with what Undo calls it, if it can be undone."""
    name = asked.name

    def add(clock: Clock) -> None:
        with blame("name"):
            clock.register(clean_names([name])[0])

    return {
        "start": (Clock.start, "starting the clock"),
        "pause": (Clock.pause, ""),
        "resume": (Clock.resume, ""),
        "add_minute": (lambda clock: clock.add_time(60), "adding a minute"),
        "take_minute": (lambda clock: clock.add_time(-60), "taking a minute off"),
        "next_level": (lambda clock: clock.skip(1), "going to the next level"),
        "previous_level": (lambda clock: clock.skip(-1), "going back a level"),
        "draw_seats": (Clock.draw_seats, "drawing the seats again"),
        "add": (add, f"adding {name}"),
        "remove": (lambda clock: clock.remove(name), f"removing {name}"),
        "knock_out": (lambda clock: clock.knock_out(name), f"knocking {name} out"),
        "rebuy": (lambda clock: clock.rebuy(name), f"a rebuy for {name}"),
        "move": (lambda clock: clock.move(name, asked.chair), f"moving {name}"),
        "finish": (lambda clock: clock.finish(asked.deal), ""),
    }


def remote_key(clock_id: str) -> str:
    """Whoever has it can become a host, so only hosts are shown it."""
    return salted_hmac("poker clock", clock_id, algorithm="sha256").hexdigest()[:24]


def take_remote(clock_id: str, visitor: int, key: str) -> None:
    if not constant_time_compare(key, remote_key(clock_id)):
        raise Forbidden("That is not this clock's link for hosts. Scan its code again.")
    live.change(clock_id, partial(driver.add_host, visitor=visitor), game="poker", kind=CLOCK_KIND)
