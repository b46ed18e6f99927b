"""A table as one player, or a spectator, may see it. Its only cards are in that seat's events."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from games.kit.notation import parse_cards, write_cards
from games.poker.engine.betting.actions import Legal
from games.poker.engine.betting.limits import Limit
from games.poker.engine.hand.events import Board, CardNames, HandEvent, HoleCards, UncalledBet, seen_by
from games.poker.engine.ranking.hands import RankedHand
from games.poker.engine.table.config import Blinds, TableConfig
from games.poker.engine.table.moves import Choices, PlayerRequest
from games.poker.engine.table.player import Entry, LedgerLine, Player
from games.poker.engine.table.showing import unshown_cards
from games.poker.engine.table.state import TableState
from games.poker.engine.variants import Variant


@dataclass(frozen=True)
class SeatedPlayer:
    """What everybody can see of a player."""

    name: str
    bot: str
    stack: int
    """As of the end of the last hand."""
    sitting_out: bool
    place: int | None
    hand_seat: int | None
    """None if they were not dealt in."""
    waits: bool
    """Whether they have yet to be dealt in."""
    has_left: bool
    timed_out: bool


@dataclass(frozen=True)
class You:
    """What only the player knows of themselves."""

    table_seat: int
    stack: int
    sitting_out: bool
    mucks: bool
    checks_or_folds: bool
    alone: bool
    """Whether all the others are bots."""
    can_rebuy: bool
    can_hurry: bool
    """Whether they may skip to the next hand."""
    can_act_later: bool
    """Whether this hand may yet need a choice from them."""
    can_top_up: bool
    tops_up: bool
    price: int | None
    """What they will have to call unless somebody raises. None if they have no turn coming."""
    will_call: int | None
    timed_out: bool
    place: int | None
    has_bought_in: bool
    buy_in: int
    """The stack that a rebuy or a top-up would give them."""
    straddles: bool
    time_bank: int
    """The seconds left in it."""
    is_asked: bool
    """Whether they have yet to say if they will run it twice."""
    can_show: CardNames
    can_hunt_rabbit: bool


@dataclass(frozen=True)
class TableView:
    config: TableConfig
    next_config: TableConfig | None
    """The rules from the next hand on, if the host has changed them."""
    bomb_pot_called: bool
    next_is_bomb_pot: bool
    hands_left_in_orbit: int
    blinds: Blinds
    seats: Sequence[SeatedPlayer | None]
    """By table seat."""
    leavers: Mapping[int, SeatedPlayer]
    """Those who have left, but whose cards are still in the hand. By the table seat that they had."""
    button: int | None
    """A table seat."""
    ledger: Sequence[LedgerLine]
    paused: bool
    closing: bool
    needs_players: bool
    you: You | None

    # The hand in play, or else the last. All its seats are hand seats.
    hand_number: int
    in_hand: bool
    variant: Variant
    limit: Limit
    is_bomb_pot: bool
    names: Sequence[str]
    starting_stacks: Sequence[int]
    events: Sequence[HandEvent]
    pot: int
    to_act: int | None
    time_bank: int
    """The seconds that the player to act had in theirs, once their clock has run out."""
    asked: Sequence[int]
    """Those who have yet to say if they will run it twice."""
    your_seat: int | None
    legal: Legal | None
    """None unless it is your turn."""

    @property
    def your_turn(self) -> bool:
        return self.legal is not None

    @property
    def cards(self) -> CardNames:
        """Yours."""
        return next((event.cards for event in self.events if isinstance(event, HoleCards)), [])

    @property
    def holdings(self) -> list[RankedHand]:
        """Your best five on each board that there is so far."""
        hole = parse_cards(" ".join(self.cards))
        return [self.variant.best_hand(hole, parse_cards(" ".join(board))) for board in self.boards if hole]

    @property
    def boards(self) -> list[CardNames]:
        return list({event.run: event.cards for event in self.events if isinstance(event, Board)}.values())

    @property
    def board(self) -> CardNames:
        """The first."""
        return next(iter(self.boards), [])


class Views:
    """Every view of a table as it stands. What is public is worked out once, for all of them."""

    def __init__(self, table: TableState) -> None:
        self._table = table
        self._events = table.hand_events()
        self.public = _public(table, seen_by(self._events, None))

    def of(self, player: Player, choices: Choices) -> TableView:
        your_seat = self._table.hand_seat_of(player)
        return replace(
            self.public,
            you=_you(self._table, player, choices),
            events=seen_by(self._events, your_seat),
            your_seat=your_seat,
            legal=choices.betting,
        )


def _public(table: TableState, events: Sequence[HandEvent]) -> TableView:
    hand = table.hand
    seated = table.seated
    returned = sum(event.amount for event in events if isinstance(event, UncalledBet))
    variant = hand.variant if hand else table.config.variants[0]
    return TableView(
        config=table.config,
        next_config=table.next_config,
        bomb_pot_called=table.bomb_pot_called,
        next_is_bomb_pot=table.next_is_bomb_pot,
        hands_left_in_orbit=table.hands_left_in_orbit,
        blinds=table.blinds,
        seats=[
            _seated(table, seated[seat]) if seat in seated else None for seat in range(table.config.seats)
        ],
        leavers=_leavers(table),
        button=table.positions.button if table.positions else None,
        ledger=table.ledger(),
        paused=table.paused,
        closing=table.closing,
        needs_players=not table.in_hand and not table.can_deal(),
        you=None,
        hand_number=table.hands_dealt,
        in_hand=table.in_hand,
        variant=variant,
        limit=hand.limit if hand else table.config.limit_of(variant),
        is_bomb_pot=hand is not None and hand.betting.is_bomb_pot,
        names=[each.name for each in table.dealt_in],
        starting_stacks=hand.stacks if hand else (),
        events=events,
        pot=hand.betting.pot - returned if hand and table.in_hand else 0,
        to_act=hand.betting.to_act if hand else None,
        time_bank=table.time_bank,
        asked=hand.asked if hand else (),
        your_seat=None,
        legal=None,
    )


def _leavers(table: TableState) -> dict[int, SeatedPlayer]:
    if (hand := table.hand) is None:
        return {}
    return {
        hand.table_seats[hand_seat]: _seated(table, player)
        for hand_seat, player in enumerate(table.dealt_in)
        if player.table_seat is None and hand_seat in hand.betting.still_in
    }


def _seated(table: TableState, player: Player) -> SeatedPlayer:
    return SeatedPlayer(
        name=player.name,
        bot=player.bot,
        stack=player.stack,
        sitting_out=player.sitting_out,
        place=player.place,
        hand_seat=table.hand_seat_of(player),
        waits=player.entry is not Entry.PLAYING,
        has_left=player.has_left,
        timed_out=player.timed_out,
    )


def _you(table: TableState, player: Player, choices: Choices) -> You:
    assert player.table_seat is not None
    alone, is_done = table.has_one_person, table.is_done_with_hand(player)
    return You(
        table_seat=player.table_seat,
        stack=player.stack,
        sitting_out=player.sitting_out,
        mucks=player.mucks,
        checks_or_folds=player.checks_or_folds,
        alone=alone,
        can_rebuy=PlayerRequest.REBUY in choices.requests,
        can_hurry=alone and is_done and (table.in_hand or table.can_deal()),
        can_act_later=table.to_act is not None and not is_done,
        can_top_up=PlayerRequest.TOP_UP in choices.requests,
        tops_up=player.tops_up,
        price=table.price_for(player),
        will_call=player.will_call,
        timed_out=player.timed_out,
        place=player.place,
        has_bought_in=bool(player.bought),
        buy_in=table.buy_in_of(player),
        straddles=player.straddles,
        time_bank=table.time_bank_of(player),
        is_asked=PlayerRequest.RUN_TWICE in choices.requests,
        can_show=write_cards(unshown_cards(table, player)),
        can_hunt_rabbit=PlayerRequest.RABBIT in choices.requests,
    )
