import random
from fractions import Fraction
from itertools import permutations

import pytest

from games.kit.money import split_amounts
from games.poker.engine.tournament.icm import chip_chop, icm
from tests.html import text


def by_every_order(stacks, prizes):
    """Harville's model as he states it, in exact fractions."""
    equities = [Fraction(0)] * len(stacks)
    for order in permutations(range(len(stacks)), min(len(prizes), len(stacks))):
        chance, left = Fraction(1), sum(stacks)
        for player in order:
            chance, left = chance * stacks[player] / left, left - stacks[player]
        for player, prize in zip(order, prizes, strict=False):
            equities[player] += chance * prize
    return [float(each) for each in equities]


def with_two_sizes(large, small, prizes):
    """A large stack's equity, where `large` and `small` are each a count of players and their stack."""
    chances, total = {0: 1.0}, 0.0  # By how many of the places so far went to large stacks.
    for place, prize in enumerate(prizes):
        after = dict.fromkeys(range(place + 2), 0.0)
        for taken, chance in chances.items():
            if chance:
                chips = (large[0] - taken) * large[1], (small[0] - place + taken) * small[1]
                after[taken + 1] += chance * chips[0] / sum(chips)
                after[taken] += chance * chips[1] / sum(chips)
                total += prize * chance * chips[0] / sum(chips)
        chances = after
    return total / large[0]


@pytest.mark.parametrize("seed", range(30))
def test_small_fields_agree_with_every_order_of_finishing(seed):
    chance = random.Random(seed)
    stacks = [chance.randint(1, 10 ** chance.randint(1, 12)) for _ in range(chance.randint(1, 6))]
    prizes = [chance.randint(0, 1000) for _ in range(chance.randint(1, 7))]
    assert icm(stacks, prizes) == pytest.approx(by_every_order(stacks, prizes), abs=1e-8 * sum(prizes))


@pytest.mark.parametrize("prizes", [range(300, 0, -10), [1] * 100, [1] * 199], ids=["30", "satellite", "199"])
@pytest.mark.parametrize("ratio", [1, 3, 10**6])
def test_two_hundred_players(prizes, ratio):
    equities = icm([ratio] * 60 + [1] * 140, list(prizes))
    assert equities[0] == pytest.approx(with_two_sizes((60, ratio), (140, 1), prizes), abs=1e-9 * sum(prizes))
    assert sum(equities) == pytest.approx(sum(prizes), rel=1e-8)


def test_players_with_no_chips_share_the_last_places():
    assert icm([0, 30, 10, 0], [50, 30, 20]) == pytest.approx([10, 45, 35, 10])


def test_a_chip_chop_shares_what_is_not_certain():
    assert chip_chop([50, 30, 20], [500, 300, 200]) == [400, 320, 280]
    assert chip_chop([50, 30, 20], [100]) == [50, 30, 20]


def test_the_route_needs_no_token(api, db):
    answer = api.post("poker/icm", stacks=[5000, 3000, 2000], prizes=[50, 30, 20]).json()
    assert answer["equities"] == pytest.approx([38.392857, 32.75, 28.857143])


@pytest.mark.parametrize(
    ("stacks", "prizes", "field"),
    [
        ([], [1], "stacks"),
        ([1] * 201, [1], "stacks"),
        ([0, 0], [1], "stacks"),
        ([-1, 2], [1], "stacks"),
        ([1, 1e300], [1], "stacks"),
        ([1, 2], [], "prizes"),
        ([1, 2], [-5], "prizes"),
        ([1, True], [1], "stacks.1"),
    ],
)
def test_refusals(api, db, stacks, prizes, field):
    answer = api.post("poker/icm", stacks=stacks, prizes=prizes)
    assert (answer.status_code, answer.json()["error"]["field"]) == (400, field)


def test_the_page_gives_both_ways_in_amounts_that_add_up(owner):
    page = owner.get("/poker/icm/", {"stack": ["5k", "3,000", "2000"], "prizes": "$500, $300, $200.00"})
    shares = page.context["deal"].shares
    assert [(each.by_icm, each.by_chips) for each in shares] == [
        (38393, 40000),
        (32750, 32000),
        (28857, 28000),
    ]
    assert "383.93" in text(page)


@pytest.mark.parametrize(
    ("typed", "amounts"),
    [
        ("50, 30, 20", "50 30 20"),
        ("50/30/20", "50 30 20"),
        ("50% 30% 20%", "50 30 20"),
        ("50%,30%,20%", "50 30 20"),
        ("50,30,20", "50 30 20"),
        ("1,200", "1,200"),
        ("1,000, 500", "1,000 500"),
        ("62,5; 37,5", "62,5 37,5"),
        ("500\r\n300\r\n", "500 300"),
        ("12,50", "12,50"),
        ("", ""),
    ],
)
def test_lists_as_people_type_them(typed, amounts):
    assert split_amounts(typed) == amounts.split()
