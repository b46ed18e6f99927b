"""Decisions before the flop, held against the charts."""

from functools import cache

import numpy as np
import pytest

from games.poker.analysis import judging, leaks, sheets
from games.poker.analysis.choices import Act, Facing, Gap, acts_of, choices_of
from games.poker.analysis.positions import Position
from games.poker.analysis.search import Search
from games.poker.analysis.situations import HABITS
from games.poker.bots.shark.preflop.charts import FOLD, Table
from games.poker.bots.shark.preflop.spots import ChartSpot
from games.poker.engine.variants import HOLDEM
from games.poker.equity.combos import NAMES, SIZES
from games.poker.histories import read_text
from games.poker.repository.codecs.choices import CHOICE, write_choices
from games.poker.repository.codecs.rows import columns_of
from games.poker.repository.codecs.sheets import SheetHand, make_sheet
from games.poker.services import coach
from tests.poker import leaky
from tests.poker.histories.samples import STARS, changed, one, stars
from tests.poker.histories.test_stars import BLINDS

DEEP = (("Ann", 100), ("Bo", 100), ("Cy", 100))
MIXED_TABLES = (
    ((1000,) * 6, 0),
    ((1400, 700, 1000, 2100, 900, 1300), 0),
    ((130,) * 9, 1),
    ((300, 80, 220, 450), 2),
    ((350, 600), 0),
    ((600,) * 8, 0),
    ((500,) * 10, 1),
)


def decisions_in(text):
    hands = []
    for number, hand in enumerate(read_text(text)):
        row = columns_of(hand) | {"number": number, "variant": HOLDEM}
        hands.append(SheetHand(**{name: row[name] for name in SheetHand._fields}))
    return leaks.Decisions.among([sheets.search(make_sheet(hands), Search())])


@cache
def planted(count, leak):
    return decisions_in(leaky.history(leaky.plays(count, leak)))


def judged(action, pot, seats=DEEP):
    hand = one(stars(action, f"Total pot ${pot} | Rake $0", seats=seats))
    return hand, judging.judge(np.frombuffer(write_choices(choices_of(hand)), CHOICE))


def facing_the_button(cards, to=2.3, **options):
    """Cy folds the big blind."""
    action = (
        f"{BLINDS} / Dealt to Cy [{cards}] / Ann: raises ${to - 1:.2f} to ${to:.2f} / Bo: folds / Cy: folds"
    )
    return judged(f"{action} / Ann collected $2.50 from pot", "2.50", **options)


def test_what_a_decision_records():
    action = f"{BLINDS} / Dealt to Ann [7c 7d] / Ann: raises $2 to $3 / Bo: raises $6 to $9 / Cy: folds / Ann: folds"
    first, second = choices_of(one(stars(f"{action} / Bo collected $7 from pot", "Total pot $7 | Rake $0")))
    assert (first.facing, first.act, first.depth, first.call, first.pot, first.to) == (
        Facing.NOTHING,
        Act.RAISE,
        80,
        1,
        2.5,
        3,
    )
    assert (second.facing, second.act, second.depth, second.call, second.pot) == (
        Facing.THREE_BET,
        Act.FOLD,
        50,
        6,
        19,
    )
    assert (acts_of(second.line), second.position, NAMES[second.cell]) == (
        [Act.RAISE, Act.RAISE, Act.FOLD],
        Position.BUTTON,
        "77",
    )


def test_folding_aces_is_dear_and_folding_rubbish_is_free():
    (hand, aces), (_, rubbish) = facing_the_button("Ah Ad"), facing_the_button("7h 2d")
    assert (aces.mixes[0, Act.FOLD], rubbish.mixes[0, Act.FOLD], rubbish.costs[0]) == (0, 1, 0)
    # The coach gets there by another road: it replays the hand under our own rules.
    [reviewed] = coach.review(hand).decisions
    assert aces.costs[0] == pytest.approx(reviewed.advice.cost / 100, rel=0.01)
    assert aces.costs[0] > 5


def test_a_dearer_price_excuses_a_close_fold():
    spot = ChartSpot.find(Table(6, 100), "fffrf")
    costs = spot.chart.costs(spot.nodes[-1])[FOLD]
    offsuit = [cell for cell, name in enumerate(NAMES) if name.endswith("o") and costs[cell] > 0]
    high, low, _ = NAMES[min(offsuit, key=costs.__getitem__)]
    assert [facing_the_button(f"{high}h {low}d", to)[1].costs[0] > 0 for to in (2.3, 3)] == [True, False]


@pytest.mark.parametrize(
    ("action", "pot", "seats", "gap"),
    [
        ("Ann: calls $1 / Bo: folds / Cy: folds / Ann collected $2.50 from pot", "2.50", DEEP, Gap.LIMPERS),
        (
            "Ann: raises $9 to $10 / Bo: folds / Cy: folds / Ann collected $2.50 from pot",
            "2.50",
            DEEP,
            Gap.SIZES,
        ),
        (
            "Bo: folds / Ann: raises $1 to $2 / Cy: folds / Ann collected $2.50 from pot",
            "2.50",
            DEEP,
            Gap.RULES,
        ),
        (
            "Ann: raises $1 to $2 and is all-in / Bo: raises $6 to $8 / Cy: folds / Uncalled bet ($6) returned to Bo / "
            "*** FLOP *** [2c 8d 9s] / *** TURN *** [2c 8d 9s] [Kh] / *** RIVER *** [2c 8d 9s Kh] [3c] / Bo collected $5 from pot",
            "5",
            (("Ann", 2), *DEEP[1:]),
            Gap.STACKS,
        ),
        (
            "Ann: raises $1 to $2 / Bo: folds / Cy: folds / Ann collected $2.50 from pot",
            "2.50",
            [(name, 500) for name, _ in DEEP],
            Gap.STACKS,
        ),
    ],
)
def test_spots_that_the_charts_lack_are_left_out(action, pot, seats, gap):
    _, verdicts = judged(f"{BLINDS} / Dealt to Cy [Ah Ad] / {action}", pot, seats)
    assert (verdicts.gaps[0], np.isnan(verdicts.costs[0])) == (gap, True)


def test_a_limp_counts_as_a_decision_but_has_no_cost():
    action = f"{BLINDS} / Dealt to Ann [Ah Ad] / Ann: calls $1 / Bo: folds / Cy: folds / Ann collected $2.50 from pot"
    _, verdicts = judged(action, "2.50")
    assert (verdicts.gaps[0], np.isnan(verdicts.costs[0]), verdicts.mixes[0, Act.RAISE]) == (
        Gap.NONE,
        True,
        1,
    )


def test_cards_that_are_known_only_from_a_showdown_are_left_out():
    hand = one(changed(STARS, "Dealt to Ann [Ah Kh]\n", "")).played_by(2)
    assert (hand.cards[2], [each.gap for each in choices_of(hand)]) == (["Ah", "Kh"], [Gap.CARDS])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("leak", "slug"),
    [
        (leaky.folds_the_big_blind, "big_blind-button_raise-fold"),
        (leaky.never_opens_a_small_pair, "button-nothing-fold"),
    ],
)
def test_a_planted_leak_is_the_only_one_found(leak, slug):
    assert [each.habit.slug for each in leaks.report(planted(3000, leak)).leaks] == [slug]


@pytest.mark.slow
def test_a_leak_is_measured_as_it_was_planted():
    [leak] = leaks.report(planted(3000, leaky.folds_the_big_blind)).leaks
    spot = ChartSpot.find(Table(6, 100), "fffrf")
    folds, costs = spot.mix()[FOLD], spot.chart.costs(spot.nodes[-1])[FOLD]
    is_weak = np.array(["A" not in name and len(name) == 3 for name in NAMES])
    assert leak.sample.yours.low < np.where(is_weak, 1, folds) @ SIZES / 1326 < leak.sample.yours.high
    assert leak.sample.charts == pytest.approx(folds @ SIZES / 1326, abs=0.1)
    expected = 100 * leak.sample.decisions / 3000 * (costs * is_weak) @ SIZES / 1326
    assert leak.sample.cost.low < expected < leak.sample.cost.high
    assert leak.sentence == (
        f"From the big blind you fold {leak.sample.yours.value:.0%} to a button raise; "
        f"the chart folds {leak.sample.charts:.0%}."
    )
    assert sum(month.lost for _, month in leak.months) == pytest.approx(leak.sample.lost)


@pytest.mark.slow
@pytest.mark.parametrize(
    "tables", [MIXED_TABLES[:1], MIXED_TABLES], ids=["even stacks", "many kinds of table"]
)
def test_the_sharks_own_play_has_no_leak(tables):
    report = leaks.report(decisions_in(leaky.history(leaky.plays(3000, tables=tables))))
    assert (report.leaks, report.cost.low <= 0, report.judged > 0.85 * 3000) == ([], True, True)


def test_nothing_is_claimed_from_a_small_sample():
    def report(count):
        hand = stars(
            f"{BLINDS} / Dealt to Ann [Ah Ad] / Ann: folds / Bo: folds / Cy collected $1 from pot",
            "Total pot $1",
        )
        return leaks.report(decisions_in("\n\n".join([hand] * count)))

    assert (report(29).leaks, report(29).cost, report(29).unproven) == ([], None, 1)
    assert [each.habit for each in report(30).leaks] == [HABITS["button-nothing-fold"]]
