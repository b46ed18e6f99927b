from games.kit.chance import seeded_source
from games.yahtzee.engine import bots
from games.yahtzee.engine.game import Game


def loaded(faces):
    """A source that rolls these faces in turn."""
    waiting = iter(faces)
    return lambda count: bytes([int(next(waiting)) - 1])


def played(seed, *players, joker="forced"):
    game, source = Game.new(len(players), joker), seeded_source(seed, "test")
    while not game.is_over:
        game = game.apply(bots.next_move(game, bots.BOTS[players[game.seat]], source))
    return game
