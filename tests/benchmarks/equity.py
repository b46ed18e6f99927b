from xiapl import simulation as xiapl
from xiapl.card import Card
from xiapl.range import Range
from xiapl.utils import cards_to_mask

from games.poker.equity import equity
from tests.benchmarks.measure import per_second, rates, row, under

RANGES, FLOP = ["QQ+,AKs,AKo", "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo"], "2c7d9h"
ONE_THREAD = xiapl.SimulationOptions.exact()
ONE_THREAD.threads = 1


def mask(text):
    return cards_to_mask([Card.from_string(text[at : at + 2]) for at in range(0, len(text), 2)])


def of_hands(hands):
    masks = [mask(hand) for hand in hands]
    return lambda: xiapl.calculate_equity(masks, 0, ONE_THREAD)


def of_ranges(first, second):
    mode = xiapl.RangeEquityMode.AggregateOnly
    return lambda: xiapl.calculate_range_equity(first, second, mask(FLOP), ONE_THREAD, mode=mode)


def against(work, ranges, board, peer, target, rounds=21):
    ours, theirs = rates((lambda: equity(ranges, board), 1), (peer, 1), rounds=rounds)
    result = f"{ours / theirs:,.1f} times{'' if ours / theirs >= target else ' (MISSED)'}"
    return row(work, f"{1000 / ours:.2f} ms", f"xiapl: {1000 / theirs:.1f} ms", result, f"{target} times")


def run():
    two, three = ["AhKh", "QsQd"], ["AhKh", "QsQd", "7c8c"]
    yield against("Hand against hand, before the flop", two, "", of_hands(two), 20)
    yield against("Three hands, before the flop", three, "", of_hands(three), 20)
    yield against(
        "A tight range against a loose one, on a flop",
        RANGES,
        FLOP,
        of_ranges(*map(Range.from_string, RANGES)),
        2,
    )
    everything = of_ranges(Range.all(), Range.all())
    yield against("`random` against `random`, on a flop", ["random"] * 2, FLOP, everything, 40, rounds=7)

    widest, six, tight = rates(
        (lambda: equity(["random"] * 2), 1),
        (lambda: equity(["random"] * 6), 1_000_000),
        (lambda: equity(["15%"] * 6), 1_000_000),
    )
    yield under("The widest two ranges before the flop, exact", 1000 / widest, "ms", 20)
    yield row(
        "Sampling six `random` ranges",
        per_second(six, "deals"),
        "",
        "met" if six >= 15e6 else "MISSED",
        "15 M",
    )
    yield row("Sampling six `15%` ranges", per_second(tight, "deals"), "", "", "")
