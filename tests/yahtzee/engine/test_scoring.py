from collections import Counter
from itertools import product

import pytest
from scipy.stats import chisquare

from games.kit.chance import seeded_source
from games.yahtzee.engine import CATEGORIES, Position, parse_dice, yahtzee_scores
from games.yahtzee.engine.dice import roll

LOWER = CATEGORIES[6:]


@pytest.mark.parametrize(
    ("dice", "scores"),
    [
        ([1, 1, 1, 2, 3], [3, 2, 3, 0, 0, 0, 8, 0, 0, 0, 0, 0, 8]),
        ([1, 2, 3, 4, 5], [1, 2, 3, 4, 5, 0, 0, 0, 0, 30, 40, 0, 15]),
        ([6, 6, 6, 6, 6], [0, 0, 0, 0, 0, 30, 30, 30, 0, 0, 0, 50, 30]),
        ([4, 3, 6, 5, 3], [0, 0, 6, 4, 5, 6, 0, 0, 0, 30, 0, 0, 21]),
        ([2, 5, 2, 5, 5], [0, 4, 0, 0, 15, 0, 19, 0, 25, 0, 0, 0, 19]),
    ],
)
def test_a_roll_is_scored(dice, scores):
    assert list(yahtzee_scores(dice).items()) == list(zip(CATEGORIES, scores, strict=True))


def test_how_many_of_all_rolls_score():
    rolls = map(yahtzee_scores, product(range(1, 7), repeat=5))
    counts = Counter(box for scores in rolls for box in LOWER if scores[box])
    assert [counts[box] for box in LOWER] == [1656, 156, 300, 1200, 240, 6, 7776]


@pytest.mark.parametrize(
    "text",
    [
        "11123",
        "1 1 1 2 3",
        "[1,1,1,2,3]",
        "⚀⚀⚀⚁⚂",
        "⚀ ⚀ ⚀ ⚁ ⚂",
        "111 23",
        "1-1-1-2-3",
        "１，１，１，２，３",
        "1️⃣1️⃣1️⃣2️⃣3️⃣",
        "(1, 1, 1, 2 and 3).",
    ],
)
def test_dice_are_read_as_people_type_them(text):
    assert parse_dice(text) == (1, 1, 1, 2, 3)


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ([1, 2, 3, 4], "five dice, not 4"),
        ("123456", "five dice, not 6"),
        ([1, 2, 3, 4, 7], "not 7"),
        ("1 2 3 4 10", "not 10"),
        ("1 2 3 4 -1", "“-1”"),
        ([1, 2, 3, 4, 2.5], "not 2.5"),
        ("1 2 3 4 2.5", "“2.5”"),
        ([1, 2, 3, 4, True], "not true"),
        (11123, "list of five"),
    ],
)
def test_bad_dice_are_named(dice, cause):
    with pytest.raises(ValueError, match=cause):
        yahtzee_scores(dice)


LOWER_BUT_ONE = [box for box in LOWER if box != "large_straight"]


@pytest.mark.parametrize(
    ("joker", "used", "some_boxes", "count"),
    [
        ("forced", ["yahtzee"], {"fours": 20}, 1),
        ("forced", ["yahtzee", "fours"], {"full_house": 25, "small_straight": 30, "chance": 20}, 6),
        ("forced", [*LOWER_BUT_ONE, "fours"], {"large_straight": 40}, 1),
        ("forced", [*LOWER, "fours"], {"ones": 0, "sixes": 0}, 5),
        ("forced", ["fours"], {"full_house": 0, "yahtzee": 50}, 12),
        ("free", ["yahtzee"], {"fours": 20, "ones": 0, "full_house": 0}, 12),
        ("free", ["yahtzee", "fours"], {"ones": 0, "full_house": 25}, 11),
        ("none", ["yahtzee", "fours"], {"ones": 0, "full_house": 0}, 11),
    ],
)
def test_where_a_joker_may_go(joker, used, some_boxes, count):
    boxes = Position.of(used, joker=joker).boxes((4,) * 5)
    assert some_boxes.items() <= boxes.items()
    assert len(boxes) == count


@pytest.mark.parametrize(
    ("scored", "joker", "bonus"),
    [(True, "forced", 100), (True, "free", 100), (True, "none", 0), (False, "forced", 0)],
)
def test_an_extra_yahtzee_earns_100_only_over_a_50(scored, joker, bonus):
    assert Position.of(["yahtzee"], 0, scored, joker).yahtzee_bonus((4,) * 5) == bonus


def test_every_byte_makes_the_faces_exactly_as_likely():
    every_byte = iter(range(255, -1, -1))
    assert Counter(roll(252, lambda count: bytes([next(every_byte)]))) == dict.fromkeys(range(1, 7), 42)


@pytest.mark.parametrize("source", [{}, {"source": seeded_source(1, "test")}], ids=["secure", "seeded"])
def test_pairs_of_dice_are_fair(source):
    """A fair source fails once in a billion runs. Dice from `byte % 6` are caught by the test above."""
    counts = Counter(roll(2, **source) for _ in range(36_000))
    assert len(counts) == 36
    assert chisquare(list(counts.values())).pvalue > 1e-9
