"""The events of a hand that is played under our rules."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from statistics import fmean

from games.kit.notation import write_cards
from games.poker.engine.betting.chips import Chips
from games.poker.engine.betting.rules import BOARD_SIZES, FLOP, PREFLOP, RIVER, Betting, Turn
from games.poker.engine.hand.events import (
    Bet,
    Board,
    Call,
    Check,
    Equities,
    ExplainedPot,
    Fold,
    Gather,
    HandEvent,
    HoleCards,
    Muck,
    Post,
    Raise,
    Show,
    UncalledBet,
    Wager,
)
from games.poker.engine.hand.state import Cards, Ending, HandState
from games.poker.engine.text.pots import why_paid

EquityCalculator = Callable[[Sequence[Cards], Cards, Cards], Sequence[float]]
"""From some hands, the board so far and any dead cards, each hand's equity."""
RunOutStep = list[tuple[int, int]]
"""What is dealt at once in an all-in: each board, and the street that it comes to."""
EVERY_STEP = 2 * RIVER

_WAGERS: dict[str, type[Wager]] = {"fold": Fold, "check": Check, "call": Call, "raise": Raise}


def hand_log(
    state: HandState,
    names: Sequence[str],
    calculator: EquityCalculator | None = None,
    muckers: Collection[int] = (),
    revealed: int = EVERY_STEP,
) -> Iterator[HandEvent]:
    """All that has happened so far, with every seat's cards.

    `revealed` is how many of `run_out_steps` have been made. With no calculator, equities are left out.
    """
    betting = state.betting
    chips = Chips(state.betting.starting_stacks)
    for post, paid in zip(betting.posts, betting.posted, strict=True):
        if paid:
            chips.post(post.seat, paid, post.kind)
            yield Post(post.seat, paid, post.kind)
    for seat, hand in enumerate(state.hands):
        yield HoleCards(seat, write_cards(hand))
    if betting.is_bomb_pot and betting.street > PREFLOP:
        yield from _next_street(state, chips, FLOP)
    for turn, next_street in zip(betting.turns, _streets_after(betting), strict=True):
        yield _count(turn, chips)
        if next_street > turn.street:
            yield from _next_street(state, chips, next_street)
    if betting.to_act is not None:
        return

    ending = state.ending(muckers)
    for seat, amount in ending.returned.items():
        yield UncalledBet(seat, amount)
    yield _gather(chips)
    for seat in ending.order:
        yield Show(seat, write_cards(state.hands[seat])) if seat in ending.shown else Muck(seat)
    streets = dict.fromkeys(range(len(state.boards)), betting.street)
    for number, step in enumerate(run_out_steps(state)):
        if calculator:
            yield _equities(state, ending.order, streets, calculator)
        if number == revealed:
            return
        streets.update(step)
        yield from (_board(state, run, street) for run, street in step)
    yield from _pots(state, ending, names)


def run_out_steps(state: HandState) -> list[RunOutStep]:
    """What is left to deal once the betting is over. A hand that is run twice finishes one board first."""
    betting, runs = state.betting, range(len(state.boards))
    streets = range(betting.street + 1, RIVER + 1) if len(betting.still_in) > 1 else ()
    if _is_double_board(state):
        return [[(run, street) for run in runs] for street in streets]
    return [[(run, street)] for run in runs for street in streets]


def _is_double_board(state: HandState) -> bool:
    """Whether two boards are dealt side by side from the flop."""
    return state.betting.is_bomb_pot and bool(state.second_board) and state.board[0] != state.second_board[0]


def _next_street(state: HandState, chips: Chips, street: int) -> Iterator[HandEvent]:
    chips.gather()
    yield _gather(chips)
    for run in range(2 if _is_double_board(state) else 1):
        yield _board(state, run, street)


def _streets_after(betting: Betting) -> list[int]:
    """For each turn, the street that the hand was on once it was taken."""
    streets = [turn.street for turn in betting.turns] + [betting.street]
    return streets[1:]


def _count(turn: Turn, chips: Chips) -> Wager:
    """Count the turn's chips, and give its event."""
    kind = _WAGERS[turn.action.kind]
    if kind is Raise and turn.street != PREFLOP and not any(chips.bets):
        kind = Bet
    if kind is Fold:
        chips.fold(turn.seat)
    chips.wager(turn.seat, turn.paid)
    return kind(turn.seat, turn.paid, chips.bets[turn.seat])


def _gather(chips: Chips) -> Gather:
    pots, _ = chips.pots()
    return Gather([pot.amount for pot in pots])


def _board(state: HandState, run: int, street: int) -> Board:
    return Board(run=run, cards=write_cards(state.boards[run][: BOARD_SIZES[street]]))


def _equities(
    state: HandState, seats: Sequence[int], streets: Mapping[int, int], calculator: EquityCalculator
) -> Equities:
    hands = [state.hands[seat] for seat in seats]
    dealt = [board[: BOARD_SIZES[streets[run]]] for run, board in enumerate(state.boards)]
    shares = shares_of_boards(hands, dealt, calculator)
    return Equities([(seat, round(share, 4)) for seat, share in zip(seats, shares, strict=True)])


def shares_of_boards(
    hands: Sequence[Cards], boards: Sequence[Cards], calculator: EquityCalculator
) -> list[float]:
    """Each hand's share of a pot that is divided among these boards, as far as each is dealt."""
    seen = dict.fromkeys(card for board in boards for card in board)
    # Runs that have yet to part are worth the same, and a card on one board cannot come on another.
    shares = {
        board: calculator(hands, board, tuple(card for card in seen if card not in board))
        for board in set(boards)
    }
    return [fmean(shares[board][place] for board in boards) for place in range(len(hands))]


def _pots(state: HandState, ending: Ending, names: Sequence[str]) -> Iterator[ExplainedPot]:
    shown = {seat: state.hands[seat] for seat in ending.shown}
    for pot, number, run, paid in ending.payouts:
        board = state.boards[run or 0]
        yield ExplainedPot(
            pot.amount,
            list(paid.items()),
            eligible=pot.eligible,
            reason=why_paid(names, pot.eligible, paid, shown=shown, board=board, variant=state.variant),
            number=number if state.second_board else None,
            run=run,
        )
