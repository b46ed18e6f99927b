"""Groups, other programs' shorthands, and text that is refused rather than half read."""

import json
from pathlib import Path

import pytest

from games.poker.equity import Range, equity
from tests.poker.equity.test_ranges import hands

CASES = json.loads(Path(__file__).with_name("ranges.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_equities(case):
    found, expected = equity(case["request"]["ranges"]).players[0], case["expect"]["players"][0]
    assert (found.combos, found.equity) == pytest.approx((expected["combos"], expected["equity"]), abs=1e-6)


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("KK+, 50%(AQs+, KQs), JJ", {"AA": 1, "KK": 1, "AKs": 0.5, "AQs": 0.5, "KQs": 0.5, "JJ": 1}),
        ("12.5% (AA (KK) QQ) JJ", {"AA": 0.125, "KK": 0.125, "QQ": 0.125, "JJ": 1}),
        ("50%(AA)25%(KK)", {"AA": 0.5, "KK": 0.25}),
        ("50%(1%)", {"AA": 0.5, "KK": 0.5}),
        ("1%\n(QQ)", {"AA": 1, "KK": 1, "QQ": 1}),
        ("JJ@40, TT @ 2.5%, 99@1, 88@100", {"JJ": 0.4, "TT": 0.025, "99": 0.01, "88": 1}),
        ("33-@50", {"33": 0.5, "22": 0.5}),
        ("[50]AA, KK", {"AA": 0.5, "KK": 0.5}),
        ("[50], AA, [/50], KK", {"AA": 0.5, "KK": 1}),
        ("[50]AA:0.25, KK[/]", {"AA": 0.25, "KK": 0.5}),
    ],
)
def test_weights(text, weights):
    assert hands(text) == pytest.approx(weights)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("4x", "43s 43o 42s 42o"),
        ("5Xs", "54s 53s 52s"),
        ("x4o", "43o 42o"),
        ("44-", "44 33 22"),
        ("Q4o-", "Q4o Q3o Q2o"),
        ("K3-", "K3s K3o K2s K2o"),
        ("77- 55", "77 66 55"),
        ("33-, 55", "33 22 55"),
        ("(AA, KK)", "AA KK"),
        ('["AA", "KK"]', "AA KK"),
        ("['1%', '22']", "AA KK 22"),
        ("{AA; KK}", "AA KK"),
    ],
)
def test_hands(text, named):
    assert hands(text) == dict.fromkeys(named.split(), 1)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("KK+, 50%(AJs+", "50%("),
        ("50%()", "50%()"),
        ("150%(AA)", "150%("),
        ("50%(AA, 25%(KK))", "25%("),
        ("50%(AA:0.5)", "AA:0.5"),
        ("[50]50%(AA)[/50]", "AA"),
        ("50%[AJs+]", "50%[AJs+]"),
        ("50%{AJs+}", "50%{AJs+}"),
        ("10%-20%(AA)", "10%-20%(AA)"),
        ("75(AA)", "75(AA)"),
        ("AA(50%), KK", "AA(50%)"),
        ("AA (50%)", "AA (50%)"),
        ("AA(75)", "AA(75)"),
        ("(AA, KK)50%", ")50%"),
        ("(AA, KK):0.5", ":0.5"),
        ("AA[50], KK", "[50]"),
        ("AA[50] KK", "[50]"),
        ("[99]", "[99]"),
        ("AA[/50]", "[/50]"),
        ("[50]AA[/25]", "[/25]"),
        ("[50]AA, [25]KK[/25], QQ[/50]", "[/50]"),
        ("JJ@140", "JJ@140"),
        ("JJ@", "JJ@"),
        ("JJ@40:0.5", "JJ@40:0.5"),
        ("top 25", "top 25"),
        ("2x", "2x"),
        ("Ax+", "Ax+"),
        ("77+-", "77+-"),
        ("77- AKs", "77-AKs"),
        ("22-AAs", "22-AAs"),
    ],
)
def test_a_term_that_is_not_fully_understood_is_refused_by_name(text, named):
    with pytest.raises(ValueError, match="“") as refusal:
        Range.parse(text)
    assert f"“{named}”" in str(refusal.value)
