"""How a table stands. `rules.Table` adds the moves that change it."""

from dataclasses import dataclass, field

from games.poker.engine.hand.events import HandEvent
from games.poker.engine.hand.log import EquityCalculator, hand_log
from games.poker.engine.table.config import Blinds, TableConfig
from games.poker.engine.table.dealt_hand import DealtHand
from games.poker.engine.table.moves import Waiting
from games.poker.engine.table.player import LedgerLine, Player
from games.poker.engine.table.positions import Positions


@dataclass
class TableState:
    """A table seat is a fixed place at the table. Hand seats count those dealt in, from the button."""

    config: TableConfig
    players: list[Player] = field(default_factory=list)
    """All who have sat here, in the order that they came."""
    positions: Positions | None = None
    hand: DealtHand | None = None
    """The one in play, or else the last."""
    hands_dealt: int = 0
    paused: bool = False
    started: bool = False
    """Whether a sit-and-go has stopped waiting for its seats to fill."""
    closing: bool = False
    next_config: TableConfig | None = None
    """Rules that the host has chosen, and that wait for the hand in play to end."""
    bomb_pot_called: bool = False
    orbits: int = 0
    """How many have begun, in a mixed game."""
    hands_left_in_orbit: int = 0
    time_bank: int = 0
    """The seconds that the player to act had in theirs, once their clock has run out."""
    is_directed: bool = False
    """Whether it is one of a tournament's tables. That seats its players, deals, and gives the places."""
    is_held: bool = False
    """Whether its tournament has told it to wait."""
    calculator: EquityCalculator | None = field(default=None, compare=False)
    """For the equities that are shown during an all-in."""

    @property
    def is_tournament(self) -> bool:
        return self.is_directed or bool(self.config.level_hands)

    @property
    def entry_is_closed(self) -> bool:
        return self.is_directed or (self.is_tournament and self.hands_dealt > 0)

    @property
    def in_hand(self) -> bool:
        return self.hand is not None and not self.hand.settled

    @property
    def winner(self) -> Player | None:
        return next((player for player in self.players if player.place == 1), None)

    @property
    def is_over(self) -> bool:
        return self.winner is not None or (self.closing and not self.in_hand)

    @property
    def blinds(self) -> Blinds:
        """Those of the latest hand."""
        return self.config.blinds(max(self.hands_dealt - 1, 0))

    @property
    def next_is_bomb_pot(self) -> bool:
        every = self.config.bomb_pot_every
        return self.bomb_pot_called or bool(every and (self.hands_dealt + 1) % every == 0)

    @property
    def seated(self) -> dict[int, Player]:
        """By table seat."""
        return {player.table_seat: player for player in self.players if player.table_seat is not None}

    @property
    def has_one_person(self) -> bool:
        """In a tournament, the others may be at other tables."""
        return not self.is_directed and len([each for each in self.seated.values() if each.owner]) == 1

    @property
    def dealt_in(self) -> list[Player]:
        """By hand seat."""
        return [self.players[number] for number in self.hand.players] if self.hand else []

    @property
    def to_act(self) -> Player | None:
        hand_seat = self.hand.betting.to_act if self.hand else None
        return None if hand_seat is None else self.dealt_in[hand_seat]

    def hand_seat_of(self, player: Player | None) -> int | None:
        dealt_in = self.dealt_in
        return dealt_in.index(player) if player in dealt_in else None

    def ready(self) -> dict[int, Player]:
        """Those who could be dealt in, by table seat. In a tournament that has begun, that is everybody."""
        return {
            table_seat: player
            for table_seat, player in self.seated.items()
            if player.stack and (self.entry_is_closed or not player.sitting_out)
        }

    def can_deal(self) -> bool:
        ready = self.ready()
        if self.closing or self.winner or len(ready) < 2:
            return False
        if self.is_tournament:
            return self.is_directed or self.started or len(ready) == self.config.seats
        return any(not player.bot for player in ready.values())  # Bots do not play on in an empty room.

    def is_playing(self, player: Player) -> bool:
        return self.in_hand and player in self.dealt_in

    def can_rebuy(self, player: Player) -> bool:
        return (
            not self.is_tournament and not self.is_playing(player) and player.stack < self.config.buy_ins[1]
        )

    def buy_in_of(self, player: Player) -> int:
        least, most = self.config.buy_ins
        return min(max(player.buy_in or self.config.buy_in, least), most)

    def time_bank_of(self, player: Player) -> int:
        return max(self.config.time_bank - player.time_bank_used, 0)

    def is_asked(self, player: Player) -> bool:
        """Whether they have yet to say if they will run it twice."""
        return self.hand is not None and self.hand_seat_of(player) in self.hand.asked

    def price_for(self, player: Player) -> int | None:
        """What they will have to call unless somebody raises. None if they have no turn coming."""
        hand_seat = self.hand_seat_of(player)
        if self.hand is None or hand_seat is None or not self.hand.betting.has_to_act(hand_seat):
            return None
        return self.hand.betting.to_call(hand_seat)

    def is_done_with_hand(self, player: Player) -> bool:
        """Whether there is a hand on the table in which the player has nothing left to decide."""
        if self.hand is None:
            return False
        betting = self.hand.betting
        hand_seat = self.hand_seat_of(player)
        if betting.to_act is None or hand_seat is None:
            return not self.is_asked(player)
        return hand_seat not in betting.still_in or not betting.stacks[hand_seat]

    def waiting_for(self) -> Waiting:
        if self.paused:
            return Waiting.PLAYERS
        if not self.in_hand and self.is_directed:
            return Waiting.PLAYERS if self.is_held or self.closing else Waiting.DIRECTOR
        if not self.in_hand:
            return Waiting.DEAL if self.can_deal() else Waiting.PLAYERS
        player = self.to_act
        if player is None:
            return Waiting.AGREEMENT if self.hand and self.hand.asked else Waiting.RUN_OUT
        if player.table_seat is None or player.checks_or_folds or player.will_call is not None:
            return Waiting.ABSENT_PLAYER
        return Waiting.BOT if player.bot else Waiting.PERSON

    def hand_events(self) -> list[HandEvent]:
        """The hand so far, with every seat's cards."""
        hand = self.hand
        if hand is None:
            return []
        names = [player.name for player in self.dealt_in]
        played = hand_log(hand.state, names, self.calculator, muckers=hand.muckers, revealed=hand.revealed)
        return [*played, *hand.afterwards]

    def ledger(self) -> list[LedgerLine]:
        """Every player, the best first. It stands as of the last hand's end, so it always adds up to zero."""
        lines = [
            LedgerLine(name=each.name, bot=each.bot, bought=each.bought, stack=each.stack, place=each.place)
            for each in self.players
        ]
        return sorted(lines, key=lambda line: (line.place or 0, -line.net))
