from typing import Self

from pydantic import BaseModel, Field

from games.lobby.schemas import Request, Seed, Title, example
from games.poker.engine.betting import Betting
from games.poker.engine.referee import run_betting
from games.poker.engine.settlement import Settlement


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

    def betting(self) -> Betting:
        return run_betting(
            self.stacks, self.small_blind, self.big_blind, self.actions, self.ante, self.big_blind_ante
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


class RefereeOut(BaseModel):
    finished: bool
    stacks: list[int] = Field(description="The chips behind.")
    to_act: int | None = None
    call: int | None = Field(default=None, description="The chips to add.")
    min_raise_to: int | None = Field(default=None, description="Null when raising is not allowed.")
    max_raise_to: int | None = None


class ActIn(BettingIn):
    model_config = example(
        stacks=[1000, 1000], small_blind=5, big_blind=10, cards="AhKh", actions=["raise 25"]
    )
    cards: str = Field(description="The actor's own.")
    board: str = Field("", description="As far as it is dealt.")
    seed: Seed = None


class ChanceOut(BaseModel):
    action: str
    probability: float


class ActOut(BaseModel):
    action: str = Field(description="Drawn from the policy.")
    policy: list[ChanceOut]


class ChairIn(Request):
    name: str = ""
    who: str = Field("friend", description="person (you), friend (an open seat), or a bot's name.")


class TableIn(Request):
    model_config = example(players=[{"name": "Ann", "who": "person"}, {"who": "regular"}, {"who": "friend"}])
    players: list[ChairIn] = Field(description="One for each of 2 to 10 seats.")
    small_blind: int = 5
    big_blind: int = 10
    ante: int = 0
    big_blind_ante: int = 0
    buy_in: int = 1000
    clock: int = Field(0, description="Seconds for a move, or 0 for no clock.")
    level_hands: int = Field(0, description="Makes it a sit-and-go, whose blinds rise after so many hands.")
    title: Title = ""


class BetIn(Request):
    model_config = example(version=0, action="fold")
    version: int = Field(description="The version that you are looking at.")
    action: str = Field(description="As for the referee.")


class RequestIn(Request):
    model_config = example(request="sit_out")
    request: str = Field(
        description="sit_out, come_back, rebuy, check_fold, wait_my_turn, muck or show. "
        "Alone with bots: next_hand, slow, normal, fast or instant. "
        "For the host: pause, resume, start, close or stay_open."
    )
    hand: int | None = Field(
        None, description="For check_fold and next_hand: do nothing unless it is this hand."
    )
