from typing import Self

from pydantic import BaseModel, Field

from games.lobby.web.schemas import Request, Seed, example
from games.poker.api.schemas.variants import VariantName
from games.poker.equity.answer import PlayerEquity


class EquityIn(Request):
    model_config = example(ranges=["AhKh", "QQ+, AKo:50%"], board="2c 7d 9h")
    ranges: list[str] = Field(
        description="A hand or a range for each of 2 to 10 players. Omaha: four cards or random, for 2 to 6."
    )
    board: str = Field("", description="None, three, four or five cards.")
    dead: str = Field("", description="Cards that are out of the deck.")
    seed: Seed = None
    variant: VariantName = "holdem"


class PlayerEquityOut(BaseModel):
    equity: float = Field(description="The expected share of the pot, from 0 to 1.")
    win: float = Field(description="The chance of winning alone.")
    tie: float = Field(description="The chance of sharing the pot.")
    combos: int = Field(description="A plain count, before card removal.")
    std_error: float = Field(description="Of the equity; 0 when exact.")

    @classmethod
    def of(cls, player: PlayerEquity) -> Self:
        return cls(
            equity=player.equity,
            win=player.win,
            tie=player.tie,
            combos=player.combos,
            std_error=player.std_error,
        )


class EquityOut(BaseModel):
    exact: bool
    samples: int = Field(description="The deals drawn; 0 when exact.")
    seed: str
    players: list[PlayerEquityOut]
