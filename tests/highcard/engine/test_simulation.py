from math import hypot

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

from games.highcard.engine.setup import Setup
from games.highcard.engine.simulation import Totals, game_seed, play_on_kernel, play_plainly
from games.highcard.repository.codecs.simulations import read_totals, write_totals
from games.kit import estimates
from tests.highcard.engine.variations import variations


def war(**rules):
    return Setup.of("standard", ties="war", winnings="hand", **rules)


@settings(max_examples=500)
@given(variations(strategies=["top"]), st.integers(0, 2**256 - 1))
@pytest.mark.slow
def test_the_kernel_plays_every_variation_as_the_engine_does(options, seed):
    setup = Setup.of(**options)
    assert play_on_kernel(setup, seed, 1, 4).tolist() == play_plainly(setup, seed, 1, 4).tolist()


@pytest.mark.parametrize("pickup", ["laid", "winner_first", "shuffled"])
@pytest.mark.parametrize("cap", [10_000, 900])
def test_the_kernel_plays_classic_war_as_the_engine_does(pickup, cap):
    setup = war(pickup=pickup, face_down=1, max_rounds=cap)
    assert play_on_kernel(setup, 5, 11, 30).tolist() == play_plainly(setup, 5, 11, 30).tolist()


@pytest.mark.parametrize("cap", range(1, 140, 3))
def test_the_kernel_tells_a_cycle_from_the_cap_exactly(cap):
    setup = Setup.of([2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7], ties="war", winnings="hand", max_rounds=cap)
    assert play_on_kernel(setup, 1, 1, 40).tolist() == play_plainly(setup, 1, 1, 40).tolist()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pickup", "face_down", "known", "error"),
    [
        ("shuffled", 1, 441, 7),
        ("shuffled", 3, 269, 4),
        ("winner_first", 1, 291, 4),
        ("winner_first", 3, 191, 3),
        ("laid", 1, 0.43, 0.01),
        ("laid", 3, 0.12, 0.01),
    ],
)
def test_classic_war_agrees_with_a_separate_program(pickup, face_down, known, error):
    """Each known figure is from 3,000 games: the mean rounds, or for `laid` the share of cycles."""
    setup = war(pickup=pickup, face_down=face_down)
    totals = Totals.empty(setup)
    totals.play(setup, seed=1, count=10_000)
    ours = (
        estimates.share(totals.kinds["cycle"], 10_000) if pickup == "laid" else estimates.mean(totals.lengths)
    )
    assert abs(ours.value - known) < 3 * hypot(error, ours.margin / estimates.Z95)


def test_totals_do_not_depend_on_the_batches_and_the_longest_game_replays():
    setup = war(pickup="shuffled")
    whole, pieces = Totals.empty(setup), Totals.empty(setup)
    whole.play(setup, 9, 100)
    for count in (1, 60, 39):
        pieces.play(setup, 9, count)
        pieces = read_totals(write_totals(pieces))
    assert pieces == whole

    longest = setup.deal(game_seed(9, whole.longest_game))
    longest.play()
    assert len(longest.log) == max(whole.lengths)


@pytest.mark.parametrize(("hits", "trials"), [(0, 10), (3, 10), (500, 1000), (7, 7)])
def test_a_share_has_wilsons_interval(hits, trials):
    assert estimates.share(hits, trials)[1:] == pytest.approx(
        tuple(binomtest(hits, trials).proportion_ci(method="wilson")), abs=1e-6
    )
