"""What the host of a tournament chooses."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from games.kit.errors import InvalidInput, blame, require_between
from games.poker.engine.table.config import LARGEST_BUY_IN, MOST_SEATS, Blinds, TableConfig

MOST_PLAYERS, MOST_LEVELS = 200, 100
SHORTEST_LEVEL, LONGEST_LEVEL = 10, 24 * 3600
"""In seconds."""
PAYOUT_SLACK = Decimal("0.1")
"""So that three shares of 33.33 will do."""


@dataclass(frozen=True)
class Level:
    seconds: int
    blinds: Blinds | None = None
    """None for a break."""


@dataclass(frozen=True)
class TournamentConfig:
    chips: int
    """The starting stack."""
    levels: tuple[Level, ...]
    """The last lasts to the end."""
    table_size: int = 9
    buy_in: int = 0
    payouts: tuple[Decimal, ...] = ()
    """In per cent of the pool, first place first. With none, they are the usual ones for the field."""
    late_levels: int = 0
    """Players may still register for so many levels, and the break after them."""
    rebuy_levels: int = 0
    most_rebuys: int = 0
    """For each player, or 0 for any number."""

    clock: int = 30
    time_bank: int = 0
    variant: str = "holdem"
    limit: str | None = None

    @property
    def table(self) -> TableConfig:
        """The rules of each table, at the first level."""
        blinds = next(level.blinds for level in self.levels if level.blinds)
        return TableConfig(
            seats=self.table_size,
            **blinds._asdict(),
            buy_in=self.chips,
            clock=self.clock,
            time_bank=self.time_bank,
            variant=self.variant,
            limit=self.limit,
        )

    def number_of(self, index: int) -> int:
        """What players call the level at this place in the list. They do not count breaks."""
        return len([level for level in self.levels[: index + 1] if level.blinds])

    def blinds_after(self, index: int) -> Blinds | None:
        return next((level.blinds for level in self.levels[index + 1 :] if level.blinds), None)

    def check(self) -> Self:
        """The same config, if a tournament can be run with it."""
        require_between(self.chips, 1, LARGEST_BUY_IN, field="chips", what="The starting stack")
        require_between(self.table_size, 2, MOST_SEATS, field="table_size", what="The seats at a table")
        require_between(self.buy_in, 0, LARGEST_BUY_IN, field="buy_in", what="The buy-in")
        require_between(
            self.late_levels, 0, MOST_LEVELS, field="late_levels", what="The last level to register"
        )
        require_between(
            self.rebuy_levels, 0, MOST_LEVELS, field="rebuy_levels", what="The last level to rebuy"
        )
        require_between(self.most_rebuys, 0, 100, field="most_rebuys", what="The most rebuys")
        self._check_levels()
        _check_payouts(self.payouts)
        self.table.check_play()
        return self

    def _check_levels(self) -> None:
        require_between(
            len(self.levels), 1, MOST_LEVELS, field="levels", what="The number of levels and breaks"
        )
        if self.levels[-1].blinds is None:
            raise InvalidInput("The last level lasts to the end, so it cannot be a break.", field="levels")
        for index, level in enumerate(self.levels):
            with blame(f"levels.{index}"):
                _check_level(level, self.number_of(index))


def _check_level(level: Level, number: int) -> None:
    def require(amount: int, least: int, most: int, what: str) -> None:
        where = f"level {number}" if level.blinds else f"the break after level {number}"
        require_between(amount, least, most, field="", what=f"{what} of {where}")

    require(level.seconds, SHORTEST_LEVEL, LONGEST_LEVEL, "The seconds")
    if blinds := level.blinds:
        most = MOST_PLAYERS * LARGEST_BUY_IN
        require(blinds.big_blind, 1, most, "The big blind")
        require(blinds.small_blind, 0, blinds.big_blind, "The small blind")
        require(blinds.ante, 0, most, "The ante")
        require(blinds.big_blind_ante, 0, most, "The big-blind ante")


def _check_payouts(payouts: Sequence[Decimal]) -> None:
    require_between(len(payouts), 0, MOST_PLAYERS, field="payouts", what="The number of payouts")
    for share in payouts:
        if not share.is_finite() or not 0 < share <= 100:
            message = f"A payout is more than 0 and at most 100 per cent, not {float(share):g}."
            raise InvalidInput(message, code="out_of_range", field="payouts")
    if payouts and abs(sum(payouts, Decimal(-100))) > PAYOUT_SLACK:
        raise InvalidInput(
            f"The payouts add up to {float(sum(payouts)):g} per cent, not 100.", field="payouts"
        )
