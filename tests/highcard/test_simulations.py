import csv
import io

import pytest
from django.core.management import CommandError, call_command

from games.lobby.models import Run
from tests.html import rows, text

FIXED = {
    "deck": "5 2 1 8 7 3",
    "shuffle": "no",
    "games": "1,000",
    "name": ["=Ann", "Bo"],
    "who": ["top", "top"],
}


def test_two_setups_are_compared_on_the_page_and_in_the_spreadsheet(owner, worker):
    second = {"versus": "on", "b_deck": "1 3 4 2", "b_shuffle": "no", "b_winnings": "hand"}
    address = owner.post("/highcard/simulate/", FIXED | second).url
    worker()
    table = rows(owner.get(address))
    assert ["=Ann", "100.00% 99.62% to 100.00%", ""] in table
    assert ["Cycle ≠", "0.00% 0.00% to 0.38%", "100.00% 99.62% to 100.00%"] in table
    assert ["Mean rounds", "3.00", "6.00"] in table

    sheet = owner.get(f"/highcard/simulate/{Run.objects.get().slug}/totals.csv").content.decode("utf-8-sig")
    cells = list(csv.reader(io.StringIO(sheet)))
    assert cells[1][:6] == ["1", "seat_wins", "'=Ann", "1000", "1000", "1.0"]
    assert cells[-1][:5] == ["2", "games_of_length", "6", "1000", "1000"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"games": "10,000,001"}, "from 1 to 10,000,000"),
        ({"games": "10,000,000", "deck": "1-52", "who": ["counter", "top"]}, "too much work"),
        ({"who": ["person", "top"]}, "“person” is no strategy"),
        ({"versus": "on", "b_deck": "x"}, "In the second setup: “x” is not a card"),
    ],
)
def test_refusals(owner, fields, cause):
    assert cause in text(owner.post("/highcard/simulate/", FIXED | fields))
    assert not Run.objects.exists()


def test_ten_million_games_of_classic_war_are_allowed(owner):
    war = {"deck": "standard", "ties": "war", "face_down": "1", "winnings": "hand", "games": "10000000"}
    assert owner.post("/highcard/simulate/", war).status_code == 302


def test_the_command_gives_what_the_page_gives(owner, worker, tmp_path, capsys):
    owner.post(
        "/highcard/simulate/",
        {"deck": "standard", "ties": "war", "winnings": "hand", "games": 500, "seed": 3},
    )
    worker()
    call_command("simulate", "--preset=war", "--games=500", "--seed=3", f"--csv={tmp_path / 'totals.csv'}")
    download = owner.get(f"/highcard/simulate/{Run.objects.get().slug}/totals.csv")
    assert (tmp_path / "totals.csv").read_bytes() == download.content
    printed = capsys.readouterr()
    assert "Wins by seat" in printed.out
    assert "100%" in printed.err


def test_the_command_compares_and_refuses(capsys):
    call_command("simulate", "--games=5", "--strategies=counter,top", "--versus", "compare=low")
    assert "Setup 2: 52 cards; a round goes to the lowest card" in capsys.readouterr().out
    with pytest.raises(CommandError, match="no effect"):
        call_command("simulate", "--face-down=1")


@pytest.mark.parametrize(("cards", "linked"), [(5, True), (2500, False)])
def test_no_link_is_longer_than_a_proxy_takes(owner, worker, cards, linked):
    address = owner.post("/highcard/simulate/", {"deck": "7 3 " * cards, "games": "2"}).url
    worker()
    page = text(owner.get(address))
    assert ("Replay its" in page, "run again" in page, "with seed" in page) == (linked, linked, not linked)
