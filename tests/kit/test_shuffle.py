import io
import itertools

import numpy as np
import pytest
from scipy import stats

from games.kit.chance import seeded_source
from games.kit.fairness import Fairness, measure_fairness
from games.kit.shuffle import shuffled, shuffled_decks


def test_each_sequence_of_draws_gives_a_different_order():
    draws = itertools.product(range(5), range(4), range(3), range(2))
    orders = {tuple(shuffled("abcde", io.BytesIO(bytes(each)).read)) for each in draws}
    assert orders == set(itertools.permutations("abcde"))


def test_the_bulk_shuffle_is_the_plain_one_across_batches():
    batches = list(shuffled_decks(6000, seeded_source(1, "test")))
    source = seeded_source(1, "test")
    assert len(batches) > 1
    assert np.concatenate(batches).tolist() == [shuffled(range(52), source) for _ in range(6000)]


def test_each_card_is_equally_likely_in_each_position():
    fairness = measure_fairness(shuffled_decks(500_000, seeded_source(2, "test")))
    assert fairness.shuffles == 500_000
    assert fairness.passes


@pytest.mark.parametrize("count", [2000, 500_000])
def test_the_same_test_fails_the_biased_shuffle(count):
    assert not measure_fairness(shuffled_decks(count, seeded_source(2, "test"), biased=True)).passes


def test_p_values_are_uniform_for_a_shuffle_known_to_be_fair():
    """Pearson's sum without its 51/52, or with the wrong degrees of freedom, fails here."""
    generator = np.random.default_rng(3)
    decks = np.tile(np.arange(52, dtype=np.uint8), (1000, 1))
    p_values = [measure_fairness([generator.permuted(decks, axis=1)]).p_value for _ in range(400)]
    assert stats.kstest(p_values, "uniform").pvalue > 0.01


def test_deviations_are_in_binomial_standard_deviations():
    counts = np.full((52, 52), 100)
    counts[1, :2] = 130, 70
    assert Fairness(counts).deviations[1, 0] == pytest.approx(30 / stats.binom(5200, 1 / 52).std())
