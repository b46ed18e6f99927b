from typing import Annotated, Self

from pydantic import BaseModel, Field

from games.lobby.web.schemas import Request, example
from games.poker.api.schemas.variants import LimitName, VariantName
from games.poker.engine.betting.rules import Betting
from games.poker.engine.hand.referee import run_betting
from games.poker.engine.hand.settlement import Settlement
from games.poker.engine.variants import limit_named, variant_named

SecondBoard = Annotated[
    str, Field(description="Five cards, of which the first three or four may be board's. Each pot is halved.")
]


class StakeIn(Request):
    name: str
    put_in: int
    folded: bool = False
    cards: str | None = None
    place: int | None = Field(None, description="In place of cards: 1 for the best hand.")


class PotsIn(Request):
    model_config = example(
        players=[
            {"name": "Ann", "put_in": 30, "place": 1},
            {"name": "Bo", "put_in": 70, "place": 2},
            {"name": "Cy", "put_in": 100, "place": 3},
        ]
    )
    players: list[StakeIn] = Field(description="From the button's left round to the button.")
    board: str = ""
    chip: int = Field(1, description="The smallest.")
    variant: VariantName = "holdem"
    second_board: SecondBoard = ""


class PotOut(BaseModel):
    amount: int
    eligible: list[str]
    awards: dict[str, int]
    reason: str


class PotsOut(BaseModel):
    pots: list[PotOut] = Field(description="The main one first.")
    returned: dict[str, int]
    payouts: dict[str, int] = Field(description="Every name, with what is returned.")

    @classmethod
    def of(cls, settled: Settlement) -> Self:
        names = [stake.name for stake in settled.stakes]
        return cls(
            pots=[
                PotOut(
                    amount=pot.amount,
                    eligible=[names[seat] for seat in pot.eligible],
                    awards={names[seat]: chips for seat, chips in paid.items()},
                    reason=reason,
                )
                for pot, paid, reason in zip(settled.pots, settled.awards, settled.reasons, strict=True)
            ],
            returned={names[seat]: chips for seat, chips in settled.returned.items()},
            payouts=dict(zip(names, settled.payouts, strict=True)),
        )


class BettingIn(Request):
    stacks: list[int] = Field(description="From the button's left. Heads-up, seat 0 is the big blind.")
    small_blind: int
    big_blind: int
    ante: int = 0
    big_blind_ante: int = 0
    actions: list[str] = Field(
        [], description="fold, check, call, raise N (the street's total), bet N or all-in."
    )
    variant: VariantName = "holdem"
    limit: LimitName = None

    def betting(self, *, straddle: int = 0, bomb_pot: int = 0) -> Betting:
        return run_betting(
            stacks=self.stacks,
            small_blind=self.small_blind,
            big_blind=self.big_blind,
            actions=self.actions,
            ante=self.ante,
            big_blind_ante=self.big_blind_ante,
            limit=limit_named(self.limit, variant_named(self.variant)),
            straddle=straddle,
            bomb_pot=bomb_pot,
        )


class RefereeIn(BettingIn):
    model_config = example(
        stacks=[60, 200],
        small_blind=5,
        big_blind=10,
        hands=["AhAd", "KhKd"],
        board="Js9d7h4c2s",
        actions=["raise 30"],
    )
    hands: list[str]
    board: str = Field("", description="Five cards, if the hand comes to a showdown.")
    second_board: SecondBoard = ""
    straddle: int = Field(0, description="Seat 2 posts it. It is at least two big blinds.")
    bomb_pot: int = Field(
        0, description="What each player puts in, in place of blinds and betting before the flop."
    )


class RefereeOut(BaseModel):
    finished: bool
    stacks: list[int] = Field(description="The chips behind.")
    to_act: int | None = None
    call: int | None = Field(default=None, description="The chips to add.")
    min_raise_to: int | None = Field(default=None, description="Null when raising is not allowed.")
    max_raise_to: int | None = None
