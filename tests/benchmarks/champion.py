"""How often `champion` beats `perfect`, heads-up, taking turns to start. `GAMES=2000` shortens it."""

import os
import statistics
from concurrent.futures import ProcessPoolExecutor

from games.kit.chance import seeded_source
from games.yahtzee.engine import bots, winning
from games.yahtzee.engine.game import Game
from tests.benchmarks.measure import row

GAMES = int(os.environ.get("GAMES", 10_000))


def run():
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(play, range(GAMES), chunksize=50))
    counted, less_luck = (share(each) for each in zip(*results, strict=True))
    yield row(
        f"`champion` beats `perfect`, in {GAMES:,} games, less luck", less_luck, f"as counted: {counted}", ""
    )


def play(seed):
    """The champion's share of the win, and that share less the luck of the dice.

    Each piece of luck is how far an exact chance moved in a stretch of play for which it was the true
    expectation. So each averages zero, and taking it away leaves the mean as it was.
    """
    seat, source = seed % 2, seeded_source(seed, "champion")
    players = [bots.perfect, bots.perfect]
    players[seat] = bots.champion

    def turn(game):
        game = game.apply(bots.next_move(game, players[game.seat], source))
        return turn(game) if game.dice else game

    game = Game.new(2)
    while not winning.is_near_the_end(game):  # So far they play alike.
        game = turn(game)
    luck = winning.chance_playing_for_points(game, seat) - 0.5
    while not game.is_over:
        chance = winning.chance_playing_to_win if game.seat == seat else winning.chance_playing_for_points
        before, game = chance(game, seat), turn(game)
        after = winning.chance_playing_for_points if game.cards[seat].is_full else chance
        luck += after(game, seat) - before
    won = (seat in game.winners) / len(game.winners)
    return won, won - luck


def share(results):
    margin = 1.96 * statistics.stdev(results) / len(results) ** 0.5
    return f"{statistics.fmean(results):.2%} ± {100 * margin:.2f}"
