"""What Yahtzee's API routes take and give."""

from typing import Annotated, Any

from pydantic import BaseModel, Field, WithJsonSchema, create_model

from games.lobby.schemas import Request, Title, example
from games.yahtzee.engine import CATEGORIES

# Left to the engine, so that pages and routes refuse dice in the same words.
DiceIn = Annotated[
    Any,
    WithJsonSchema({"anyOf": [{"type": "array", "items": {"type": "integer"}}, {"type": "string"}]}),
    Field(description="Five numbers from 1 to 6, or text such as 11123."),
]
Joker = Annotated[str, Field(description="forced, free or none.")]


class ScoreIn(Request):
    model_config = example(dice=[1, 1, 1, 2, 3])
    dice: DiceIn


class SaveScoreIn(ScoreIn):
    title: Title = ""


_boxes: dict[str, Any] = dict.fromkeys(CATEGORIES, (int, ...))
ScoresOut = create_model("ScoresOut", **_boxes)


class AdviceIn(Request):
    model_config = example(dice=[2, 2, 1, 4, 4], rolls_left=1, used=["ones"], upper=1)
    dice: DiceIn
    rolls_left: int = Field(description="0 to 2.")
    used: list[str] = Field([], description="The categories already filled.")
    upper: int = Field(0, description="The upper section's subtotal.")
    yahtzee_scored: bool = Field(False, description="Whether the yahtzee box holds 50.")
    joker: Joker = "forced"


class OptionOut(BaseModel):
    keep: list[int] | None = Field(description="Sorted. An empty list rolls all five again.")
    category: str | None
    expected: float = Field(description="The points still to come under best play.")
    cost: float = Field(description="What it gives up against the best.")


class AdviceOut(BaseModel):
    options: list[OptionOut] = Field(description="Best first.")


class PlayerIn(Request):
    name: str = ""
    who: str = Field("person", description="person (you), friend (an open seat), easy or perfect.")


class NewGameIn(Request):
    model_config = example(players=[{"name": "Ann"}, {"name": "Robo", "who": "perfect"}])
    players: list[PlayerIn] = Field(description="One to six.")
    joker: Joker = "forced"
    scorepad: bool = Field(False, description="For real dice: you enter them, or the points.")
    title: Title = ""


class MoveIn(Request):
    model_config = example(version=1, action="roll")
    version: int = Field(description="The version that you are looking at.")
    action: str = Field(description="roll, score, take_back or hint.")
    keep: list[int] = Field([], description="For roll: the faces to keep.")
    category: str = Field("", description="For score.")
    seat: int | None = Field(None, description="On a scorepad: whose card, if not the next player's.")
    dice: Annotated[DiceIn | None, Field(description="On a scorepad: what was rolled.")] = None
    points: int | None = Field(None, description="On a scorepad, in place of the dice.")
    extra_yahtzee: bool = Field(False, description="With points: the roll also earned the 100-point bonus.")
