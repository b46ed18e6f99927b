"""What the boxes, the rules and the results are called."""

from collections.abc import Sequence

from games.kit.words import counted, does, listed
from games.yahtzee.engine.game import Game
from games.yahtzee.engine.scoring import UPPER

ABOUT = {
    **{
        box: f"The sum of the {box}. Aim for {3 * face} or more, to reach the bonus."
        for face, box in enumerate(UPPER, 1)
    },
    "three_of_a_kind": "At least three dice alike. It scores the sum of all five.",
    "four_of_a_kind": "At least four dice alike. It scores the sum of all five.",
    "full_house": "Three of one number and two of another. It scores 25.",
    "small_straight": "Four numbers in a row, such as 2, 3, 4, 5. It scores 30.",
    "large_straight": "Five numbers in a row. It scores 40.",
    "yahtzee": "All five dice alike. It scores 50.",
    "chance": "Any dice. It scores their sum.",
}
JOKERS = {"forced": "Forced joker (official)", "free": "Free joker", "none": "No joker, no bonus"}
BOTS = {"easy": "Bot: easy", "perfect": "Bot: perfect"}


def verdict(names: Sequence[str], game: Game) -> str:
    if not game.is_over:
        return f"Turn {len(game.cards[game.seat].boxes) + 1} of 13"
    if not game.winners:
        return "Everybody left"
    winners, points = (
        [names[seat] for seat in game.winners],
        counted(game.cards[game.winners[0]].total, "point"),
    )
    if len(names) == 1:
        return f"{does(names[0], 'score')} {points}"
    if len(winners) == 1:
        return f"{does(winners[0], 'win')} with {points}"
    return f"{listed(winners)} share the win with {points}"
