"""What Yahtzee's API routes take and give."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, WithJsonSchema, create_model

from games.lobby.web.schemas import Request, Title, example
from games.yahtzee.engine import Option
from games.yahtzee.engine.variants import YAHTZEE, YATZY, Variant

# Left to the engine, so that pages and routes refuse dice in the same words.
DiceIn = Annotated[
    Any,
    WithJsonSchema({"anyOf": [{"type": "array", "items": {"type": "integer"}}, {"type": "string"}]}),
    Field(description="Five numbers from 1 to 6, or text such as 11123."),
]
Joker = Annotated[str, Field(description="forced, free or none. Yatzy has no joker.")]
VariantName = Annotated[str, Field(description="yahtzee, or yatzy, the Scandinavian game.")]


class ScoreIn(Request):
    model_config = example(dice=[1, 1, 1, 2, 3])
    dice: DiceIn
    variant: VariantName = "yahtzee"


class SaveScoreIn(ScoreIn):
    title: Title = ""


def _scores_model(name: str, variant: Variant) -> type[BaseModel]:
    boxes: dict[str, Any] = dict.fromkeys(variant.boxes, (int, ...))
    return create_model(name, **boxes)


ScoresOut = _scores_model("ScoresOut", YAHTZEE) | _scores_model("YatzyScoresOut", YATZY)


class AdviceIn(Request):
    model_config = example(dice=[2, 2, 1, 4, 4], rolls_left=1, used=["ones"], upper=1)
    dice: DiceIn
    rolls_left: int = Field(description="0 to 2.")
    used: list[str] = Field([], description="The categories already filled.")
    upper: int = Field(0, description="The upper section's subtotal.")
    yahtzee_scored: bool = Field(False, description="Whether the yahtzee box holds 50.")
    joker: Joker = "forced"
    variant: VariantName = "yahtzee"
    need: int | None = Field(
        None,
        description="Rank by the chance of scoring at least this many more. Up to five boxes may be open.",
    )


class OptionOut(BaseModel):
    keep: list[int] | None = Field(description="Sorted. An empty list rolls all five again.")
    category: str | None
    expected: float = Field(description="The points still to come under best play.")
    cost: float = Field(description="The points that it gives up against the choice that scores most.")
    chance: float | None = Field(
        None, description="Of scoring what you need, or in a hint near the end of a game, of winning."
    )

    @classmethod
    def of(cls, option: Option) -> Self:
        keep = None if option.keep is None else list(option.keep)
        chance = {} if option.chance is None else {"chance": option.chance}
        return cls(keep=keep, category=option.category, expected=option.expected, cost=option.cost, **chance)


class AdviceOut(BaseModel):
    options: list[OptionOut] = Field(description="Best first.")


class PlayerIn(Request):
    name: str = ""
    who: str = Field("person", description="person (you), friend (an open seat), easy, perfect or champion.")


class NewGameIn(Request):
    model_config = example(players=[{"name": "Ann"}, {"name": "Robo", "who": "perfect"}])
    players: list[PlayerIn] = Field(description="One to six, or on a scorepad to twelve.")
    joker: Joker = "forced"
    variant: VariantName = "yahtzee"
    scorepad: bool = Field(False, description="For real dice: you enter them, or the points.")
    title: Title = ""


class MoveIn(Request):
    model_config = example(version=1, action="roll")
    version: int = Field(description="The version that you are looking at.")
    action: str = Field(description="roll, score, take_back, hint, or on a scorepad correct.")
    keep: list[int] = Field([], description="For roll: the faces to keep.")
    category: str = Field("", description="For score and correct.")
    seat: int | None = Field(None, description="On a scorepad: whose card, if not the next player's.")
    dice: Annotated[DiceIn | None, Field(description="On a scorepad: what was rolled.")] = None
    points: int | None = Field(
        None, description="On a scorepad, in place of the dice. For correct, null empties the box."
    )
    extra_yahtzee: bool = Field(False, description="With points: the roll also earned the 100-point bonus.")
