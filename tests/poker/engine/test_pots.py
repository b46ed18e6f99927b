from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.kit.debts import settle_up
from games.kit.money import parse_money
from games.poker.engine.betting.pots import award, build_pots


def chip_by_chip(put_in, places):
    """Take one chip from everybody, again and again. A place of None has folded."""
    paid, heaps = [0] * len(put_in), Counter()
    for height in range(1, max(put_in) + 1):
        givers = [seat for seat, chips in enumerate(put_in) if chips >= height]
        claimants = tuple(seat for seat in givers if places[seat] is not None)
        if claimants and len(givers) > 1:
            heaps[claimants] += len(givers)
        else:
            for seat in givers:
                paid[seat] += 1
    for claimants, chips in heaps.items():
        winners = [seat for seat in claimants if places[seat] == min(places[each] for each in claimants)]
        for chip in range(chips):
            paid[winners[chip % len(winners)]] += 1
    return paid


def orders(players):
    """Every order of so many, with ties."""
    return [
        order
        for order in product(range(players), repeat=players)
        if set(order) == set(range(max(order, default=-1) + 1))
    ]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.slow
def test_every_small_all_in_table_agrees_with_counting_chip_by_chip(players):
    sizes = (1, 2, 5, 7, 11)
    for folded in product([False, True], repeat=players):
        still_in = [seat for seat in range(players) if not folded[seat]]
        results = [dict(zip(still_in, order, strict=True)) for order in orders(len(still_in))]
        for put_in in ([sizes[rank] for rank in order] for order in orders(players) if still_in):
            pots, returned = build_pots(put_in, still_in)
            assert len({pot.eligible for pot in pots}) == len(pots)
            for places in results:
                paid = [returned.get(seat, 0) for seat in range(players)]
                for seat, chips in (pair for pot in pots for pair in award(pot, places).items()):
                    paid[seat] += chips
                assert paid == chip_by_chip(put_in, [places.get(seat) for seat in range(players)])


@given(st.lists(st.integers(-50, 50), min_size=2, max_size=12))
def test_payments_settle_everybody_and_are_few(nets):
    results = dict(zip("ABCDEFGHIJKL", nets, strict=False))
    payments, unsettled = settle_up(results)
    for name, net in results.items():
        flow = sum(each.amount * ((each.payee == name) - (each.payer == name)) for each in payments)
        assert flow + unsettled.get(name, 0) == net
    assert sum(map(abs, unsettled.values())) == abs(sum(nets))
    assert len(payments) < len(nets)


def test_four_whose_results_cancel_settle_among_themselves():
    results = {"A": 100, "B": 70, "C": -69, "D": -21, "E": -10, "F": 50, "G": -61, "H": -37, "I": -22}
    assert len(settle_up(results)[0]) == 3 + 4


def test_a_thousand_players_are_settled_and_those_who_cancel_pay_each_other():
    results = {f"Up {n}": n * n for n in range(1, 501)} | {f"Down {n}": -n * n for n in range(1, 501)}
    payments, unsettled = settle_up(results)
    assert ({*payments}, unsettled) == ({(f"Down {n}", f"Up {n}", n * n) for n in range(1, 501)}, {})


def test_results_that_cancel_settle_among_themselves():
    assert len(settle_up({"A": 7, "B": 6, "C": -6, "D": -4, "E": -3})[0]) == 3


@pytest.mark.parametrize(
    ("text", "cents"),
    [
        ("12.50", 1250),
        ("12,5", 1250),
        ("$1,200", 120_000),
        ("1 200,50 €", 120_050),
        ("1.200,50", 120_050),
        (".25", 25),
        ("1.5k", 150_000),
        ("０", 0),
    ],
)
def test_money_as_people_type_it(text, cents):
    assert parse_money(text, field="", what="") * 100 == cents


@pytest.mark.parametrize("text", ["", "-5", "1.250", "0.125", "1e9", "NaN", "12..5", "9" * 16])
def test_what_is_not_money(text):
    with pytest.raises(ValueError, match="must be an amount"):
        parse_money(text, field="", what="It")
