"""What every tournament has, wherever its hands are played: entries, levels, places and prizes."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum

from games.kit.chance import Source, secure_source
from games.kit.errors import IllegalMove, InvalidInput
from games.kit.money import share_out
from games.kit.names import name_key
from games.kit.words import quote
from games.poker.engine.tournament import news
from games.poker.engine.tournament.config import MOST_PLAYERS, Level, TournamentConfig
from games.poker.engine.tournament.news import Announcement, News
from games.poker.engine.tournament.places import places_of, winnings
from games.poker.engine.tournament.seating import Chair, Seating
from games.poker.engine.tournament.suggestions import suggest_payouts
from games.poker.engine.tournament.timer import Timer


class Stage(StrEnum):
    REGISTERING = "registering"
    RUNNING = "running"
    PAUSED = "paused"
    FINISHED = "finished"


@dataclass
class Entrant:
    name: str
    chips: int
    """As of their last finished hand. At real tables nobody counts them."""
    bot: str = ""
    entries: int = 1
    """With their rebuys."""
    has_left: bool = False
    """For good. Their chips are blinded away."""
    last_chair: Chair | None = None
    """Where they were knocked out."""
    agreed_prize: int | None = None
    """Their share of a deal."""


@dataclass
class Tournament:
    """It reads no clock: whoever runs it calls `tick` before anything else."""

    config: TournamentConfig
    seating: Seating
    entrants: dict[str, Entrant] = field(default_factory=dict)
    """By name, in the order that they registered."""
    out: list[list[str]] = field(default_factory=list)
    """Those who have finished, in groups that tie, the best first."""
    stage: Stage = Stage.REGISTERING
    timer: Timer = field(default_factory=Timer)
    now: float = 0
    """The time of the last tick, in seconds."""
    news: list[News] = field(default_factory=list, compare=False)
    """What has happened since it was made or read."""
    source: Source = field(default=secure_source, compare=False)

    # How it stands.

    @property
    def level(self) -> Level:
        return self.config.levels[self.timer.level]

    @property
    def level_number(self) -> int:
        return self.config.number_of(self.timer.level)

    @property
    def players_left(self) -> int:
        return len(self.entrants) - sum(map(len, self.out))

    @property
    def still_in(self) -> list[Entrant]:
        places = self.places()
        return [entrant for entrant in self.entrants.values() if entrant.name not in places]

    @property
    def entries(self) -> int:
        return sum(entrant.entries for entrant in self.entrants.values())

    @property
    def is_timer_running(self) -> bool:
        return self.stage is Stage.RUNNING and self.players_left > 1

    @property
    def takes_players(self) -> bool:
        is_in_time = self.stage is Stage.REGISTERING or self._is_within(self.config.late_levels)
        return is_in_time and len(self.entrants) < MOST_PLAYERS

    @property
    def takes_rebuys(self) -> bool:
        return self._is_within(self.config.rebuy_levels)

    @property
    def payouts(self) -> tuple[Decimal, ...]:
        """There are no more of them than players."""
        players = max(len(self.entrants), 1)
        return (self.config.payouts or suggest_payouts(players))[:players]

    @property
    def prizes(self) -> list[int]:
        return share_out(self.config.buy_in * self.entries, self.payouts)

    def places(self) -> dict[str, int]:
        """Of those who have finished. A late entry or a rebuy moves them down."""
        return places_of(self.out, ahead=self.players_left)

    def winnings(self) -> dict[str, int]:
        """Of those who have finished."""
        agreed = {
            name: each.agreed_prize for name, each in self.entrants.items() if each.agreed_prize is not None
        }
        return winnings(self.out, self.prizes, ahead=self.players_left) | agreed

    def _is_within(self, levels: int) -> bool:
        return self.stage in (Stage.RUNNING, Stage.PAUSED) and max(self.level_number, 1) <= levels

    # The levels.

    def tick(self, now: float) -> None:
        seconds, self.now = max(now - self.now, 0), max(now, self.now)
        if self.is_timer_running:
            self._set_timer(self.timer.after(seconds, self.config.levels))

    def start(self) -> None:
        if self.stage is not Stage.REGISTERING:
            return
        if len(self.entrants) < 2:
            raise IllegalMove("A tournament needs at least two players.")
        self.stage = Stage.RUNNING
        self.news.append(news.LevelBegan(self.level_number, self.level.blinds))

    def pause(self) -> None:
        self._require_started()
        if self.stage is Stage.RUNNING:
            self.stage = Stage.PAUSED
            self.news.append(Announcement.PAUSED)

    def resume(self) -> None:
        self._require_started()
        if self.stage is Stage.PAUSED:
            self.stage = Stage.RUNNING
            self.news.append(Announcement.RESUMED)

    def change_structure(self, new: TournamentConfig) -> None:
        """Take its levels, payouts and last levels to enter. Play stays at the level with the same number."""
        old, number = self.config, self.level_number
        config = replace(
            old,
            levels=new.levels,
            payouts=new.payouts,
            late_levels=new.late_levels,
            rebuy_levels=new.rebuy_levels,
            most_rebuys=new.most_rebuys,
        ).check()
        if config == old:
            return
        if self.stage is not Stage.REGISTERING:
            self.timer = _same_place(self.timer, config, number=number, is_break=self.level.blinds is None)
        self.config = config
        self.news.append(Announcement.STRUCTURE_CHANGED)

    def _set_timer(self, timer: Timer) -> None:
        before, self.timer = self.timer.level, timer
        if timer.level != before:
            self.news.append(news.LevelBegan(self.level_number, self.level.blinds))

    # The players.

    def register(self, name: str, bot: str = "") -> None:
        if len(self.entrants) >= MOST_PLAYERS:
            raise IllegalMove(f"The tournament is full: it has {MOST_PLAYERS} players.")
        if name_key(name) in map(name_key, self.entrants):
            message = f"Somebody here is already called {quote(name)}."
            raise InvalidInput(message, code="duplicate_name", field="name")
        self.entrants[name] = Entrant(name, self.config.chips, bot)
        if not bot or self.stage is not Stage.REGISTERING:
            self.news.append(news.Registered(name))
        if self.seating.tables:
            self.news.append(news.Moved(name, *self.seating.seat(name, self.source)))

    def entrant(self, name: str) -> Entrant:
        if name not in self.entrants:
            raise InvalidInput(f"Nobody here is called {quote(name)}.", field="name")
        return self.entrants[name]

    def _rebuy(self, entrant: Entrant) -> None:
        """One who was out gets their old seat back, if it is free and at one of the shortest tables."""
        self.news.append(news.Rebought(entrant.name))
        if entrant.name in self.places():
            self.out = [
                rest for group in self.out if (rest := [name for name in group if name != entrant.name])
            ]
            chair = self.seating.seat(entrant.name, self.source, former=entrant.last_chair)
            if chair != entrant.last_chair:
                self.news.append(news.Moved(entrant.name, *chair))
        entrant.chips, entrant.entries = self.config.chips, entrant.entries + 1

    def _knock_out(self, order: list[list[str]]) -> None:
        self.out[:0] = order
        places, is_final = self.places(), not (self.takes_players or self.takes_rebuys)
        for group in reversed(order):
            self.news += [news.KnockedOut(name, places[name] if is_final else None) for name in group]

    def _finish(self, order: list[list[str]]) -> None:
        """`order` has all who are still in."""
        if self.players_left > 1:
            self.news.append(Announcement.ENDED_EARLY)
        self.out[:0] = order
        self.stage, self.seating.tables = Stage.FINISHED, {}

    def _require_started(self) -> None:
        if self.stage is Stage.REGISTERING:
            raise IllegalMove("The tournament has not started.")


def _same_place(timer: Timer, config: TournamentConfig, *, number: int, is_break: bool) -> Timer:
    """The timer in a new list of levels. If its own level has gone, the next one starts, or else the last."""
    for index, level in enumerate(config.levels):
        if (config.number_of(index), level.blinds is None) == (number, is_break):
            return replace(timer, level=index).after(0, config.levels)
        if config.number_of(index) > number:
            break
    return replace(timer, level=index, spent=0)
