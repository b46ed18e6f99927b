from itertools import permutations

import pytest

from games.highcard.engine import CardGame, predictable
from games.highcard.engine.decks import parse_deck, write_deck
from games.highcard.engine.setup import Setup
from games.highcard.engine.simulation import Totals
from games.kit.estimates import share


@pytest.mark.parametrize(
    ("strategy", "order"), [("top", [5, 1, 7]), ("highest", [7, 5, 1]), ("lowest", [1, 5, 7])]
)
def test_the_simple_strategies(strategy, order):
    game = CardGame([5, 2, 1, 8, 7, 3], shuffle=False, strategies=[strategy, "top"])
    game.play()
    assert [result.played["A"] for result in game.log] == order


@pytest.mark.parametrize("habit", ["highest", "lowest"])
@pytest.mark.parametrize("rules", [{}, {"deck": "standard", "compare": "low"}])
def test_counter_beats_a_habit(habit, rules):
    setup = Setup.of(strategies=["counter", habit], **rules)
    totals = Totals.empty(setup)
    totals.play(setup, seed=1, count=100)
    assert share(totals.wins[0], 100).low > 0.85


@pytest.mark.parametrize("strategy", ["top", "highest", "lowest", "counter"])
def test_against_every_order_of_a_hand_each_strategy_scores_the_same(strategy):
    mine, points = [1, 4, 6, 7], 0
    for theirs in permutations([2, 3, 5, 8]):
        deck = [card for pair in zip(mine, theirs, strict=True) for card in pair]
        game = CardGame(deck, shuffle=False, strategies=[strategy, "top"])
        game.play()
        points += game.scores()["A"]
    assert points / 24 == 2 * (0 + 2 + 3 + 3) / 4


def test_a_strategy_sees_the_same_whatever_the_hidden_cards():
    def seen(deck):
        views = []

        def spy(hand, view):
            views.append((list(hand), repr(view.deck), view.hand_sizes, [list(each) for each in view.shown]))
            return hand.pop(0)  # It has a copy.

        CardGame(deck, shuffle=False, ties="war", face_down=1, strategies=["top", spy]).play_round()
        return views

    assert seen([5, 5, 1, 2, 9, 3]) == seen([5, 5, 9, 2, 1, 3])
    assert seen([5, 5, 1, 2, 9, 3])[1] == ([3], "(1, 2, 3, 5, 5, 9)", (2, 2), [[5], [5]])


def test_an_object_or_a_builtin_can_be_a_strategy():
    class Last:
        def choose_card(self, hand):
            return hand[-1]

    game = CardGame([1, 9, 3, 4], shuffle=False, strategies=[Last(), min])
    assert game.play_round().played == {"A": 3, "B": 4}


@pytest.mark.parametrize(("mark", "kind"), [(lambda plugin: plugin, "capped"), (predictable, "cycle")])
def test_only_a_predictable_plugin_can_prove_a_cycle(mark, kind):
    game = CardGame(
        [1, 3, 4, 2], shuffle=False, winnings="hand", max_rounds=20, end=mark(lambda players: False)
    )
    game.play()
    assert game.outcome().kind == kind


@pytest.mark.parametrize(
    ("text", "deck"),
    [
        ("5 2 1", [5, 2, 1]),
        ("[5, 2, 1]", [5, 2, 1]),
        ("5;2\r\n1,", [5, 2, 1]),
        ("10, J, q, K and A.", [10, 11, 12, 13, 14]),
        ("['A', 'K']", [14, 13]),
        ("Ah 10♦️", [14, 10]),
        ("１，２　３", [1, 2, 3]),
        ("1-4", [1, 2, 3, 4]),
        ("J to A, 3..1", [11, 12, 13, 14, 3, 2, 1]),
        ("0 -1 −2", [0, -1, -2]),
        ("A-K", list(range(1, 14))),
        ("2, 4 ... 10", [2, 4, 6, 8, 10]),
        ("1,2,3,…,7", [1, 2, 3, 4, 5, 6, 7]),
        ("-9 to -2", list(range(-9, -1))),
        ("[]", []),
    ],
)
def test_a_deck_is_read_as_people_type_it(text, deck):
    assert parse_deck(text) == parse_deck(write_deck(deck)) == deck


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2.5", "“2.5”"),
        ("joker", "“joker”"),
        ("1,000", "“000”"),
        ("2, 4 ... 9", "“4…9”"),
        ("1-99999999999", "10,000"),
    ],
)
def test_a_deck_that_cannot_be_read_names_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_deck(text)
