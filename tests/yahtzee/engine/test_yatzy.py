from collections import Counter
from itertools import product

import pytest

from games.kit.errors import IllegalMove
from games.yahtzee.engine import Position, yahtzee_scores
from games.yahtzee.engine.game import Game
from games.yahtzee.engine.variants import Rules

LOWER = [
    "one_pair", "two_pairs", "three_of_a_kind", "four_of_a_kind",
    "small_straight", "large_straight", "full_house", "chance", "yatzy",
]  # fmt: skip
YATZY = Rules.of("yatzy")


@pytest.mark.parametrize(
    ("dice", "scores"),
    [
        ("33551", [10, 16, 0, 0, 0, 0, 0, 17, 0]),
        ("22266", [12, 16, 6, 0, 0, 0, 18, 18, 0]),
        ("44441", [8, 0, 12, 16, 0, 0, 0, 17, 0]),
        ("66666", [12, 0, 18, 24, 0, 0, 0, 30, 50]),
        ("54321", [0, 0, 0, 0, 15, 0, 0, 15, 0]),
        ("23456", [0, 0, 0, 0, 0, 20, 0, 20, 0]),
        ("12346", [0, 0, 0, 0, 0, 0, 0, 16, 0]),
    ],
)
def test_a_roll_is_scored(dice, scores):
    assert list(yahtzee_scores(dice, "yatzy").items())[6:] == list(zip(LOWER, scores, strict=True))


@pytest.mark.slow
def test_how_many_of_all_rolls_score():
    rolls = (yahtzee_scores(dice, "yatzy") for dice in product(range(1, 7), repeat=5))
    counts = Counter(box for scores in rolls for box in LOWER if scores[box])
    assert [counts[box] for box in LOWER] == [7776 - 720, 1800 + 300, 1656, 156, 120, 120, 300, 7776, 6]


def test_the_highest_possible_game_has_a_bonus_of_50_and_no_joker():
    rolls = [face * 5 for face in "123456"] + ["66666", "66555", "66666", "66666", "12345", "23456", "66655"]
    game = Game.new(1, YATZY)
    for box, dice in reversed(list(zip(YATZY.variant.boxes, [*rolls, "66666", "66666"], strict=True))):
        game = game.apply(game.write_dice(0, box, tuple(map(int, dice))))
    assert (game.is_over, game.cards[0].total) == (True, 374)


def test_a_second_yatzy_is_an_ordinary_roll():
    card = Position.of(["yatzy", "fours"], joker="forced", yahtzee_scored=True, variant="yatzy")
    boxes = card.boxes((4,) * 5)
    assert (len(boxes), boxes["full_house"], card.yahtzee_bonus((4,) * 5)) == (13, 0, 0)


def test_a_box_takes_only_what_it_can_hold():
    with pytest.raises(IllegalMove, match="It takes 0, 6, 8, 10, 12, 14, 16, 18, 20 or 22"):
        Game.new(1, YATZY).write_points(0, "two_pairs", 24)
