"""A tournament that is played here. Each table tells it of a hand, and it says who moves and who deals."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import count

from games.kit.errors import IllegalMove
from games.kit.names import name_key
from games.poker.engine.tournament import news
from games.poker.engine.tournament.news import Announcement
from games.poker.engine.tournament.places import finishing_order
from games.poker.engine.tournament.state import Entrant, Stage, Tournament

LAST_CHANCE_SECONDS = 30
"""When one player is left, those who could rebuy have so long to do it."""
ABANDONED_SECONDS = 6 * 3600
"""Past the end of the last level. Players who are all away could trade its blinds for ever."""
SECONDS_A_HAND = 30
"""What a hand counts for on the timer, when it is played with no pauses."""


class Hold(StrEnum):
    """Why a table is not dealing."""

    BREAK = "break"
    HAND_FOR_HAND = "hand_for_hand"
    PLAYERS = "players"
    LAST_CHANCE = "last_chance"
    TURN = "turn"
    """It is paused, or other tables go first."""


@dataclass
class OnlineTournament(Tournament):
    is_hand_for_hand: bool = False
    just_broke: list[dict[str, int]] = field(default_factory=list)
    """Those who have yet to be given places: each table's, with the stacks that they began the hand with."""
    last_chance_ends: float | None = None

    @property
    def people_left(self) -> int:
        return len([each for each in self.still_in if not each.bot and not each.has_left])

    def may_rebuy(self, entrant: Entrant) -> bool:
        has_had_all = 0 < self.config.most_rebuys < entrant.entries
        is_barred = entrant.bot or entrant.has_left or has_had_all
        return self.takes_rebuys and not is_barred and entrant.name in self.places()

    def hold_on(self, table: int) -> Hold | None:
        if self.seating.tables[table].in_hand:
            return None
        if self.players_left == 1:
            return Hold.LAST_CHANCE
        if self.level.blinds is None:
            return Hold.BREAK
        if self.seating.is_too_short(table):
            return Hold.PLAYERS
        return Hold.HAND_FOR_HAND if self.is_hand_for_hand else Hold.TURN

    def next_due(self) -> float | None:
        """When something next happens by itself."""
        if self.stage is not Stage.RUNNING:
            return None
        seconds = self.timer.seconds_left(self.config.levels)
        return self.last_chance_ends or (None if seconds is None else self.now + seconds)

    # Coming and going.

    def register(self, name: str, bot: str = "") -> None:
        if self.stage is not Stage.REGISTERING and not self._is_within(self.config.late_levels):
            raise IllegalMove("Registration has closed. You can still watch.")
        super().register(name, bot)

    def add_bot(self, bot: str) -> None:
        taken = set(map(name_key, self.entrants))
        names = (f"{bot.capitalize()} {number}" for number in count(1))
        self.register(next(name for name in names if name_key(name) not in taken), bot)

    def leave(self, name: str) -> None:
        """Before the start it is as if they had never registered."""
        entrant = self.entrant(name)
        if self.stage is Stage.REGISTERING:
            del self.entrants[name]
        elif entrant.has_left:
            return
        entrant.has_left = True
        self.news.append(news.Withdrew(name))

    def rebuy(self, name: str) -> None:
        entrant = self.entrant(name)
        if entrant.chips and entrant.entries > 1:
            return  # A second click.
        if not self.may_rebuy(entrant):
            raise IllegalMove("You can rebuy only once you are out, and while the rules allow it.")
        self._rebuy(entrant)

    # Play.

    def start(self) -> None:
        super().start()
        if not self.seating.tables:
            self.seating.draw(self.entrants, self.source)

    def resume(self) -> None:
        super().resume()
        if self._is_abandoned():
            self.timer = replace(self.timer, spent=0)

    def finish_hand(self, table: int, stacks: Mapping[str, int], *, hurried: bool = False) -> None:
        """Take the stacks at a table after its hand."""
        self.seating.tables[table].in_hand = False
        self.just_broke.append({name: self.entrants[name].chips for name in stacks if not stacks[name]})
        for name, stack in stacks.items():
            self.entrants[name].chips = stack
            if not stack:
                self.entrants[name].last_chair = self.seating.unseat(name)
        if hurried:
            self._set_timer(self.timer.after(SECONDS_A_HAND / len(self.seating.tables), self.config.levels))

    def finish_now(self) -> None:
        """Hands in play are given up, and those who are left are placed by their chips."""
        self._require_started()
        self._give_places()
        self._finish(finishing_order([{each.name: each.chips for each in self.still_in}]))

    def direct(self, *, hurried: bool = False) -> list[int]:
        """Do all that follows from what has happened, and give the tables that are to deal now.

        In a hurry there are no breaks, and tables take turns, to leave a server some room for others.
        """
        if self.stage in (Stage.REGISTERING, Stage.FINISHED):
            return []
        if not (self.is_hand_for_hand and self._tables_in_hand()):
            self._give_places()
            self._watch_the_bubble()
        if self._is_won():
            self.finish_now()
            return []
        self.news += self.seating.break_tables(self.source)
        self.news += self.seating.balance()
        if self.stage is Stage.RUNNING and self._is_abandoned():
            self.stage = Stage.PAUSED
            self.news.append(Announcement.ABANDONED)
        while hurried and self.level.blinds is None:
            self._set_timer(replace(self.timer, level=self.timer.level + 1, spent=0))
        return self._deal(one_at_a_time=hurried and not self.is_hand_for_hand)

    def _give_places(self) -> None:
        self._knock_out(finishing_order(self.just_broke))
        self.just_broke = []

    def _watch_the_bubble(self) -> None:
        """Hands that are in play when it is reached count as the first that is played hand for hand."""
        is_bubble = self.players_left == len(self.payouts) + 1 > self.config.table_size
        if is_bubble and not self.is_hand_for_hand:
            self.news.append(Announcement.HAND_FOR_HAND)
        self.is_hand_for_hand = is_bubble

    def _is_won(self) -> bool:
        if self.players_left > 1:
            self.last_chance_ends = None
            return False
        if not any(map(self.may_rebuy, self.entrants.values())):
            return True
        if self.stage is Stage.PAUSED:  # They will have the whole time again.
            self.last_chance_ends = None
            return False
        self.last_chance_ends = self.last_chance_ends or self.now + LAST_CHANCE_SECONDS
        return self.now >= self.last_chance_ends

    def _is_abandoned(self) -> bool:
        return self.timer.spent > self.level.seconds + ABANDONED_SECONDS

    def _tables_in_hand(self) -> int:
        return len([table for table in self.seating.tables.values() if table.in_hand])

    def _deal(self, *, one_at_a_time: bool) -> list[int]:
        tables, in_hand = self.seating.tables, self._tables_in_hand()
        if (
            self.stage is not Stage.RUNNING
            or self.level.blinds is None
            or (self.is_hand_for_hand and in_hand)
        ):
            return []
        ready = [
            number
            for number in tables
            if not tables[number].in_hand and not self.seating.is_too_short(number)
        ]
        ready.sort(key=lambda number: tables[number].hands_dealt)
        dealing = ready[: 0 if in_hand else 1] if one_at_a_time else ready
        for number in dealing:
            tables[number].in_hand = True
            tables[number].hands_dealt += 1
        return dealing
