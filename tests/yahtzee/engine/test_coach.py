from math import sqrt
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.yahtzee.engine import CATEGORIES, Position, advise, expected_score, perfect, solver
from games.yahtzee.engine.coach import every_box_value
from games.yahtzee.engine.keeps import ROLLS
from games.yahtzee.engine.review import review
from games.yahtzee.engine.scoring import JOKERS, UPPER
from tests.yahtzee.dice import played

KNOWN = [("forced", 254.5877), ("free", 254.5896), ("none", 245.8708)]


@st.composite
def positions(draw, least_used=0):
    used = draw(st.permutations(CATEGORIES))[: draw(st.integers(least_used, 12))]
    upper = sum(face * draw(st.integers(0, 5)) for face, box in enumerate(UPPER, 1) if box in used)
    return Position.of(used, upper, "yahtzee" in used and draw(st.booleans()), draw(st.sampled_from(JOKERS)))


def all_but(*open_boxes):
    return Position.of(box for box in CATEGORIES if box not in open_boxes)


@pytest.mark.parametrize(("joker", "known"), KNOWN)
def test_a_new_card_is_worth_the_published_figure(joker, known):
    assert round(expected_score(Position(joker=joker)), 4) == known


def test_last_turns_that_can_be_worked_by_hand():
    assert expected_score(all_but("chance")) == pytest.approx(5 * 14 / 3)
    assert expected_score(all_but("yahtzee")) == pytest.approx(50 * 2_783_176 / 6**10)
    assert expected_score(all_but("sixes")) == pytest.approx(6 * 5 * (1 - (5 / 6) ** 3))


@settings(max_examples=80)
@given(positions())
def test_the_kernel_and_the_coach_agree_with_the_plain_rules(position):
    assert expected_score(position) == pytest.approx(solver.plain_value(position), abs=1e-9)
    plain = [max(solver.box_values(position, dice).values()) for dice in ROLLS]
    assert every_box_value(position).max(axis=1).tolist() == pytest.approx(plain)


def test_every_choice_is_ranked_once():
    options = advise([2, 1, 2, 4, 4], 1, all_but("chance", "twos"))
    assert len({(option.keep, option.category) for option in options}) == len(options) == 2 * 3 * 3 - 1 + 2
    assert [option.expected for option in options] == sorted(
        (option.expected for option in options), reverse=True
    )
    assert options[-1].cost == pytest.approx(options[0].expected - options[-1].expected)


@pytest.mark.parametrize(("joker", "known"), KNOWN)
def test_the_table_of_perfect_games_has_the_published_mean(joker, known):
    chances = perfect.chances(joker)
    assert sum(chances.values()) == pytest.approx(1)
    assert round(sum(score * chance for score, chance in chances.items()), 4) == known


def test_and_the_published_median_and_spread():
    assert perfect.share_below(248, "forced") < 0.5 < perfect.share_below(249, "forced")
    variance = sum((score - 254.5877) ** 2 * chance for score, chance in perfect.chances("forced").items())
    assert round(sqrt(variance), 1) == 59.6


@settings(max_examples=10)
@given(positions(least_used=10))
def test_the_tables_method_gives_the_solvers_mean(position):
    chances = perfect.distribution(position)
    assert chances @ range(len(chances)) == pytest.approx(expected_score(position))


@pytest.mark.parametrize("seed", range(6))
def test_a_score_is_the_start_plus_luck_less_mistakes(seed):
    game = played(seed, "easy", "perfect", joker=JOKERS[seed % 3])
    careless, careful = review(game, 0), review(game, 1)
    for seat, found in enumerate([careless, careful]):
        assert found.start + found.luck[-1] - found.mistakes[-1] == pytest.approx(game.cards[seat].total)
    assert careless.mistakes[-1] == pytest.approx(sum(each.chosen.cost for each in careless.decisions))
    assert careless.mistakes[-1] > 20
    assert careful.mistakes[-1] == 0


def test_the_easy_bot_is_easy():
    assert 130 < fmean(played(seed, "easy").cards[0].total for seed in range(60)) < 175
