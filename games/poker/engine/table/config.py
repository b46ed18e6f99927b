"""What the host chooses when opening a table. Most of it can be changed between hands."""

from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, Self

from games.kit.errors import InvalidInput, require_between, require_choice
from games.kit.money import write_amount
from games.poker.engine.betting.limits import Limit
from games.poker.engine.variants import VARIANTS, Variant, limit_named

MOST_SEATS = 10
LARGEST_BUY_IN = 10**9
MIXED = "mixed"
"""In place of a variant: an orbit of each in turn."""
GAMES = (*VARIANTS, MIXED)
USUAL_BOMB_POT = 2
"""In big blinds."""
LEVELS = (1, 2, 3, 5, 8, 12, 20, 30, 50)
"""A sit-and-go's blinds and antes, as multiples of the first. After these they double."""


class Blinds(NamedTuple):
    small_blind: int
    big_blind: int
    ante: int
    big_blind_ante: int


@dataclass(frozen=True)
class TableConfig:
    seats: int = 6
    small_blind: int = 5
    big_blind: int = 10
    ante: int = 0
    big_blind_ante: int = 0
    buy_in: int = 1000
    clock: int = 0
    """Seconds for a move, or 0 for no clock."""
    level_hands: int = 0
    """In a sit-and-go, the hands between rises of the blinds. It is 0 in a cash game."""
    decimals: int = 0
    """2 if every amount is in cents."""

    variant: str = "holdem"
    """One of `GAMES`."""
    limit: str | None = None
    """None for each variant's usual one."""
    time_bank: int = 0
    """Seconds that each player has beyond the clock."""
    rabbit_hunting: bool = False
    """Whether players may see the cards that would have come."""

    # The rest are for cash games.
    least_buy_in: int = 0
    most_buy_in: int = 0
    """With neither, everybody has `buy_in`."""
    straddle: bool = False
    run_it_twice: bool = False
    bomb_pot: int = 0
    """What each player puts in, or 0 for the usual."""
    bomb_pot_every: int = 0
    """In hands. With 0 there is one only when the host calls it."""
    bomb_pot_boards: int = 1

    @property
    def variants(self) -> list[Variant]:
        return list(VARIANTS.values()) if self.variant == MIXED else [VARIANTS[self.variant]]

    @property
    def buy_ins(self) -> tuple[int, int]:
        """The least and the most."""
        return self.least_buy_in or self.buy_in, self.most_buy_in or self.buy_in

    @property
    def has_choice_of_buy_in(self) -> bool:
        least, most = self.buy_ins
        return least < most

    @property
    def bomb_pot_amount(self) -> int:
        return self.bomb_pot or USUAL_BOMB_POT * self.big_blind

    def limit_of(self, variant: Variant) -> Limit:
        return limit_named(self.limit, variant)

    def write(self, amount: int) -> str:
        return write_amount(amount, self.decimals)

    def require_amount(self, amount: int, least: int, most: int, *, field: str, what: str) -> int:
        """As `require_between`, with a refusal in cents where the table plays in them."""
        if self.decimals and not least <= amount <= most:
            shown = self.write(amount) if abs(amount) <= 100 * LARGEST_BUY_IN else "so much"
            message = f"{what} must be from {self.write(least)} to {self.write(most)}, not {shown}."
            raise InvalidInput(message, code="out_of_range", field=field)
        return require_between(amount, least, most, field=field, what=what)

    def check(self) -> Self:
        """The same config, if a table can be opened with it."""
        require_between(self.seats, 2, MOST_SEATS, field="seats", what="The number of seats")
        if self.decimals not in (0, 2):
            raise InvalidInput("Amounts have 0 decimal places, or 2.", field="decimals")
        amount = self.require_amount
        amount(self.big_blind, 1, LARGEST_BUY_IN, field="big_blind", what="The big blind")
        amount(self.buy_in, self.big_blind, LARGEST_BUY_IN, field="buy_in", what="The buy-in")
        amount(self.small_blind, 0, self.big_blind, field="small_blind", what="The small blind")
        amount(self.ante, 0, self.buy_in, field="ante", what="The ante")
        amount(self.big_blind_ante, 0, self.buy_in, field="big_blind_ante", what="The big-blind ante")
        require_between(self.level_hands, 0, 1000, field="level_hands", what="The hands at each level")
        self.check_play()
        self._check_house_rules()
        return self

    def check_play(self) -> None:
        """The game and its clock, which a tournament's tables have too."""
        if self.clock and not 5 <= self.clock <= 3600:
            raise InvalidInput(f"The clock takes from 5 to 3,600 seconds, not {self.clock:,}.", field="clock")
        require_choice(self.variant, GAMES, field="variant")
        self.limit_of(self.variants[0])
        require_between(self.time_bank, 0, 600, field="time_bank", what="The time bank")
        if self.time_bank and not self.clock:
            raise InvalidInput("A time bank needs a clock. Give the seconds for a move.", field="clock")

    def _check_house_rules(self) -> None:
        least, most = self.buy_ins
        self.require_amount(least, self.big_blind, self.buy_in, field="least_buy_in", what="The least buy-in")
        self.require_amount(most, self.buy_in, LARGEST_BUY_IN, field="most_buy_in", what="The most buy-in")
        self.require_amount(self.bomb_pot, 0, most, field="bomb_pot", what="The bomb pot")
        require_between(
            self.bomb_pot_every, 0, 1000, field="bomb_pot_every", what="The hands between bomb pots"
        )
        require_between(self.bomb_pot_boards, 1, 2, field="bomb_pot_boards", what="A bomb pot's boards")
        for_cash_games = {
            "least_buy_in": self.has_choice_of_buy_in,
            "straddle": self.straddle,
            "run_it_twice": self.run_it_twice,
            "bomb_pot_every": self.bomb_pot_every,
        }
        for field, is_set in for_cash_games.items():
            if is_set and self.level_hands:
                message = "A sit-and-go has one buy-in, and no straddles, bomb pots or running it twice."
                raise InvalidInput(message, field=field)

    def blinds(self, hands_before: int) -> Blinds:
        """The blinds and antes of the hand that follows so many others."""
        level = min(hands_before // self.level_hands, self._last_level()) if self.level_hands else 0
        times = _multiple(level)
        return Blinds(
            small_blind=self.small_blind * times,
            big_blind=self.big_blind * times,
            ante=self.ante * times,
            big_blind_ante=self.big_blind_ante * times,
        )

    def _last_level(self) -> int:
        """The level at which the big blind is all the chips in play. The blinds rise no further."""
        chips = self.seats * self.buy_in
        return next(level for level in count() if self.big_blind * _multiple(level) >= chips)


def _multiple(level: int) -> int:
    if level < len(LEVELS):
        return LEVELS[level]
    return LEVELS[-1] << (level - len(LEVELS) + 1)
