"""What the replayer adds to a site's record: the pots as they stood, and the reason for each result."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from games.kit.words import upper_first
from games.poker.engine.pots import Pot, pot_name
from games.poker.engine.scene import ORDINALS, WAGERS
from games.poker.engine.settlement import compare
from games.poker.engine.telling import Happening
from games.poker.histories.cards import CARDS
from games.poker.histories.hand import CARDSITE, Cards, Hand
from games.poker.histories.verdict import best_of, claimants, pots_after


def explained(hand: Hand) -> list[Happening]:
    return list(hand.events if hand.format == CARDSITE else _explain(hand))


def _explain(hand: Hand) -> Iterator[Happening]:
    bets_are_out, size = False, len(hand.names)
    pots = pots_after(size, hand.events)
    for at, (kind, data) in enumerate(hand.events):
        if bets_are_out and kind in ("board", "rake", "pot"):
            yield Happening("gather", {"pots": [pot.amount for pot in pots_after(size, hand.events[:at])]})
        bets_are_out = (
            kind in WAGERS or kind == "post" or (bets_are_out and kind not in ("board", "rake", "pot"))
        )
        yield Happening(kind, {**data, **_pot(hand, pots, data)} if kind == "pot" else data)


def _pot(hand: Hand, pots: Sequence[Pot], data: Mapping[str, Any]) -> dict[str, Any]:
    """A site may number its side pots in its own way, or not at all. Then one entry tells of them all."""
    number, boards = data["number"], hand.boards
    numbers = {each["number"] for kind, each in hand.events if kind == "pot"}
    board = boards[min(data["run"], len(boards) - 1)] if boards else ()
    if number is not None and numbers == set(range(len(pots))):
        name, own, reason = pot_name(number, len(pots)), pots[number], _reason(hand, pots[number], board)
    elif len(pots) == 1:
        name, own, reason = "the pot", pots[0], _reason(hand, pots[0], board)
    else:
        name, own = "the pots" if number is None else pot_name(number, len(numbers)), pots[0]
        reason = " ".join(
            f"{upper_first(pot_name(each, len(pots)))}: {_reason(hand, pot, board)}"
            for each, pot in enumerate(pots)
        )
    if len(boards) > 1:
        name += f" on the {ORDINALS[data['run']]} board"
    return {"name": name, "eligible": list(own.eligible), "reason": reason}


def _reason(hand: Hand, pot: Pot, board: Cards) -> str:
    mucked, cards = [data["seat"] for kind, data in hand.events if kind == "muck"], hand.cards
    if len(pot.eligible) == 1:
        folds = sum(event.kind == "fold" for event in hand.events)
        return "Everybody else folded." if folds == len(hand.names) - 1 else "Nobody else is in this pot."
    seats = claimants(pot, mucked)
    winners = best_of(seats, cards, board)
    if not winners:
        return "The file does not give all the cards."
    known = [seat for seat in pot.eligible if seat in cards]
    # A mucked hand that the file gives away helps to explain, unless it would have won.
    seats = known if len(known) > 1 and best_of(known, cards, board) == winners else seats
    if len(seats) == 1:
        return "No better hand was shown."
    held = {hand.names[seat]: [CARDS[card] for card in cards[seat]] for seat in seats}
    return compare([CARDS[card] for card in board], held)[1]
