"""A tournament at real tables. The host says what has happened, and is never told that it is too late."""

from collections.abc import Mapping
from dataclasses import replace

from games.kit.errors import IllegalMove, InvalidInput, require_between
from games.kit.words import does
from games.poker.engine.tournament import news
from games.poker.engine.tournament.news import Announcement
from games.poker.engine.tournament.places import finishing_order
from games.poker.engine.tournament.seating import Chair
from games.poker.engine.tournament.state import Stage, Tournament


class Clock(Tournament):
    def add_time(self, seconds: int) -> None:
        """To this level. Taking away more than is left starts the next."""
        if (left := self.timer.seconds_left(self.config.levels)) is None:
            raise IllegalMove("The last level lasts to the end.")
        timer = replace(self.timer, spent=self.timer.spent - max(seconds, -left))
        if left + seconds <= 0:
            timer = replace(timer, level=timer.level + 1, spent=0)
        self._set_timer(timer)

    def skip(self, levels: int) -> None:
        """Go on, or back, to the start of another level."""
        if not 0 <= (index := self.timer.level + levels) < len(self.config.levels):
            raise IllegalMove(f"This is the {'last' if levels > 0 else 'first'} level.")
        self._set_timer(replace(self.timer, level=index, spent=0))

    def draw_seats(self) -> None:
        self.seating.draw([each.name for each in self.still_in], self.source)
        self.news.append(Announcement.SEATS_DRAWN)

    def remove(self, name: str) -> None:
        """As if they had never entered."""
        self._require_in(name)
        if self.players_left <= 2:
            raise IllegalMove("A tournament needs at least two players.")
        self.seating.unseat(self.entrants.pop(name).name)
        self.news += [news.Withdrew(name), *self.seating.break_tables(self.source)]

    def knock_out(self, name: str) -> None:
        self._require_started()
        self._require_in(name)
        if self.players_left == 1:
            raise IllegalMove(f"{does(name, 'have')} won. Finish the tournament to save its results.")
        self.entrants[name].last_chair = self.seating.unseat(name)
        self._knock_out([[name]])
        self.news += self.seating.break_tables(self.source)

    def rebuy(self, name: str) -> None:
        """Another entry, whether or not they had been knocked out. So it serves for an add-on too."""
        self._require_started()
        self._rebuy(self.entrant(name))

    def move(self, name: str, chair: Chair) -> None:
        """Only those at the tables know who is due the big blind."""
        self._require_in(name)
        if (
            chair.table not in self.seating.tables
            or chair.seat not in self.seating.tables[chair.table].free_seats
        ):
            raise IllegalMove("That seat is not free.", field="seat")
        self.news.append(self.seating.move(name, chair))

    def finish(self, deal: Mapping[str, int]) -> None:
        """Those who are left finish in the order of their shares of the deal. With no deal they tie."""
        self._require_started()
        shares = {each.name: deal.get(each.name, 0) for each in self.still_in}
        if deal:
            unpaid = sum(self.prizes[: self.players_left])
            for name, share in shares.items():
                self.entrants[name].agreed_prize = require_between(
                    share, 0, unpaid, field="share", what="A share"
                )
            if (total := sum(shares.values())) != unpaid:
                message = f"The shares add up to {total:,}, but the prizes that are left come to {unpaid:,}."
                raise InvalidInput(message, field="share")
        self._finish(finishing_order([shares]))

    def go_back_to(self, earlier: Tournament) -> None:
        """Undo all that has been done since. The time that has run since still counts."""
        self.entrants, self.out, self.seating = earlier.entrants, earlier.out, earlier.seating
        if earlier.stage is Stage.REGISTERING:
            self.stage, self.timer = earlier.stage, earlier.timer
        else:
            self._set_timer(earlier.timer.after(self.timer.played - earlier.timer.played, self.config.levels))

    def _require_in(self, name: str) -> None:
        if self.entrant(name).name in self.places():
            raise IllegalMove(f"{does(name, 'be')} out already.", field="name")
