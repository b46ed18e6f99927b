import random
import time

import yatzy_solver

from games.yahtzee.engine import CATEGORIES, Position, advise, solver
from games.yahtzee.engine.endings import endings_of
from games.yahtzee.engine.keeps import ROLLS
from games.yahtzee.engine.variants import UPPER, VARIANTS, YATZY, Rules
from tests.benchmarks.measure import faster, measured, rates, row

REACHABLE_CARDS = 536_448


def run():
    chance = random.Random(1)
    cards = [Position.of(chance.sample(CATEGORIES, chance.randint(4, 9))) for _ in range(20)]
    rolls = chance.sample(ROLLS, 200)
    ours, theirs, advice = rates(
        (lambda: solver.solve(Rules()), REACHABLE_CARDS),
        (lambda: [solver.plain_value(card) for card in cards], len(cards)),
        (lambda: [advise(dice, 2) for dice in rolls], len(rolls)),
        rounds=7,
    )
    yield measured("Solving Yahtzee", REACHABLE_CARDS / ours, "s")
    yield faster("The same, for each scorecard", ours, "plain twin", theirs, "cards")
    yield yatzy(chance)
    yield measured("Advice on a new card with two rolls left", 1000 / advice, "ms")
    yield with_a_target(chance)


def cpu_seconds(work):
    began = time.process_time()
    result = work()
    return time.process_time() - began, result


def yatzy(chance):
    """The peer is also an oracle, for every choice in many positions."""
    ours, _ = cpu_seconds(lambda: solver.solve(Rules.of("yatzy")))
    theirs, peer = cpu_seconds(lambda: yatzy_solver.Solver.build(yatzy_solver.Variant("yatzy-scandinavian")))
    for _ in range(2000):
        card = random_card(chance, YATZY, chance.randint(1, 15))
        dice, rolls_left = chance.choice(ROLLS), chance.randrange(3)
        filled = ",".join(box for box in YATZY.boxes if box in card.used) or "-"
        asked = f"dice {' '.join(map(str, dice))} | rolls {rolls_left} | upper {card.upper} | filled {filled}"
        known = dict(peer.option_values(asked))
        for option in advise(dice, rolls_left, card):
            kept = " ".join(map(str, option.keep or "-"))
            action = f"score {option.category}" if option.category else f"keep {kept}"
            assert abs(option.expected - known.pop(action)) < 1e-9, asked
        assert not known, asked
    times = f"{theirs / ours:.1f} times"
    return row("Solving Yatzy, in CPU time", f"{ours:.2f} s", f"yatzy-solver: {theirs:.1f} s", times)


def with_a_target(chance):
    times = []
    for _ in range(1000):
        card, need = random_card(chance, chance.choice(list(VARIANTS.values())), 5), chance.randint(40, 600)
        endings_of.cache_clear()
        began = time.perf_counter()
        advise(chance.choice(ROLLS), 2, card, need)
        times.append(1000 * (time.perf_counter() - began))
    times = sorted(times[1:])  # The first loads the kernel.
    work = "Advice with a target and five boxes open, the slowest of 1,000"
    return measured(work, times[-1], "ms", f"median: {times[len(times) // 2]:.0f} ms")


def random_card(chance, variant, open_boxes):
    used = chance.sample(list(variant.boxes), len(variant.boxes) - open_boxes)
    upper = sum(face * chance.randint(1, 5) for face, box in enumerate(UPPER, 1) if box in used)
    return Position.of(used, upper, "yahtzee" in used and chance.random() < 0.5, variant=variant.name)
