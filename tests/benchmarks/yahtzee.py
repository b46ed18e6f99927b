import random

from games.yahtzee.engine import CATEGORIES, Position, advise, solver
from games.yahtzee.engine.keeps import ROLLS
from tests.benchmarks.measure import faster, rates, under

REACHABLE_CARDS = 536_448


def run():
    chance = random.Random(1)
    cards = [Position.of(chance.sample(CATEGORIES, chance.randint(4, 9))) for _ in range(20)]
    rolls = chance.sample(ROLLS, 200)
    ours, theirs, advice = rates(
        (lambda: solver.solve("forced"), REACHABLE_CARDS),
        (lambda: [solver.plain_value(card) for card in cards], len(cards)),
        (lambda: [advise(dice, 2) for dice in rolls], len(rolls)),
        rounds=7,
    )
    yield under("Solving the whole game", REACHABLE_CARDS / ours, "s", 1)
    yield faster("The same, for each scorecard", ours, "plain twin", theirs, "cards", 100)
    yield under("Advice on a new card with two rolls left", 1000 / advice, "ms", 2)
