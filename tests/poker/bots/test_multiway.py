"""The solver for any number of players, against plain enumeration, and the shark's play with it."""

import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from games.poker.bots import bot_named
from games.poker.bots.shark import prizes
from games.poker.bots.shark.multiway.game import Game, Matchups, Solver
from games.poker.bots.shark.multiway.payoffs import payoff
from games.poker.bots.shark.tree import Tree
from games.poker.engine.betting.actions import FOLD
from games.poker.engine.betting.pots import award
from games.poker.engine.hand.referee import run_betting, view_of
from games.poker.engine.tournament.icm import icm
from tests.poker.bots.test_bots import mix
from tests.poker.engine.hands import any_action, dealt

HANDS = 6
RANGES = np.array([[0.7, 0, 0, 0, 0, 0.3], [0, 0.4, 0, 0.6, 0, 0], [0, 0, 0.5, 0, 0.5, 0]])
"""The higher hand wins, and no two seats hold the same one."""


class CheckedDown:
    def curve(self, ending, seat):
        return 1, 0

    def contest(self, ending, seat, rival):
        return None


def toy():
    def menu(betting):
        legal = betting.legal_actions()
        return list(dict.fromkeys([legal.give_up, legal.stay, betting.largest_raise()]))

    wins = np.triu(np.ones((HANDS, HANDS), np.float32), 1)
    matchups = Matchups(np.ones_like(wins), wins, np.zeros(HANDS, np.float32))
    return Game(Tree.grow(run_betting([30, 80, 50], 5, 10), menu), matchups, CheckedDown())


def plain_values(tree, strategy, hands, node=0):
    """Each seat's big blinds from here, with these hands."""
    betting = tree.states[node]
    if tree.actors[node] >= 0:
        return sum(
            strategy[child, hands[tree.actors[node]]] * plain_values(tree, strategy, hands, child)
            for child in tree.children(node).values()
        )
    pots, returned = betting.pots()
    stacks = np.subtract(betting.stacks, tree.states[0].stacks)
    for paid in (returned, *(award(pot, {seat: -hands[seat] for seat in pot.eligible}) for pot in pots)):
        for seat, chips in paid.items():
            stacks[seat] += chips
    return stacks / betting.big_blind


def test_the_kernels_agree_with_playing_out_every_deal_side_pots_and_all():
    game = toy()
    strategy = np.random.default_rng(1).random(game.table().shape, np.float32) + 0.1
    for node in np.flatnonzero(game.tree.actors >= 0):
        rows = strategy[game.tree.firsts[node] : game.tree.firsts[node + 1]]
        rows /= rows.sum(axis=0)
    deals = product(*map(np.flatnonzero, RANGES))
    plain = sum(RANGES[range(3), hands].prod() * plain_values(game.tree, strategy, hands) for hands in deals)
    values = game.evaluate(game.reach(RANGES, strategy), strategy)[0]
    assert (values[:3] * RANGES).sum(axis=1) == pytest.approx(plain, abs=1e-5)


def test_after_a_solve_nobody_gains_much_by_changing_alone():
    """With three players, regret minimisation comes near an equilibrium, but need not reach one."""

    def gain(solver):
        strategy = solver.strategy()
        reach = game.reach(RANGES, strategy)
        own = game.evaluate(reach, strategy)[0]
        return sum((game.evaluate(reach, strategy, seat)[0] - own)[seat] @ RANGES[seat] for seat in range(3))

    solver = Solver(game := toy(), RANGES)
    assert gain(solver) > 1
    list(solver.run(300))
    assert 0 <= gain(solver) < 0.06


@pytest.mark.parametrize("players", range(3, 11))
def test_the_quick_prize_equity_is_the_tournaments_own(players):
    chance = random.Random(players)
    stacks = [[500, *(chance.choice([0, 1, 40, 900, 30_000]) for _ in range(players - 1))] for _ in range(5)]
    paid = prizes.at_stake([50, 30, 20][: players - 1], players)
    expected = [np.array(icm(row, paid)) * sum(row) for row in stacks]
    assert prizes.in_chips(np.array(stacks, float), paid) == pytest.approx(
        np.array(expected), rel=1e-6, abs=1e-6
    )


@pytest.mark.parametrize(
    ("paid", "players"), [([100], 6), ([65, 35], 2), ([10, 10, 10], 3), ([70, 15, 15], 3), ([0, 0], 4)]
)
def test_where_only_first_place_differs_chips_say_it_all(paid, players):
    assert prizes.at_stake(paid, players) == ()


def test_an_all_in_is_priced_by_the_prizes_of_winning_and_of_losing_it():
    paid = prizes.at_stake([50, 30, 20], 4)
    found = payoff(run_betting([100, 200, 300, 400], 5, 10, ["all-in", "fold", "fold", "call"]), paid)
    won, lost = (1000 * icm(stacks, paid)[1] for stacks in ([95, 405, 100, 400], [95, 0, 505, 400]))
    [claim] = found.claims[1]
    assert (found.sure[1], found.sure[1] + claim.amount, claim.rivals) == (
        pytest.approx(lost),
        pytest.approx(won),
        (2,),
    )


BUBBLE = {"stacks": [1500, 1000, 60, 1500], "small_blind": 50, "big_blind": 100}


def folds(api, cards, actions, **more):
    policy = api.post("poker/bots/shark/act", **{**BUBBLE, **more}, cards=cards, actions=actions).json()[
        "policy"
    ]
    return sum(each["probability"] for each in policy if each["action"] == "fold")


def test_on_a_satellites_bubble_it_folds_even_aces(api):
    """Folding all but wins a seat, since the short stack is nearly out. Aces lose one in seven."""
    pushed = ["fold", "all-in", "fold"]
    assert folds(api, "AsAh", pushed, prizes=[1, 1, 1]) == 1
    assert folds(api, "AsAh", pushed) == folds(api, "AsAh", pushed, prizes=[1]) == 0
    assert (folds(api, "AsJh", pushed), folds(api, "AsJh", pushed, prizes=[50, 30, 20])) == (0, 1)
    assert folds(api, "AsAh", pushed, prizes=[50, 30, 20]) == 0


def test_a_big_stack_bullies_on_the_bubble():
    view = view_of(run_betting([1000, 1000, 60, 4000], 50, 100, ["fold"]), "9s4h", "")
    assert bot_named("shark")(view) == {FOLD: 1}
    assert FOLD not in bot_named("shark")(replace(view, prizes=(50, 30, 20)))


def test_prizes_count_after_the_flop_too(api):
    pushed, board = ["fold", "fold", "call", "check", "all-in"], {"board": "Kh 9h 2c"}
    assert folds(api, "KsQd", pushed, **board) == 0
    assert folds(api, "KsQd", pushed, **board, prizes=[1, 1, 1]) == 1
    on_the_river = [*pushed[:-1], *["check"] * 4, "all-in"]
    assert folds(api, "AhQh", on_the_river, board="Kh 9h 2c 7s 3h", prizes=[1, 1, 1]) == 0


@pytest.mark.parametrize("paid", [[-1, 5], [1e300, 1], [1] * 201, ["first"], [35, 65]])
def test_prizes_that_make_no_sense_are_refused(api, paid):
    refusal = api.post("poker/bots/shark/act", **BUBBLE, cards="AsAh", prizes=paid)
    assert (refusal.status_code, refusal.json()["error"]["field"].split(".")[0]) == (400, "prizes")


@pytest.mark.slow
@pytest.mark.parametrize("players", range(3, 11))
def test_every_action_is_legal_with_prizes_at_stake(players):
    chance = random.Random(players)
    for _ in range(3):
        stacks = [chance.choice([3, 14, 60, 90, 200, 1000]) for _ in range(players)]
        play = dealt(chance, stacks, chance.choice([0, 5]), 10, *chance.choice([(0, 0), (1, 0), (0, 10)]))
        paid = chance.choice([(65, 35), (50, 30, 20), (1,) * (players - 1)])
        while play.betting.to_act is not None:
            found = bot_named("shark")(replace(play.view(), prizes=paid))
            assert sum(found.values()) == pytest.approx(1)
            for action in found:
                play.betting.after(action)
            play.betting.apply(any_action(chance, play.betting))


@pytest.mark.parametrize("players", [3, 4, 6, 9])
def test_among_several_it_keeps_the_nuts_and_gives_up_nothing(players):
    limped = [*["call"] * (players - 1), "check", *["check"] * 2 * players]
    board = "Kh 9h 2c 7s 3h"
    assert mix("shark", "AhQh", [*limped, *["check"] * (players - 1)], board, players)["raise"] == 1
    assert mix("shark", "AhQh", [*limped, "bet 20", "call"], board, players)["raise"] == 1
    assert mix("shark", "5c4d", [*limped, "bet 20", "call"], board, players)["call"] == 0


def test_it_calls_less_with_players_still_to_act_behind_it():
    def calls(*actions):
        betting = run_betting([1000] * 4, 5, 10, ["call", "call", "call", "check", *actions])
        return (
            1
            - bot_named("shark")
            .for_all(betting, view_of(betting, "3c3d", "Kh 9h 2c").board)
            .likelihood(FOLD)
            .mean()
        )

    assert calls("bet 30") + 0.03 < calls("bet 30", "fold", "fold")


@pytest.mark.parametrize(
    ("players", "paid", "callers", "small_blind"),
    [(3, [65, 35], None, 0), (9, [50, 30, 20], 3, 50), (6, [50, 30, 20], 2, 50), (6, [65, 35], 3, 50)],
)
def test_with_usual_prizes_it_keeps_aces_whoever_is_in_and_with_no_small_blind(
    api, players, paid, callers, small_blind
):
    actions = [] if callers is None else ["all-in", *["call"] * callers]
    assert folds(api, "AsAh", actions, stacks=[3000] * players, prizes=paid, small_blind=small_blind) == 0


def test_no_prize_makes_it_fold_a_royal_flush(api):
    actions, table = [*["call"] * 3, "check", "all-in", "call"], {"stacks": [5000, 4000, 3000, 300]}
    assert folds(api, "AsKs", actions, **table, board="Qs Js Ts", prizes=[1, 1, 1]) == 0
