"""The edge of the charts' training tree is never played or shown as if it were a choice."""

import random

import numpy as np
import pytest

from games.kit.notation import parse_cards
from games.poker.bots import bot_named
from games.poker.bots.coach import advise
from games.poker.bots.shark.preflop import charts
from games.poker.bots.shark.preflop.charts import Table
from games.poker.bots.shark.preflop.spots import LETTERS, ChartSpot
from games.poker.engine.betting.actions import CALL, FOLD
from games.poker.engine.betting.posts import usual_posts
from games.poker.engine.betting.rules import PREFLOP, Betting
from games.poker.engine.hand.referee import run_betting, view_of
from games.poker.equity import Range, equity
from games.poker.equity.combos import MEMBERS, NAMES, number_of
from tests.html import text
from tests.poker.bots.test_bots import mix

RAISE_AND_TWO_CALLS = ["raise 23", "call", "call"]
THREE_RAISES = ["raise 23", "raise 75", "raise 170"]


def folds(betting, cards):
    return bot_named("shark")(view_of(betting, cards, "")).get(FOLD, 0)


def every_spot(table):
    chart, spots = charts.chart(table), [ChartSpot(table, "", [0])]
    for spot in spots:
        for kind, child in chart.children(spot.nodes[-1]).items():
            if chart.actors[child] >= 0:
                spots.append(ChartSpot(table, spot.line + LETTERS[kind], [*spot.nodes, child]))
    return spots


@pytest.mark.slow
@pytest.mark.parametrize("depth", charts.DEPTHS)
@pytest.mark.parametrize("players", charts.TABLES)
def test_no_line_of_any_chart_folds_aces_or_hides_that_a_call_is_legal(players, depth):
    spots = [*every_spot(Table(players, depth)), *every_spot(Table(players, depth, ante=True))]
    # Those that a chart does not cover take milliseconds each, so only some are tried.
    uncovered = [spot for spot in spots if not spot.covered]
    for spot in [*(spot for spot in spots if spot.covered), *uncovered[:: len(uncovered) // 60 + 1]]:
        shown = {option.letter: option.chances[NAMES.index("AA")] for option in spot.options()}
        assert shown.get("f", 0) == pytest.approx(0, abs=1e-9), spot.line
        # Checking or calling is always legal, and so is going all-in where a raise is.
        if spot.covered:
            assert spot.omits_call == shown.keys().isdisjoint("xc"), spot.line
            assert "a" in shown or spot.betting().legal_actions().max_raise_to is None, spot.line


@pytest.mark.slow
@pytest.mark.parametrize("players", range(2, 11))
def test_the_shark_never_folds_aces_at_any_table(players):
    chance = random.Random(players)
    for _ in range(20):
        stacks = chance.choice(
            [
                [1000] * players,
                [chance.choice([3, 14, 40, 150, 1000, 20_000]) for _ in range(players)],
                [chance.randint(1, 3000) for _ in range(players)],
            ]
        )
        ante, big_blind_ante = chance.choice([(0, 0), (1, 0), (10, 0), (0, 10)])
        betting = Betting(stacks, usual_posts(players, 5, 10, ante, big_blind_ante), 10)
        habits = [chance.random() for _ in range(5)]
        while betting.to_act is not None and betting.street == PREFLOP:
            assert folds(betting, "AsAh") == 0, (stacks, betting.turns)
            legal = betting.legal_actions()
            raises = [betting.pot_raise(0), betting.pot_raise(2 * chance.random()), betting.largest_raise()]
            betting = betting.after(*chance.choices([legal.give_up, legal.stay, *raises], habits))


def test_a_war_of_raises_is_not_read_as_aces_in_every_seat():
    actions = [f"raise {to}" for to in (20, 30, 49, 68, 87, 173, 919, 2425)]
    assert folds(run_betting([1317, 2435, 2571, 1989], 5, 10, actions), "AsAh") == 0


def test_short_all_ins_do_not_spoil_a_call_for_a_large_side_pot():
    stacks = [1000, 1000, 12, 12, 12, 12, 12, 1000]
    betting = run_betting(stacks, 5, 10, [*["all-in"] * 6, "fold"])
    assert (folds(betting, "KsKh"), folds(betting, "7s2h")) == (0, 1)


@pytest.mark.parametrize(
    ("actions", "goes_on", "gives_up"),
    [
        (RAISE_AND_TWO_CALLS, "77+, AQ+, AJs, KQs", "72o, K7o, A5o, J4s"),
        ([*RAISE_AND_TWO_CALLS, "fold", "fold"], "22+, Axs, AT+, KJ+, JTs-76s", "72o, 93o, J3o"),
        (THREE_RAISES, "KK+", "88-, AJ-, Kx"),
        (["all-in", "call", "call"], "KK+", "99-, AQ-, Kx"),
    ],
)
def test_it_goes_on_with_the_hands_that_any_good_player_would(actions, goes_on, gives_up):
    folding = bot_named("shark").for_all(run_betting([1000] * 6, 5, 10, actions), ()).likelihood(FOLD)
    assert folding[Range.parse(goes_on).weights > 0].max() < 0.5
    assert folding[Range.parse(gives_up).weights > 0].min() > 0.9


@pytest.mark.parametrize("cards", ["AsAh", "TsTh", "AsKs", "5s5h", "7s6s", "Ks7h", "7s2h"])
def test_a_last_call_of_three_all_ins_follows_the_calculators_equity(cards):
    betting = run_betting([70] * 6, 5, 10, ["all-in", "call", "call", "fold", "fold"])
    # What the charts play so at this depth.
    lines = [("", charts.ALL_IN), ("a", charts.CALL), ("ac", charts.CALL)]
    held = [np.zeros(1326) for _ in lines]
    for weights, (line, kind) in zip(held, lines, strict=True):
        for members, chance in zip(MEMBERS, ChartSpot.find(Table(6, 7), line).mix()[kind], strict=True):
            weights[members] = chance
    share, price = equity([cards, *map(Range, held)], seed=1).players[0].equity, 60 / 285
    assert advise(view_of(betting, cards, "")).equity == pytest.approx(share, abs=0.035)
    if abs(share - price) > 0.03:
        assert folds(betting, cards) == (share < price)


def test_it_calls_a_tiny_reraise_though_the_charts_have_no_such_call():
    betting = run_betting([1000, 1000, 1000, 24, 1000, 1000], 5, 10, ["raise 20", "all-in", *["fold"] * 3])
    assert folds(betting, "8s8h") == 0


@pytest.mark.parametrize(
    ("actions", "caveat"),
    [
        (RAISE_AND_TWO_CALLS, "do not cover this spot"),
        (THREE_RAISES, "do not cover this spot"),
        (["call", "call"], "leave out players who only called"),
        (["raise 23", "raise 75"], "cannot say how good a call is"),
    ],
)
def test_the_coach_says_what_the_charts_leave_out(actions, caveat):
    advice = advise(view_of(run_betting([1000] * 6, 5, 10, actions), "AsAh", ""))
    assert caveat in advice.caveat
    assert next(iter(advice.mix)).kind == "raise"
    assert mix("shark", "AsAh", actions, players=6)["fold"] == 0


def test_a_review_does_not_claim_to_have_weighed_a_limp():
    view = view_of(run_betting([1000] * 6, 5, 10), "5s5h", "")
    assert (advise(view, FOLD).caveat, "how good a call is" in advise(view, CALL).caveat) == ("", True)


def test_the_coach_has_no_caveat_where_the_charts_apply():
    assert advise(view_of(run_betting([1000] * 6, 5, 10, ["raise 23"]), "AsAh", "")).caveat == ""


@pytest.mark.parametrize("line", ["rcc", "rrr", "acc"])
def test_the_pages_say_where_the_charts_do_not_apply(client, db, line):
    page = client.get("/poker/charts/", {"line": line})
    assert "The charts do not cover this spot" in text(page)
    assert 'title="Fold 100%"><span>AA<' not in page.content.decode()
    assert 'title="Fold 100%"><span>72o<' in page.content.decode()

    asked = {"line": line, "combo": number_of(parse_cards("AsAh")), "answer": "f", "right": 3, "asked": 5}
    drilled = text(client.get("/poker/charts/drill/", asked))
    assert "not scored" in drilled
    assert "3 of 5" in drilled


@pytest.mark.parametrize(("line", "noted"), [("", True), ("rr", True), ("r", False)])
def test_the_charts_say_where_they_leave_out_the_call(client, line, noted):
    page = text(client.get("/poker/charts/", {"line": line}))
    assert ("Calling is legal here" in page) == noted
    assert "do not cover" not in page
