"""Standings, seasons, corrections and debts, from nights that are typed in."""

import csv
import random
import re
from datetime import UTC, date, datetime

import pytest

from games.lobby.clubs.records import night_of
from tests.html import text
from tests.lobby.clubs.club import night_form, table


def columns(rows, *headings):
    return [tuple(row[heading] for heading in headings) for row in rows]


def season_ids(club):
    """The newest first."""
    return re.findall(r'name="season" value="(\d+)"', club.get("settings/").content.decode())


@pytest.fixture
def three_nights(club):
    club.cash("2026-01-08", Ann="30", Bo="-10", Cy="-20")
    club.cash("2026-01-15", Ann="-5.50", Bo="47.50 - 20 - 20", Cy="(2.00)")
    club.cash("2026-01-22", Bo="2.50", Cy="2.50", Di="-5")


def test_cash_standings(club, three_nights):
    assert columns(club.standings(), "Rank", "Name", "Net", "Wins", "Nights") == [
        ("1", "Ann", "+24.50", "1", "2"),
        ("2", "Bo", "0.00", "2", "3"),
        ("3", "Di", "−5.00", "0", "1"),
        ("4", "Cy", "−19.50", "1", "3"),
    ]
    assert club.get().context["chart"].across.labels == ["Start", "8 Jan", "15 Jan", "22 Jan"]


def test_a_members_page_and_head_to_head(club, three_nights):
    page = club.get(f"members/{club.member('Bo')}/")
    assert columns(table(page, "results"), "Result") == [("+2.50",), ("+7.50",), ("−10.00",)]
    assert columns(table(page, "head-to-head"), "Against", "Ahead", "Behind", "Level") == [
        ("Cy", "2", "0", "1"),
        ("Ann", "1", "1", "0"),
        ("Di", "1", "0", "0"),
    ]


def test_the_csv_files(club, three_nights):
    club.tournament("Bo", "Ann", date="2026-01-01")
    standings = list(csv.reader(club.get("standings.csv").content.decode("utf-8-sig").splitlines()))
    assert standings[::4] == [
        ["rank", "name", "nights", "wins", "net", "luck"],
        ["4", "Cy", "3", "1", "-19.50", ""],
    ]
    results = b"".join(club.get("results.csv").streaming_content).decode("utf-8-sig").splitlines()
    assert results[1:4] == [
        "2026-01-01,Season 1,Tournaments,Tournament,Bo,1,2,,,,1",
        "2026-01-01,Season 1,Tournaments,Tournament,Ann,2,1,,,,0",
        "2026-01-08,Season 1,Cash games,Cash game,Ann,,,30.00,,,1",
    ]
    assert len(results) == 12


def test_tournament_points_follow_each_seasons_own_rule(club):
    club.tournament("Ann", "Bo", "Cy", "Di", date="2025-12-31", net=["30", "-10", "-10", "-10"])
    club.tournament("Cy", "Bo", "Ann", date="2026-01-01", place=["1st", "2", "2"])
    club.post("settings/", request="season", name="2026", starts="2026-01-01", points="10, 6")
    new, old = season_ids(club)
    assert columns(club.standings(season=old), "Name", "Points", "Net") == [
        ("Ann", "4", "+30"),
        ("Bo", "3", "−10"),
        ("Cy", "2", "−10"),
        ("Di", "1", "−10"),
    ]
    assert sorted(columns(club.standings(), "Rank", "Name", "Points")) == [
        ("1", "Cy", "10"),
        ("2", "Ann", "6"),
        ("2", "Bo", "6"),
    ]
    assert columns(club.standings(season="all"), "Name", "Points", "Wins")[:3] == [
        ("Cy", "12", "1"),
        ("Ann", "10", "1"),
        ("Bo", "9", "0"),
    ]
    club.post("settings/", request="drop_season", season=new)
    assert columns(club.standings(), "Name", "Points")[2:] == [("Bo", "4"), ("Di", "1")]
    assert "no such season" in text(club.get(season=new))


def test_points_are_for_those_who_were_really_beaten(club):
    club.tournament("Ann", "Bo", "Cy", place=["1", "1", "3"])
    club.tournament("Di", "Eve", place=["1", "1"])
    club.tournament("Fay")
    found = {row["Name"]: (row["Points"], row["Wins"]) for row in club.standings()}
    assert [found[name] for name in ("Ann", "Cy", "Di", "Fay")] == [
        ("2", "1"),
        ("1", "0"),
        ("1", "0"),
        ("0", "0"),
    ]
    club.post("settings/", request="season", season=season_ids(club)[0], name="One", points="1,000, 500")
    assert club.standings()[0]["Points"] == "1,000"


def test_a_season_that_will_not_do_keeps_what_was_typed(club):
    for _ in range(2):
        assert (
            club.post(
                "settings/", request="season", season="", name="Spring", starts="2026-03-01"
            ).status_code
            == 302
        )
    again = club.post("settings/", request="season", season="", name="Summer", starts="2026-03-01")
    assert "“Spring” already starts on that day" in text(again)
    assert 'value="Summer"' in again.content.decode()
    assert club.post("settings/", request="drop_season", season=season_ids(club)[-1]).status_code == 400
    assert len(season_ids(club)) == 2


def test_dice_standings(club):
    for scores in (["250", "180"], ["200", "200"], ["150", "301"]):
        club.post("nights/add/", game="yatzy", date="2026-03-01", name=["Ann", "Bo"], score=scores)
    club.post("nights/add/", game="yatzy", date="2026-03-01", name=["Cy"], score=["300"])
    assert columns(club.standings(), "Name", "Wins", "Average", "Best", "Games") == [
        ("Bo", "2", "227.0", "301", "3"),
        ("Ann", "2", "200.0", "250", "3"),
        ("Cy", "0", "300.0", "300", "1"),
    ]
    assert club.standings(game="yahtzee") == []


def test_a_night_that_does_not_add_up_says_by_how_much(club, owner):
    refusal = club.cash(Ann="30", Bo="-27.50")
    assert (refusal.status_code, club.standings()) == (400, [])
    assert "2.50 more was won than was lost" in text(refusal)
    night = club.post("nights/add/", anyway="", **night_form(refusal)).url
    assert "2.50 more was won than was lost" in text(owner.get(night))
    assert "Out by 2.50" in text(club.get("nights/"))
    assert "out by 2.50, which no payment can settle" in text(club.get("debts/"))
    assert club.to_pay() == [("Bo pays Ann", "27.50")]


def test_a_second_click_counts_once_and_typing_it_again_asks(club):
    assert club.cash(Ann="1", Bo="-1").url == club.cash(Ann="1", Bo="-1").url
    assert "has the same results" in text(club.cash(fields={"title": "Again"}, bo="-1", ann="1"))
    assert club.nets() == {"Ann": "+1", "Bo": "−1"}


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"net": ["1", "lots"]}, "Bo's net must be an amount"),
        ({"net": ["1", ""]}, "Bo's net must be an amount"),
        ({"net": ["1", "9" * 14]}, "over the limit"),
        ({"name": ["Ann", ""]}, "name of player 2 is blank"),
        ({"name": ["Ann", "You"]}, "Give a name"),
        ({"date": "yesterday"}, "must be a date"),
        ({"date": "0001-01-01"}, "must be a date"),
        ({"name": [], "net": []}, "number of players"),
        ({"game": "tournaments", "name": ["Ann", "ann"]}, "“Ann” is in the list twice"),
        ({"game": "tournaments", "place": ["1", "0"]}, "Bo's place must be"),
    ],
)
def test_a_night_that_is_refused_stores_nothing(club, fields, words):
    refusal = club.cash(fields=fields, Ann="1", Bo="-1")
    assert (refusal.status_code, words in text(refusal)) == (400, True)
    assert len(table(club.get("members/"), "members")) == 1


def test_a_correction_shows(club, owner):
    bo = club.join("Bo")
    night = club.cash(Ann="30", Bo="-10", Cy="-20").url
    form = night_form(owner.get(f"{night}correct/"))
    sent = form | {
        "name": ["Ann", "Bo", "Di"],
        "net": ["25", "-10", "-15"],
        "reason": "A chip was on the floor",
    }
    for _ in range(2):
        assert owner.post(f"{night}correct/", sent).url == night
    page = text(bo.get(night))
    for words in (
        "Ann: +30 became +25.",
        "Di was added, with −15.",
        "Cy was taken out, and had −20.",
        "on the floor",
    ):
        assert page.count(words) == 1
    assert (club.nets(), "Corrected" in text(club.get())) == ({"Ann": "+25", "Bo": "−10", "Di": "−15"}, True)
    assert club.to_pay() == [("Di pays Ann", "15"), ("Bo pays Ann", "10")]

    late = owner.post(f"{night}correct/", form | {"net": ["31", "-11", "-20"]})
    assert "have changed since you opened" in text(late)
    assert owner.post(f"{night}correct/", night_form(late)).url == night


def test_a_night_is_left_out_and_put_back(club, owner):
    night = club.cash(Ann="1", Bo="-1").url
    owner.post(night)
    assert (club.standings(), club.to_pay(), "Does not count" in text(club.get())) == ([], [], True)
    owner.post(night, {"counts": ""})
    assert (club.nets()["Ann"], club.to_pay()) == ("+1", [("Bo pays Ann", "1")])


def test_debts_carry_over_and_a_night_that_was_settled_adds_none(club):
    club.cash("2025-01-01", Ann="20", Bo="-20")
    club.post("settings/", request="season", name="New", starts="2026-01-01")
    club.cash("2026-01-08", Bo="20", Cy="-20")
    club.post("nights/add/", game="cash", date="2026-01-15", name=["Ann", "Di"], net=["-7", "7"])
    assert club.to_pay() == [("Cy pays Ann", "20")]


def test_a_payment_that_both_mark_counts_once_and_can_be_undone(club):
    bo, cy = club.join("Bo"), club.join("Cy")
    club.cash(Ann="20", Bo="-20")
    half = {"payer": club.member("Bo"), "payee": club.member("Ann"), "amount": "10", "seen": 0}
    assert club.post("debts/", cy, **half).status_code == 403
    for client in (bo, bo, None):
        club.post("debts/", client, **half)
    assert club.to_pay() == [("Bo pays Ann", "10")]
    payment = club.get("debts/").context["debts"].latest_payment
    assert club.post("debts/", cy, take_back=payment).status_code == 403
    club.post("debts/", bo, take_back=payment)
    assert (club.to_pay(), "Undone by Bo" in text(club.get("debts/"))) == ([("Bo pays Ann", "20")], True)


@pytest.mark.parametrize("seed", range(4))
def test_paying_in_any_order_changes_nobody_elses_payment(club, seed):
    chance = random.Random(seed)
    nets = [chance.randrange(-60, 60) for _ in range(11)]
    club.cash(**{f"P{number}": str(net) for number, net in enumerate([*nets, -sum(nets)])})
    left = list(club.get("debts/").context["debts"].to_pay)
    assert len(left) <= 11
    while left:
        seen = club.get("debts/").context["debts"].latest_payment
        club.post("debts/", debt=" ".join(map(str, left.pop(chance.randrange(len(left))))), seen=seen)
        assert club.get("debts/").context["debts"].to_pay == left
    assert table(club.get("debts/"), "balances") == []


@pytest.mark.parametrize(
    ("utc", "minutes_behind", "day"),
    [
        ("2026-03-06T01:30", 300, 5),
        ("2026-03-06T07:00", 300, 5),
        ("2026-03-06T12:00", 300, 6),
        ("2026-03-05T22:00", -660, 6),
    ],
)
def test_a_game_belongs_to_the_clubs_own_evening(utc, minutes_behind, day):
    assert night_of(datetime.fromisoformat(utc).replace(tzinfo=UTC), minutes_behind) == date(2026, 3, day)
