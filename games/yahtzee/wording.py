"""What the boxes, the rules and the results are called."""

from collections.abc import Sequence

from games.kit.words import counted, does, is_you, listed, somebody_else, whose
from games.yahtzee.engine.game import Correction, Drop, Game, Roll, Score, TakeBack
from games.yahtzee.engine.scorecard import Scorecard
from games.yahtzee.engine.variants import LABELS, Rules
from games.yahtzee.records import Entry, Hint

SHORT_LABELS = LABELS | {
    "one_pair": "Pair",
    "two_pairs": "2 pairs",
    "three_of_a_kind": "3 alike",
    "four_of_a_kind": "4 alike",
    "full_house": "House",
    "small_straight": "Small",
    "large_straight": "Large",
}
"""For a crowded card on a phone."""
JOKERS = {"forced": "Forced joker (official)", "free": "Free joker", "none": "No joker, no bonus"}
BOTS = {"easy": "Bot: easy", "perfect": "Bot: perfect", "champion": "Bot: champion"}


def rules_in_use(rules: Rules) -> str:
    return JOKERS[rules.joker] if rules.variant.joker else rules.variant.label


def chance(share: float) -> str:
    """A chance of winning, which is never shown as sure."""
    if share < 0.005:
        return "<1%"
    return ">99%" if share > 0.99 else f"{share:.0%}"


def describe(names: Sequence[str], entry: Entry) -> str:
    """One entry of the log, as a sentence."""
    name = names[entry.seat]
    match entry:
        case Score():
            return f"{does(name, 'score')} {entry.points} in {LABELS[entry.category]}{_bonus(entry)}."
        case Correction(points=None):
            return f"{does(name, 'clear')} {LABELS[entry.category]}."
        case Correction():
            return f"{does(name, 'change')} {LABELS[entry.category]} to {entry.points}{_bonus(entry)}."
        case Roll():
            holding = f", holding {len(entry.held)}" if entry.held else ""
            return f"{does(name, 'roll')}{holding}."
        case TakeBack():
            return f"{does(name, 'take')} the box back."
        case Hint():
            return f"{does(name, 'ask')} for a hint."
        case Drop():
            return f"{does(name, 'leave')} the game."


def _bonus(box: Score | Correction) -> str:
    return f", and a bonus of {box.bonus}" if box.bonus else ""


def undoing(names: Sequence[str], box: Score | Correction) -> str:
    """What taking a box back would undo, as in `Ann's 25 in Full house`."""
    owners, label = whose(names[box.seat]), LABELS[box.category]
    return (
        f"{owners} {box.points} in {label}" if isinstance(box, Score) else f"the change to {owners} {label}"
    )


def not_your_turn(name: str) -> str:
    return f"It is the turn of {somebody_else(name)}." if is_you(name) else f"It is {name}'s turn."


def verdict(names: Sequence[str], game: Game) -> str:
    """Who won, or how far the game has got."""
    if not game.is_over:
        return f"Turn {len(game.cards[game.seat].boxes) + 1} of {len(game.rules.variant.boxes)}"
    return result(names, game.cards, game.winners)


def result(names: Sequence[str], cards: Sequence[Scorecard], winning_seats: Sequence[int]) -> str:
    """Who won a game that is over."""
    if not winning_seats:
        return "Everybody left"
    winners = [names[seat] for seat in winning_seats]
    points = counted(cards[winning_seats[0]].total, "point")
    if len(names) == 1:
        return f"{does(names[0], 'score')} {points}"
    if len(winners) == 1:
        return f"{does(winners[0], 'win')} with {points}"
    return f"{listed(winners)} share the win with {points}"
