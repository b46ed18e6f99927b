"""A finished card, split exactly: the score is the expected start, plus luck, less mistakes."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.yahtzee.engine.coach import Option, advise, expected_score
from games.yahtzee.engine.dice import Dice
from games.yahtzee.engine.game import Game, Roll, Score
from games.yahtzee.engine.scoring import Position


@dataclass(frozen=True)
class Decision:
    turn: int
    dice: Dice
    rolls_left: int
    position: Position
    chosen: Option
    best: Option


@dataclass(frozen=True)
class Review:
    start: float
    decisions: Sequence[Decision]
    luck: Sequence[float]
    """So far, at the start and after each turn."""
    mistakes: Sequence[float]


def review(finished: Game, seat: int) -> Review:
    """Luck is how far each roll moved the expected score. A mistake is how far a choice lowered it."""
    game = Game.new(len(finished.cards), finished.joker)
    start = hoped = expected_score(game.position)
    decisions, luck, mistakes = [], [0.0], [0.0]
    lucky = lost = 0.0
    for move in finished.moves:
        if move.seat == seat and isinstance(move, Roll | Score) and game.dice:
            options = advise(game.dice, game.rolls_left, game.position)
            chosen = next(option for option in options if _is_choice(option, move))
            lucky += options[0].expected - hoped
            lost += options[0].expected - chosen.expected
            hoped = chosen.expected
            decisions.append(
                Decision(len(luck), game.dice, game.rolls_left, game.position, chosen, options[0])
            )
        game = game.apply(move)
        if move.seat == seat and isinstance(move, Score):
            hoped = expected_score(game.cards[seat].position(game.joker))
            luck.append(lucky)
            mistakes.append(lost)
    return Review(start, decisions, luck, mistakes)


def _is_choice(option: Option, move: Roll | Score) -> bool:
    if isinstance(move, Score):
        return option.category == move.category
    return option.keep == tuple(sorted(move.dice[at] for at in move.held))
