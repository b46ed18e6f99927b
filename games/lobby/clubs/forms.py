"""What a club's pages send."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import zip_longest
from typing import NamedTuple, Self

from games.kit.errors import InvalidInput, blame, require_between
from games.kit.money import parse_net, split_amounts
from games.kit.names import LONGEST_NAME, clean_label
from games.kit.notation import parse_number
from games.kit.words import quote, whose
from games.lobby.clubs import amounts
from games.lobby.clubs.parts import Leaderboard, Played
from games.lobby.clubs.records import LARGEST_AMOUNT, MOST_IN_A_NIGHT, Debt, Season, TypedNight
from games.lobby.clubs.sheets import read_place
from games.lobby.web.forms import Flag, PageForm, Text, TextList, WholeNumber

EARLIEST, LATEST = date(1900, 1, 1), date(2200, 1, 1)
LAST_PLACE, HIGHEST_SCORE, MOST_POINTS = 10_000, 100_000, 1_000_000
MINUTES_IN_A_DAY = 24 * 60


def read_date(text: str, *, field: str, what: str) -> date:
    try:
        if EARLIEST <= (day := date.fromisoformat(text.strip())) < LATEST:
            return day
    except ValueError:
        pass
    raise InvalidInput(f"{what} must be a date such as 2030-01-31, not {quote(text)}.", field=field)


def read_hundredths(text: str, *, field: str, what: str) -> int:
    hundredths = int(100 * parse_net(text, field=field, what=what))
    if abs(hundredths) > LARGEST_AMOUNT:
        message = f"{what} is over the limit of {amounts.write(LARGEST_AMOUNT)}."
        raise InvalidInput(message, code="out_of_range", field=field)
    return hundredths


class NewClubForm(PageForm):
    club_name = Text()
    name = Text()
    minutes_behind_utc = Text()

    def time_difference(self) -> int:
        """The page's script fills it in. Without script it is UTC."""
        typed = self.value("minutes_behind_utc")
        minutes = int(typed) if re.fullmatch("-?[0-9]{1,4}", typed) else 0
        return minutes if abs(minutes) < MINUTES_IN_A_DAY else 0


class JoinForm(PageForm):
    name = Text()
    claim = WholeNumber("The name to claim")


class MembersForm(PageForm):
    request = Text()
    name = Text()
    names = Text()
    other = WholeNumber("The other member", default=0)

    def typed_names(self) -> list[str]:
        """One to a line, or with commas between them."""
        return [name for part in re.split(r"[\n,;\t]", self.value("names")) if (name := part.strip())]


@dataclass(frozen=True)
class SeasonRow:
    """One season's form, as it is typed. A season that is yet to be started has no id."""

    id: str
    name: str
    starts: str
    points: str
    is_first: bool = False

    @classmethod
    def of(cls, season: Season) -> Self:
        points = ", ".join(map(str, season.points))
        return cls(str(season.id), season.name, season.starts.isoformat(), points, season.is_first)


class SettingsForm(PageForm):
    request = Text()
    club_name = Text()
    name = Text()
    season = WholeNumber("The season")
    starts = Text()
    points = Text()

    def as_typed(self, row: SeasonRow) -> SeasonRow:
        """The row, with what was sent if it was its form that was sent."""
        if (self.data.get("request"), self.data.get("season")) != ("season", row.id):
            return row
        return replace(
            row,
            name=self["name"].data or "",
            starts=self["starts"].data or "",
            points=self["points"].data or "",
        )

    def first_day(self) -> date | None:
        typed = self.value("starts")
        return read_date(typed, field="starts", what="The first day") if typed.strip() else None

    def points_by_place(self) -> list[int]:
        typed = split_amounts(self.value("points"))
        require_between(len(typed), 0, MOST_IN_A_NIGHT, field="points", what="The number of places")
        what = "The points for a place"
        points = [parse_number(part, field="points", what=what) for part in typed]
        return [require_between(each, 0, MOST_POINTS, field="points", what=what) for each in points]


class PaymentForm(PageForm):
    payer = WholeNumber("The payer", default=0)
    payee = WholeNumber("The person paid", default=0)
    amount = Text()
    seen = WholeNumber("The last payment seen", default=0)
    take_back = WholeNumber("The payment")
    debt = Text()
    """From a button beside a debt: its payer, its payee and its amount in hundredths."""

    def paid(self) -> Debt:
        if listed := re.fullmatch(r"([0-9]{1,18}) ([0-9]{1,18}) ([0-9]{1,18})", self.value("debt")):
            return Debt(*map(int, listed.groups()))
        amount = read_hundredths(self.value("amount"), field="amount", what="The amount")
        return Debt(self.value("payer"), self.value("payee"), amount)


class ResultRow(NamedTuple):
    """One player's row of the form, as it is typed."""

    name: str = ""
    net: str = ""
    place: str = ""
    score: str = ""
    outside_id: str = ""


def rows_for(people: Sequence[Played]) -> list[ResultRow]:
    decimals = amounts.decimals_needed(person.net for person in people)
    return [
        ResultRow(
            name=person.name,
            net="" if person.net is None else amounts.write_signed(person.net, decimals),
            place=str(person.place or ""),
            score="" if person.score is None else str(person.score),
            outside_id=person.outside_id,
        )
        for person in people
    ]


class NightForm(PageForm):
    title = Text()
    date = Text()
    name = TextList()
    net = TextList()
    place = TextList()
    score = TextList()
    outside_id = TextList()
    adds_debts = Flag()
    fingerprint = Text()
    may_be_cents = Text()
    """Sent by a form that asks what `unit` the amounts are in."""
    unit = Text()
    anyway = Flag()
    from_file = Text()
    seen = Text()
    reason = Text()
    pasted = Text()

    def rows(self) -> list[ResultRow]:
        """Those that are not blank, even if another field is at fault."""
        rows = zip_longest(*(self[name].data for name in ResultRow._fields), fillvalue="")
        return [ResultRow(*row) for row in rows if "".join(row[:-1]).strip()]

    def night(self, leaderboard: Leaderboard) -> TypedNight:
        rows = self.rows()
        require_between(len(rows), 1, MOST_IN_A_NIGHT, field="name.0", what="The number of players")
        return TypedNight(
            leaderboard=leaderboard,
            title=self.value("title"),
            date=read_date(self.value("date"), field="date", what="The date"),
            people=[self._person(row, number, leaderboard) for number, row in enumerate(rows)],
            adds_debts=leaderboard.has_money and self.value("adds_debts"),
            fingerprint=_token(self.value("fingerprint")),
            is_from_file=bool(self.value("from_file")),
        )

    def _person(self, row: ResultRow, number: int, leaderboard: Leaderboard) -> Played:
        with blame(f"name.{number}"):
            if not (name := clean_label(row.name, what="name", longest=LONGEST_NAME)):
                raise InvalidInput(f"The name of player {number + 1} is blank.", code="blank_name")
        owner, net, place, score = whose(name, starts_sentence=True), None, None, None
        if leaderboard.has_scores:
            field, what = f"score.{number}", f"{owner} score"
            score = parse_number(row.score, field=field, what=what)
            require_between(score, 0, HIGHEST_SCORE, field=field, what=what)
        elif row.net.strip() or not leaderboard.has_places:
            net = self._in_unit(read_hundredths(row.net, field=f"net.{number}", what=f"{owner} net"))
        if leaderboard.has_points:
            field, what = f"place.{number}", f"{owner} place"
            place = read_place(row.place, field=field, what=what) if row.place.strip() else number + 1
            require_between(place, 1, LAST_PLACE, field=field, what=what)
        return Played(name, net=net, place=place, score=score, outside_id=_token(row.outside_id))

    def _in_unit(self, hundredths: int) -> int:
        if not self.value("may_be_cents") or self.value("unit") == "whole":
            return hundredths
        if self.value("unit") != "cents":
            raise InvalidInput("Say whether the amounts are cents.", field="unit")
        if hundredths % 100:
            raise InvalidInput(f"{amounts.write(hundredths)} is no whole number of cents.", field="unit")
        return hundredths // 100


def _token(text: str) -> str:
    """A hidden field that the site wrote. Anything else in it is ignored."""
    return text if re.fullmatch("[0-9a-f]{64}", text) else ""
