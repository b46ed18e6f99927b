import pytest

from games.poker.analysis import facts, statistics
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
    return read_facts(write_facts(seat for hand in hands for seat in facts.facts_of(hand)), VERSION)


ALL = rows_of(one(STARS), one(THREE_BET), one(WALK))


def of(name, rows=ALL):
    return statistics.report(rows[rows["player"] == facts.player_key(name)])


def figures(line):
    return {each.measure.name: (each.value, each.sample) for each in line.figures}


def test_your_own_figures():
    report = of("Ann")
    assert (report.overall.hands, report.overall.net) == (3, 2600)
    assert report.overall.per_hundred == pytest.approx(2600 / 3)
    assert figures(report.overall) == {
        "VPIP": (2 / 3, 3),
        "PFR": (2 / 3, 3),
        "3-bet": (None, 0),
        "C-bet": (1, 1),
        "Aggression": (2, 3),
        "Went to showdown": (0.5, 2),
        "Won at showdown": (1, 1),
    }
    assert list(report.winnings) == list(report.adjusted) == [0, 16, 26, 26]
    assert {NAMES[at]: cell for at, cell in enumerate(report.cells) if cell[0]} == {
        "AKs": (1, 16),
        "77": (1, 10),
        "72o": (1, 0),
    }
    assert list(report.by_position) == ["Button"]


def test_an_opponents_figures():
    bo = figures(of("Bo").overall)
    assert (bo["3-bet"], bo["C-bet"], bo["VPIP"]) == ((0.5, 2), (0, 1), (1 / 3, 3))
    # A walk is no decision, and facing two raises is no chance to 3-bet.
    cy = figures(of("Cy").overall)
    assert (cy["VPIP"], cy["3-bet"]) == ((0, 1), (None, 0))


def test_opponents_come_by_hands_and_leave_you_out():
    lines, total = statistics.opponents([ALL[:3], ALL[3:]], 0, 2)
    assert ([(line.hands, line.net) for _, line, _ in lines], total) == ([(3, -1000), (2, -50)], 3)
    assert [line.net for _, line, _ in statistics.opponents([ALL[:3], ALL[3:]], 2, 2)[0]] == [-1700]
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
    assert (report.winnings[-1], report.adjusted[-1]) == pytest.approx((-50, 101 * 2 / 44 - 50))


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
    assert [each.slug for each in facts.positions(hand)] == expected.split()
