import csv
import io

import pytest
from django.test import Client

from games.poker.histories import read_text
from games.poker.repository import sheets
from tests.html import rows, text, value
from tests.poker.histories.exports import EXPORT
from tests.poker.histories.samples import NOW, PHH, STARS, changed, log, many, stars
from tests.poker.histories.test_stars import ALL_IN, BLINDS, FOUR, RUNOUT, SHOWS
from tests.poker.importing import counts, download, listed, upload

LOSS = stars(
    f"Dealt to Bo [Kh Kd] / {ALL_IN} / {RUNOUT} / {SHOWS} / Ann collected $101 from pot",
    "Total pot $101 | Rake $0",
    header="PokerStars Hand #2:  Hold'em No Limit ($0.50/$1.00 USD) - 2024/05/01 7:05:09 ET",
)
EUROS = stars(
    f"{BLINDS} / Dealt to Di [7h 2d] / Di: folds / Ann: folds / Bo: folds / Cy collected $1 from pot",
    "Total pot $1",
    header="PokerStars Hand #3:  Hold'em No Limit ($0.50/$1.00 EUR) - 2023/12/31 23:59:59 ET",
    seats=FOUR,
).replace("$", "€")


@pytest.fixture(params=[3, 2000])
def hands(owner, request, monkeypatch):
    """By the sites' ids. Once most are on a sheet, and once none is."""
    monkeypatch.setattr(sheets, "HANDS_A_SHEET", request.param)
    upload(owner, STARS, LOSS, EUROS, PHH)
    return dict(zip(listed(owner), (2, 1001, 3, 7), strict=True))


@pytest.fixture
def hand(owner):
    upload(owner, STARS)
    return listed(owner)[0]


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ({"since": "2024-03-09"}, [2, 1001]),
        ({"until": "2024-03-09"}, [1001, 3]),
        ({"stakes": "EUR"}, [3]),
        ({"stakes": "USD 100"}, [2, 1001]),
        ({"position": "small_blind"}, [2]),
        ({"cards": "QQ+, AKs"}, [2, 1001]),
        ({"cards": "AsKs"}, []),
        ({"cards": "AA:0%"}, []),
        ({"cards": "random"}, [2, 1001, 3]),
        ({"players": "4"}, [3]),
        ({"player": "cy"}, [2, 3]),
        ({"player": "%"}, []),
        ({"least_pot": "34.5", "most_pot": "60 bb"}, [1001, 7]),
        ({"result": "lost"}, [2]),
        ({"result": "even"}, [3]),
        ({"result": "showdown"}, [2, 1001]),
        ({"order": "loss"}, [2, 3, 1001, 7]),
        ({"order": "win", "stakes": "USD"}, [1001, 2]),
        ({"order": "pot"}, [2, 7, 1001, 3]),
    ],
)
def test_filters(owner, hands, query, ids):
    assert [hands[address] for address in listed(owner, **query)] == ids


@pytest.mark.parametrize("page", ["", "statistics/", "opponents/", "export/"])
@pytest.mark.parametrize(
    "field",
    ["since", "stakes", "position", "cards", "players", "player", "least_pot", "result", "import", "order"],
)
def test_a_bad_filter_is_named(owner, hand, page, field):
    response = owner.get(f"/poker/hands/{page}", {field: "zz\0"})
    assert (response.status_code, "zz" in text(response).lower()) == (400, True)


def test_a_deleted_import_leaves_no_trace_in_searches(owner, hands):
    owner.post(upload(owner, many(5)).url, {"delete": ""})
    assert "4 hands" in text(owner.get("/poker/hands/"))


def test_statistics_keep_currencies_apart(owner, hands):
    dollars = text(owner.get("/poker/hands/statistics/"))
    assert "Hands2" in dollars
    assert "Net−$34.00" in dollars
    assert "Net€0.00" in text(owner.get("/poker/hands/statistics/", {"stakes": "EUR"}))
    assert "You are in none" in text(owner.get("/poker/hands/statistics/", {"stakes": "chips"}))
    assert "Net+$51.00" in text(
        owner.get("/poker/hands/statistics/", {"player": "ann", "since": "2024-04-01"})
    )
    opponents = {row[0]: row[2] for row in rows(owner.get("/poker/hands/opponents/"))[1:]}
    assert opponents == {
        "Ann": "+$51.00 of 1",
        "Bo": "−$0.50 of 1",
        "Zoë": "−$17.00 of 1",
        "Cy": "−$1.00 of 1",
    }


@pytest.mark.parametrize("page", ["", "statistics/", "opponents/", "export/", "imports/"])
def test_with_no_hands(db, page):
    assert Client().get(f"/poker/hands/{page}").status_code == 200


def test_the_replayer_gives_odds_equities_and_the_reason(owner, hand):
    facing_the_bet = text(owner.get(hand, {"step": 6}))
    assert "Zoë: 4.00 to call, for a pot of 14.50. Pot odds 28%" in facing_the_bet
    # On the turn, only the three queens of 44 cards save her.
    assert f"Zoë {3 / 44:.1%}" in text(owner.get(hand, {"step": 8}))
    end = text(owner.get(hand))
    assert "The house takes 1.50, as rake" in end
    assert "kicker" in rows(owner.get(hand))[1][2]
    assert owner.get(hand, {"step": 99}).status_code == 400


def test_the_coach_reviews_your_decisions_in_the_sites_money(owner, hand):
    assert [row[1] for row in rows(owner.get(hand, {"review": "yes"}))[1:]] == [
        "Raise to 3.00",
        "Bet 4.00",
        "Check",
        "Call",
    ]


TWICE = f"{ALL_IN} / {SHOWS} / {RUNOUT} / *** SECOND RIVER *** [Kc] / Ann collected $50 from pot / *** SECOND SHOW DOWN *** / Bo collected $49 from pot"  # noqa: E501
STRADDLE = f"{BLINDS} / Ann: straddle $2 / Di: calls $2 / Bo: folds / Cy: folds / Ann: checks / *** FLOP *** [2c 7d 9s] / Di: folds / Ann collected $5.50 from pot"  # noqa: E501


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (
            stars(f"Dealt to Ann [Ah Ad] / {TWICE}", "Total pot $101 | Rake $2"),
            "Bo wins the pot on the second board, 49.00",
        ),
        (
            stars(f"Dealt to Ann [Ah Ad] / {STRADDLE}", "Total pot $5.50", seats=FOUR),
            "Ann posts the straddle, 2.00",
        ),
        (changed(STARS, "Ann collected", "Zoë collected"), "Our judge disagrees"),
        (
            changed(PHH, "QsQd", "Qs??", "d db 9h", "d db ??", "[200, 50,", "[inf, 50,") + "_you = 'Ann'",
            "does not give the cards",
        ),
    ],
    ids=["run twice", "straddle", "disputed", "unknown cards and stacks"],
)
def test_every_step_of_other_sites_forms_is_drawn(owner, content, says):
    upload(owner, content)
    [hand] = listed(owner)
    end = owner.get(hand, {"review": "yes"})
    assert says in text(end)
    assert {owner.get(hand, {"step": step}).status_code for step in range(end.context["last"])} == {200}


def test_sharing_with_and_without_names(owner, hand):
    def share(**fields):
        return value(owner.post(hand, {"share": "", **fields}, follow=True), "link")

    hidden = share(hide_names="on")
    page = Client().get(hidden, {"review": "yes"})
    assert "Hero wins the pot" in text(page)
    assert not any(
        word in page.content.decode() for word in ("Ann", "Zoë", "Wren", "hand 1001", "2024", "Stop sharing")
    )
    named = share()
    assert (Client().get(hidden).status_code, "Zoë" in text(Client().get(named))) == (404, True)
    owner.post(hand, {"unshare": ""})
    assert Client().get(named).status_code == 404


def test_names_stay_text(owner):
    name = "=cmd|<b>x</b>"
    upload(
        owner, changed(STARS, "Ann", name, "Bo", "@SUM(1)", "Wren II", "+1"), changed(log(NOW), "Bo", name)
    )
    pages = ["/poker/hands/opponents/", f"/poker/hands/statistics/?player={name}", *listed(owner)]
    assert not any("<b>x" in owner.get(page).content.decode() for page in pages)
    row = next(
        row for row in csv.DictReader(io.StringIO(download(owner, **{"as": "csv"}))) if row["Unit"] == "USD"
    )
    assert (row["You"], row["Table"], row["Players"][:5], row["Net"], row["Cards"]) == (
        f"'{name}",
        "'+1",
        "'@SUM",
        "16.00",
        "Ah Kh",
    )


def test_an_export_says_what_it_leaves_out(owner, hands):
    assert [hand.id for hand in read_text(download(owner, **{"as": "phh"}))] == ["7", "3", "2"]
    assert [hand.id for hand in read_text(download(owner, **{"as": "phh-with-rake", "stakes": "USD"}))] == [
        "1001",
        "2",
    ]
    assert "1 raked hand is only in the second download" in text(owner.get("/poker/hands/export/"))


def test_pages_and_the_spreadsheet_give_the_zone_and_invent_no_date(owner):
    upload(owner, STARS, f"{PHH}year = 2009\n")
    eastern, bare = (text(owner.get(address)) for address in listed(owner))
    assert ("9 Mar 2024, 07:05 ET, hand 1001" in eastern, "3 players, 2009, hand 7" in bare) == (True, True)
    assert "PHH, 2009, hand 7" in text(owner.get("/poker/hands/"))
    assert listed(owner, since="2009-01-01", until="2009-01-01") == []
    sheet = csv.DictReader(io.StringIO(download(owner, **{"as": "csv"})))
    assert [(row["Played"], row["Time zone"]) for row in sheet] == [
        ("2024-03-09 07:05:09", "ET"),
        ("2009", ""),
    ]


def test_a_game_imported_as_a_log_and_as_json_is_kept_once(owner):
    upload(owner, changed(log(NOW), "abc4", "abcdefghijk4"))
    assert counts(owner, upload(owner, EXPORT).url) == (0, 1, 0)
