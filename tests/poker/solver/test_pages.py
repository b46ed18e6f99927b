"""The solver's form, and walking an answer."""

import csv
import io
import re
from urllib.parse import urlencode

import numpy as np
import pytest
from django.http import QueryDict

from games.poker.equity import Range
from games.poker.equity.combos import COMBOS
from games.poker.forms.solver import SpotForm
from games.poker.services.solver import presets, solving
from tests.html import rows, text, value
from tests.poker.solver.pages import SOLVER, fields, typed
from tests.poker.solver.spots import NUTS_OR_NOTHING, PAIRED_TURN, THREE_BET_FLOP, WIDE_FLOP, WIDE_RIVER

TOY = typed(NUTS_OR_NOTHING, target="0.01")


def numbers(row):
    return [float(each) for each in re.findall(r"[\d.]+", " ".join(row[1:]))]


def test_it_opens_with_a_solved_example_and_saves_nothing(owner):
    page = text(owner.get(SOLVER))
    assert "Out of position to act" in page
    assert "of the pot, after" in page
    assert "Solved" not in text(owner.get("/saved/"))


def test_the_figures_are_the_toy_games(owner):
    page = owner.get(SOLVER, TOY | {"cell": "AA"})
    assert "Check 10% All-in 100 90%" in text(page)
    assert rows(page, 1)[1][0] == "A♠A♥ 100% here"
    assert numbers(rows(page, 1)[1]) == pytest.approx([0, 100, 100, 150, 150, 100], abs=0.2)
    assert {row[0]: numbers(row) for row in rows(page, 2)[1:]} == {
        "The whole range": pytest.approx([10, 10, 90, 90, 60], abs=0.2),
        "Overpair": pytest.approx([6, 0, 100, 150, 100], abs=0.2),
        "No made hand": pytest.approx([4, 25, 75, 0, 0], abs=0.2),
    }
    assert 'aria-label="43s: Check 25%, All-in 100 75%"' in page.content.decode()
    assert "Fold 50% Call 50%" in text(owner.get(SOLVER, TOY | {"line": "bet 100"}))
    assert "The player out of position takes the pot" in text(
        owner.get(SOLVER, TOY | {"line": "bet 100,fold"})
    )
    assert "goes to a showdown" in text(owner.get(SOLVER, TOY | {"line": "bet 100,call"}))


def test_a_nodes_ranges_copy_as_text(owner):
    page = owner.get(SOLVER, TOY | {"line": "bet 100", "text": ""})
    assert [value(page, f"range-text-{player}") for player in (1, 2)] == ["AA,43s:75%", "KK"]


def test_a_nodes_strategy_downloads(owner):
    download = owner.get(SOLVER, TOY | {"line": "bet 100", "download": ""})
    header, *lines = csv.reader(io.StringIO(download.content.decode("utf-8-sig")))
    assert header == ["Combo", "Weight", "Equity", "EV", "Fold", "Call", "Fold EV", "Call EV"]
    assert (len(lines), lines[0][0]) == (6, "KsKh")
    assert list(map(float, lines[0][1:])) == pytest.approx([1, 1 / 3, 0, 0.5, 0.5, 0, 0], abs=0.1)
    assert owner.get(SOLVER, TOY | {"line": "bet 100,call", "download": ""}).status_code == 400


def test_every_next_card_is_listed_and_one_can_be_chosen(owner):
    asked = typed(PAIRED_TURN, line="check,check")
    page = owner.get(SOLVER, asked)
    assert "solved again" not in text(page)
    header, *cards = rows(page)
    assert header[:3] == ["River", "OOP's EV", "OOP's equity"]
    assert len(cards) == 48
    river = owner.get(SOLVER, asked | {"line": "check,check,A♠"})
    assert "This river was solved again" in text(river)
    whole = rows(river, 2)[1]
    assert cards[0][0] == "A♠"
    assert whole[-1] == cards[0][2]
    assert float(whole[-2]) == pytest.approx(float(cards[0][1]), abs=0.02 * 320)


def test_a_line_that_is_never_played_is_said_to_be_rough(owner):
    asked = typed(NUTS_OR_NOTHING, range=["43s", "KK"], target="0.01")
    assert "almost never" in text(owner.get(SOLVER, asked | {"line": "bet 100"}))
    assert "almost never" not in text(owner.get(SOLVER, asked | {"line": "check"}))


def test_a_larger_tree_is_sized_up_first(owner):
    page = text(owner.get(SOLVER, typed(THREE_BET_FLOP)))
    assert re.search(r"This takes 1\d\d MB of memory, and about \d+ seconds", page)
    assert "Start solving" in page


def test_a_tree_past_the_hosts_limit_is_refused_with_what_to_cut(owner, settings):
    response = owner.get(SOLVER, typed(WIDE_FLOP))
    assert response.status_code == 400
    assert "GB of memory, and this site allows 500 MB. Use fewer sizes" in text(response)
    assert 'value="Ks8d5c"' in response.content.decode()
    settings.SOLVER_MEMORY = 3 * 10**9
    assert "Start solving" in text(owner.get(SOLVER, typed(WIDE_FLOP)))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"raises": "1x, 1%, 2%, 3%", "river": "1%", "stack": 100_000}, "too large even to count"),
        (
            {"raises": "2x 3x 4x", "river": "5 10 20", "stack": 3000, "range": ["AA", "QQ"]},
            "points of betting",
        ),
        ({"pot": "lots"}, "The pot must be a whole number"),
        ({"river": "pot"}, "“pot” is not a size"),
        ({"raises": "3"}, "such as 3x"),
        ({"target": "low"}, "must be a number"),
        ({"target": "nan"}, "from 0.001"),
        ({"range": ["AA", ""]}, "Player 2's range is empty"),
        ({"line": "bet 41"}, "may check, bet 40, bet 90 or bet 900"),
        ({"cell": "<b>"}, "“<b>” is no hand"),
    ],
)
def test_a_fault_is_named(owner, change, words):
    response = owner.get(SOLVER, typed(WIDE_RIVER) | change)
    assert response.status_code == 400
    assert words in text(response)


@pytest.mark.parametrize(
    "sizes", ["33, 75, all in", "33 % 75% ALL-IN", "33%/75%;allin", "３３％，75.0%, all-in,"]
)
def test_sizes_are_read_as_people_type_them(owner, sizes):
    page = owner.get(SOLVER, typed(WIDE_RIVER, river=sizes, raises="3 X", target="0,5%"))
    assert [choice.label for choice in page.context["choices"]] == ["Check", "Bet 40", "Bet 90", "All-in 900"]


@pytest.mark.parametrize("pot", presets.POTS)
@pytest.mark.parametrize("board", ["Ks8d5c", "Ks8d5c2h", "Ks8d5c2h9s"])
def test_the_presets_fill_the_form_and_their_trees_fit_as_the_manual_says(owner, pot, board):
    form = typed(NUTS_OR_NOTHING, board=board)
    for button in ({"preset": pot}, {"tree": "small"}):
        form = owner.get(SOLVER, form | button).context["typed"]
    assert form["board"] == board
    assert 2 * int(form["stack"]) + int(form["pot"]) in range(2000, 2007)  # With any blind that was folded.
    assert all(100 < Range.parse(each).combos < 900 for each in form["range"])
    assert owner.get(SOLVER, form).status_code == 200
    richest = "large" if len(board) > 6 else "medium" if pot == "three-bet" else "small"
    solving.storable_size_of(
        SpotForm.sent(QueryDict(urlencode(form | {"tree": richest}, True))).question().spot
    )


def test_a_question_too_long_for_an_address_can_still_be_walked_and_played(owner):
    weights = np.random.default_rng(1).integers(1, 100, 300)
    long = ",".join(f"{high}{low}:{weight}%" for (high, low), weight in zip(COMBOS, weights, strict=False))
    page = owner.post(SOLVER, typed(WIDE_RIVER, range=[long, "QQ+"], question="yes"))
    assert "In position to act" in text(owner.post(SOLVER, fields(page) | {"line": "check"}))
    assert "You are first to act" in text(owner.post(f"{SOLVER}play/", fields(page, f"{SOLVER}play/")))


def test_saved_ranges_are_the_equity_pages(owner):
    saved = owner.post(SOLVER, TOY | {"question": "yes", "save": "", "seat": 2, "range_name": "Kings"})
    assert "Player 2's range is saved as “Kings”" in text(saved)
    assert "Kings KK" in text(owner.get("/poker/equity/"))
    asked = owner.post(SOLVER, TOY | {"question": "yes", "delete": "Kings"})
    assert "Delete “Kings”?" in text(asked)
    assert "Kings KK" in text(owner.get(SOLVER))
