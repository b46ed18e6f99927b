from games.kit.chance import seeded_source
from games.yahtzee.engine import bots
from games.yahtzee.engine.game import OFFICIAL, Game, Score


def loaded(faces):
    """A source that rolls these faces in turn."""
    waiting = iter(faces)
    return lambda count: bytes([int(next(waiting)) - 1])


def played(seed, *players, rules=OFFICIAL):
    game, source = Game.new(len(players), rules), seeded_source(seed, "test")
    while not game.is_over:
        game = game.apply(bots.next_move(game, bots.BOTS[players[game.seat]], source))
    return game


def near_the_end(*cards, rules=OFFICIAL):
    """A game in which each card, given as its total and its open boxes, has no upper bonus in reach."""
    moves = []
    for seat, (total, *open_boxes) in enumerate(cards):
        filled = [box for box in rules.variant.boxes if box not in open_boxes]
        points = dict.fromkeys(filled, 0) | {"three_of_a_kind": total}
        moves += [Score(seat, box, points[box], 0, ()) for box in filled]
    return Game.new(len(cards), rules, moves)
