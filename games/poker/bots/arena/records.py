"""An arena's hand, written down for its bot's author."""

from collections.abc import Sequence

from games.kit.notation import write_cards
from games.poker.engine.betting.rules import BOARD_SIZES
from games.poker.engine.hand.events import seen_by
from games.poker.engine.hand.log import hand_log
from games.poker.engine.hand.state import HandState
from games.poker.histories import money
from games.poker.histories.formats.phh.writer import write_phh
from games.poker.histories.history import CARDSITE, HandHistory


def describe(state: HandState, names: Sequence[str], seat: int) -> str:
    """One player's cards, the board and the actions so far, in a line."""
    betting = state.betting
    board = " ".join(write_cards(state.board[: BOARD_SIZES[betting.street]]))
    turns = ", ".join(f"{names[turn.seat]}: {turn.action}" for turn in betting.turns)
    parts = [
        f"It held {' '.join(write_cards(state.hands[seat]))}",
        board and f"on {board}",
        turns and f"after {turns}",
    ]
    return " ".join(filter(None, parts)) + "."


def as_phh(state: HandState, names: Sequence[str], seat: int, hand_id: str) -> str:
    """A finished hand, as one player saw it."""
    betting = state.betting
    hand = HandHistory(
        format=CARDSITE,
        id=hand_id,
        names=names,
        stacks=betting.starting_stacks,
        small_blind=betting.big_blind // 2,
        big_blind=betting.big_blind,
        decimals=0,
        unit=money.UNSTATED,
        button=len(names) - 1,
        events=seen_by(list(hand_log(state, names)), seat),
        nets=[end - start for end, start in zip(state.ending().stacks, betting.starting_stacks, strict=True)],
        you=seat,
        variant=state.variant,
        limit=betting.limit,
    )
    return write_phh(hand)
