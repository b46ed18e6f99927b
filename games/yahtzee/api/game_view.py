"""A game's view, as the API gives it."""

from typing import Self

from pydantic import BaseModel, Field

from games.lobby.live.schemas import ViewOut
from games.yahtzee.api.schemas import OptionOut
from games.yahtzee.engine.game import Correction, Score
from games.yahtzee.engine.scorecard import Scorecard
from games.yahtzee.live.view import YahtzeeView


class ScorecardOut(BaseModel):
    boxes: dict[str, int] = Field(description="The points in each category that is filled.")
    yahtzee_bonus: int = Field(description="100 for each extra Yahtzee.")
    upper: int = Field(description="The upper section's subtotal.")
    upper_bonus: int = Field(description="35, or in Yatzy 50, once the subtotal reaches 63.")
    total: int = Field(description="With both bonuses.")

    @classmethod
    def of(cls, card: Scorecard) -> Self:
        return cls(
            boxes=dict(card.boxes),
            yahtzee_bonus=card.yahtzee_bonus,
            upper=card.upper,
            upper_bonus=card.upper_bonus,
            total=card.total,
        )


class FilledBoxOut(BaseModel):
    seat: int
    category: str
    points: int | None = Field(description="Null if the box was emptied.")
    bonus: int = Field(description="For an extra Yahtzee.")
    dice: list[int] = Field(description="Empty if only the points were written down.")

    @classmethod
    def of(cls, box: Score | Correction) -> Self:
        dice = list(box.dice) if isinstance(box, Score) else []
        return cls(seat=box.seat, category=box.category, points=box.points, bonus=box.bonus, dice=dice)


class YahtzeeViewOut(ViewOut[YahtzeeView]):
    variant: str
    seat: int = Field(description="Whose turn it is.")
    your_turn: bool
    dice: list[int] = Field(description="Empty before the turn's first roll.")
    held: list[int] = Field(description="The places, from 0, of the dice that the last roll kept.")
    rolls_left: int = Field(description="3 at the start of a turn.")
    can_roll: bool = Field(description="Whether you may roll now.")
    boxes: dict[str, int] = Field(description="What the dice would score in each box that they may go in.")
    can_take_back: bool = Field(description="Whether you may take last_box back.")
    cards: list[ScorecardOut] = Field(description="By seat.")
    last_box: FilledBoxOut | None = Field(description="The last one written, until a die is rolled.")
    winners: list[int] = Field(description="Their seats, once the game is over.")
    chances: list[float] = Field(description="Of winning, by seat, once no card has over five boxes open.")
    hinted: list[int] = Field(description="The seats that have had a hint.")
    hint: list[OptionOut] | None = Field(description="Best first. Null unless you asked for it on this roll.")
    moves: int = Field(description="How many stand. A box that was taken back does not count.")
    notice: str = Field(description="What the players are told of a fault in the server, if anything.")

    @classmethod
    def of(cls, view: YahtzeeView) -> Self:
        return cls(
            variant=view.rules.variant.name,
            seat=view.seat,
            your_turn=view.your_turn,
            dice=list(view.dice),
            held=list(view.held),
            rolls_left=view.rolls_left,
            can_roll=view.can_roll,
            boxes=dict(view.boxes),
            can_take_back=view.can_take_back,
            cards=[ScorecardOut.of(card) for card in view.cards],
            last_box=FilledBoxOut.of(view.last_box) if view.last_box else None,
            winners=list(view.winners),
            chances=list(view.chances),
            hinted=list(view.hinted),
            hint=None if view.hint is None else [OptionOut.of(option) for option in view.hint],
            moves=view.moves,
            notice=view.notice,
        )
