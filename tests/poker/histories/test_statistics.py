import numpy as np
import pytest

from games.kit.estimates import Estimate
from games.poker.analysis import facts, statistics
from games.poker.analysis.features import Feature, texture_of
from games.poker.analysis.measures import AGGRESSION, MEASURES
from games.poker.analysis.positions import Position, positions
from games.poker.analysis.sessions import sessions_of
from games.poker.analysis.statistics import Figure, Money, win_rate_in_words
from games.poker.equity.combos import NAMES
from games.poker.repository.codecs.facts import VERSION, read_facts, write_facts
from tests.poker.histories.samples import PHH, STARS, changed, one, stars
from tests.poker.histories.test_phh import phh
from tests.poker.histories.test_stars import BLINDS

THREE_BET = stars(
    f"{BLINDS} / Dealt to Ann [7c 7d] / Ann: raises $2 to $3 / Bo: raises $6 to $9 / Cy: folds / Ann: calls $6 / "
    "*** FLOP *** [2c 8d 9s] / Bo: checks / Ann: bets $10 / Bo: folds / Ann collected $19 from pot",
    "Total pot $19 | Rake $0",
)
WALK = stars(
    f"{BLINDS} / Dealt to Ann [7h 2d] / Ann: folds / Bo: folds / Cy collected $1 from pot", "Total pot $1"
)


def rows_of(*hands):
    return read_facts(write_facts(seat for hand in hands for seat in facts.facts_of(hand).seats), VERSION)


ALL = rows_of(one(STARS), one(THREE_BET), one(WALK))


def of(name, rows=ALL):
    return statistics.report(rows[rows["player"] == facts.player_key(name)])


def figures(line):
    return {each.measure.name: (each.value, each.sample) for each in line.figures}


def test_your_own_figures():
    report = of("Ann")
    assert (report.overall.hands, report.overall.won.total) == (3, 2600)
    assert report.overall.won.rate.value == pytest.approx(2600 / 3)
    assert figures(report.overall) == {
        "VPIP": (2 / 3, 3),
        "PFR": (2 / 3, 3),
        "3-bet": (None, 0),
        "Fold to 3-bet": (0, 1),
        "4-bet": (0, 1),
        "Steal": (2 / 3, 3),
        "Fold to steal": (None, 0),
        "C-bet": (1, 1),
        "Fold to c-bet": (None, 0),
        "Turn c-bet": (0, 1),
        "Check-raise": (None, 0),
        "Aggression": (2, 3),
        "Won after flop": (1, 2),
        "Went to showdown": (0.5, 2),
        "Won at showdown": (1, 1),
    }
    assert {name: list(each) for name, each in report.series.items()} == {
        "Won": [0, 16, 26, 26],
        "All-in adjusted": [0, 16, 26, 26],
        "With showdown": [0, 16, 16, 16],
        "Without showdown": [0, 0, 10, 10],
    }
    assert [part.money.total for part in report.parts] == [2600, 1600, 1000, 150]
    # The results 16, 10 and 0 have a variance of 196 / 3.
    assert report.overall.won.rate.margin == pytest.approx(100 * 1.96 * (196 / 3 / 3) ** 0.5, rel=1e-4)
    assert {NAMES[at]: cell for at, cell in enumerate(report.cells) if cell[0]} == {
        "AKs": (1, 16),
        "77": (1, 10),
        "72o": (1, 0),
    }
    assert list(report.by_position) == [Position.BUTTON]


def test_an_opponents_figures():
    bo = figures(of("Bo").overall)
    assert (bo["3-bet"], bo["C-bet"], bo["VPIP"]) == ((0.5, 2), (0, 1), (1 / 3, 3))
    # A walk is no decision, and facing two raises is no chance to 3-bet.
    cy = figures(of("Cy").overall)
    assert (cy["VPIP"], cy["3-bet"]) == ((0, 1), (None, 0))


def test_opponents_come_by_hands_and_leave_you_out():
    lines, total = statistics.opponents([ALL[:3], ALL[3:]], 0, 2)
    assert ([(line.hands, line.won.total) for _, line, _ in lines], total) == ([(3, -1000), (2, -50)], 3)
    assert [line.won.total for _, line, _ in statistics.opponents([ALL[:3], ALL[3:]], 2, 2)[0]] == [-1700]
    assert statistics.opponents([ALL[:3], ALL[3:]], 4, 2) == ([], 3)


def test_an_all_in_counts_at_its_equity():
    """On the turn the queens have two outs in 44 cards."""
    turn = "'p2 cc', 'd db Kd7c2s', 'p2 cc', 'p3 cc', 'd db 9h', 'p2 cbr 44', 'p3 cc',"
    hand = one(
        changed(
            PHH, "'p2 cbr 50', 'p3 cc',", turn, "'p3 sm AhKh', 'd db Kd7c2s', 'd db 9h',", "'p3 sm AhKh',"
        )
    )
    report = of("Zoë", rows_of(hand))
    assert (report.series["Won"][-1], report.series["All-in adjusted"][-1]) == pytest.approx(
        (-50, 101 * 2 / 44 - 50)
    )


@pytest.mark.parametrize(
    ("players", "expected"),
    [
        (2, "big_blind button"),
        (3, "small_blind big_blind button"),
        (6, "small_blind big_blind early hijack cutoff button"),
        (9, "small_blind big_blind early early middle middle hijack cutoff button"),
    ],
)
def test_positions(players, expected):
    hand = one(phh("d dh p1 ????", [1, 2, *[0] * (players - 2)], [200] * players, [0] * players))
    assert [each.slug for each in positions(hand)] == expected.split()


OPENED = f"{BLINDS} / Ann: raises $2 to $3"
CALLED = f"{OPENED} / Bo: calls $2.50 / Cy: calls $2 / *** FLOP *** [2c 8d 9s] / Bo: checks / Cy: checks"


@pytest.mark.parametrize(
    ("action", "pot", "expected"),
    [
        (
            f"{OPENED} / Bo: folds / Cy: raises $6 to $9 / Ann: folds / Cy collected $6.50 from pot",
            "6.50",
            {
                "Fold to steal": ["Bo+", "Cy-"],
                "Fold to 3-bet": ["Ann+"],
                "4-bet": ["Ann-"],
                "Steal": ["Ann+"],
            },
        ),
        (  # A steal that has been raised is no longer one, and a cold 4-bet leaves the opener no 3-bet to face.
            f"{OPENED} / Bo: raises $6 to $9 / Cy: raises $11 to $20 / Ann: folds / Bo: folds / Cy collected $21 from pot",
            "21",
            {"Fold to steal": ["Bo-"], "Fold to 3-bet": [], "4-bet": ["Cy+"]},
        ),
        (
            f"{BLINDS} / Ann: calls $1 / Bo: raises $3 to $4 / Cy: folds / Ann: folds / Bo collected $3 from pot",
            "3",
            {"Steal": ["Ann-"], "Fold to steal": []},
        ),
        (
            f"{CALLED} / Ann: bets $4 / Bo: raises $8 to $12 / Cy: folds / Ann: calls $8 / *** TURN *** [2c 8d 9s] [Kh] / "
            "Bo: checks / Ann: bets $10 / Bo: folds / Ann collected $33 from pot",
            "33",
            {
                "Fold to steal": ["Bo-"],
                "Fold to c-bet": ["Bo-"],
                "Check-raise": ["Bo+", "Cy-"],
                "Turn c-bet": [],
                "Won after flop": ["Ann+", "Bo-", "Cy-"],
            },
        ),
        (
            f"{CALLED} / Ann: bets $4 / Bo: folds / Cy: calls $4 / *** TURN *** [2c 8d 9s] [Kh] / "
            "Cy: checks / Ann: bets $10 / Cy: folds / Ann collected $17 from pot",
            "17",
            {"Fold to c-bet": ["Bo+", "Cy-"], "Turn c-bet": ["Ann+"], "Check-raise": ["Bo-", "Cy-"]},
        ),
        (  # Nobody can raise an all-in that covers them.
            f"{BLINDS} / Ann: raises $99 to $100 and is all-in / Bo: folds / Cy: folds / Ann collected $2.50 from pot",
            "2.50",
            {"3-bet": [], "Fold to steal": ["Bo+", "Cy+"]},
        ),
        (  # A bet into the raiser leaves no c-bet to make on the turn.
            f"{CALLED} / Ann: bets $4 / Bo: folds / Cy: calls $4 / *** TURN *** [2c 8d 9s] [Kh] / "
            "Cy: bets $10 / Ann: folds / Cy collected $17 from pot",
            "17",
            {"Turn c-bet": [], "C-bet": ["Ann+"]},
        ),
    ],
)
def test_who_had_the_chance_and_who_took_it(action, pot, expected):
    rows = rows_of(one(stars(action, f"Total pot ${pot} | Rake $0")))
    found = {name: figures(of(name, rows).overall) for name in ("Ann", "Bo", "Cy")}
    for measure, players in expected.items():
        had = {name: each[measure][0] for name, each in found.items() if each[measure][1]}
        assert [name + "-+"[int(did)] for name, did in had.items()] == players, measure


@pytest.mark.parametrize(
    ("flop", "texture"),
    [
        ("Kd 7c 2s", "rainbow dry"),
        ("Ah 2h 5h", "monotone connected ace_high"),
        ("9s 9d 8s", "two_tone paired low"),
        ("Ac Kd Th", "rainbow connected ace_high"),
        ("Ac Kd 2h", "rainbow dry ace_high"),
        ("?? ?? ??", ""),
    ],
)
def test_a_flops_texture(flop, texture):
    assert texture_of(flop.split()) == sum(Feature[name.upper()] for name in texture.split())


def test_a_figures_interval_is_wilsons():
    """Newcombe (1998) gives 0.2553 to 0.3662 for 81 of 263."""
    assert Figure(MEASURES[0], 81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Figure(AGGRESSION, 81, 263).interval == pytest.approx((0.2553 / 0.7447, 0.3662 / 0.6338), abs=1e-3)
    assert Figure(MEASURES[0], 0, 0).interval is None


@pytest.mark.parametrize(
    ("hands", "rate", "words"),
    [
        (999, (90, 50, 130), "shows what happened, and not whether you win"),
        (50_000, (10, 2, 18), "you win, at between 2.0 and 18.0 bb/100"),
        (50_000, (-10, -18, -2), "you lose, at between 2.0 and 18.0 bb/100"),
        (10_000, (5, -15, 25), "by 20.0 bb/100 either way. At this rate it would take about 160,000 hands."),
        (10_000, (0, -20, 20), "cannot tell whether you win or lose"),
    ],
)
def test_what_a_win_rate_shows(hands, rate, words):
    assert words in win_rate_in_words(Money(0, hands, Estimate(*rate)))


def test_a_session_ends_with_a_break_of_over_an_hour():
    assert sessions_of(np.array([0, 0, 9000, 12_600, 16_201])) == [range(4, 5), range(2, 4)]
    assert sessions_of(np.array([0, 0])) == sessions_of(np.array([], int)) == []
