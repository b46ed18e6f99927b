import random

import numpy as np
import pytest

from games.kit.chance import seeded_source
from games.kit.notation import parse_cards
from games.poker.bots import bot_named, register, roster, simple, strength
from games.poker.bots.policy import draw
from games.poker.bots.reading import Reader
from games.poker.engine.betting.actions import CHECK, Action
from games.poker.engine.hand.referee import run_betting, view_of
from games.poker.equity import Range, equity
from games.poker.equity.combos import number_of
from tests.poker.engine.hands import any_action, dealt

LIMPED = ["call", "check"]


def mix(name, cards, actions=(), board="", players=2):
    found = bot_named(name)(view_of(run_betting([1000] * players, 5, 10, actions), cards, board))
    return {
        kind: sum(p for action, p in found.items() if action.kind == kind)
        for kind in ("fold", "check", "call", "raise")
    }


@pytest.mark.parametrize("name", roster.BOTS)
@pytest.mark.parametrize("players", range(2, 11))
def test_every_action_is_legal_at_every_table(name, players):
    chance, bot = random.Random(players), bot_named(name)
    for _ in range(3):
        stacks = [chance.choice([3, 14, 90, 400, 1000, 20_000]) for _ in range(players)]
        play = dealt(
            chance,
            stacks,
            5,
            10,
            chance.choice([0, 1]),
            chance.choice([0, 10]),
            dead_small=players > 2 and chance.random() < 0.2,
        )
        while play.betting.to_act is not None:
            view = play.view()
            policy = bot.for_all(view.betting, view.board)
            np.testing.assert_allclose(policy.chances.sum(axis=0), 1, atol=1e-5)
            assert policy.chances.min() >= 0
            assert bot(view) == policy.of(view.cards)
            for action in policy.actions:
                play.betting.after(action)
            own = draw(bot(view), seeded_source(chance.getrandbits(32), "test"))
            play.betting.apply(own if chance.random() < 0.4 else any_action(chance, play.betting))


@pytest.mark.parametrize(
    ("board", "error"), [("2h 7h 9c", 0.06), ("2h 7h 9c 3s", 0.01), ("2h 7h 9c 3s Kd", 1e-6)]
)
@pytest.mark.parametrize("hand", ["AhKh", "Td8d", "QsQd"])
def test_quick_equity_is_near_the_exact_one(board, error, hand):
    quick = strength.equity(parse_cards(board), [Range.parse("30%").weights])[number_of(parse_cards(hand))]
    assert quick == pytest.approx(equity([hand, "30%"], board).players[0].equity, abs=error)


def test_regular_plays_by_position_and_by_the_price():
    assert mix("regular", "Kd9c", players=6)["fold"] == 1
    assert mix("regular", "Kd9c", ["fold"] * 3, players=6)["raise"] == 1
    assert mix("regular", "AhAd", ["raise 30"], players=6)["raise"] == 1
    assert mix("regular", "5h4h", [*LIMPED, "bet 10"], "Kh 9h 2c")["fold"] == 0
    assert mix("regular", "5h4h", [*LIMPED, "bet 990"], "Kh 9h 2c")["fold"] == 1


def test_regular_bets_for_value_and_as_a_bluff_and_checks_what_lies_between():
    bets = [
        mix("regular", cards, [*LIMPED, *["check"] * 5], "Kh 9d 2c 7s Js")["raise"]
        for cards in ("JdJc", "4d3c", "Ad5c")
    ]
    assert bets[0] > 0.9
    assert bets[1] > 0.1
    assert bets[2] == 0


def test_a_user_registers_a_bot(monkeypatch, api):
    monkeypatch.setattr(roster, "BOTS", dict(roster.BOTS))
    bot = register(
        "pairs", lambda view: "all-in" if view.cards[0].rank == view.cards[1].rank else {"fold": 3, "call": 1}
    )
    policy = bot.for_all(run_betting([100, 100], 5, 10), ())
    assert policy.likelihood(Action("raise", 100)).sum() == 78
    assert "pairs" in roster.table_bots()
    answer = api.post(
        "poker/bots/pairs/act", stacks=[100, 100], small_blind=5, big_blind=10, cards="7h2d"
    ).json()
    assert answer["policy"] == [
        {"action": "fold", "probability": 0.75},
        {"action": "call", "probability": 0.25},
    ]

    register("stubborn", lambda view: str(CHECK))
    with pytest.raises(ValueError, match="may fold, call 5"):
        bot_named("stubborn")(view_of(run_betting([100, 100], 5, 10), "7h2d", ""))


def test_a_reader_works_out_only_the_new_turns_of_a_long_hand():
    asked = []

    def model(spot):
        asked.append(len(spot.betting.turns))
        return simple.always_minimum_raise(spot.betting, spot.board)

    reader, raises = Reader(model, doubt=0.03), [f"raise {10 * times}" for times in range(2, 304)]
    for taken in (300, 302):
        reader.read(run_betting([10**6] * 2, 5, 10, raises[:taken]), ())
    assert asked == list(range(303))
