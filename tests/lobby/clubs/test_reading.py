"""Nights that are pasted from a spreadsheet, or uploaded as PokerNow's ledger."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.html import rows, text
from tests.lobby.clubs.club import LEDGER, night_form, typed_rows

NETS = [("Ann", "+8,150"), ("Di", "−1,050"), ("Eve", "−7,100")]
SAVED_AGAIN = {
    "as it came": LEDGER.encode(),
    "by Excel": b"\xef\xbb\xbf" + LEDGER.replace('"', "").replace("\n", "\r\n").encode(),
    "in Germany": LEDGER.replace(",", ";").encode(),
    "as Unicode text": LEDGER.replace(",", "\t").encode("utf-16"),
    "on an old Mac": LEDGER.replace("\n", "\r").encode(),
    "sorted, with blank rows": "\n,,,\n".join(
        [LEDGER.splitlines()[0], *sorted(LEDGER.splitlines()[1:])]
    ).encode(),
    "with a total": f"Our game\n{LEDGER.replace('player_', 'Player ')}Total,,,,17000,,,,0".encode(),
    "with no net": "\n".join(line.rsplit(",", 2)[0] for line in LEDGER.splitlines()).encode(),
}


def save(club, page, address="nights/add/", **fields):
    return club.post(address, **night_form(page) | fields)


@pytest.mark.parametrize(("unit", "ann"), [("cents", "+81.50"), ("whole", "+8,150")])
def test_a_ledger_asks_whether_its_amounts_are_cents(club, unit, ann):
    page = club.read(LEDGER, game="yahtzee")
    assert (typed_rows(page, "name", "net"), night_form(page)["date"]) == (NETS, ["2026-05-09"])
    assert "Say whether the amounts are cents" in text(save(club, page))
    save(club, page, unit=unit)
    assert club.nets()["Ann"] == ann


def test_a_ledger_with_decimals_does_not_ask(club):
    page = club.read("player_nickname,player_id,buy_in,buy_out,stack\nAnn,a,20,,27.5\nBo,b,20,12.5,12.5")
    assert "cents" not in text(page)
    save(club, page)
    assert club.nets() == {"Ann": "+7.50", "Bo": "−7.50"}


@pytest.mark.parametrize("way", SAVED_AGAIN)
def test_the_same_ledger_counts_once_however_it_was_saved(club, way):
    first, second = club.read(LEDGER), club.read(SAVED_AGAIN[way])
    assert typed_rows(second, "name", "net") == NETS
    night = save(club, first, unit="cents").url
    assert save(club, second, unit="whole").url == club.read(SAVED_AGAIN[way]).url == night
    assert "counted already" in text(club.organiser.get(night))
    assert club.nets()["Ann"] == "+81.50"


def test_a_later_download_of_the_same_game_corrects_it(club, owner):
    night = save(club, club.read(LEDGER), unit="cents").url
    later = LEDGER.replace("12150,0,8150", "13050,0,9050").replace("900,0,-3100", "0,0,-4000")
    assert "Its amounts differ" in text(owner.get(club.read(later).url))
    correct = f"{night.removeprefix(club.url)}correct/"
    save(club, club.read(later, correct), correct, unit="cents")
    assert club.nets() == {"Ann": "+90.50", "Di": "−10.50", "Eve": "−80.00"}


def test_a_file_whose_night_was_left_out_can_be_added_again_but_not_count_twice(club, owner):
    wrong = save(club, club.read(LEDGER), unit="whole").url
    owner.post(wrong)
    save(club, club.read(LEDGER), unit="cents")
    assert owner.post(wrong, {"counts": ""}).status_code == 400
    assert club.nets()["Ann"] == "+81.50"


def test_a_player_is_known_again_by_their_id_whatever_their_nickname(club):
    save(club, club.read(LEDGER), unit="cents", name=["Ann", "Diana", "Eve"])
    next_week = LEDGER.replace("05-09", "05-16").replace('"Di"', '"the dealer"')
    assert [name for name, _ in typed_rows(club.read(next_week), "name", "net")] == ["Ann", "Diana", "Eve"]


def test_two_players_with_one_nickname_stay_apart(club):
    page = club.read(LEDGER.replace('"Eve"', '"ann"'))
    assert typed_rows(page, "name", "net") == [*NETS[:2], ("ann (3)", "−7,100")]


@pytest.mark.parametrize(
    "pasted",
    [
        "Ann Lee\t1200.50\nBo\t-1200.50",
        "Ann Lee +1,200.50\nBo −1,200.50",
        "Ann Lee: 1200,50 €\n\nBo: -1200,50 €\n",
        "Ann Lee, $1200.50\nBo, -$1200.50",
        "Friday\nPlayer\tBuy-in\tRebuys\tCash out\n"
        "Ann Lee\t100\t\t$1,300.50\nBo\t1000\t300.50\t100\nTotal\t1100\t300.50\t1400.50",
        'Date,Name,Profit,Notes\n2026-03-01,Ann Lee,"1,200.50",ran hot\n2026-03-01,Bo,"(1,200.50)",',
        "1\tAnn Lee\t100\t1300.50\n2\tBo\t1200.50\t",
        "Ann Lee;1.200,50\nBo;-1000\nbo;-200,50",
        "Date\tAnn Lee\tCy\tBo\n1/3/2026\t1200.50\t\t-1200.50",
        "Name,Won,Lost\nAnn Lee,1200.50,0\nBo,0,1200.50\nGrand total,1200.50,1200.50",
        "Name,Buy-in,Rebuys,Cash-out\nAnn Lee,500,1,2200.50\nBo,500,2,299.50",
        "Ann Lee 1300.50-100\nBo -1200.50",
        "Friday 6 March\nAnn Lee - 1200.50\nBo -1200.50",
        "Name,Buy-in,Cash-out,Winnings\nAnn Lee,100,1300.50,1200.50\nBo,1300.50,100,-1200.50",
        "Name,Buy-in,Stack,Cash-out\nAnn Lee,100,30000,1300.50\nBo,1300.50,900,100",
        "First name,Last name,Net\nAnn,Lee,1200.50\nBo,,-1200.50",
        "Name,Buy-in,Top-up,Cash-out\nAnn Lee,100,,1300.50\nBo,1000,200.50,0",
        "Poker night 5 Nov 2026\nAnn Lee + 1200.50\nBo - 1200.50",
        "\tIn\tOut\nAnn Lee\t100\t1300.50\nBo\t1200.50\t-",
    ],
)
def test_a_cash_game_as_people_paste_it(club, pasted):
    page = club.post("nights/add/", game="cash", read="", pasted=pasted)
    assert typed_rows(page, "name", "net") == [("Ann Lee", "+1,200.50"), ("Bo", "−1,200.50")]


@pytest.mark.parametrize(
    ("pasted", "nets"),
    [
        ("Ann\nBo", ["", ""]),
        ("Ann, Bo", ["", ""]),
        ("1. Ann\n2. Bo", ["", ""]),
        ("1st Ann +10\n2nd Bo -10", ["+10", "−10"]),
        ("Name,Result\nAnn,1\nBo,2", ["", ""]),
        ("Ann\t10\nBo\t-10", ["+10", "−10"]),
        ("Name\tPlace\tBuy-in\tPrize\nAnn\t1\t10\t20\nBo\t2\t10\t", ["+10", "−10"]),
    ],
)
def test_a_tournament_as_people_paste_it(club, pasted, nets):
    page = club.post("nights/add/", game="tournaments", read="", pasted=pasted)
    assert typed_rows(page, "name", "place", "net") == [("Ann", "1", nets[0]), ("Bo", "2", nets[1])]


@pytest.mark.parametrize(
    "pasted", ["Name,Upper,Total\nann,70,251\nZoë,55,198", "\tann\tZoë\nOnes\t3\t2\nTotal\t251\t198"]
)
def test_scores_as_people_paste_them(club, pasted):
    page = club.post("nights/add/", game="yahtzee", read="", pasted=pasted)
    assert typed_rows(page, "name", "score") == [("Ann", "251"), ("Zoë", "198")]


@pytest.mark.parametrize(
    ("game", "pasted", "words"),
    [
        ("yahtzee", "Name,Score\nAnn,251 pts\nBo,190", "Ann's score must be"),
        ("cash", "Ann,20 kr\nBo,-20", "Ann's net must be"),
        ("cash", "Name,Gained,Gave\nAnn,20,0\nBo,0,20", "not clear which column"),
        ("tournaments", "Name,Points\nAnn,3\nBo,1", "not clear which column"),
        ("cash", "Date,Name,Net\n2026-03-01,Ann,5\n2026-03-08,Ann,-5", "more than one date"),
        ("cash", "Name,Buy-in,Chips\nAnn,20,30\nBo,20,10", "not clear which column"),
        ("cash", "Name,In,Stack,Winnings\nAnn,20,30,10\nBo,20,10,-10", "Head it Cash-out"),
        ("tournaments", "Name,Platz,Buy-in,Prize\nAnn,2,10,0\nBo,1,10,20", "Add a column headed Place"),
        ("cash", "Date,Ann,Bo\n1/3/26,5,-5\n8/3/26,-1,1", "more than one date"),
    ],
)
def test_what_could_be_misread_is_refused(club, game, pasted, words):
    assert words in text(club.post("nights/add/", game=game, read="", pasted=pasted))


def test_places_come_from_their_column_and_not_from_the_order(club):
    pasted = "Name,Placing,Buy-in,Prize\nAnn,3,10,0\nBo,1,10,30\nCy,2,10,0"
    page = club.post("nights/add/", game="tournaments", read="", pasted=pasted)
    assert dict(typed_rows(page, "name", "place")) == {"Ann": "3", "Bo": "1", "Cy": "2"}


def test_rebuys_are_counts_in_a_sheet_that_is_a_little_out(club):
    page = club.read("Name,Buy-in,Rebuys,Cash-out\nAnn,20,1,75\nBo,20,0,0\nCy,20,2,40")
    assert typed_rows(page, "name", "net") == [("Ann", "+35"), ("Bo", "−20"), ("Cy", "−20")]


@pytest.mark.parametrize("written", ["2026-03-25", "25.3.26", "25/03/2026", "3/25/26", "25 March 2026"])
def test_a_sheet_gives_its_night_its_date(club, written):
    page = club.read(f"Date,Name,Net\n{written},Ann,7\n{written},Bo,-7")
    assert (night_form(page)["date"], typed_rows(page, "name")) == (["2026-03-25"], [("Ann",), ("Bo",)])


def test_a_date_that_could_be_two_days_is_asked_for(club):
    page = club.read("Date,Name,Net\n1/3/2026,Ann,7\n1/3/2026,Bo,-7")
    assert (night_form(page)["date"], save(club, page).status_code) == ([""], 400)


def test_a_file_with_nothing_to_know_it_by_counts_again_only_if_the_organiser_says_so(club):
    sheet = "Zoë,5\nAnn,-5\n"
    save(club, club.read(sheet.encode("cp1252")), date="2026-03-01")
    refusal = save(club, club.read(sheet), date="2026-03-08")
    assert ("on 2026-03-01, has the same results" in text(refusal), club.nets()["Zoë"]) == (True, "+5")
    save(club, refusal, anyway="")
    assert club.nets()["Zoë"] == "+10"


def test_a_ledger_whose_times_were_rewritten_is_still_noticed(club):
    save(club, club.read(LEDGER), unit="cents")
    again = save(club, club.read(LEDGER.replace("2026-05-09T", "09/05/2026 ")), unit="cents")
    assert "has the same results" in text(again)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"\n", "The file is empty"),
        (b"PK\x03\x04 and so on", "Save the sheet as CSV"),
        (b"%PDF-1.7", "a PDF"),
        (b"1,2,3\n4,5,6", "no players"),
        (b"Ann,1,2,3,4,5", "not clear which column"),
        (b"Ann,20\nBo,2O", "Bo's net must be an amount"),
        (b"Ann,1\n" * 5001, "limit of 5,000 rows"),
        (b"".join(b"P%dx,0\n" % number for number in range(201)), "201 players"),
        (LEDGER.splitlines()[0], "no players"),
        (LEDGER[:-30], "Row 6 of the ledger is cut short"),
        (LEDGER.replace("8150", "n/a"), "In row 4, net must be an amount"),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 40 else "",
)
def test_a_file_that_cannot_be_read_says_why(club, content, words):
    page = club.read(content)
    assert (page.status_code, words in text(page)) == (400, True), text(page)


@pytest.mark.parametrize(("unit", "amounts"), [("cents", ["71.00", "10.50"]), ("whole", ["7,100", "1,050"])])
def test_settle_up_takes_the_ledger(client, db, unit, amounts):
    page = client.post(
        "/poker/settle/", {"file": SimpleUploadedFile("ledger.csv", LEDGER.encode()), "unit": unit}
    )
    assert rows(page)[1:] == [["Eve", "Ann", amounts[0]], ["Di", "Ann", amounts[1]]]
    assert rows(client.get(page.context["link"])) == rows(page)


def test_settle_up_refuses_another_file(client, db):
    page = client.post("/poker/settle/", {"file": SimpleUploadedFile("a.csv", b"Ann,5"), "unit": "whole"})
    assert (page.status_code, "no PokerNow ledger" in text(page)) == (400, True)
