"""Everything that can be done at a table, and what comes of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from games.kit.cards import Card
from games.kit.chance import Source, secure_source
from games.poker.engine.betting.actions import Action, Legal
from games.poker.engine.betting.limits import Limit
from games.poker.engine.hand.events import HandEvent
from games.poker.engine.table.config import Blinds, TableConfig
from games.poker.engine.table.player import Player
from games.poker.engine.variants import HOLDEM, Variant


class PlayerRequest(StrEnum):
    """Each says what is wanted, so asking twice is harmless."""

    SIT_OUT = "sit_out"
    COME_BACK = "come_back"
    REBUY = "rebuy"
    TOP_UP = "top_up"
    """A rebuy that waits for the end of the hand, if it must."""
    NO_TOP_UP = "no_top_up"
    CHECK_FOLD = "check_fold"
    WAIT_MY_TURN = "wait_my_turn"
    MUCK = "muck"
    SHOW = "show"
    STRADDLE = "straddle"
    NO_STRADDLE = "no_straddle"
    RUN_TWICE = "run_twice"
    RUN_ONCE = "run_once"
    RABBIT = "rabbit"
    """To see the cards that would have come."""


class HostRequest(StrEnum):
    PAUSE = "pause"
    RESUME = "resume"
    START = "start"
    CLOSE = "close"
    STAY_OPEN = "stay_open"
    BOMB_POT = "bomb_pot"
    """For the next hand."""
    NO_BOMB_POT = "no_bomb_pot"


@dataclass(frozen=True)
class ChangeRules:
    """They take effect once no hand is in play."""

    config: TableConfig


@dataclass(frozen=True)
class Sit:
    table_seat: int
    name: str
    """A bot with none gets a numbered one."""
    owner: int | None = None
    bot: str = ""


@dataclass(frozen=True)
class Leave:
    table_seat: int


@dataclass(frozen=True)
class Act:
    table_seat: int
    action: Action
    time_bank_left: int = 0
    """In seconds, if they were using it."""


@dataclass(frozen=True)
class Ask:
    table_seat: int
    request: PlayerRequest
    amount: int = 0
    """For a rebuy or a top-up, the stack that is wanted, if it is not the one that they last chose."""


@dataclass(frozen=True)
class ShowCards:
    """Turn cards up after a hand."""

    table_seat: int
    cards: Sequence[Card]


@dataclass(frozen=True)
class CallInAdvance:
    """Call this amount when the turn comes, or check if it is 0. A raise before then cancels it."""

    table_seat: int
    amount: int


@dataclass(frozen=True)
class DealHand:
    source: Source = secure_source


@dataclass(frozen=True)
class ClearHand:
    """A tournament has been told of the last hand, or has ended. One that is still in play is given up."""


@dataclass(frozen=True)
class Arrive:
    """A tournament seats a player, with the stack and the choices that they have."""

    table_seat: int
    player: Player


@dataclass(frozen=True)
class Depart:
    """A tournament takes a player away between hands: to another table, or because they have finished."""

    table_seat: int
    moved_to: str = ""
    place: int | None = None


@dataclass(frozen=True)
class DealAt:
    """A tournament deals the next hand."""

    blinds: Blinds
    source: Source = secure_source


@dataclass(frozen=True)
class RunOut:
    """Deal the next street of an all-in."""


@dataclass(frozen=True)
class TimeOut:
    """The clock has run out on the player to act, or on those who were asked to run it twice."""


@dataclass(frozen=True)
class ActForAbsent:
    """Act for a player who has left, is sitting out, or has chosen in advance."""


@dataclass(frozen=True)
class CallOff:
    """Give up the hand in play after a fault. Between hands, pause the table."""


Move = (
    Sit
    | Leave
    | Act
    | Ask
    | CallInAdvance
    | ShowCards
    | HostRequest
    | ChangeRules
    | DealHand
    | ClearHand
    | Arrive
    | Depart
    | DealAt
    | RunOut
    | TimeOut
    | ActForAbsent
    | CallOff
)


class Waiting(Enum):
    """What a table is waiting for."""

    PLAYERS = auto()
    """It is paused, or too few are ready."""
    DEAL = auto()
    DIRECTOR = auto()
    """Its tournament is to be told of the last hand."""
    RUN_OUT = auto()
    AGREEMENT = auto()
    """To run it twice."""
    ABSENT_PLAYER = auto()
    BOT = auto()
    PERSON = auto()


@dataclass(frozen=True)
class Choices:
    """What one player may do now."""

    betting: Legal | None
    """None unless it is their turn."""
    requests: frozenset[PlayerRequest]
    """Those that would change something."""


@dataclass(frozen=True)
class SatDown:
    name: str


@dataclass(frozen=True)
class Left:
    name: str


@dataclass(frozen=True)
class MovedAway:
    name: str


@dataclass(frozen=True)
class TimedOut:
    name: str


@dataclass(frozen=True)
class TimeBankStarted:
    name: str


@dataclass(frozen=True)
class RulesChanged:
    config: TableConfig


@dataclass(frozen=True)
class BombPotCalled:
    amount: int
    """What each will put in, or 0 if it is called off."""


@dataclass(frozen=True)
class RunDecided:
    twice: bool


@dataclass(frozen=True)
class KnockedOut:
    name: str
    place: int


@dataclass(frozen=True)
class Rebought:
    name: str
    amount: int
    is_bot: bool
    is_first: bool = False


@dataclass(frozen=True)
class CalledOff:
    hand_number: int | None
    """None if no hand was in play, so that the table was paused."""


@dataclass(frozen=True)
class HandFinished:
    """A whole hand, with every seat's cards. Its lists go by hand seat."""

    number: int
    names: Sequence[str]
    owners: Sequence[int | None]
    stacks: Sequence[int]
    """At its start."""
    blinds: Blinds
    button: int | None
    """A hand seat, or None if the button was dead."""
    is_tournament: bool
    events: Sequence[HandEvent]
    variant: Variant = HOLDEM
    limit: Limit = Limit.NO
    decimals: int = 0
    """The places in every amount."""


@dataclass(frozen=True)
class ShownAfterwards:
    """More events of the hand that has finished."""

    events: Sequence[HandEvent]


TableNews = (
    SatDown
    | Left
    | MovedAway
    | TimedOut
    | TimeBankStarted
    | RulesChanged
    | BombPotCalled
    | RunDecided
    | KnockedOut
    | Rebought
    | CalledOff
)
TableEvent = TableNews | HandFinished | ShownAfterwards
