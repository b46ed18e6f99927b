from pydantic import BaseModel, Field

from games.lobby.web.schemas import Request, Seed, Title, example
from games.poker.api.schemas.pots import BettingIn
from games.poker.api.schemas.variants import LimitName


class ActIn(BettingIn):
    model_config = example(
        stacks=[1000, 1000], small_blind=5, big_blind=10, cards="AhKh", actions=["raise 25"]
    )
    cards: str = Field(description="The actor's own.")
    board: str = Field("", description="As far as it is dealt.")
    prizes: list[float] = Field(
        [], description="First place first, for a table that holds all who are left in a tournament."
    )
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


class HouseRules(Request):
    """What the host can change between hands. Amounts are in the smallest unit."""

    small_blind: int = 5
    big_blind: int = 10
    ante: int = 0
    big_blind_ante: int = 0
    buy_in: int = 1000
    clock: int = Field(0, description="Seconds for a move, or 0 for no clock.")
    variant: str = Field("holdem", description="holdem, omaha, or mixed for an orbit of each in turn.")
    limit: LimitName = None
    time_bank: int = Field(0, description="Seconds that each player has beyond the clock.")
    rabbit_hunting: bool = Field(False, description="Whether players may see the cards that would have come.")
    least_buy_in: int = Field(0, description="With this or the next, each player chooses. 0 is buy_in.")
    most_buy_in: int = 0
    straddle: bool = Field(False, description="Whether players may straddle.")
    run_it_twice: bool = Field(False, description="Whether those who are all-in are asked.")
    bomb_pot: int = Field(0, description="What each player puts in. 0 is two big blinds.")
    bomb_pot_every: int = Field(0, description="In hands. With 0, only when the host calls one.")
    bomb_pot_boards: int = Field(1, description="1 or 2.")


class RulesIn(HouseRules):
    """Only the fields that are sent are changed."""

    model_config = example(variant="omaha", straddle=True)


class TableIn(HouseRules):
    model_config = example(players=[{"name": "Ann", "who": "person"}, {"who": "regular"}, {"who": "friend"}])
    players: list[ChairIn] = Field(description="One for each of 2 to 10 seats.")
    decimals: int = Field(0, description="2 to show every amount as cents.")
    level_hands: int = Field(0, description="Makes it a sit-and-go, whose blinds rise after so many hands.")
    title: Title = ""


class BetIn(Request):
    model_config = example(version=0, action="fold")
    version: int = Field(description="The version that you are looking at.")
    action: str = Field(description="As for the referee.")


class RequestIn(Request):
    model_config = example(request="sit_out")
    request: str = Field(
        description="sit_out, come_back, rebuy, top_up, no_top_up, muck, show, straddle or no_straddle. "
        "When asked: run_twice or run_once. After a hand: show_cards or rabbit. "
        "In advance of your turn: check_fold, call or wait_my_turn. "
        "Alone with bots: next_hand, slow, normal, fast or instant. "
        "For the host: pause, resume, start, close, stay_open, bomb_pot or no_bomb_pot."
    )
    hand: int | None = Field(
        None, description="For a request about one hand: do nothing unless it is this hand."
    )
    amount: int = Field(
        0,
        description="For call: your view's `price`. A raise before your turn cancels it. "
        "For rebuy and top_up: the stack that you want, where there is a choice.",
    )
    cards: str = Field("", description="For show_cards: which of yours. By default, all.")
