from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.kit.errors import InvalidInput
from games.yahtzee.engine import CATEGORIES, Position, advise, bots, winning
from games.yahtzee.engine.coach import differs_from_points
from games.yahtzee.engine.game import Drop, Game, Roll
from games.yahtzee.engine.review import review
from games.yahtzee.engine.variants import ALL_RULES
from tests.yahtzee import plain
from tests.yahtzee.dice import loaded, near_the_end, played
from tests.yahtzee.engine.test_coach import all_but, positions

A_YAHTZEE = 2_783_176 / 6**10
"""The chance of one in three rolls."""


def with_dice(game, dice, rolls_left):
    for _ in range(3 - rolls_left):
        game = game.apply(Roll(game.seat, dice, ()))
    return game


def test_chances_that_can_be_worked_by_hand():
    best = advise([6, 6, 6, 6, 1], 2, all_but("chance"), need=30)[0]
    assert (best.keep, best.chance) == ((6, 6, 6, 6), pytest.approx(1 - (5 / 6) ** 2))
    best = advise([1, 2, 3, 4, 6], 1, all_but("large_straight"), need=40)[0]
    assert best.chance == pytest.approx(1 / 6)


def test_a_target_can_ask_for_what_points_would_not():
    options = advise([5, 5, 5, 5, 5], 1, all_but("chance"), need=26)
    assert (options[0].keep, options[0].chance) == ((5, 5, 5, 5), pytest.approx(1 / 6))
    assert (differs_from_points(options).category, differs_from_points(options).chance) == ("chance", 0)


def test_the_upper_bonus_and_an_extra_yahtzee_count_towards_the_target():
    card = Position.of([box for box in CATEGORIES if box != "sixes"], upper=45, yahtzee_scored=True)
    assert advise([6, 6, 6, 1, 2], 0, card, need=18 + 35)[0].chance == 1
    assert advise([6, 6, 6, 6, 2], 1, card, need=30 + 35 + 100)[0].chance == pytest.approx(1 / 6)
    assert advise([6, 6, 6, 6, 2], 1, card, need=30 + 35 + 101)[0].chance == 0


@pytest.mark.parametrize(("need", "chance"), [(0, 1), (-40, 1), (10**30, 0)])
def test_when_nothing_is_at_stake_the_order_is_that_of_points(need, chance):
    card = all_but("chance", "fours", "full_house")
    options = advise([4, 4, 2, 2, 6], 2, card, need)
    assert [option.chance for option in options] == pytest.approx([chance] * len(options))
    assert [option.expected for option in options] == [
        each.expected for each in advise([4, 4, 2, 2, 6], 2, card)
    ]


def test_six_open_boxes_are_refused():
    with pytest.raises(InvalidInput, match="up to 5 boxes open, and this card has 6"):
        advise([1, 2, 3, 4, 5], 2, all_but(*CATEGORIES[:6]), need=100)


@pytest.mark.slow
@settings(max_examples=12)
@given(positions(most_open=2), st.tuples(*[st.integers(1, 6)] * 5), st.integers(0, 2), st.integers(5, 90))
@example(Position.of(CATEGORIES[:4] + CATEGORIES[6:11] + ("chance",), 33), (5, 5, 6, 6, 6), 2, 190)
def test_every_chance_agrees_with_the_plain_rules(position, dice, rolls_left, need):
    scored, kept = plain.prize_values(lambda points: float(points >= need))
    for option in advise(dice, rolls_left, position, need):
        if option.category:
            assert option.chance == pytest.approx(scored(position, 0, tuple(sorted(dice)), option.category))
        else:
            assert option.chance == pytest.approx(kept(position, 0, option.keep, rolls_left))


@settings(max_examples=15)
@given(positions(most_open=5), st.integers(20, 150))
def test_more_points_are_never_likelier(position, need):
    lower, higher = (advise([2, 3, 3, 5, 6], 2, position, each)[0].chance for each in (need, need + 1))
    assert 0 <= higher <= lower + 1e-12 <= 1 + 1e-12


@pytest.mark.parametrize(
    ("leads", "share"), [([149], 1), ([150], 1 / 2), ([150, 150], 1 / 3), ([151, 90], 0)]
)
def test_the_last_to_finish_needs_a_yahtzee(leads, share):
    game = near_the_end((100, "yahtzee"), *[(total,) for total in leads])
    chances = winning.chances_of_winning(game)
    assert chances[0] == pytest.approx(share * A_YAHTZEE)
    assert chances[1] == pytest.approx((1 - share * A_YAHTZEE) / leads.count(max(leads)))


def test_three_players_chances_agree_with_counting_every_result():
    game = near_the_end((100, "chance"), (98, "full_house"), (108, "sixes"))
    finals = [
        {card.total + points: chance for points, chance in plain.points_to_come(card.position).items()}
        for card in game.cards
    ]
    counted = [0, 0, 0]
    for scores in product(*finals):
        chance = finals[0][scores[0]] * finals[1][scores[1]] * finals[2][scores[2]]
        for seat in range(3):
            counted[seat] += chance * (scores[seat] == max(scores)) / scores.count(max(scores))
    assert list(winning.chances_of_winning(game).values()) == pytest.approx(counted)


def test_a_player_who_left_is_no_rival():
    game = near_the_end((100, "chance"), (300, "ones"), (90,)).apply(Drop(1))
    assert winning.chances_of_winning(game) == pytest.approx({0: 1, 2: 0})
    assert not winning.is_near_the_end(game.apply(Drop(2)))


def test_the_champion_gambles_where_the_perfect_bot_settles_for_second():
    game = with_dice(near_the_end((100, "chance"), (128,)), (4, 6, 6, 6, 5), rolls_left=1)
    assert (bots.perfect(game), bots.champion(game)) == ("chance", (5, 6, 6, 6))
    # A six wins, and a five shares the win.
    assert winning.advise_player(game)[0].chance == pytest.approx(1 / 6 + 1 / 6 / 2)


@pytest.mark.parametrize(("held", "is_best_to_win"), [([1, 2, 3, 4], True), ([1, 2], False)])
def test_the_review_knows_a_gamble_from_a_mistake(held, is_best_to_win):
    game = with_dice(near_the_end((100, "chance"), (128,)), (4, 6, 6, 6, 5), rolls_left=1)
    game = game.apply(game.roll(held, loaded("666")))
    decision = review(game.apply(game.score("chance")), 0).decisions[-2]
    assert (decision.chosen.cost > 0, decision.best_to_win) == (True, is_best_to_win)


@pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.name)
def test_chances_add_up_at_every_turn_of_a_whole_game(rules):
    game, checked = Game.new(3, rules), 0
    for move in played(1, "champion", "perfect", "easy", rules=rules).moves:
        game = game.apply(move)
        if not game.dice and winning.is_near_the_end(game):
            assert sum(winning.chances_of_winning(game).values()) == pytest.approx(1)
            checked += 1
    assert checked == 15
