import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from xiapl.range import rank_starting_hands

from games.poker.equity import Range, preflop
from games.poker.equity.combos import HANDS, NAMES


def hands(text):
    return {NAMES[hand]: weight for hand, weight in enumerate(Range.parse(text).grid) if weight}


@pytest.mark.parametrize(
    ("text", "named", "combos"),
    [
        ("QQ+", "AA KK QQ", 18),
        ("66-33", "66 55 44 33", 24),
        ("33 - 66", "66 55 44 33", 24),
        ("AK", "AKs AKo", 16),
        ("kao", "AKo", 12),
        ("ATs+", "AKs AQs AJs ATs", 16),
        ("A10S+", "AKs AQs AJs ATs", 16),
        ("T9s+", "T9s", 4),
        ("KJ+", "KQs KQo KJs KJo", 32),
        ("A2s–A5s", "A5s A4s A3s A2s", 16),
        ("T9s-65s", "T9s 98s 87s 76s 65s", 20),
        ("86o-J9o", "J9o T8o 97o 86o", 48),
        ("1010 109s\r\nAA;AA,", "TT T9s AA", 16),
        ("AhKh", "AKs", 1),
        ("Ah Kh", "AKs", 1),
        ("[10♥️ 9♥️]", "T9s", 1),
        ("AhKh AsKs", "AKs", 2),
        ("1%", "AA KK", 12),
    ],
)
def test_terms(text, named, combos):
    assert (set(hands(text)), Range.parse(text).combos) == (set(named.split()), combos)


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("AA:0.5,KK:25%, QQ: .75", {"AA": 0.5, "KK": 0.25, "QQ": 0.75}),
        ("[50]AA,KK[/50],QQ", {"AA": 0.5, "KK": 0.5, "QQ": 1}),
        ("[12.5]AA[/12.5][50]KK[/50]", {"AA": 0.125, "KK": 0.5}),
        ("QQ+,KK:0.5,AA:0", {"KK": 0.5, "QQ": 1}),
        ("AA:0.5,AA", {"AA": 1}),
    ],
)
def test_weights(text, weights):
    assert hands(text) == weights


def test_the_top_share_follows_equity_against_a_random_hand():
    assert [NAMES[hand] for hand in preflop.ordering()] == rank_starting_hands(1.0)
    assert abs(Range.parse("15%").combos - 0.15 * 1326) <= 6
    assert Range.parse("100%") == Range.parse("RANDOM")
    assert Range.parse("10%, 10%-20%") == Range.parse("top 20 %")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("QQ, AKx", "“AKx” is not a hand"),
        ("AAs", "cannot be suited"),
        ("AhAh", "given twice"),
        ("A5s-K2s", "do not match"),
        ("A5s-A2o", "do not match"),
        ("AA-A2", "do not match"),
        ("AA:50", "from 0 to 1"),
        ("AA:nan", "from 0 to 1"),
        ("[150]AA[/150]", "from 0 to 1"),
        ("101%", "more than all"),
        ("A" * 30_001, "30,000"),
    ],
    ids=lambda value: value[:12],
)
def test_refusals(text, cause):
    with pytest.raises(ValueError, match=cause):
        Range.parse(text)


@pytest.mark.parametrize(
    ("text", "shortest"),
    [
        ("AA KK QQ 55 44 33 88", "QQ+,88,55-33"),
        ("AKs AKo AQs AQo", "AQ+"),
        ("A5s A4s A3s A2s", "A5s-A2s"),
        ("T9s 98s 87s 76s 65s", "T9s-65s"),
        ("AJs+ KQs QJs JTs T9s", "AJs+,KQs-T9s"),
        ("22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo", "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo"),
        ("AsKs AhKh AdKd AcKc KdAh", "AKs,AhKd"),
        ("AA:50%", "AA:0.5"),
        ("AA:.5 QQ:.5 TT:.5 AKs", "AKs,[50]AA,QQ,TT[/50]"),
        ("100%", "random"),
    ],
)
def test_a_range_prints_in_its_shortest_form(text, shortest):
    assert str(Range.parse(text)) == shortest


@given(st.integers(0, 2**32), st.floats(0, 1), st.booleans())
def test_any_range_reads_back_equal(seed, density, whole_hands):
    chance = np.random.default_rng(seed)
    weights = chance.choice([1, 1, 1, 0.5, 0.07, 0.123456], 1326) * (chance.random(1326) < density)
    original = Range(weights[HANDS] if whole_hands else weights)
    assert Range.parse(str(original)) == original
