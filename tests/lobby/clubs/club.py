"""A club, used through its pages as a browser without script would."""

import re
from html import unescape

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from games.lobby.clubs.models import ClubMember
from tests.html import rows, value

LEDGER = """player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,nit_escrow,net
"di tablet",k4,2026-05-09T22:10:00.000Z,2026-05-09T23:30:00.000Z,1000,1450,0,0,450
"Eve",k5,2026-05-09T21:00:00.000Z,,4000,,900,0,-3100
"Ann",k1,2026-05-09T19:31:05.250Z,,4000,,12150,0,8150
"Eve",k5,2026-05-09T19:33:00.000Z,2026-05-09T20:59:00.000Z,4000,0,0,0,-4000
"Di",k4,2026-05-09T19:32:00.000Z,2026-05-09T22:00:00.000Z,4000,2500,0,0,-1500
"""
"""Ann +8,150, Di −1,050 under two nicknames, and Eve −7,100 with a rebuy."""


class Club:
    def __init__(self, organiser, name="Thursdays", founder="Ann"):
        self.organiser = organiser
        self.url = organiser.post("/clubs/", {"club_name": name, "name": founder}).url
        self.id = self.url.split("/")[2]

    def get(self, page="", client=None, **query):
        return (client or self.organiser).get(self.url + page, query)

    def post(self, page, client=None, **fields):
        return (client or self.organiser).post(self.url + page, fields)

    @property
    def invitation(self):
        return value(self.get("members/"), "invitation").removeprefix("http://testserver")

    def join(self, name, client=None):
        client = client or Client()
        assert client.post(self.invitation, {"name": name}).url == self.url
        return client

    def claim(self, name):
        client = Client()
        assert client.post(self.invitation, {"claim": self.member(name)}).url == self.url
        return client

    def member(self, name):
        return ClubMember.objects.get(club__slug=self.id, name=name).pk

    def change(self, member, request, client=None, **fields):
        return self.post(f"members/{self.member(member)}/", client, request=request, **fields)

    def cash(self, date="2026-03-01", *, fields=(), **nets):
        sent = {"game": "cash", "date": date, "name": list(nets), "net": list(nets.values())}
        return self.post("nights/add/", **sent | {"adds_debts": "on"} | dict(fields))

    def tournament(self, *names, date="2026-03-01", **fields):
        return self.post("nights/add/", game="tournaments", date=date, name=names, **fields)

    def read(self, content, page="nights/add/", game="cash"):
        """Upload a file, and give the page that shows what was read."""
        file = SimpleUploadedFile("night.csv", content.encode() if isinstance(content, str) else content)
        return self.post(page, game=game, read="", file=file)

    def standings(self, **query):
        return table(self.get(**query), "standings")

    def nets(self, **query):
        return {row["Name"]: row["Net"] for row in self.standings(**query)}

    def to_pay(self):
        return [(row["Payment"], row["Amount"]) for row in table(self.get("debts/"), "to-pay")]


def table(response, table_id):
    """Each row, by its headings. A page without the table has no rows."""
    ids = re.findall(r'<table(?: id="(.*?)")?', response.content.decode())
    if table_id not in ids:
        return []
    headings, *body = rows(response, ids.index(table_id))
    return [dict(zip(headings, row, strict=True)) for row in body]


def night_form(response):
    """What the form for a night would send as it stands."""
    form = re.search(r'<form id="night".*?</form>', response.content.decode(), re.S)[0]
    fields = {}
    for tag in re.findall(r"<input\b[^>]*>", form):
        if "checked" in tag or not re.search('type="(radio|checkbox)"', tag):
            given = re.search(r'value="(.*?)"', tag)
            fields.setdefault(re.search('name="(.*?)"', tag)[1], []).append(
                unescape(given[1]) if given else "on" * ("checked" in tag)
            )
    return fields


def typed_rows(response, *columns):
    form = night_form(response)
    return [row for row in zip(*(form[column] for column in columns), strict=True) if row[0]]
