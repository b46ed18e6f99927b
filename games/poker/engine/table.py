"""A table from hand to hand: who sits where, and whose the chips are."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from games.kit.cards import DECK
from games.kit.chance import Source, below, secure_source
from games.kit.errors import IllegalMove, InvalidInput, require_between
from games.kit.notation import parse_cards, write_cards
from games.kit.shuffle import shuffled
from games.poker.engine import blinds
from games.poker.engine.actions import Action, Post, usual_posts
from games.poker.engine.betting import Betting
from games.poker.engine.play import Play

MOST_CHAIRS, LARGEST_BUY_IN = 10, 10**9


@dataclass(frozen=True)
class Stakes:
    chairs: int = 6
    small_blind: int = 5
    big_blind: int = 10
    ante: int = 0
    big_blind_ante: int = 0
    buy_in: int = 1000
    clock: int = 0
    """Seconds for a move, or 0 for no clock."""
    level_hands: int = 0
    """In a sit-and-go, the hands between rises of the blinds. It is 0 in a cash game."""

    def check(self) -> Self:
        require_between(self.chairs, 2, MOST_CHAIRS, field="seats", what="The number of seats")
        require_between(self.big_blind, 1, LARGEST_BUY_IN, field="big_blind", what="The big blind")
        require_between(self.buy_in, self.big_blind, LARGEST_BUY_IN, field="buy_in", what="The buy-in")
        require_between(self.small_blind, 0, self.big_blind, field="small_blind", what="The small blind")
        require_between(self.ante, 0, self.buy_in, field="ante", what="The ante")
        require_between(
            self.big_blind_ante, 0, self.buy_in, field="big_blind_ante", what="The big-blind ante"
        )
        require_between(self.level_hands, 0, 1000, field="level_hands", what="The hands at each level")
        if self.clock and not 5 <= self.clock <= 3600:
            raise InvalidInput(f"The clock takes from 5 to 3,600 seconds, not {self.clock:,}.", field="clock")
        return self

    def forced_bets(self, hands_dealt: int) -> tuple[int, int, int, int]:
        """The small blind, the big blind, the ante and the big-blind ante."""
        times = blinds.multiple(hands_dealt // self.level_hands) if self.level_hands else 1
        return (
            self.small_blind * times,
            self.big_blind * times,
            self.ante * times,
            self.big_blind_ante * times,
        )


@dataclass(eq=False)
class Player:
    """Somebody who has sat here.

    They stay in the ledger after leaving, and find their stack if they return.
    """

    name: str
    visitor: int | None
    bot: str
    chair: int | None
    stack: int
    """As of the end of the last hand."""
    bought: int
    sitting_out: bool = False
    waits: str = "new"
    """Why they may not be dealt in yet: new, returning, or nothing."""
    mucks: bool = True
    gives_up: bool = False
    """Check or fold, asked for in advance."""
    place: int | None = None


@dataclass
class DealtHand:
    players: list[int]
    """From the button's left."""
    chairs: list[int]
    stacks: list[int]
    posts: list[Post]
    big_blind: int
    cards: list[str]
    actions: list[Action] = field(default_factory=list)
    muckers: list[int] = field(default_factory=list)
    revealed: int = 0
    """How many streets of an all-in have been run out."""
    settled: bool = False

    def play(self) -> Play:
        cards, size = parse_cards(" ".join(self.cards)), len(self.players)
        betting = Betting(self.stacks, self.posts, self.big_blind).after(*self.actions)
        return Play(betting, [(cards[seat], cards[size + seat]) for seat in range(size)], cards[-5:])


@dataclass
class Table:
    stakes: Stakes
    players: list[Player] = field(default_factory=list)
    positions: blinds.Positions | None = None
    hand: DealtHand | None = None
    """The one in play, or else the last."""
    hands_dealt: int = 0

    @property
    def is_tournament(self) -> bool:
        return bool(self.stakes.level_hands)

    @property
    def in_hand(self) -> bool:
        return self.hand is not None and not self.hand.settled

    @property
    def is_won(self) -> bool:
        return any(player.place == 1 for player in self.players)

    def at(self, chair: int) -> Player | None:
        return next((player for player in self.players if player.chair == chair), None)

    def ready(self) -> list[Player]:
        """In a sit-and-go, those who sit out are dealt in and pay their blinds."""
        seated = [player for player in self.players if player.chair is not None and player.stack]
        return seated if self.is_tournament else [player for player in seated if not player.sitting_out]

    def sit(self, chair: int, name: str, visitor: int | None, bot: str) -> Player:
        player = next(
            (each for each in self.players if visitor is not None and each.visitor == visitor), None
        )
        if player and player.chair is not None:
            raise IllegalMove("You already have a seat at this table.")
        if any(each.name == name for each in self.players if each is not player):
            raise InvalidInput(f"Somebody in this table's ledger is already called “{name}”.", field="name")
        if player is None:
            self.players.append(
                player := Player(name, visitor, bot, chair, self.stakes.buy_in, self.stakes.buy_in)
            )
        player.name, player.chair, player.sitting_out = name, chair, False
        player.waits = player.waits or "returning"  # Or changing chairs would dodge the blinds.
        return player

    def leave(self, player: Player) -> None:
        """A hand that they are in is folded when its turn comes."""
        if not self.hands_dealt:
            self.players.remove(player)
        elif self.is_tournament:  # The stack stays, and is blinded away.
            player.visitor, player.bot, player.sitting_out, player.gives_up = None, "", True, True
        else:
            player.chair = None

    def rebuy(self, player: Player) -> int:
        """Top the stack up to the buy-in. Gives the chips added."""
        if self.is_tournament:
            raise IllegalMove("A sit-and-go has no rebuys.")
        if self.hand and self.in_hand and self.players.index(player) in self.hand.players:
            raise IllegalMove("You can add chips between hands.")
        added = max(self.stakes.buy_in - player.stack, 0)
        player.stack += added
        player.bought += added
        return added

    def deal(self, source: Source = secure_source) -> None:
        ready = {player.chair: player for player in self.ready() if player.chair is not None}
        if self.positions is None:
            self.positions = blinds.Positions(*[sorted(ready)[below(len(ready), source)]] * 3)
        returning, new = (
            [chair for chair in ready if ready[chair].waits == why] for why in ("returning", "new")
        )
        self.positions, chairs = blinds.next_hand(
            self.stakes.chairs, self.positions, ready, returning, new if self.hands_dealt else ()
        )
        for player in self.players:
            player.gives_up = player.sitting_out
            if player.chair in chairs:
                player.waits = ""
            elif player.waits != "new":
                player.waits = "returning"

        forced = self.stakes.forced_bets(self.hands_dealt)
        self.hands_dealt += 1
        self.hand = DealtHand(
            players=[self.players.index(ready[chair]) for chair in chairs],
            chairs=chairs,
            stacks=[ready[chair].stack for chair in chairs],
            posts=list(usual_posts(len(chairs), *forced, dead_small=self.positions.small not in chairs)),
            big_blind=forced[1],
            cards=write_cards(shuffled(DECK, source)[: 2 * len(chairs) + 5]),
        )

    def settle(self) -> None:
        """Pay the hand out. Of those who go broke in one hand, the larger stack places higher."""
        assert self.hand
        dealt = [self.players[number] for number in self.hand.players]
        for player, stack in zip(dealt, self.hand.play().ending().stacks, strict=True):
            player.stack = stack
        self.hand.settled = True
        if self.is_tournament:
            left = sum(player.stack > 0 for player in self.players)
            broke = [had for player, had in zip(dealt, self.hand.stacks, strict=True) if not player.stack]
            for player, had in zip(dealt, self.hand.stacks, strict=True):
                if not player.stack:
                    player.place = left + 1 + sum(other > had for other in broke)
                elif left == 1:
                    player.place = 1

    def to_json(self) -> dict[str, Any]:
        hand = self.hand and vars(self.hand).copy()
        players = [vars(player).copy() for player in self.players]
        return {**vars(self), "stakes": asdict(self.stakes), "players": players, "hand": hand}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        hand = saved["hand"] and DealtHand(**saved["hand"])
        if hand:
            hand.posts, hand.actions = [Post(*p) for p in hand.posts], [Action(*a) for a in hand.actions]
        positions = saved["positions"] and blinds.Positions(*saved["positions"])
        players = [Player(**player) for player in saved["players"]]
        return cls(Stakes(**saved["stakes"]), players, positions, hand, saved["hands_dealt"])
