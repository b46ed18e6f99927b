"""What the replayer adds to a site's record: the pots as they stood, and the reason for each result."""

from collections.abc import Iterator, Sequence

from games.kit.words import upper_first
from games.poker.engine.betting.chips import Chips
from games.poker.engine.betting.pots import Pot
from games.poker.engine.hand.events import (
    Board,
    CardNames,
    ExplainedPot,
    Fold,
    Gather,
    HandEvent,
    Muck,
    Post,
    PotPaid,
    Rake,
    RecordedPot,
    Wager,
)
from games.poker.engine.hand.replay import chips_after, count
from games.poker.engine.text.pots import ALL_FOLDED, NONE_BETTER, ORDINALS, UNCONTESTED, compare, pot_name
from games.poker.histories.cards import CARDS
from games.poker.histories.history import CARDSITE, HandHistory
from games.poker.histories.verdict import best_of, claimants, pots_of


def explained(hand: HandHistory) -> list[HandEvent]:
    """The hand's events, with all that a hand played here would have."""
    return list(hand.events if hand.format == CARDSITE else _explain(hand))


def _explain(hand: HandHistory) -> Iterator[HandEvent]:
    final_pots = pots_of(chips_after(hand.stacks, hand.events))
    chips, bets_are_out = Chips(hand.stacks), False
    for event in hand.events:
        if isinstance(event, Wager | Post):
            bets_are_out = True
        elif bets_are_out and isinstance(event, Board | Rake | PotPaid):
            yield Gather([pot.amount for pot in pots_of(chips)])
            bets_are_out = False
        count(chips, event)
        yield _explain_pot(hand, final_pots, event) if isinstance(event, RecordedPot) else event


def _explain_pot(hand: HandHistory, pots: Sequence[Pot], paid: RecordedPot) -> ExplainedPot:
    """A recorded pot, with its name and the reason for its result.

    A site may number its side pots in its own way, or not at all. Then one entry tells of them all.
    """
    boards = hand.boards
    board = boards[min(paid.run, len(boards) - 1)] if boards else ()
    numbers = {event.number for event in hand.events if isinstance(event, RecordedPot)}
    is_several = False
    if paid.number is not None and numbers == set(range(len(pots))):  # The site's pots are the same as ours.
        pot = pots[paid.number]
        name = pot_name(paid.number, len(pots))
        reason = _reason(hand, pot, board)
    elif len(pots) == 1:
        pot = pots[0]
        name = pot_name(0, 1)
        reason = _reason(hand, pot, board)
    else:
        is_several = paid.number is None
        pot = pots[0]
        name = "the pots" if paid.number is None else pot_name(paid.number, len(numbers))
        reason = " ".join(
            f"{upper_first(pot_name(number, len(pots)))}: {_reason(hand, each, board)}"
            for number, each in enumerate(pots)
        )
    if len(boards) > 1:
        name += f" on the {ORDINALS[paid.run]} board"
    return ExplainedPot(
        paid.amount, paid.awards, eligible=pot.eligible, reason=reason, name=name, is_several=is_several
    )


def _reason(hand: HandHistory, pot: Pot, board: CardNames) -> str:
    """Why the pot goes as it does, by our own judge."""
    if len(pot.eligible) == 1:
        folds = [event for event in hand.events if isinstance(event, Fold)]
        return ALL_FOLDED if len(folds) == len(hand.names) - 1 else UNCONTESTED
    cards = hand.as_it_ended().cards
    seats = claimants(pot, [event.seat for event in hand.events if isinstance(event, Muck)])
    winners = best_of(seats, cards, board, hand.variant)
    if not winners:
        return "The file does not give all the cards."
    # A mucked hand that the file gives away helps to explain, unless it would have won.
    known = [seat for seat in pot.eligible if seat in cards]
    if len(known) > 1 and best_of(known, cards, board, hand.variant) == winners:
        seats = known
    if len(seats) == 1:
        return NONE_BETTER
    held = {hand.names[seat]: [CARDS[card] for card in cards[seat]] for seat in seats}
    _, reason = compare([CARDS[card] for card in board], held, hand.variant)
    return reason
