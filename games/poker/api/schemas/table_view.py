"""A table's view, as the API gives it. It calls a table seat a chair."""

from typing import Any, Self

from pydantic import BaseModel, Field

from games.lobby.live.schemas import ViewOut
from games.poker.api.schemas.tables import HouseRules
from games.poker.engine.hand.codec import write_event
from games.poker.engine.table.config import TableConfig
from games.poker.engine.table.view import SeatedPlayer, You
from games.poker.live.view import LiveTableView


class LegalOut(BaseModel):
    call: int = Field(description="The chips to add.")
    min_raise_to: int | None = Field(description="Null when raising is not allowed.")
    max_raise_to: int | None


class ChairOut(BaseModel):
    name: str
    bot: str = Field(description="Empty for a person.")
    stack: int = Field(description="As of the end of the last hand.")
    sitting_out: bool
    place: int | None = Field(description="In a tournament, once it is known.")
    seat: int | None = Field(description="In this hand, or null if not dealt in.")
    waits: bool = Field(description="Whether they have yet to be dealt in.")

    @classmethod
    def of(cls, player: SeatedPlayer) -> Self:
        return cls(
            name=player.name,
            bot=player.bot,
            stack=player.stack,
            sitting_out=player.sitting_out,
            place=player.place,
            seat=player.hand_seat,
            waits=player.waits,
        )


class YouOut(BaseModel):
    chair: int
    stack: int = Field(description="As of the end of the last hand.")
    sitting_out: bool
    mucks: bool = Field(description="Whether a losing hand is thrown away unseen.")
    gives_up: bool = Field(description="Whether you have asked for check_fold.")
    alone: bool = Field(description="Whether all the others are bots.")
    can_rebuy: bool
    can_hurry: bool = Field(description="Whether you may ask for next_hand.")
    tops_up: bool = Field(description="Whether your top_up is waiting for the hand to end.")
    price: int | None = Field(description="To call, unless somebody raises. Null with no turn coming.")
    will_call: int | None = Field(description="What you have agreed in advance to call. 0 is a check.")
    timed_out: bool = Field(description="Whether it was the clock that made you sit out.")
    buy_in: int = Field(description="The stack that a rebuy with no amount would give you.")
    straddles: bool
    time_bank: int = Field(description="The seconds left in yours.")
    is_asked: bool = Field(description="Whether the table waits for your run_twice or run_once.")
    can_show: list[str] = Field(description="Those of your cards that show_cards would turn up now.")
    can_hunt_rabbit: bool

    @classmethod
    def of(cls, you: You) -> Self:
        return cls(
            chair=you.table_seat,
            stack=you.stack,
            sitting_out=you.sitting_out,
            mucks=you.mucks,
            gives_up=you.checks_or_folds,
            alone=you.alone,
            can_rebuy=you.can_rebuy,
            can_hurry=you.can_hurry,
            tops_up=you.tops_up,
            price=you.price,
            will_call=you.will_call,
            timed_out=you.timed_out,
            buy_in=you.buy_in,
            straddles=you.straddles,
            time_bank=you.time_bank,
            is_asked=you.is_asked,
            can_show=list(you.can_show),
            can_hunt_rabbit=you.can_hunt_rabbit,
        )


class BlindsOut(BaseModel):
    small_blind: int
    big_blind: int
    ante: int
    big_blind_ante: int


class LastHandOut(BaseModel):
    id: str = Field(description="Of its saved game.")
    number: int
    text: str


class LedgerLineOut(BaseModel):
    name: str
    bot: str
    bought: int
    stack: int
    net: int
    place: int | None


class TableViewOut(ViewOut[LiveTableView]):
    hand_number: int = Field(description="0 before the first deal.")
    in_hand: bool
    your_turn: bool
    cards: list[str] = Field(description="Yours.")
    board: list[str]
    second_board: list[str] = Field(description="In a bomb pot with two, or a hand that is run twice.")
    variant: str = Field(description="This hand's.")
    limit: str
    is_bomb_pot: bool
    asked: list[int] = Field(description="The seats that have yet to agree to run it twice.")
    on_time_bank: bool = Field(description="Whether seconds_left is counting a time bank down.")
    holding: str = Field(description="Your hand's name, once there is a board: on the first.")
    pot: int = Field(description="All the chips in play, with this street's bets.")
    legal: LegalOut | None = Field(description="Null unless it is your turn.")
    to_act: int | None = Field(description="A seat in this hand. Seats count from the button's left.")
    seconds_left: float | None = Field(description="On the clock of the person to act.")
    your_seat: int | None = Field(description="In this hand.")
    names: list[str] = Field(description="By seat.")
    starting_stacks: list[int] = Field(description="By seat.")
    events: list[dict[str, Any]] = Field(
        description="This hand so far: each has a kind, and a saved hand's data."
    )
    button: int | None = Field(description="A chair. Chairs are the table's fixed places.")
    chairs: list[ChairOut | None] = Field(description="Null for an empty one.")
    you: YouOut | None = Field(description="Null for a spectator.")
    blinds: BlindsOut
    decimals: int = Field(description="2 if amounts are cents.")
    rules: HouseRules
    next_rules: HouseRules | None = Field(description="From the next hand on, if the host has changed them.")
    next_is_bomb_pot: bool
    paused: bool
    closing: bool = Field(description="Whether this is the last hand.")
    waiting: bool = Field(description="Whether no hand can be dealt yet.")
    pace: str
    last_hand: LastHandOut | None
    ledger: list[LedgerLineOut] = Field(description="All who have sat here, the best first.")
    notice: str = Field(description="What the players are told of a fault in the server, if anything.")
    tournament: str | None = Field(description="The id of the one that this table is part of.")

    @classmethod
    def of(cls, view: LiveTableView) -> Self:
        table, holdings = view.table, view.table.holdings
        return cls(
            hand_number=table.hand_number,
            in_hand=table.in_hand,
            your_turn=table.your_turn,
            cards=list(table.cards),
            board=list(table.board),
            second_board=[card for board in table.boards[1:] for card in board],
            variant=table.variant.name,
            limit=table.limit.value,
            is_bomb_pot=table.is_bomb_pot,
            asked=list(table.asked),
            on_time_bank=bool(table.time_bank),
            holding=holdings[0].name if holdings else "",
            pot=table.pot,
            legal=LegalOut.model_validate(table.legal, from_attributes=True) if table.legal else None,
            to_act=table.to_act,
            seconds_left=view.seconds_left,
            your_seat=table.your_seat,
            names=list(table.names),
            starting_stacks=list(table.starting_stacks),
            events=[{"kind": kind, **data} for kind, data in map(write_event, table.events)],
            button=table.button,
            chairs=[ChairOut.of(player) if player else None for player in table.seats],
            you=YouOut.of(table.you) if table.you else None,
            blinds=BlindsOut.model_validate(table.blinds, from_attributes=True),
            decimals=table.config.decimals,
            rules=_rules(table.config),
            next_rules=_rules(table.next_config) if table.next_config else None,
            next_is_bomb_pot=table.next_is_bomb_pot,
            paused=table.paused,
            closing=table.closing,
            waiting=table.needs_players,
            pace=view.pace.value,
            last_hand=LastHandOut.model_validate(view.last_hand, from_attributes=True)
            if view.last_hand
            else None,
            ledger=[LedgerLineOut.model_validate(line, from_attributes=True) for line in table.ledger],
            notice=view.notice,
            tournament=view.tournament.id if view.tournament else None,
        )


def _rules(config: TableConfig) -> HouseRules:
    return HouseRules.model_construct(**{name: getattr(config, name) for name in HouseRules.model_fields})
