"""A bot looks at the game when it has dice in hand, and gives the dice to keep or a category."""

from collections.abc import Callable

from games.kit.chance import Source, secure_source
from games.yahtzee.engine import winning
from games.yahtzee.engine.coach import Option, advise
from games.yahtzee.engine.dice import Dice, places_of
from games.yahtzee.engine.game import Game, Roll, Score

Bot = Callable[[Game], Dice | str]


def perfect(game: Game) -> Dice | str:
    """Plays for the most points on average."""
    return _choice(advise(game.dice, game.rolls_left, game.position)[0])


def champion(game: Game) -> Dice | str:
    """Plays for points until the end is near, and then to win."""
    return _choice(winning.advise_player(game)[0])


def easy(game: Game) -> Dice | str:
    """Keeps what it has most of, never takes its third roll, and grabs the most points in sight."""
    dice, boxes = game.dice, game.position.boxes(game.dice)
    greediest = max(boxes, key=boxes.__getitem__)
    commonest = max(dice, key=dice.count)
    if game.rolls_left == 2 and boxes[greediest] < 25 and dice.count(commonest) < 5:
        return (commonest,) * dice.count(commonest)
    return greediest


BOTS: dict[str, Bot] = {"champion": champion, "perfect": perfect, "easy": easy}


def next_move(game: Game, bot: Bot, source: Source = secure_source) -> Roll | Score:
    if not game.dice:
        return game.roll(source=source)
    choice = bot(game)
    if isinstance(choice, str):
        return game.score(choice)
    return game.roll(places_of(choice, game.dice), source)


def _choice(option: Option) -> Dice | str:
    return option.category or option.keep or ()
