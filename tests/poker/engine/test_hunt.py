import numpy as np
import pytest
from phevaluator import evaluate_cards
from scipy import stats

from games.kit.cards import DECK
from games.kit.fairness import measure_fairness
from games.kit.notation import write_cards
from games.poker.engine import Deal, InvalidInput
from games.poker.engine.ranking.categories import parse_hand_name
from games.poker.engine.ranking.hunt import LAST_DEAL, _keys, hunt, numbered_deal
from games.poker.engine.ranking.kernels.hunting import deal_block

# The published ranges of Cactus Kev's numbering, which phevaluator uses.
PHEVALUATOR = {
    "royalflush": (1, 1),
    "straightflush": (1, 10),
    "fourofakind": (11, 166),
    "fullhouse": (167, 322),
    "flush": (323, 1599),
    "straight": (1600, 1609),
    "threeofakind": (1610, 2467),
    "twopair": (2468, 3325),
    "pair": (3326, 6185),
    "highcard": (6186, 7462),
}


def dealt_in_bulk(seed, first, places, count):
    cards = np.empty((places, count), np.uint8)
    deal_block(_keys(seed), first, cards, np.empty(count, np.uint64))
    return cards.T


def test_a_seed_always_hunts_the_same_way():
    """Worked out by a separate program from docs/randomness.md. These must never change."""
    found = hunt(10, "straightflush", 1)
    hands = ["Kc2h", "3hJc", "3s8c", "4dKh", "Jd9c", "KdQd", "8dJh", "AcAd", "6s9s", "6h4h"]
    assert (found.deals, found.deal) == (446, Deal.parse("Qh5hTh9h8h", hands))
    assert numbered_deal(2, 7, 10**15) == Deal.parse("2c8hJh3c7h", ["Kd2d", "8s5h"])


@pytest.mark.parametrize(("players", "first"), [(2, 1), (10, 2**32 - 100), (23, LAST_DEAL - 300)])
def test_the_kernel_deals_what_its_twin_deals(players, first):
    for number, row in enumerate(dealt_in_bulk(5, first, 5 + 2 * players, 300), first):
        plain = numbered_deal(players, 5, number)
        assert tuple(DECK[card] for card in row) == sum(plain.hands, plain.board)


@pytest.mark.slow
@pytest.mark.parametrize("hand", PHEVALUATOR)
def test_a_hunt_stops_at_the_first_deal_that_the_hand_wins(hand):
    low, high = PHEVALUATOR[hand]

    def wins(number):
        table = numbered_deal(3, 11, number)
        return low <= min(evaluate_cards(*write_cards(table.board + each)) for each in table.hands) <= high

    found = hunt(3, hand, 11)
    assert wins(found.deals)
    assert not any(wins(number) for number in range(1, found.deals))


def test_threads_and_pauses_do_not_change_a_hunt():
    alone = hunt(10, "highcard", 0)
    assert alone.deals > 4 * 2**16, "the hunt must be long enough to use the threads"
    for options in ({"threads": 2}, {"threads": 7}, {"start": alone.deals - 1}, {"start": 12_345}):
        again = hunt(10, "highcard", 0, **options)
        assert (again.deals, again.deal) == (alone.deals, alone.deal)


def test_max_deals_counts_from_the_start():
    short = hunt(10, "straightflush", 1, start=400, max_deals=45)
    assert (short.deal, short.deals) == (None, 445)
    assert hunt(10, "straightflush", 1, start=400, max_deals=46).deal


def test_a_hunt_that_cannot_succeed_stops_when_told():
    answers = iter([True, True, False])
    stopped = hunt(23, "highcard", 1, threads=2, keep_going=lambda: next(answers))
    assert (stopped.deal, stopped.deals, stopped.hands_ranked) == (None, 3 * 2**16, 3 * 2**16 * 23)


def test_the_fast_generator_deals_evenly():
    decks = np.ascontiguousarray(dealt_in_bulk(9, 1, 52, 300_000))
    assert measure_fairness([decks]).passes
    one_deal_after_another = stats.contingency.crosstab(decks[:-1, 0], decks[1:, 0]).count
    assert stats.chi2_contingency(one_deal_after_another).pvalue > 0.001


@pytest.mark.parametrize(
    ("typed", "slug"),
    [
        ("Straight Flush", "straightflush"),
        ("THREE_OF-a kind", "threeofakind"),
        ("trips", "threeofakind"),
        ("Quads", "fourofakind"),
        ("one pair", "pair"),
        ("a royal flush", "royalflush"),
    ],
)
def test_hands_go_by_their_usual_names(typed, slug):
    assert parse_hand_name(typed) == slug


def test_an_unknown_hand_is_named():
    with pytest.raises(InvalidInput, match="“five aces” is not a poker hand"):
        parse_hand_name("five aces")
