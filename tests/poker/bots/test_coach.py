"""A hint's words agree with the numbers beside them. Both are read from the page, as a player reads them."""

import re
from collections import Counter

import pytest
from django.template.loader import render_to_string
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from games.kit.cards import DECK
from games.poker.bots.coach import Advice, advise
from games.poker.bots.explanation import Situation, explain
from games.poker.engine.betting.actions import CALL, CHECK, FOLD, Action
from games.poker.engine.betting.rules import BOARD_SIZES
from games.poker.engine.hand.referee import run_betting, view_of
from games.poker.engine.hand.state import View
from tests.html import text

HOW_OFTEN = {"": (99, 102), "mostly ": (51, 99), "often ": (30, 70), "sometimes ": (1, 40)}
SMALL, LARGE = Action("raise", 20), Action("raise", 60)


def shown(advice):
    return text(render_to_string("poker/hands/advice.html", {"advice": advice, "decimals": 0}))


def check_words(hint, *, rivals, cards_to_come, betting_to_come):
    shares = Counter()
    for verb, percent in re.findall(r"(Fold|Check|Call|Bet|Raise)(?: to)?(?: [\d,]+)? (\d+)%", hint):
        assert int(percent) > 0
        shares[verb.lower()] += int(percent)
    told = {
        verb: often
        for often, verb in re.findall(r"(?:The shark|It) (\w+ )?(fold|check|call|bet|raise)s", hint)
    }
    assert shares[next(iter(told))] == max(shares.values())
    assert {verb for verb, share in shares.items() if share >= 20} <= set(told)
    for verb, often in told.items():
        least, most = HOW_OFTEN[often]
        assert least <= shares[verb] <= most

    equity = int(re.search(r"Equity about (\d+)% against", hint)[1])
    odds = int(found[1]) if (found := re.search(r"Pot odds (\d+)%", hint)) else 0
    even = 100 / (rivals + 1)
    claims = {
        r"ahead|more than an even share|worse hands": equity > even,
        r"behind|less than an even share|as a bluff": equity < even,
        r"about even|about an even share": abs(equity - even) <= 5,
        r"covers the price|despite the price": equity >= odds,
        r"short of the price": equity < odds,
        r"improve": cards_to_come,
        r"more betting|win more later|let them bet": betting_to_come,
        r"reach the showdown": not betting_to_come,
    }
    for words, is_true in claims.items():
        assert is_true or not re.search(words, hint), hint
    if quoted := re.search(r"needs (\d+)% of the pot, and you have about (\d+)%", hint):
        assert (int(quoted[1]), int(quoted[2])) == (odds, equity)


@settings(max_examples=500)
@given(
    weights=st.lists(st.integers(0, 300), min_size=4, max_size=4),
    equity=st.integers(0, 100),
    odds=st.none() | st.integers(1, 50),
    rivals=st.integers(1, 9),
    street=st.sampled_from(["unraised", "flop", "drawing", "river"]),
    betting_to_come=st.booleans(),
)
def test_the_words_fit_any_numbers(weights, equity, odds, rivals, street, betting_to_come):
    actions = [CHECK, SMALL, LARGE] if odds is None else [FOLD, CALL, SMALL, LARGE]
    weighed = dict(zip(actions, weights, strict=False))
    assume(any(weighed.values()))
    mix = {action: weight / sum(weighed.values()) for action, weight in weighed.items()}
    facts = {"rivals": rivals, "cards_to_come": street != "river", "betting_to_come": betting_to_come}
    situation = Situation(
        equity=equity,
        pot_odds=odds,
        is_unraised=street == "unraised",
        is_drawing=street == "drawing",
        opens_betting=odds is None,
        **facts,
    )
    advice = Advice(
        mix=mix,
        equity=equity / 100,
        against="them",
        pot_odds=odds and odds / 100,
        why=explain(mix, situation),
        opens_betting=odds is None,
    )
    check_words(shown(advice), **facts)


FLOP = ["call", "check"]
RIVER = [*FLOP, *["check"] * 4]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "actions", "rivals", "betting_to_come"),
    [
        (6, [], 1, True),
        (2, ["all-in"], 1, False),
        (6, ["raise 23", "call", "call"], 3, True),
        (3, ["call", *FLOP], 2, True),
        (2, [*FLOP, "bet 10"], 1, True),
        (2, RIVER, 1, True),
        (2, [*RIVER, "check"], 1, False),
        (2, [*RIVER, "bet 20"], 1, False),
    ],
)
@settings(max_examples=8)
@given(deck=st.permutations(DECK))
def test_the_words_fit_real_hints(players, actions, rivals, betting_to_come, deck):
    betting = run_betting([1000] * players, 5, 10, actions)
    board = deck[2 : 2 + BOARD_SIZES[betting.street]]
    hint = shown(advise(View(tuple(deck[:2]), tuple(board), betting)))
    check_words(hint, rivals=rivals, cards_to_come=len(board) < 5, betting_to_come=betting_to_come)


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        ([], "Equity about 85% against one random hand."),  # The well-known figure for aces.
        (["raise 23"], "against the likely hands of one opponent."),
        (["raise 23", "call"], "against the likely hands of 2 opponents."),
    ],
)
def test_a_hint_says_what_the_equity_is_against(actions, words):
    assert words in shown(advise(view_of(run_betting([1000] * 6, 5, 10, actions), "AsAh", "")))


@pytest.mark.parametrize(
    ("taken", "marked"),
    [
        (CHECK, "Check 50% Your choice"),
        (LARGE, "Bet 60 20% Your choice"),
        (Action("raise", 25), "Bet 20 30% Nearest to yours"),
        (FOLD, "Fold 0% Your choice"),
    ],
)
def test_a_review_marks_the_choice_that_was_made(taken, marked):
    mix = {CHECK: 0.5, SMALL: 0.3, LARGE: 0.2}
    page = shown(Advice(mix, equity=0.5, against="", pot_odds=None, why="", opens_betting=True, taken=taken))
    assert marked in page
    assert page.lower().count("your") == 1
