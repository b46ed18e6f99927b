from itertools import combinations, islice
from math import comb

from phevaluator import evaluate_omaha_cards
from xiapl import simulation as xiapl
from xiapl.card import Card
from xiapl.range import Range
from xiapl.utils import cards_to_mask

from games.kit.cards import DECK
from games.kit.notation import parse_cards
from games.poker.equity import equity
from tests.benchmarks.measure import measured, per_second, rates, row

RANGES, FLOP = ["QQ+,AKs,AKo", "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo"], "2c7d9h"
ONE_THREAD = xiapl.SimulationOptions.exact()
ONE_THREAD.threads = 1
OMAHA_HANDS = ["AsAhKsKh", "JcTc9d8d"]  # Flushes can come in all four suits, which is the slowest case.
BOARDS, EVERY = comb(44, 5), 20


def mask(text):
    return cards_to_mask([Card.from_string(text[at : at + 2]) for at in range(0, len(text), 2)])


def of_hands(hands):
    masks = [mask(hand) for hand in hands]
    return lambda: xiapl.calculate_equity(masks, 0, ONE_THREAD)


def of_ranges(first, second):
    mode = xiapl.RangeEquityMode.AggregateOnly
    return lambda: xiapl.calculate_range_equity(first, second, mask(FLOP), ONE_THREAD, mode=mode)


def against(work, ranges, board, peer, rounds=21):
    ours, theirs = rates((lambda: equity(ranges, board), 1), (peer, 1), rounds=rounds)
    result = f"{ours / theirs:,.1f} times"
    return row(work, f"{1000 / ours:.2f} ms", f"xiapl: {1000 / theirs:.1f} ms", result)


def omaha():
    """The peer is timed on every twentieth board, with the boards made ready, and its time scaled up."""
    first, second = ([DECK.index(card) for card in parse_cards(hand)] for hand in OMAHA_HANDS)
    left = [card for card in range(52) if card not in first + second]
    boards = list(islice(combinations(left, 5), 0, None, EVERY))

    def loop():
        wins = ties = 0
        for board in boards:
            one, other = evaluate_omaha_cards(*board, *first), evaluate_omaha_cards(*board, *second)
            wins += one < other
            ties += one == other
        return wins, ties

    ours, theirs, six = rates(
        (lambda: equity(OMAHA_HANDS, variant="omaha"), 1),
        (loop, len(boards) / BOARDS),
        (lambda: equity(["random"] * 6, variant="omaha"), 1_000_000),
    )
    yield row(
        "Omaha, hand against hand, before the flop",
        f"{1000 / ours:.2f} ms",
        f"A loop over phevaluator: {1000 / theirs:,.0f} ms",
        f"{ours / theirs:,.0f} times",
    )
    yield row("Sampling six `random` Omaha hands", per_second(six, "deals"), "", "")


def run():
    two, three = ["AhKh", "QsQd"], ["AhKh", "QsQd", "7c8c"]
    yield against("Hand against hand, before the flop", two, "", of_hands(two))
    yield against("Three hands, before the flop", three, "", of_hands(three))
    yield against(
        "A tight range against a loose one, on a flop",
        RANGES,
        FLOP,
        of_ranges(*map(Range.from_string, RANGES)),
    )
    everything = of_ranges(Range.all(), Range.all())
    yield against("`random` against `random`, on a flop", ["random"] * 2, FLOP, everything, rounds=7)

    widest, six, tight = rates(
        (lambda: equity(["random"] * 2), 1),
        (lambda: equity(["random"] * 6), 1_000_000),
        (lambda: equity(["15%"] * 6), 1_000_000),
    )
    yield measured("The widest two ranges before the flop, exact", 1000 / widest, "ms")
    yield row("Sampling six `random` ranges", per_second(six, "deals"), "", "")
    yield row("Sampling six `15%` ranges", per_second(tight, "deals"), "", "")
    yield from omaha()
