"""One reading of a game in play, from which every visitor's view of it is made."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from django.utils import timezone

from games.lobby.chat import services as chat
from games.lobby.live.records import GameView, LiveGame, SeatView
from games.lobby.registry import driver_of


class Snapshot:
    def __init__(self, live: LiveGame) -> None:
        self.id, self.row, self.version = live.id, live.row, live.version
        self.away = live.away(timezone.now()) if live.in_play else frozenset()
        self._live = live
        self._driver = driver_of(live.game, live.kind)
        self._bots = self._driver.bots(live)
        self._has_room = live.in_play and self._driver.has_room(live)
        self._chat = chat.read(live)
        self._public_seats = [
            SeatView(
                number,
                seat.name,
                seat.bot,
                open=seat.open,
                closed=seat.closed,
                away=number in self.away,
                has_person=seat.visitor is not None,
            )
            for number, seat in enumerate(live.seats)
        ]
        self._views: dict[int | None, GameView[Any]] = {}

    def view_for(self, visitor: int | None) -> GameView[Any]:
        """All who have no part in the game share one view, a spectator's."""
        if visitor not in self._live.keepers:
            visitor = None
        if visitor not in self._views:
            self._views[visitor] = self._make_view(visitor)
        return self._views[visitor]

    @cached_property
    def _viewer(self) -> Callable[[Sequence[int]], Any]:
        return self._driver.viewer(self._live)

    def _make_view(self, visitor: int | None) -> GameView[Any]:
        live = self._live
        hosting = visitor is not None and self._driver.is_host(live, visitor)
        muted = self._chat.muted if self._chat and hosting else ()
        seats = list(self._public_seats)
        for number, seat in enumerate(live.seats):
            if seat.visitor is not None and (seat.visitor == visitor or seat.visitor in muted):
                seats[number] = seats[number]._replace(
                    yours=seat.visitor == visitor, muted=seat.visitor in muted
                )
        return GameView(
            id=live.id,
            game=live.game,
            kind=live.kind,
            title=live.title,
            setup=live.setup,
            version=live.version,
            in_play=live.in_play,
            hosting=hosting,
            seats=seats,
            bots=self._bots,
            can_drop=self._driver.can_drop,
            chat=chat.view_for(live, self._chat, visitor),
            view=self._viewer(live.seats_of(visitor)),
            has_room=self._has_room,
            moved_to=self._driver.moved_to(live, visitor) if visitor and live.parent_row else "",
        )
