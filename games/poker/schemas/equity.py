from pydantic import BaseModel, Field

from games.lobby.schemas import Request, Seed, example


class EquityIn(Request):
    model_config = example(ranges=["AhKh", "QQ+, AKo:50%"], board="2c 7d 9h")
    ranges: list[str] = Field(description="A hand or a range for each of 2 to 10 players.")
    board: str = Field("", description="None, three, four or five cards.")
    dead: str = Field("", description="Cards that are out of the deck.")
    seed: Seed = None


class PlayerEquityOut(BaseModel):
    equity: float = Field(description="The expected share of the pot, from 0 to 1.")
    win: float = Field(description="The chance of winning alone.")
    tie: float = Field(description="The chance of sharing the pot.")
    combos: int = Field(description="A plain count, before card removal.")
    std_error: float = Field(description="Of the equity; 0 when exact.")


class EquityOut(BaseModel):
    exact: bool
    samples: int = Field(description="The deals drawn; 0 when exact.")
    seed: str
    players: list[PlayerEquityOut]
