from math import sqrt
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.yahtzee.engine import CATEGORIES, Position, advise, expected_score, perfect, solver
from games.yahtzee.engine.keeps import ROLLS
from games.yahtzee.engine.review import review
from games.yahtzee.engine.scorecard import Scorecard
from games.yahtzee.engine.variants import ALL_RULES, UPPER, Rules
from tests.yahtzee import plain
from tests.yahtzee.dice import played

KNOWN = [
    (Rules.of("yahtzee", "forced"), "254.5877"),
    (Rules.of("yahtzee", "free"), "254.5896"),
    (Rules.of("yahtzee", "none"), "245.8708"),
    (Rules.of("yatzy"), "248.44"),
]
each_known_mean = pytest.mark.parametrize(("rules", "known"), KNOWN, ids=[rules.name for rules, _ in KNOWN])


@st.composite
def positions(draw, most_open=15):
    variant, joker = draw(st.sampled_from(ALL_RULES))
    boxes = draw(st.permutations(list(variant.boxes)))
    used = boxes[draw(st.integers(1, min(most_open, len(boxes)))) :]
    counts = st.sampled_from([3, 4, 2, 0, 1, 5])  # Mostly near enough for the bonus to matter.
    upper = sum(face * draw(counts) for face, box in enumerate(UPPER, 1) if box in used)
    return Position.of(used, upper, "yahtzee" in used and draw(st.booleans()), joker, variant.name)


def as_published(figure, known):
    return f"{figure:.{len(known.partition('.')[2])}f}"


def all_but(*open_boxes):
    return Position.of(box for box in CATEGORIES if box not in open_boxes)


@each_known_mean
def test_a_new_card_is_worth_the_published_figure(rules, known):
    assert as_published(expected_score(Scorecard(rules).position), known) == known


def test_last_turns_that_can_be_worked_by_hand():
    assert expected_score(all_but("chance")) == pytest.approx(5 * 14 / 3)
    assert expected_score(all_but("yahtzee")) == pytest.approx(50 * 2_783_176 / 6**10)
    assert expected_score(all_but("sixes")) == pytest.approx(6 * 5 * (1 - (5 / 6) ** 3))


@pytest.mark.slow
@settings(max_examples=60)
@given(positions())
def test_the_kernel_and_the_coach_agree_with_the_plain_rules(position):
    assert expected_score(position) == pytest.approx(solver.plain_value(position), abs=1e-9)
    for dice in ROLLS:
        boxes = {option.category: option.expected for option in advise(dice, 0, position)}
        assert boxes == pytest.approx(solver.box_values(position, dice))


def test_every_choice_is_ranked_once():
    options = advise([2, 1, 2, 4, 4], 1, all_but("chance", "twos"))
    assert len({(option.keep, option.category) for option in options}) == len(options) == 2 * 3 * 3 - 1 + 2
    assert [option.expected for option in options] == sorted(
        (option.expected for option in options), reverse=True
    )
    assert options[-1].cost == pytest.approx(options[0].expected - options[-1].expected)


@each_known_mean
def test_the_table_of_perfect_games_has_the_published_mean(rules, known):
    chances = perfect.chances(rules)
    assert sum(chances.values()) == pytest.approx(1)
    assert as_published(sum(score * chance for score, chance in chances.items()), known) == known


def test_and_the_published_median_and_spread():
    assert perfect.share_below(248, Rules()) < 0.5 < perfect.share_below(249, Rules())
    variance = sum((score - 254.5877) ** 2 * chance for score, chance in perfect.chances(Rules()).items())
    assert round(sqrt(variance), 1) == 59.6


@settings(max_examples=10)
@given(positions(most_open=6))
def test_the_tables_method_gives_the_solvers_mean(position):
    chances = perfect.distribution(position)
    assert chances @ range(len(chances)) == pytest.approx(expected_score(position))


@pytest.mark.slow
@settings(max_examples=8)
@given(positions(most_open=2))
def test_and_the_very_chances_that_following_the_coach_does(position):
    chances = {points: chance for points, chance in enumerate(perfect.distribution(position)) if chance}
    assert chances == pytest.approx(dict(plain.points_to_come(position)))


@pytest.mark.parametrize("seed", range(8))
def test_a_score_is_the_start_plus_luck_less_mistakes(seed):
    game = played(seed, "easy", "perfect", rules=ALL_RULES[seed % 4])
    careless, careful = review(game, 0), review(game, 1)
    for seat, found in enumerate([careless, careful]):
        assert found.start + found.luck[-1] - found.mistakes[-1] == pytest.approx(game.cards[seat].total)
    assert careless.mistakes[-1] == pytest.approx(sum(each.chosen.cost for each in careless.decisions))
    assert careless.mistakes[-1] > 20
    assert careful.mistakes[-1] == 0


def test_the_easy_bot_is_easy():
    assert 130 < fmean(played(seed, "easy").cards[0].total for seed in range(60)) < 175
