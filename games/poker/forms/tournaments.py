"""Setting up a tournament or a clock, and what their pages send."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from games.kit.errors import InvalidInput, require_between
from games.kit.words import quote
from games.lobby.web.forms import Flag, PageForm, Text, TextList, WholeNumber
from games.poker.engine.tournament.config import MOST_PLAYERS, TournamentConfig
from games.poker.engine.tournament.seating import Chair
from games.poker.engine.tournament.suggestions import suggest_levels, suggest_payouts
from games.poker.forms.structures import (
    LevelRow,
    StructureForm,
    read_chips,
    read_decimal,
    rows_for,
    structure_fields,
    write_payouts,
)
from games.poker.services.clocks import ClockRequest


def setup_fields(config: TournamentConfig) -> dict[str, object]:
    """What `SetupForm` reads back as this config, beside its rows."""
    return structure_fields(config) | {
        "chips": f"{config.chips:,}",
        "buy_in": config.buy_in,
        "table_size": config.table_size,
        "clock": config.clock,
        "time_bank": config.time_bank or "",
        "variant": config.variant,
    }


def suggested_rows(players: int, chips: str, hours: str) -> list[LevelRow]:
    return rows_for(
        suggest_levels(
            players=players,
            chips=read_chips(chips, field="chips", what="The starting stack"),
            minutes=round(60 * read_decimal(hours, field="hours", what="The hours")),
        )
    )


class SetupForm(StructureForm):
    players = WholeNumber("The number of players", default=0)
    chips = Text()
    hours = Text()
    suggest = Flag()
    suggested_for = Text()
    """The players, chips and hours that the rows on the page were made from."""
    buy_in = Text()
    table_size = WholeNumber("The seats at a table", default=9)
    # For a clock.
    names = Text()
    # For a tournament online.
    name = Text()
    bot = Text(default="regular")
    bots = WholeNumber("The number of bots", default=0)
    clock = WholeNumber("The clock", default=30)
    time_bank = WholeNumber("The time bank", default=0)
    variant = Text(default="holdem")
    starts_at = Text()
    minutes_behind_utc = Text()

    def typed_names(self) -> list[str]:
        """One to a line, or with commas between them."""
        text = self.value("names").strip()
        parts = text.splitlines() if "\n" in text else re.split(r"[,;\t]", text)
        return [name for part in parts if (name := part.strip(",; \t"))]

    def size(self) -> int:
        """How many are expected to play."""
        size = max(self.value("players"), len(self.typed_names()), self.value("bots"))
        return require_between(size, 2, MOST_PLAYERS, field="players", what="The number of players")

    def all_names(self) -> list[str]:
        """Those that were typed, or else numbered ones."""
        return self.typed_names() or [f"Player {number}" for number in range(1, self.size() + 1)]

    def all_bots(self) -> list[str]:
        number = require_between(self.value("bots"), 0, MOST_PLAYERS, field="bots", what="The number of bots")
        return [self.value("bot")] * number

    def basis(self) -> str:
        """For `suggested_for`."""
        return f"{self.size()}|{self.value('chips')}|{self.value('hours')}"

    def usual_payouts(self) -> str:
        return write_payouts(suggest_payouts(self.size()))

    def typed_rows(self) -> list[LevelRow]:
        return super().rows()

    def rows(self) -> list[LevelRow]:
        """Rows that are as they were suggested follow the players, chips and hours. Edited ones stay."""
        typed = self.typed_rows()
        if self.value("suggest") or not typed or typed == self._earlier_suggestion():
            return suggested_rows(self.size(), self.value("chips"), self.value("hours"))
        return typed

    def config(self) -> TournamentConfig:
        buy_in = self.value("buy_in").strip() or "0"
        config = TournamentConfig(
            chips=read_chips(self.value("chips"), field="chips", what="The starting stack"),
            levels=(),
            table_size=self.value("table_size"),
            buy_in=read_chips(buy_in, field="buy_in", what="The buy-in"),
            clock=self.value("clock"),
            time_bank=self.value("time_bank"),
            variant=self.value("variant"),
        )
        return self.changed(config)

    def start(self) -> datetime | None:
        """Without script the page cannot tell its time zone, and says that it means UTC."""
        if not (typed := self.value("starts_at").strip()):
            return None
        try:
            behind = timedelta(minutes=int(self.value("minutes_behind_utc") or 0))
            return datetime.fromisoformat(typed).replace(tzinfo=UTC) + behind
        except (ValueError, OverflowError):
            message = f"The start must be a date and a time, such as 2030-01-31 19:30, not {quote(typed)}."
            raise InvalidInput(message, field="starts_at") from None

    def _earlier_suggestion(self) -> list[LevelRow]:
        with suppress(ValueError):
            players, chips, hours = self.value("suggested_for").split("|")
            return suggested_rows(int(players), chips, hours)
        return []


class LobbyForm(PageForm):
    request = Text()
    remove = Text()
    """A button that names a player."""
    bot = Text(default="regular")
    players = WholeNumber("The number of players", default=0)


class RemoteForm(PageForm):
    """A button that is for one player has their name as its value."""

    request = Text()
    name = Text()
    knock_out = Text()
    rebuy = Text()
    table = WholeNumber("The table", default=0)
    seat = WholeNumber("The seat", default=0)
    sharer = TextList()
    share = TextList()

    def asked(self) -> ClockRequest:
        for request in ("knock_out", "rebuy"):
            if name := self.value(request):
                return ClockRequest(request, name)
        deal = {
            name: read_chips(share, field="share", what="A share")
            for name, share in zip(self.value("sharer"), self.value("share"), strict=False)
            if share.strip()
        }
        chair = Chair(self.value("table"), self.value("seat"))
        return ClockRequest(self.value("request"), self.value("name"), chair, deal)
