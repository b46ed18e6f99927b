"""A finished card, split exactly: the score is the expected start, plus luck, less mistakes."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.yahtzee.engine import winning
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
    best_to_win: bool
    """Whether a choice that cost points was the likeliest to win."""


@dataclass(frozen=True)
class Review:
    start: float
    decisions: Sequence[Decision]
    luck: Sequence[float]
    """So far, at the start and after each turn."""
    mistakes: Sequence[float]


def review(finished: Game, seat: int) -> Review:
    """The review of one seat's card.

    Luck is how far each roll moved the expected score. A mistake is how far a choice lowered it.
    """
    return _review(finished, seat, weighs_winning=True)


def luck_of(finished: Game, seat: int) -> float:
    """The luck of the whole card, without the cost of asking what was likeliest to win."""
    return _review(finished, seat, weighs_winning=False).luck[-1]


def _review(finished: Game, seat: int, *, weighs_winning: bool) -> Review:
    game = Game.new(len(finished.cards), finished.rules)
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
                Decision(
                    turn=len(luck),
                    dice=game.dice,
                    rolls_left=game.rolls_left,
                    position=game.position,
                    chosen=chosen,
                    best=options[0],
                    best_to_win=weighs_winning
                    and chosen.cost > 0
                    and _is_choice(winning.advise_player(game)[0], move),
                )
            )
        game = game.apply(move)
        if move.seat == seat and isinstance(move, Score):
            hoped = expected_score(game.cards[seat].position)
            luck.append(lucky)
            mistakes.append(lost)
    return Review(start=start, decisions=decisions, luck=luck, mistakes=mistakes)


def _is_choice(option: Option, move: Roll | Score) -> bool:
    if isinstance(move, Score):
        return option.category == move.category
    return option.keep == tuple(sorted(move.dice[at] for at in move.held))
