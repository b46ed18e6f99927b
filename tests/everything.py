"""One of every kind of saved thing, finished and in play, made through the pages."""

import re
from unittest.mock import patch

from django.test import Client

from games.lobby.models import SavedGame
from games.poker.services import imports
from games.yahtzee.engine import CATEGORIES
from tests.html import value
from tests.live import join, move
from tests.lobby.clubs.club import LEDGER, Club, night_form
from tests.poker.histories.samples import NOW, PHH, STARS, log, many
from tests.poker.importing import listed, upload
from tests.poker.solver.pages import typed
from tests.poker.solver.spots import NUTS_OR_NOTHING, THREE_BET_FLOP

PAIR = {"name": ["Ann", ""], "who": ["person", "friend"]}
WAR = {"deck": "standard", "ties": "war", "winnings": "hand"}


def make_everything(owner):
    """Their addresses, by name. The games in play wait for the owner."""
    made, friend = {}, Client()

    def keep(name, address, fields=None):
        response = owner.post(address, fields or {})
        assert response.status_code == 302, (name, response.status_code)
        made[name] = response.url
        return response.url

    keep("deal", "/poker/holdem/cash/dealtoriver/6?seed=1")
    keep("hunt", "/poker/holdem/cash/dealtowinninghand/4?handname=flush&seed=1")
    keep("showdown", "/poker/showdown/?board=Jd9s4d6cQh&hand=6dAc&name=Ann&hand=Ks6s&name=Zoë")
    keep("pots", "/poker/pots/")
    keep("roll", "/yahtzee/score/?dice=11123")
    keep("auto", "/highcard/game/?deck=5+2+1+8+7+3&seed=1")
    owner.post("/poker/equity/", {"range": ["22", "QQ+"], "seat": 2, "range_name": "My opens", "keep": ""})

    for name in ("closed table", "table"):
        table = made[name] = heads_up(owner, friend, name)
        if name == "closed table":
            move(owner, table, action="fold")
            move(owner, table, request="close")
            made["hand"] = SavedGame.objects.filter(kind="hand").first().get_absolute_url()

    structure = {
        "open": "",
        "players": 4,
        "chips": "1,000",
        "hours": 2,
        "buy_in": 5,
        "name": "Ann",
        "bots": 3,
    }
    keep("tournament", "/poker/tournaments/", structure)
    for name, address in (
        ("finished tournament", "/poker/tournaments/"),
        ("finished clock", "/poker/clock/"),
    ):
        keep(name, address, structure | {"title": name})
        for request in ("start", "finish"):
            move(owner, made[name], request=request)
    keep("clock", "/poker/clock/", structure | {"names": "Ann, Zoë, Cy"})
    for sent in ({"request": "start"}, {"knock_out": "Cy"}, {"request": "pause"}):
        move(owner, made["clock"], **sent)
    keep("paused tournament", "/poker/tournaments/", structure | {"table_size": 2})
    for request in ("start", "pause"):
        move(owner, made["paused tournament"], request=request)

    alone = {"name": ["Ann"], "who": ["person"]}
    move(owner, keep("yahtzee", "/yahtzee/", alone | {"title": "In play"}), action="roll")
    keep("scorepad", "/yahtzee/scorepad/", {"name": ["Ann", "Bo"], "who": ["person"] * 2})
    _play_out(owner, keep("finished yahtzee", "/yahtzee/", alone))
    cards = {"name": ["Ann", "Bot"], "who": ["person", "top"]}
    keep("high card", "/highcard/", cards | {"deck": "standard"})
    move(owner, keep("finished high card", "/highcard/", cards | {"deck": "1 2"}), seat=0)

    owner.post(keep("import", "/poker/hands/", {"text": log(NOW)}), {"you": "Ann"})
    upload(owner, STARS + STARS[:300], PHH)
    made["imported hand"] = listed(owner, stakes="USD")[0]
    owner.post(made["imported hand"], {"note": "Thin, but right", "tags": "river, hero call"})
    made["player note"] = "/poker/hands/opponents/note/?player=Bo"
    owner.post(made["player note"], {"note": "Folds the small blind"})
    made["leak"] = "/poker/hands/leaks/button-nothing-raise/"
    keep("leak drill", f"{made['leak']}drill/", {"question": "6-100--fff-AKs", "answer": "f", "turn": 1})
    owner.post(
        keep("review", "/poker/hands/leaks/?stakes=USD").replace("poker/hands/reviews", "runs"),
        {"cancel": ""},
    )
    shared = owner.post(made["imported hand"], {"share": "", "hide_names": "on"}, follow=True)
    made["shared hand"] = value(shared, "link").removeprefix("http://testserver")
    with patch.multiple(imports, PIECE_HANDS=2, AT_ONCE_HANDS=0):
        imports.work(keep("unfinished import", "/poker/hands/", {"text": many(6)}).split("/")[-2], 0)
    keep("simulation", "/highcard/simulate/", WAR | {"games": 200, "seed": 4})
    keep("equity run", "/poker/equity/", {"range": ["random"] * 3, "board": "2c3c4c"})
    owner.post(made["equity run"], {"cancel": ""})
    keep("solution", "/poker/solver/", typed(NUTS_OR_NOTHING, played="bet 100,call", player=1, cards="KsKh"))
    made["solved spot"] = f"{made['solution']}play/?seed=1"
    owner.post(
        keep("stopped solve", "/poker/solver/", typed(THREE_BET_FLOP)).replace("poker/solver", "runs"),
        {"cancel": ""},
    )
    return made | make_club(owner, friend)


def make_club(owner, friend):
    """Ann organises it, and Bo is a member. It has a night of each sort, a correction and a payment."""
    club = Club(owner)
    club.join("Bo", friend)
    club.post("settings/", request="season", name="Spring", starts="2026-03-01", points="10, 5")
    club.post("nights/add/", **night_form(club.read(LEDGER)) | {"unit": "cents"})
    club.tournament("Bo", "Ann", "Zoë", net=["20", "-10", "-10"])
    night = club.cash("2026-05-16", Ann="12.50", Bo="-12.50").url
    owner.post(f"{night}correct/", night_form(owner.get(f"{night}correct/")) | {"net": ["10", "-10"]})
    club.post("debts/", payer=club.member("Eve"), payee=club.member("Ann"), amount="5")
    owner.post("/yahtzee/scorepad/", {"club": club.id, "name": ["Ann", "Di"], "title": "For the club"})
    return {
        "club": club.url,
        "club night": night,
        "club correction": f"{night}correct/",
        "club member": f"{club.url}members/{club.member('Bo')}/",
        **{
            f"club {page}": f"{club.url}{page}/"
            for page in ("nights", "nights/add", "debts", "members", "settings")
        },
    }


def heads_up(owner, friend, title=""):
    """A table at which it is the owner's turn, whoever drew the button."""
    table = owner.post("/poker/tables/", PAIR | {"title": title}).url
    join(friend, table, "Bo")
    if not owner.get(table).context["your_turn"]:
        move(friend, table, action="call")
    return table


def token_of(client):
    return re.search(r'value="([\w-]{43})"', client.post("/token/").content.decode())[1]


def _play_out(client, address):
    for box in CATEGORIES:
        move(client, address, action="roll")
        move(client, address, category=box)
