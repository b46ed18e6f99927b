"""What a file says of one hand, in no site's words, and before any of it is checked."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from games.poker.engine.betting.limits import Limit
from games.poker.engine.hand.events import CardNames
from games.poker.engine.variants import Variant
from games.poker.histories.dates import When
from games.poker.histories.history import Unreadable

USUAL_MOST_RAKE = 0.075


class Verb(Enum):
    """Amounts are the chips added, but for `RAISE_TO`."""

    ANTE = auto()
    SMALL_BLIND = auto()
    BIG_BLIND = auto()
    """A second of either blind is a newcomer's."""
    LIVE_BLIND = auto()
    DEAD_BLIND = auto()
    BOTH_BLINDS = auto()
    """The small part is dead."""
    STRADDLE = auto()
    SHORT_POST = auto()
    """All-in for an ante or a blind, and the file does not say which."""

    FOLD = auto()
    CHECK = auto()
    CALL = auto()
    WAGER = auto()
    """A bet, a raise or an all-in, which may be only a call."""
    RAISE_TO = auto()
    RETURNED = auto()

    DEALT = auto()
    """With no cards, it only says that the player is in the hand."""
    SHOW = auto()
    MUCK = auto()
    LEAVE = auto()
    """It is a fold, if the player then does nothing about a bet."""


class Step(NamedTuple):
    name: str
    verb: Verb
    amount: int = 0
    all_in: bool = False
    cards: CardNames = ()


class Street(NamedTuple):
    size: int
    """Of the board, once it is dealt."""
    cards: CardNames
    """The last so many of those."""
    run: int = 0


class Seat(NamedTuple):
    chair: int
    """It rises round the table."""
    stack: int | None


class Win(NamedTuple):
    name: str
    amount: int
    pot: int | None = None
    """0 is the main pot."""
    run: int = 0


@dataclass(kw_only=True)
class Transcript:
    """Amounts are in hundredths."""

    format: str
    id: str
    variant: Variant
    limit: Limit
    unit: str
    when: When
    table: str = ""
    stakes: tuple[int, int] | None = None
    """The blinds in the header. They count only where the posts do not tell."""
    button: int | None = None
    """A chair."""
    seats: dict[str, Seat] = field(default_factory=dict)
    you: str | None = None

    steps: list[Step | Street] = field(default_factory=list)
    board: CardNames = ()
    """From the summary. What the steps leave out of it is dealt when its time comes."""
    house_money: int = 0

    wins: list[Win] = field(default_factory=list)
    wins_hold_uncalled: tuple[bool, ...] = (False, True)
    """Whether an uncalled bet that has no line is inside the wins: each answer to try, the likelier first."""
    fees: dict[str, int] | None = None
    """None if the file does not give them. The rake is then what is left, if that can be believed."""
    most_rake: float = USUAL_MOST_RAKE
    rakes_every_pot: bool = False
    """Whether a pot with no flop can be raked."""
    total: int | None = None
    """The pot with its rake, if that is given."""
    nets: dict[str, int] = field(default_factory=dict)
    """Those that the file gives, to check ours against."""

    def seat(self, name: str, chair: int, stack: int | None) -> None:
        if name in self.seats:
            raise Unreadable("Two players have the same name.")
        self.seats[name] = Seat(chair, stack)

    def add(
        self, name: str, verb: Verb, amount: int = 0, *, all_in: bool = False, cards: CardNames = ()
    ) -> None:
        self.steps.append(Step(name, verb, amount, all_in, cards))
