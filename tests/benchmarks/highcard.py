import psutil

from games.highcard.engine import CardGame
from games.highcard.engine.kernels.war import ROUNDS
from games.highcard.engine.setup import Setup
from games.highcard.engine.simulation import Totals, play_on_kernel, play_plainly
from tests.benchmarks.measure import faster, per_second, rates, row

GAMES, PLAIN_GAMES = 4000, 20


def run():
    for pickup in ("laid", "winner_first", "shuffled"):
        yield against_the_plain_engine(Setup.of("standard", ties="war", winnings="hand", pickup=pickup))

    setup = Setup.of("standard", ties="war", winnings="hand", pickup="winner_first")
    totals, sizes = Totals.empty(setup), []
    for _ in range(50):
        totals.play(setup, 1, 10_000)
        sizes.append(psutil.Process().memory_info().rss / 1e6)
    growth = f"{sizes[-1] - sizes[0]:+.1f} MB"
    yield row(
        "Memory after 500,000 games",
        f"{sizes[-1]:.0f} MB",
        f"after 10,000: {sizes[0]:.0f} MB",
        growth,
    )

    decks = (1000, 10_000, 100_000)
    small, *larger = rates(*((lambda n=n: CardGame(range(n), seed=1).play(), n) for n in decks), rounds=5)
    for cards, rate in zip(decks[1:], larger, strict=True):
        peer, ratio = (
            f"1,000 cards: {per_second(small, 'cards')}",
            f"{small / rate:.2f} times the time a card",
        )
        yield row(f"The base game with {cards:,} cards", per_second(rate, "cards"), peer, ratio)


def against_the_plain_engine(setup):
    def work(play, games):
        return lambda: play(setup, 1, 1, games), play(setup, 1, 1, games)[:, ROUNDS].sum()

    ours, theirs = rates(work(play_on_kernel, GAMES), work(play_plainly, PLAIN_GAMES), rounds=5)
    return faster(f"Classic War, `{setup.rules.pickup}`", ours, "plain engine", theirs, "rounds")
