import random
import statistics
import time

from games.kit.chance import seeded_source
from games.poker.bots import bot_named, strength
from games.poker.bots.policy import draw
from games.poker.bots.shark import buckets, player
from tests.benchmarks.measure import measured
from tests.poker.engine.hands import dealt


def run():
    chance, luck, times = random.Random(1), seeded_source(1, "bench"), []
    for _ in range(150):
        play = dealt(chance, [1000] * 2, 5, 10)
        while (seat := play.betting.to_act) is not None:
            player.READER.forget()
            for cache in (player._solve, strength.runouts, buckets._grouped):
                cache.cache_clear()
            began = time.perf_counter()
            mix = bot_named("shark" if seat else "regular")(play.view())
            if seat:
                times.append(1000 * (time.perf_counter() - began))
            play.betting.apply(draw(mix, luck))
    work = "A decision by `shark` heads-up, remembering nothing, 95th percentile"
    yield measured(
        work, statistics.quantiles(times, n=20)[-1], "ms", f"median: {statistics.median(times):.0f} ms"
    )
