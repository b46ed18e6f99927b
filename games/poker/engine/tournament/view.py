"""A tournament as anybody may see it. It has no secrets."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple, Self

from games.poker.engine.table.config import Blinds
from games.poker.engine.tournament.config import TournamentConfig
from games.poker.engine.tournament.seating import Chair
from games.poker.engine.tournament.state import Stage, Tournament


class Standing(NamedTuple):
    name: str
    bot: str
    chips: int
    entries: int
    chair: Chair | None
    place: int | None
    prize: int
    """0 until they have a place, and nobody else can enter."""
    has_left: bool


@dataclass(frozen=True)
class TournamentView:
    config: TournamentConfig
    stage: Stage
    level: int
    """A place in the list of levels."""
    seconds_left: float | None
    """Of this level. None in the last."""
    is_timer_running: bool
    players: Sequence[Standing]
    """In the order that they registered."""
    players_left: int
    entries: int
    payouts: Sequence[Decimal]
    prizes: Sequence[int]
    takes_players: bool
    takes_rebuys: bool

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        chairs, places = tournament.seating.chairs, tournament.places()
        won = {} if tournament.takes_players or tournament.takes_rebuys else tournament.winnings()
        players = [
            Standing(
                name,
                entrant.bot,
                chips=entrant.chips,
                entries=entrant.entries,
                chair=chairs.get(name),
                place=places.get(name),
                prize=won.get(name, 0),
                has_left=entrant.has_left,
            )
            for name, entrant in tournament.entrants.items()
        ]
        return cls(
            config=tournament.config,
            stage=tournament.stage,
            level=tournament.timer.level,
            seconds_left=tournament.timer.seconds_left(tournament.config.levels),
            is_timer_running=tournament.is_timer_running,
            players=players,
            players_left=tournament.players_left,
            entries=tournament.entries,
            payouts=tournament.payouts,
            prizes=tournament.prizes,
            takes_players=tournament.takes_players,
            takes_rebuys=tournament.takes_rebuys,
        )

    @property
    def level_number(self) -> int:
        return self.config.number_of(self.level)

    @property
    def blinds(self) -> Blinds | None:
        """None in a break."""
        return self.config.levels[self.level].blinds

    @property
    def next_blinds(self) -> Blinds | None:
        return self.config.blinds_after(self.level)

    @property
    def seconds_to_break(self) -> float | None:
        """None if there is no break to come."""
        seconds = self.seconds_left or 0
        for level in self.config.levels[self.level + 1 :]:
            if level.blinds is None:
                return seconds
            seconds += level.seconds
        return None

    @property
    def pool(self) -> int:
        return sum(self.prizes)

    @property
    def average_stack(self) -> int:
        return round(self.entries * self.config.chips / self.players_left) if self.players_left else 0

    @property
    def ranked(self) -> list[Standing]:
        """Those who are in, by their chips, and then the rest by their places."""
        return sorted(self.players, key=lambda player: (player.place or 0, -player.chips))

    @property
    def still_in(self) -> list[Standing]:
        return [player for player in self.ranked if player.place is None]

    @property
    def tables(self) -> dict[int, list[Standing]]:
        """The players at each, in the order of their seats."""
        tables: dict[int, list[Standing]] = {}
        for chair, player in sorted((player.chair, player) for player in self.players if player.chair):
            tables.setdefault(chair.table, []).append(player)
        return tables
