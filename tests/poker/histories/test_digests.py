"""A digest is how a second copy of a hand is known, so it must stay what release 0.1.0 stored.

If one of these fails, the next import would double somebody's hands. Mend the code, never the digest.
"""

from datetime import UTC, datetime

import pytest

from games.lobby.saved.records import Audience, Draft, Event, Result
from games.poker.repository.codecs import played_hands
from tests.poker.histories.samples import NOW, PHH, STARS, changed, log, one

DAY = "year = 2009\nmonth = 7\nday = 1\n"
TIME = f"{DAY}time = 00:02:58\n"
GG_HEADER = "Poker Hand #HD1001: Hold'em No Limit ($0.5/$1) - 2024/03/09 07:05:09"

# With a short id, the digest holds the time as it was read, or failing that the cards.
HANDS = {
    "PokerStars": changed(STARS, "#1001", "#250000001001"),
    "PokerStars, a short id": STARS,
    "PokerStars, two zones": changed(STARS, "7:05:09 ET", "13:05:09 CET [2024/03/09 7:05:09 ET]"),
    "PokerStars, no date": changed(STARS, " - 2024/03/09 7:05:09 ET", ""),
    "PokerStars, play money": changed(STARS, " USD", "", "$", ""),
    "GGPoker": changed(STARS, STARS.partition("\n")[0], GG_HEADER.replace("HD1001", "HD10010001")),
    "GGPoker, a short id": changed(STARS, STARS.partition("\n")[0], GG_HEADER),
    "PokerNow": log([NOW[0].replace("abc4", "abcdefghijk4"), *NOW[1:]]),
    "PokerNow, a short id": log(NOW),
    "PHH": changed(PHH, "hand = 7", "hand = 3017237436") + TIME,
    "PHH, no date": PHH,
    "PHH, no id": changed(PHH, "hand = 7\n", ""),
    "PHH, a bare year": f"{PHH}year = 2009\n",
    "PHH, a year and a month": f"{PHH}year = 2009\nmonth = 7\n",
    "PHH, a year and a time": f"{PHH}year = 2009\ntime = 00:02:58\n",
    "PHH, a day": PHH + DAY,
    "PHH, a time": PHH + TIME,
    "PHH, a time zone": f"{PHH}{TIME}time_zone = 'America/New_York'\n",
    "PHH, a zone's abbreviation": f"{PHH}{TIME}time_zone_abbreviation = 'ET'\n",
    "PHH, an event": f"{PHH}event = 'Friday night'\n",
    "PHH, a currency": f"{PHH}currency = 'EUR'\n",
}
DIGESTS = {
    "PokerStars": "b5a1a59f0d560b65a34238a971f22367",
    "PokerStars, a short id": "b66060cdc0c865ca21bf15e8279138a2",
    "PokerStars, two zones": "7acc0c4aa158cc0608c4f94325696b2c",
    "PokerStars, no date": "afc1a73059dd8bc6898944089a22f606",
    "PokerStars, play money": "b66060cdc0c865ca21bf15e8279138a2",
    "GGPoker": "a0db14452ad81ec1f4161062f8921ad9",
    "GGPoker, a short id": "d014e58194615527cab2467129311195",
    "PokerNow": "2b97f10403020c10c040798363e681ac",
    "PokerNow, a short id": "d93f1d3ccfc626431b7db64f35af4440",
    "PHH": "cdcd93b26eac1b7aefbde43ef3d74c3c",
    "PHH, no date": "c8363f755895b4c258f13547794ae0d5",
    "PHH, no id": "3f7983d7cfce27f86e3d47b5d76a1218",
    "PHH, a bare year": "a9f459ca7da7d8ea0ea06b91b218ab14",
    "PHH, a year and a month": "dab1f890b9926a4d3d30aa19c39055a4",
    "PHH, a year and a time": "84bfbc564624880f2b97ec41c29a52b6",
    "PHH, a day": "dab1f890b9926a4d3d30aa19c39055a4",
    "PHH, a time": "4c0bf59dcff50ce7935b820ec4027519",
    "PHH, a time zone": "4c0bf59dcff50ce7935b820ec4027519",
    "PHH, a zone's abbreviation": "4c0bf59dcff50ce7935b820ec4027519",
    "PHH, an event": "c8363f755895b4c258f13547794ae0d5",
    "PHH, a currency": "a8fa8ebeb1b32ec747d67dcecf2d2aab",
}


@pytest.mark.parametrize("name", HANDS)
def test_an_imported_hand_keeps_its_digest(name):
    assert one(HANDS[name]).digest == DIGESTS[name]


def played_here():
    setup = {
        "number": 3,
        "stacks": [1000, 990],
        "small_blind": 5,
        "big_blind": 10,
        "decimals": 0,
        "button": 1,
        "tournament": False,
    }
    events = [
        Event("post", {"seat": 1, "amount": 5, "what": "small_blind"}),
        Event("post", {"seat": 0, "amount": 10, "what": "big_blind"}),
        Event("cards", {"seat": 0, "cards": ["Ah", "Ad"]}, Audience.SEAT, 0),
        Event("cards", {"seat": 1, "cards": ["Kh", "Kd"]}, Audience.SEAT, 1),
        Event("call", {"seat": 1, "amount": 5, "to": 10}),
        Event("check", {"seat": 0, "amount": 0, "to": 10}),
        Event("gather", {"pots": [20]}),
        Event("board", {"run": 0, "cards": ["Js", "9d", "7h"]}),
        Event("bet", {"seat": 0, "amount": 10, "to": 10}),
        Event("fold", {"seat": 1, "amount": 0, "to": 0}),
        Event("return", {"seat": 0, "amount": 10}),
        Event("gather", {"pots": [20]}),
        Event(
            "pot", {"amount": 20, "eligible": [0], "awards": [[0, 20]], "reason": "Everybody else folded."}
        ),
    ]
    draft = Draft("poker", "hand", 1, "Hand 3", ["Ann", "Zoë"], setup, events, Result(""), visitors=[1, 2])
    return [
        hand
        for _, hand in played_hands.as_each_saw_it(draft, datetime(2026, 3, 9, 20, 15, 1, 120, tzinfo=UTC))
    ]


def test_a_hand_played_here_keeps_its_digest_for_every_player():
    assert [hand.digest for hand in played_here()] == ["a1465b915a8951dde5ce7affc3447df7"] * 2
