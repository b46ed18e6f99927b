"""The shark learns players' habits from what everybody saw, and leans against them."""

import json
import random
from functools import cache

import numpy as np
import pytest

from games.kit.chance import seeded_source
from games.kit.notation import parse_cards
from games.poker.bots import bot_named, simple
from games.poker.bots.coach import advise
from games.poker.bots.departures import Opponent
from games.poker.bots.habits import model
from games.poker.bots.habits.model import Move, Situation
from games.poker.bots.habits.notes import MOST_LEAN, MOST_PLAYERS, Notebook, Notes
from games.poker.bots.policy import Policy, draw
from games.poker.bots.shark.player import policy_for
from games.poker.engine.betting.actions import FOLD
from games.poker.engine.betting.rules import FLOP, PREFLOP
from games.poker.engine.hand.referee import run_betting, view_of
from games.poker.repository.codecs import notebooks as codec
from tests.poker.engine.hands import any_action, dealt

RIVER, BOARD = ["raise 25", "call", *["check"] * 5], "Kh 9h 2c 7s 3d"


def timid(betting, board):
    """It sees every flop, and then folds to any bet."""
    legal = betting.legal_actions()
    return Policy.in_order([], legal.give_up if board else legal.stay)


def by_sound_habits(betting, board):
    legal = betting.legal_actions()
    actions = list(
        dict.fromkeys([legal.give_up, legal.stay, betting.pot_raise(0.7), betting.largest_raise()])
    )
    by_move = model.chances(model.prior().weights, [Situation.of(betting)], model.hand_terms(board))[0]
    return Policy(actions, model.among([Move.of(action, betting) for action in actions], by_move))


def prodding(betting, board):
    """Bets of every size, so that there are answers to see."""
    legal = betting.legal_actions()
    sizes = [(betting.largest_raise(), 0.15)] * bool(board) + [(betting.pot_raise(0.7), 0.4)]
    return Policy.in_order([] if betting.bet > betting.big_blind else sizes, legal.stay)


def watch(notebook, strategies, hands, seed=1):
    """The first of the strategies is not watched. They take turns at the seats."""
    chance, luck, size = random.Random(seed), seeded_source(seed, "test"), len(strategies)
    for number in range(hands):
        play, who = dealt(chance, [1000] * size, 5, 10), [(seat + number) % size for seat in range(size)]
        while (seat := play.betting.to_act) is not None:
            view = play.view()
            play.betting.apply(draw(strategies[who[seat]](view.betting, view.board).of(view.cards), luck))
        shown = {seat: play.hands[seat] for seat in play.ending().shown}
        notebook.add({seat: each for seat, each in enumerate(who) if each}, play.betting, play.board, shown)
    return notebook


@cache
def notes_on(strategy):
    return watch(Notebook(), [prodding, strategy], 150).on(1)


def bets(cards, notes):
    mix = policy_for(view := view_of(run_betting([1000] * 2, 5, 10, RIVER), cards, BOARD), notes).of(
        view.cards
    )
    return sum(chance * action.to for action, chance in mix.items())


def test_with_no_history_it_plays_its_sound_strategy():
    view = view_of(run_betting([1000] * 2, 5, 10, RIVER), "5c4c", BOARD)
    assert (
        policy_for(view, {0: Notes()}).of(view.cards)
        == bot_named("fixed-shark")(view)
        == bot_named("shark")(view)
    )


def test_it_never_bluffs_one_who_never_folds_and_bets_all_for_value():
    notes = {0: notes_on(simple.always_call)}
    assert bets("5c4c", {}) > 5
    assert bets("5c4c", notes) == 0
    assert bets("9s9c", notes) == 975


def test_it_always_bluffs_one_who_always_folds():
    assert bets("Qc6d", {}) < 5
    assert bets("Qc6d", {0: notes_on(timid)}) >= 25


def test_it_raises_any_two_cards_against_one_who_gives_up_the_blind():
    def folder(betting, board):
        return Policy.in_order([], betting.legal_actions().give_up)

    view = view_of(run_betting([1000] * 2, 5, 10), "7s2h", "")
    assert {action.kind for action in bot_named("shark")(view)} <= {"fold", "call"}
    assert {action.kind for action in policy_for(view, {0: notes_on(folder)}).of(view.cards)} == {"raise"}


def test_the_lean_grows_with_the_evidence_and_goes_when_the_player_changes():
    notebook = watch(Notebook(), [prodding, simple.always_call], 1)
    assert notebook.on(1).lean(FLOP) < MOST_LEAN / 2
    assert watch(notebook, [prodding, simple.always_call], 100).on(1).lean(FLOP) == MOST_LEAN
    leans = [watch(notebook, [prodding, by_sound_habits], 1, seed).on(1).lean(FLOP) for seed in range(40)]
    assert min(leans) == 0


def test_a_player_with_sound_habits_leaves_little_evidence():
    notebook = Notebook()
    evidence = [watch(notebook, [prodding, by_sound_habits], 10, seed).on(1).evidence for seed in range(25)]
    assert np.mean(evidence) < 0.5


def test_the_habits_that_are_learnt_are_the_players_own():
    """`casual` calls a bet of the pot if its hand beats about 53% of all hands."""
    facing = run_betting([1000] * 2, 5, 10, [*RIVER, "bet 50"])
    hopes = np.array([0.2, 0.35, 0.7, 0.9])
    habits = watch(Notebook(), [prodding, simple.casual], 500).on(1).habits
    folds = model.chances(habits.weights, [Situation.of(facing)], model.terms_of(hopes))[0, Move.FOLD]
    assert folds == pytest.approx([1, 1, 0, 0], abs=0.25)


def test_each_player_has_their_own_notes_unless_the_table_says_more():
    mixed = watch(Notebook(), [prodding, simple.always_call, timid], 90)
    assert mixed.on(1).likeness[1] < 0 > mixed.on(2).likeness[1]
    alike = watch(Notebook(), [prodding, *[timid] * 4], 30)
    assert all(alike.on(player).likeness[PREFLOP] > 0 for player in range(1, 5))


def test_cards_that_were_not_shown_down_teach_nothing():
    def learnt(last, cards):
        notebook, betting = Notebook(), run_betting([1000] * 2, 5, 10, [*RIVER, "bet 50", last])
        notebook.add({1: "them"}, betting, parse_cards(BOARD), {1: parse_cards(cards)})
        return notebook

    assert learnt("fold", "AsAh") == learnt("fold", "5c4c")
    assert learnt("call", "AsAh") != learnt("call", "5c4c")


def test_any_play_leaves_notes_that_can_be_stored_and_played_by():
    chance, notebook = random.Random(1), Notebook()
    for _ in range(60):
        stacks = [chance.choice([3, 14, 90, 1000, 10**9]) for _ in range(chance.randint(2, 10))]
        play, who = dealt(chance, stacks, chance.choice([0, 5]), 10), chance.sample(range(20), len(stacks))
        while play.betting.to_act is not None:
            if chance.random() < 0.05:
                policy = policy_for(play.view(), {seat: notebook.on(each) for seat, each in enumerate(who)})
                np.testing.assert_allclose(policy.chances.sum(axis=0), 1, atol=1e-5)
                assert policy.chances.min() > -1e-9
            play.betting.apply(any_action(chance, play.betting))
        notebook.add(dict(enumerate(who)), play.betting, play.board, dict(enumerate(play.hands)))
        stored = codec.read(json.loads(json.dumps(codec.write(notebook), allow_nan=False)))
        np.testing.assert_allclose(stored.table.precisions, notebook.table.precisions, rtol=1e-6)
        assert [(key, each.evidence) for key, each in stored.players.items()] == [
            (key, each.evidence) for key, each in notebook.players.items()
        ]
        notebook = stored
    assert len(notebook.players) == MOST_PLAYERS


@pytest.mark.parametrize(
    ("strategy", "cards", "sentence"),
    [
        (
            simple.always_call,
            "5c4c",
            "Sound play would bet more often here, but in 150 hands, Bo has seemed to fold less",
        ),
        (
            timid,
            "Jc8d",
            "Sound play would check more often here, but in 150 hands, Bo has seemed to fold more",
        ),
        (simple.always_call, "Qc6d", ""),
    ],
)
def test_the_coach_says_when_and_why_it_departs_from_sound_play(strategy, cards, sentence):
    view = view_of(run_betting([1000] * 2, 5, 10, RIVER), cards, BOARD)
    assert advise(view).departure == ""
    said = advise(view, opponents={0: Opponent("Bo", notes_on(strategy))}).departure
    assert said == (sentence and f"{sentence} readily than a sound player.")


def test_it_soon_calls_one_who_is_always_all_in_with_any_hand_that_is_well_ahead():
    notes = {1: watch(Notebook(), [bot_named("regular").for_all, simple.always_all_in], 60).on(1)}
    policy = policy_for(view_of(run_betting([1000] * 2, 5, 10, ["all-in"]), "AsAh", ""), notes)
    # Against any two cards these have 61%, 60% and 35%.
    assert [policy.of(parse_cards(cards)).get(FOLD, 0) for cards in ("As9h", "KsTh", "7s2h")] == [0, 0, 1]


def test_it_tries_an_overbet_for_value_on_a_caller_who_has_never_faced_one():
    def pot_bets(betting, board):
        bet = [] if betting.bet > betting.big_blind else [(betting.pot_raise(0.7), 0.6)]
        return Policy.in_order(bet, betting.legal_actions().stay)

    notes = {0: watch(Notebook(), [pot_bets, simple.always_call], 80).on(1)}
    assert (bets("9s9c", notes), bets("5c4c", notes)) == (975, 0)
