import pytest

from games.kit.errors import IllegalMove
from games.yahtzee.engine import CATEGORIES
from games.yahtzee.engine.game import Drop, Game, Score
from tests.yahtzee.dice import loaded


def rolled(game, faces, hold=()):
    return game.apply(game.roll(hold, loaded(faces)))


def turn(game, faces, category):
    game = rolled(game, faces)
    return game.apply(game.score(category))


def test_a_turn_has_three_rolls_and_any_dice_can_be_held():
    game = rolled(rolled(rolled(Game.new(2), "12345"), "666", hold=[0, 4]), "1111", hold=[1])
    assert (game.dice, game.rolls_left, game.legal_actions()[0]) == ((1, 6, 1, 1, 1), 0, False)
    with pytest.raises(IllegalMove, match="third roll"):
        game.roll()
    game = game.apply(game.score("four_of_a_kind"))
    assert (game.cards[0].total, game.seat, game.dice) == (10, 1, ())


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda game: game.score("chance"), "Roll the dice first"),
        (lambda game: game.roll([0]), "no dice to hold"),
        (lambda game: rolled(game, "12345").roll(range(5)), "All five"),
        (lambda game: rolled(game, "12345").score("yahtzee"), "already filled"),
        (lambda game: rolled(game, "22222").score("chance"), "must go in Twos"),
        (lambda game: rolled(game, "12345").take_back(), "until the next roll"),
        (lambda game: game.write_points(0, "threes", 7), "cannot hold 7. It takes 0, 3, 6, 9, 12 or 15"),
        (lambda game: game.write_points(0, "chance", 0), "It takes 6 to 29"),
        (lambda game: game.write_points(0, "full_house", 25, extra_yahtzee=True), "No yahtzee bonus"),
    ],
)
def test_illegal_moves(act, cause):
    with pytest.raises(IllegalMove, match=cause):
        act(turn(Game.new(1), "66666", "yahtzee"))


def test_the_highest_possible_game():
    game = turn(Game.new(1), "66666", "yahtzee")
    for face, category in zip("123456666666", [box for box in CATEGORIES if box != "yahtzee"], strict=True):
        game = turn(game, face * 5, category)
    assert (game.is_over, game.cards[0].total) == (True, 1575)


@pytest.mark.parametrize(("ones", "bonus"), [(2, 0), (3, 35)])
def test_the_upper_bonus_comes_at_63(ones, bonus):
    game = Game.new(1)
    for category, points in zip(CATEGORIES, [ones, 6, 9, 12, 15, 18], strict=False):
        game = game.apply(game.write_points(0, category, points))
    assert game.cards[0].total == 60 + ones + bonus


def test_a_box_taken_back_leaves_the_dice_and_the_rolls_as_they_were():
    before = rolled(rolled(Game.new(2), "12345"), "6", hold=[0, 1, 2, 3])
    after = before.apply(before.score("chance"))
    assert after.apply(after.take_back()) == before


def test_a_score_that_only_an_extra_yahtzee_makes_gets_its_bonus():
    game = turn(Game.new(1), "66666", "yahtzee")
    assert (game.write_points(0, "twos", 10).bonus, game.write_points(0, "twos", 8).bonus) == (100, 0)


def test_a_dropped_player_is_passed_over_and_ties_are_shared():
    game = turn(Game.new(3), "66666", "yahtzee").apply(Drop(1))
    assert game.seat == 2
    game = Game.new(3, moves=[Score(1, "yahtzee", 50, 0, ()), Drop(1)])
    for category in CATEGORIES:
        game = turn(turn(game, "12346", category), "12346", category)
    assert (game.is_over, game.winners) == (True, [0, 2])


def written(game, *boxes):
    for category, points in boxes:
        game = game.apply(game.write_points(0, category, points))
    return game


def test_a_filled_box_is_changed_or_emptied_and_that_can_be_undone():
    before = written(Game.new(2), ("threes", 9), ("chance", 20))
    changed = before.apply(before.correct(0, "threes", 12))
    emptied = changed.apply(changed.correct(0, "chance", None))
    assert (changed.cards[0].total, emptied.cards[0].boxes) == (32, {"threes": 12})
    assert emptied.apply(emptied.take_back()) == changed
    assert changed.apply(changed.take_back()) == before


@pytest.mark.parametrize(
    ("box", "points", "cause"),
    [("threes", 10, "It takes 0, 3, 6, 9, 12 or 15"), ("fours", 8, "nothing to change")],
)
def test_a_change_is_refused(box, points, cause):
    with pytest.raises(IllegalMove, match=cause):
        written(Game.new(1), ("threes", 9)).correct(0, box, points)


def test_a_changed_box_may_have_been_rolled_before_the_yahtzee_or_after():
    game = written(Game.new(1), ("twos", 8), ("yahtzee", 50))
    assert game.correct(0, "twos", 10).bonus == 0
    assert game.correct(0, "twos", 10, extra_yahtzee=True).bonus == 100


def test_a_bonus_goes_with_its_box_and_with_the_fifty_that_it_rests_on():
    game = written(Game.new(1), ("yahtzee", 50), ("twos", 10))
    assert game.cards[0].total == 160
    assert game.apply(game.correct(0, "twos", 8)).cards[0].total == 58
    assert game.apply(game.correct(0, "yahtzee", 0)).cards[0].total == 10
