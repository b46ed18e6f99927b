"""What a pot is called, and why it went where it did."""

from collections.abc import Mapping, Sequence

from games.kit.cards import Card
from games.kit.words import listed, whom
from games.poker.engine.ranking.dealing import Deal
from games.poker.engine.ranking.showdown import rivals_in
from games.poker.engine.text.reasons import why_won
from games.poker.engine.variants import Variant

UNCONTESTED = "Nobody else is in this pot."
ALL_FOLDED = "Everybody else folded."
NONE_BETTER = "No better hand was shown."
ORDINALS = ("first", "second", "third", "fourth")


def pot_name(number: int, pots: int) -> str:
    """The name of the pot with this number, from 0, among so many."""
    if number == 0:
        return "the pot" if pots == 1 else "the main pot"
    return "the side pot" if pots == 2 else f"side pot {number}"


def half_name(pot: str, run: int) -> str:
    """The name of a pot's part for one of two boards."""
    return f"half {pot}, on the {ORDINALS[run]} board"


def why_paid(
    names: Sequence[str],
    eligible: Sequence[int],
    paid: Mapping[int, int],
    *,
    shown: Mapping[int, Sequence[Card]],
    board: Sequence[Card],
    variant: Variant,
) -> str:
    """The reason for one pot of a hand played here. `shown` has every hand that was shown down, by seat."""
    if len(eligible) == 1:
        return UNCONTESTED if shown else ALL_FOLDED
    hands = {names[seat]: shown[seat] for seat in eligible if seat in shown}
    if len(hands) < 2:
        return NONE_BETTER
    _, reason = compare(board, hands, variant)
    odd = odd_chips({names[seat]: chips for seat, chips in paid.items()})
    return f"{reason} {odd}".strip()


def compare(
    board: Sequence[Card], hands: Mapping[str, Sequence[Card]], variant: Variant
) -> tuple[list[int], str]:
    """Each hand's place, and why the best one wins."""
    rivals = rivals_in(Deal(tuple(board), tuple(map(tuple, hands.values())), tuple(hands), variant))
    return [rival.place for rival in rivals], why_won(rivals)


def odd_chips(paid: Mapping[str, int]) -> str:
    """Who got more of a split pot, or nothing if it divided evenly."""
    lucky = [whom(name) for name, chips in paid.items() if chips > min(paid.values())]
    if not lucky:
        return ""
    chips = "odd chip goes" if len(lucky) == 1 else "odd chips go"
    return f"The {chips} to {listed(lucky)}, first from the button's left."
