"""Tournaments, clocks and prize equity, as the API takes and gives them."""

from datetime import datetime
from decimal import Decimal
from typing import Any, Self

from pydantic import AwareDatetime, BaseModel, Field

from games.kit.errors import InvalidInput
from games.lobby.live.schemas import ViewOut
from games.lobby.web.schemas import Request, Title, example
from games.poker.api.schemas.variants import LimitName, VariantName
from games.poker.engine.table.config import Blinds
from games.poker.engine.tournament.config import Level, TournamentConfig
from games.poker.live.tournament.views import ClockView, LobbyView


class IcmIn(Request):
    model_config = example(stacks=[5000, 3000, 2000], prizes=[50, 30, 20])
    stacks: list[float] = Field(description="Up to 200. Those with none share the last places.")
    prizes: list[float] = Field(description="First place first. Any past the number of stacks are left out.")


class IcmOut(BaseModel):
    equities: list[float] = Field(
        description="Each player's expected prize, by Malmuth and Harville's model."
    )


class LevelIn(Request):
    seconds: int = Field(description="10 or more. The last level lasts to the end.")
    small_blind: int | None = None
    big_blind: int | None = None
    ante: int = 0
    big_blind_ante: int = 0
    is_break: bool = Field(False, alias="break", description="A break has no blinds.")

    def level(self, field: str) -> Level:
        if self.is_break:
            if self.small_blind or self.big_blind or self.ante or self.big_blind_ante:
                raise InvalidInput("A break has no blinds or antes.", field=field)
            return Level(self.seconds)
        if self.small_blind is None or self.big_blind is None:
            raise InvalidInput(
                "A level needs a small_blind and a big_blind, unless it is a break.", field=field
            )
        return Level(self.seconds, Blinds(self.small_blind, self.big_blind, self.ante, self.big_blind_ante))


class TournamentIn(Request):
    model_config = example(
        chips=1000,
        levels=[
            {"seconds": 600, "small_blind": 5, "big_blind": 10},
            {"seconds": 300, "break": True},
            {"seconds": 600, "small_blind": 25, "big_blind": 50, "big_blind_ante": 50},
        ],
        buy_in=10,
        bots=["casual", "regular"],
    )
    chips: int = Field(description="The starting stack.")
    levels: list[LevelIn] = Field(description="Up to 100, with the breaks.")
    table_size: int = 9
    buy_in: int = Field(0, description="The pool is this times the entries.")
    payouts: list[float] = Field(
        [], description="Per cent of the pool, first place first. By default, the usual ones for the field."
    )
    bots: list[str] = Field([], description="The name of a bot for each that is to play.")
    clock: int = Field(30, description="Seconds for a move. With 0, an absent player holds up play.")
    time_bank: int = Field(0, description="Seconds that each player has beyond the clock.")
    variant: VariantName = "holdem"
    limit: LimitName = None
    late_levels: int = Field(
        0, description="Players may register for so many levels. Breaks are not counted."
    )
    rebuy_levels: int = Field(0, description="Players who are out may rebuy for so many levels.")
    most_rebuys: int = Field(0, description="For each player. 0 is any number.")
    starts_at: AwareDatetime | None = Field(
        None, strict=False, description="In ISO 8601, with its time zone. By default the host starts it."
    )
    title: Title = ""

    def config(self) -> TournamentConfig:
        return TournamentConfig(
            levels=tuple(level.level(f"levels.{index}") for index, level in enumerate(self.levels)),
            payouts=tuple(Decimal(str(share)) for share in self.payouts),
            **self.model_dump(exclude={"levels", "payouts", "bots", "starts_at", "title"}),
        )


class RegisterIn(Request):
    model_config = example(name="Di")
    name: str


class TournamentRequestIn(Request):
    model_config = example(request="start")
    request: str = Field(
        description="For a player: rebuy or leave. For the host: start, pause, resume, fill, remove, "
        "or finish, which places those who are left by their chips. The host also sets the pace: "
        "normal; fast, with at most one person left; or instant, with none."
    )
    name: str = Field("", description="For remove.")
    bot: str = Field("regular", description="For fill.")
    players: int = Field(0, description="For fill: how many there are to be, in all.")


class EntrantOut(BaseModel):
    name: str
    bot: str = Field(description="Empty for a person.")
    yours: bool
    chips: int | None = Field(description="As of their last finished hand. Null on a clock.")
    entries: int = Field(description="With their rebuys.")
    table: str | None = Field(description="A game's id.")
    place: int | None = Field(description="A later entry or rebuy moves it down.")
    prize: int


class TournamentViewOut(ViewOut[Any]):
    """A tournament's lobby, or a clock for real tables."""

    state: str = Field(description="registering, running, paused or finished.")
    level: int = Field(description="A place in levels, from 0.")
    levels: list[dict[str, Any]] = Field(description="As they are sent.")
    seconds_left: float | None = Field(description="Of this level. Null in the last.")
    starts_at: datetime | None
    registration_open: bool
    may_rebuy: bool = Field(description="Whether you may, now.")
    hand_for_hand: bool
    pool: int
    prizes: list[int] = Field(description="First place first.")
    players: list[EntrantOut] = Field(description="In the order that they registered.")

    @classmethod
    def of(cls, view: LobbyView | ClockView, **more: object) -> Self:
        tournament, lobby = view.tournament, view if isinstance(view, LobbyView) else None
        players = [
            EntrantOut(
                name=player.name,
                bot=player.bot,
                yours=lobby is not None and player is lobby.you,
                chips=player.chips if lobby else None,
                entries=player.entries,
                table=lobby.table_of(player) if lobby else None,
                place=player.place,
                prize=player.prize,
            )
            for player in tournament.players
        ]
        return cls(
            state=tournament.stage.value,
            level=tournament.level,
            levels=[
                {"seconds": level.seconds, **(level.blinds._asdict() if level.blinds else {"break": True})}
                for level in tournament.config.levels
            ],
            seconds_left=tournament.seconds_left,
            starts_at=lobby.starts_at if lobby else None,
            registration_open=tournament.takes_players,
            may_rebuy=lobby is not None and lobby.may_rebuy,
            hand_for_hand=lobby is not None and lobby.is_hand_for_hand,
            pool=tournament.pool,
            prizes=list(tournament.prizes),
            players=players,
            **more,
        )


class TournamentOut(TournamentViewOut):
    id: str = Field(description="It also answers play/{id} and its socket.")
    url: str = Field(description="Its lobby, which is also its invitation, and afterwards its results.")
    title: str
    version: int
    hosting: bool
