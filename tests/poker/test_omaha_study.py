"""The pages of hands keep Omaha apart from Hold'em."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.poker.models import HandSheet
from games.poker.repository import sheets
from tests.html import text
from tests.poker.histories.samples import STARS
from tests.poker.histories.test_omaha import PLO
from tests.poker.importing import download, listed, upload

pytestmark = pytest.mark.django_db
STATISTICS, OPPONENTS = "/poker/hands/statistics/", "/poker/hands/opponents/"


@pytest.mark.parametrize("on_a_sheet", [False, True])
def test_each_game_is_listed_counted_and_exported_alone(owner, monkeypatch, on_a_sheet):
    monkeypatch.setattr(sheets, "HANDS_A_SHEET", 2 if on_a_sheet else 100)
    upload(owner, STARS, PLO)
    assert len(listed(owner)) == len(listed(owner, game="omaha")) == 1
    assert HandSheet.objects.exists() == on_a_sheet
    assert listed(owner) == listed(owner, game="holdem") != listed(owner, game="omaha")
    assert "Net+$16.00" in text(owner.get(STATISTICS))
    assert "Net−$6.00" in text(owner.get(STATISTICS, {"game": "omaha"}))
    assert "−$17.00" in text(owner.get(OPPONENTS))
    assert "+$7.00" in text(owner.get(OPPONENTS, {"game": "omaha"}))
    assert download(owner, game="omaha", **{"as": "phh"}).count('variant = "PO"') == 1
    assert download(owner, game="omaha", **{"as": "csv"}).splitlines()[1].endswith(",Pot-limit Omaha")
    assert f"{STATISTICS}?game=omaha" in owner.get("/poker/hands/", {"game": "omaha"}).content.decode()


def test_omaha_is_shown_to_a_visitor_or_an_import_with_nothing_else(owner):
    import_id = upload(owner, PLO).url.split("/")[-2]
    [omaha] = listed(owner)
    assert "only for Hold'em" in text(owner.get(STATISTICS))
    upload(owner, STARS)
    assert listed(owner, **{"import": import_id}) == [omaha] != listed(owner)


@pytest.mark.parametrize("page", ["/poker/hands/", STATISTICS, OPPONENTS, "/poker/hands/export/"])
@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"cards": "AA"}, "only for Hold'em"),
        ({"game": "holdem"}, "You have no hands of Hold'em"),
        ({"game": "stud\0"}, "stud"),
    ],
)
def test_what_cannot_be_asked_is_refused_in_words(owner, page, query, message):
    upload(owner, PLO)
    response = owner.get(page, query)
    assert (response.status_code // 100, message in text(response)) == (4, True)


def test_the_replay_explains_omaha_and_the_coach_declines(owner):
    upload(owner, PLO)
    [address] = listed(owner)
    assert "One card of a suit is no flush" in text(owner.get(address))
    assert "Equity, with hindsight" in text(owner.get(address, {"step": 4}))
    assert "The coach does not know Omaha" in text(owner.get(address, {"review": "yes"}))


def test_the_api_gives_each_hands_game(client):
    file = SimpleUploadedFile("hands.txt", f"{STARS}\n\n{PLO}".encode())
    hands = client.post("/api/v1/poker/histories/read", {"file": file}).json()["hands"]
    assert [(hand["variant"], hand["limit"]) for hand in hands] == [("holdem", "no"), ("omaha", "pot")]
