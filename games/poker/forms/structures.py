"""A tournament's levels and payouts, as a host types them."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from games.kit.errors import InvalidInput
from games.kit.money import parse_money, split_amounts
from games.kit.words import quote
from games.lobby.web.forms import PageForm, Text, TextList, WholeNumber
from games.poker.engine.table.config import Blinds
from games.poker.engine.tournament.config import Level, TournamentConfig
from games.poker.forms.fields import filled_rows


class LevelRow(NamedTuple):
    """A level, and the break that follows it."""

    small_blind: str = ""
    big_blind: str = ""
    ante: str = ""
    minutes: str = ""
    rest: str = ""


def rows_for(levels: Sequence[Level]) -> list[LevelRow]:
    rows: list[LevelRow] = []
    for level in levels:
        minutes = f"{level.seconds / 60:.2f}".rstrip("0").rstrip(".")
        if blinds := level.blinds:
            ante = blinds.ante or blinds.big_blind_ante
            rows.append(
                LevelRow(
                    f"{blinds.small_blind:,}", f"{blinds.big_blind:,}", f"{ante:,}" if ante else "", minutes
                )
            )
        elif rows:
            rows[-1] = rows[-1]._replace(rest=minutes)
    return rows


def write_payouts(payouts: Sequence[Decimal]) -> str:
    return ", ".join(f"{float(share):g}" for share in payouts)


def structure_fields(config: TournamentConfig) -> dict[str, object]:
    """What `StructureForm` reads back as this config's, beside its rows."""
    return {
        "ante_from": "all"
        if any(level.blinds and level.blinds.ante for level in config.levels)
        else "big_blind",
        "payouts": write_payouts(config.payouts),
        "late_levels": config.late_levels or "",
        "rebuy_levels": config.rebuy_levels or "",
        "most_rebuys": config.most_rebuys or "",
    }


class StructureForm(PageForm):
    small_blind = TextList()
    big_blind = TextList()
    ante = TextList()
    minutes = TextList()
    rest = TextList()
    ante_from = Text()
    payouts = Text()
    late_levels = WholeNumber("The last level to register", default=0)
    rebuy_levels = WholeNumber("The last level to rebuy", default=0)
    most_rebuys = WholeNumber("The most rebuys", default=0)

    def rows(self) -> list[LevelRow]:
        """As they were typed, less the blank ones, even if a field is at fault."""
        return [LevelRow(*row) for row in filled_rows(*(self[name].data for name in LevelRow._fields))]

    def changed(self, config: TournamentConfig) -> TournamentConfig:
        return replace(
            config,
            levels=config.levels if self._shows(config) else self._levels(),
            payouts=tuple(
                parse_money(each, field="payouts", what="A payout")
                for each in split_amounts(self.value("payouts"))
            ),
            late_levels=self.value("late_levels"),
            rebuy_levels=self.value("rebuy_levels"),
            most_rebuys=self.value("most_rebuys"),
        )

    def _shows(self, config: TournamentConfig) -> bool:
        """Whether the levels are as the page offered them. The API can give some that no row can show."""
        same_antes = self.value("ante_from") == structure_fields(config)["ante_from"]
        return same_antes and self.rows() == rows_for(config.levels)

    def _levels(self) -> tuple[Level, ...]:
        """A blank big blind is twice the small, and blank minutes are those of the level before."""
        levels, minutes = [], ""
        for number, row in enumerate(self.rows(), 1):
            small = _chips(row.small_blind, "The small blind", number)
            big = _chips(row.big_blind, "The big blind", number) or 2 * small
            ante, minutes = _chips(row.ante, "The ante", number), row.minutes.strip() or minutes
            antes = (ante, 0) if self.value("ante_from") == "all" else (0, ante)
            levels.append(
                Level(_seconds(minutes, f"The minutes of level {number}"), Blinds(small, big, *antes))
            )
            if row.rest.strip() and (rest := _seconds(row.rest, f"The break after level {number}")):
                levels.append(Level(rest))
        return tuple(levels)


def read_chips(text: str, *, field: str, what: str) -> int:
    """A whole amount, which may be typed as `10k`."""
    amount = parse_money(text, field=field, what=what)
    if amount % 1:
        raise InvalidInput(f"{what} must be a whole number, not {quote(text)}.", field=field)
    return int(amount)


def _chips(text: str, what: str, level: int) -> int:
    return read_chips(text, field="levels", what=f"{what} of level {level}") if text.strip(" -–") else 0


def _seconds(minutes: str, what: str) -> int:
    return round(60 * read_decimal(minutes, field="levels", what=what))


def read_decimal(text: str, *, field: str, what: str) -> Decimal:
    try:
        return parse_money(text, field=field, what=what)
    except InvalidInput:
        raise InvalidInput(
            f"{what} must be a number such as 15 or 2.5, not {quote(text)}.", field=field
        ) from None
