"""A bot looks at its dice, and gives the dice to keep or a category."""

from collections.abc import Callable

from games.kit.chance import Source, secure_source
from games.yahtzee.engine.coach import advise
from games.yahtzee.engine.dice import Dice, places_of
from games.yahtzee.engine.game import Game, Roll, Score
from games.yahtzee.engine.scoring import Position

Bot = Callable[[Dice, int, Position], Dice | str]


def perfect(dice: Dice, rolls_left: int, position: Position) -> Dice | str:
    best = advise(dice, rolls_left, position)[0]
    return best.category or best.keep or ()


def easy(dice: Dice, rolls_left: int, position: Position) -> Dice | str:
    """Keeps what it has most of, never takes its third roll, and grabs the most points in sight."""
    boxes = position.boxes(dice)
    greediest = max(boxes, key=boxes.__getitem__)
    commonest = max(dice, key=dice.count)
    if rolls_left == 2 and boxes[greediest] < 25 and dice.count(commonest) < 5:
        return (commonest,) * dice.count(commonest)
    return greediest


BOTS: dict[str, Bot] = {"perfect": perfect, "easy": easy}


def next_move(game: Game, bot: Bot, source: Source = secure_source) -> Roll | Score:
    choice = bot(game.dice, game.rolls_left, game.position) if game.dice else ()
    return game.score(choice) if isinstance(choice, str) else game.roll(places_of(choice, game.dice), source)
