import random
import statistics
import time
from dataclasses import replace

from games.kit.chance import seeded_source
from games.poker.bots import bot_named, strength
from games.poker.bots.habits import model
from games.poker.bots.habits.notes import Notebook
from games.poker.bots.policy import draw
from games.poker.bots.roster import sharks_mix
from games.poker.bots.shark import player
from games.poker.bots.shark.headsup import buckets
from games.poker.bots.shark.preflop import leaning
from games.poker.services.tables import warm_up
from tests.benchmarks.measure import measured
from tests.poker.engine.hands import dealt

CACHES = player._solve, strength.runouts, buckets._grouped, model.hand_terms, leaning._small_game


def run():
    warm_up()
    deep, short = [1000] * 2, [60, 110, 150, 200, 240, 140]
    yield decisions("A decision by `shark` heads-up, with no notes and no earlier solve", deep, forgets=True)
    yield decisions("The same with notes on its opponent", deep, watches=True, forgets=True)
    yield decisions("The same as at a table, where the hand's earlier solves are kept", deep, watches=True)
    yield decisions("The same six-handed", [1000] * 6, watches=True)
    yield decisions("The same at short stacks, with prizes", short, watches=True, prizes=(65, 35))


def decisions(work, stacks, *, watches=False, forgets=False, prizes=()):
    """Against `regular`, from each seat in turn. With notes, it has watched 200 hands first."""
    chance, luck, notebook, times = random.Random(1), seeded_source(1, "bench"), Notebook(), []
    for number in range(-200 if watches else 0, 150):
        play, own = dealt(chance, stacks, 5, 10), number % len(stacks)
        others = {seat: (seat - own) % len(stacks) for seat in range(len(stacks)) if seat != own}
        while (seat := play.betting.to_act) is not None:
            if seat != own or number < 0:
                play.betting.apply(draw(bot_named("regular")(play.view()), luck))
                continue
            if forgets:
                player.READER.forget()
                for cache in CACHES:
                    cache.cache_clear()
            began = time.perf_counter()
            notes = {at: notebook.on(name) for at, name in others.items()}
            mix = sharks_mix(replace(play.view(), prizes=prizes), notes)
            times.append(1000 * (time.perf_counter() - began))
            play.betting.apply(draw(mix, luck))
        if watches:
            notebook.add(others, play.betting, play.board, dict(enumerate(play.hands)))
    slow, median = statistics.quantiles(times, n=20)[-1], statistics.median(times)
    return measured(f"{work}, 95th percentile", slow, "ms", f"median: {median:.0f} ms")
