"""A hand's time is read and written with its zone, and with no more than the file says."""

from datetime import datetime

import pytest
import tomli

from games.poker.histories import Hand
from games.poker.histories.formats.phh.writer import write_phh
from games.poker.templatetags.study import when
from tests.poker.histories.samples import NOW, PHH, STARS, changed, log, one
from tests.poker.histories.test_digests import DAY, HANDS, TIME, played_here

FIELDS = ("year", "month", "day", "time", "time_zone", "time_zone_abbreviation")


def written(hand):
    fields = tomli.loads(write_phh(hand, raked=True))
    return {name: fields[name] for name in FIELDS if name in fields}


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("", ""),
        ("year = 2009\n", "2009"),
        ("year = 2009\nmonth = 7\n", "Jul 2009"),
        ("year = 2009\nday = 7\n", "2009"),
        ("year = 2009\ntime = 00:02:58\ntime_zone = 'UTC'\n", "2009"),
        (DAY, "1 Jul 2009"),
        (f"{TIME}time_zone_abbreviation = 'ET'\n", "1 Jul 2009, 00:02 ET"),
        (f"{TIME}time_zone = 'America/New_York'\n", "1 Jul 2009, 00:02 America/New_York"),
        (
            f"{DAY}time = 00:02:58.25\ntime_zone = 'America/Toronto'\ntime_zone_abbreviation = 'EDT'\n",
            "1 Jul 2009, 00:02 EDT",
        ),
    ],
)
def test_phh_is_shown_and_written_as_it_was_given(given, shown):
    hand = Hand.from_json(one(PHH + given).to_json())
    assert (when(hand), written(hand)) == (shown, tomli.loads(given))


def test_a_hand_is_dated_only_if_its_day_is_known():
    assert [one(PHH + given).played for given in ("year = 2009", "year = 2009\nmonth = 7", DAY)] == [
        None,
        None,
        datetime(2009, 7, 1),
    ]


@pytest.mark.parametrize(
    ("text", "shown", "zone"),
    [
        (STARS, "9 Mar 2024, 07:05 ET", "ET"),
        (
            changed(STARS, "7:05:09 ET", "13:05:09 CET [2024/03/09 7:05:09 ET]"),
            "9 Mar 2024, 13:05 CET",
            "CET",
        ),
        (changed(STARS, " 7:05:09 ET", " - 07:05:09 (ET)"), "9 Mar 2024, 07:05 ET", "ET"),
        (changed(STARS, " ET", ""), "9 Mar 2024, 07:05", "local"),
        (changed(STARS, " 7:05:09 ET", ""), "9 Mar 2024", None),
        (log(NOW), "9 Mar 2024, 20:15 UTC", "UTC"),
        (changed(log(NOW), "120Z", "120-05:00"), "9 Mar 2024, 20:15 UTC-05:00", "UTC-05:00"),
    ],
    ids=range(7),
)
def test_an_export_names_the_zone_since_phh_takes_none_for_utc(text, shown, zone):
    hand = one(text)
    fields = written(hand)
    assert (when(hand), fields.get("time_zone_abbreviation", fields.get("time_zone"))) == (shown, zone)
    assert when(one(write_phh(hand, raked=True))) == shown


def test_hands_played_here_are_in_utc():
    assert written(played_here()[0])["time_zone"] == "UTC"


def test_a_hand_that_was_stored_without_its_zone_opens_and_is_not_written_as_utc():
    stored = one(STARS).to_json()
    for name in ("time_zone", "time_zone_abbreviation", "partial_date"):
        del stored[name]
    hand = Hand.from_json(stored)
    assert (when(hand), written(hand)["time_zone_abbreviation"]) == ("9 Mar 2024, 07:05", "local")


@pytest.mark.parametrize("name", HANDS)
def test_an_export_is_known_again(name):
    hand = one(HANDS[name])
    assert one(write_phh(hand, raked=True)).digest == hand.digest


def test_hiding_the_names_hides_every_part_of_the_date():
    assert (
        written(
            one(f"{PHH}year = 2009\ntime_zone = 'Europe/Oslo'\ntime_zone_abbreviation = 'CET'").anonymous()
        )
        == {}
    )
