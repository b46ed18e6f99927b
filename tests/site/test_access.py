"""Every route, as its owner, a stranger and a visitor with no cookie. A new route needs a rule here."""

import re

import pytest
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import get_resolver

from cardsite.api import api
from games.lobby.clubs.models import Club
from games.poker.histories.reading import pasted
from games.poker.services import imports
from tests.everything import make_club, make_everything, token_of
from tests.live import game_id, version
from tests.poker.histories.samples import STARS

OK, MOVED, NOT_ALLOWED = 200, 302, 405
ANYONE, OWNER_READS, OWNER_ACTS = (OK,) * 3, (OK, 404, 404), (MOVED, 404, 404)
ALL_MOVED, SIGNED_IN = (MOVED,) * 3, (OK, MOVED, MOVED)

PUBLIC = """
poker/holdem/cash/dealtoriver/<players> poker/holdem/cash/dealtowinninghand/<players> poker/showdown/ poker/equity/
poker/equity/range/ poker/charts/ poker/charts/drill/ poker/pots/ poker/settle/ poker/how-to-play/
poker/icm/ poker/shuffle/ poker/rankings/ yahtzee/score/ yahtzee/coach/ yahtzee/rules/ yahtzee/scorepad/ highcard/game/
yahtzee/scorepad/blank/ highcard/rules/ account/sign-in/ healthz api/v1/docs api/v1/openapi.json poker/solver/
poker/solver/play/
"""  # noqa: E501
OWN_THINGS = """
poker/tables/ poker/hands/ poker/hands/export/ poker/hands/statistics/ poker/hands/opponents/
poker/hands/imports/ yahtzee/ yahtzee/people/ highcard/ highcard/simulate/ saved/ token/ account/
account/delete/ poker/hands/leaks/ poker/tournaments/ poker/clock/ clubs/
"""
REDIRECTS = "poker/ poker/holdem/cash/dealtoriver/ poker/holdem/cash/dealtowinninghand/ favicon.ico api/v1/"

# For each route: the thing in its address, the method, what is sent, and the three answers.
PAGES = {
    **{route: [(None, "get", {}, ANYONE)] for route in ["", *PUBLIC.split(), *OWN_THINGS.split()]},
    **{route: [(None, "get", {}, ALL_MOVED)] for route in REDIRECTS.split()},
    "poker/equity/streets/": [(None, "get", {"hand": ["AhKh", "QsQd"], "board": "2c3c4c"}, ANYONE)],
    "poker/hands/<int:number>/": [
        ("imported hand", "get", {}, OWNER_READS),
        ("imported hand", "post", {"unshare": ""}, OWNER_ACTS),
        ("imported hand", "post", {"note": "Mine"}, OWNER_ACTS),
    ],
    "poker/hands/opponents/note/": [(None, "get", {"player": "Bo"}, ANYONE)],
    "poker/hands/leaks/<slug:habit>/": [("leak", "get", {}, ANYONE)],
    "poker/hands/leaks/<slug:habit>/drill/": [("leak", "get", {}, ANYONE)],
    "poker/hands/reviews/<slug:run_id>/": [("review", "get", {}, OWNER_READS)],
    "poker/tournaments/<slug:game_id>/structure/": [
        ("tournament", "get", {}, (OK, 403, 403)),
        ("clock", "post", {"small_blind": 5, "minutes": 5}, (MOVED, 403, 403)),
    ],
    "poker/hands/shared/<slug:link_id>/": [("shared hand", "get", {}, ANYONE)],
    "poker/hands/imports/<slug:import_id>/": [
        ("import", "get", {}, OWNER_READS),
        ("import", "post", {"delete": ""}, OWNER_ACTS),
    ],
    "poker/hands/collect/<link>/": [("link", "get", {}, ANYONE)],
    "poker/solver/<slug:run_id>/": [("solution", "get", {}, ANYONE)],
    "poker/solver/<slug:run_id>/play/": [("solution", "get", {}, ANYONE)],
    "highcard/simulate/<slug:run_id>/totals.csv": [("simulation", "get", {}, ANYONE)],
    "saved/<slug:game_id>/": [
        (name, "get", {}, ANYONE) for name in ("hand", "finished tournament", "finished clock")
    ],
    "saved/<slug:game_id>/rename/": [("deal", "post", {"title": "x"}, OWNER_ACTS)],
    "saved/<slug:game_id>/delete/": [("deal", "post", {}, OWNER_ACTS)],
    "play/<slug:game_id>/": [
        ("table", "get", {}, ANYONE),
        ("table", "post", {"version": "now", "action": "fold"}, (MOVED, 403, 403)),
        ("table", "post", {"version": "now", "request": "close"}, (MOVED, 403, 403)),
        ("table", "post", {"text": "Hello"}, (MOVED, 403, 403)),
        ("table", "post", {"mute": 1}, (MOVED, 403, 403)),
        ("table", "post", {"spectators": "yes"}, (MOVED, 403, 403)),
        ("tournament", "get", {}, ANYONE),
        ("tournament", "post", {"version": "now", "request": "start"}, (MOVED, 403, 403)),
        ("tournament", "post", {"version": "now", "remove": "Ann"}, (MOVED, 403, 403)),
        ("clock", "get", {}, ANYONE),
        ("clock", "post", {"version": "now", "knock_out": "Ann"}, (MOVED, 403, 403)),
        ("clock", "post", {"version": "now", "request": "undo"}, (MOVED, 403, 403)),
        ("yahtzee", "post", {"seat": 0, "to": "easy"}, (MOVED, 403, 403)),
    ],
    "play/<slug:game_id>/socket/": [("table", "get", {}, (403,) * 3)],
    "play/<slug:game_id>/again/": [("closed table", "post", {}, (MOVED, 403, 403))],
    "runs/<slug:run_id>/": [
        ("simulation", "get", {}, ANYONE),
        ("simulation", "post", {"cancel": ""}, OWNER_ACTS),
        ("simulation", "post", {"delete": ""}, OWNER_ACTS),
    ],
    "clubs/join/<slug:invitation>/": [("invitation", "get", {}, (MOVED, OK, OK))],
    "account/sign-up/": [(None, "get", {}, (MOVED, OK, OK))],
    "account/sign-out/": [(None, "get", {}, (NOT_ALLOWED,) * 3)],
    "account/password/": [(None, "get", {}, SIGNED_IN)],
    "account/download/": [(None, "get", {}, (OK, OK, 404))],
}

# A club's pages are also tried by a member who is no organiser. To anybody outside, they do not exist.
NIGHT = {"game": "cash", "date": "2026-06-01", "name": ["Ann", "Bo"], "net": ["1", "-1"]}
MEMBERS_READ, ORGANISERS_READ, ORGANISERS_ACT = (OK, OK), (OK, 403), (MOVED, 403)
CLUB = {
    "": [("get", {}, MEMBERS_READ)],
    "standings.csv": [("get", {}, MEMBERS_READ)],
    "results.csv": [("get", {}, MEMBERS_READ)],
    "nights/": [("get", {}, MEMBERS_READ)],
    "nights/add/": [("get", {}, ORGANISERS_READ), ("post", NIGHT, ORGANISERS_ACT)],
    "nights/<slug:night_id>/": [("get", {}, MEMBERS_READ), ("post", {}, ORGANISERS_ACT)],
    "nights/<slug:night_id>/correct/": [
        ("get", {}, ORGANISERS_READ),
        ("post", NIGHT | {"net": ["10", "-10"]}, ORGANISERS_ACT),
    ],
    "debts/": [("get", {}, MEMBERS_READ), ("post", {"take_back": "the payment"}, ORGANISERS_ACT)],
    "members/": [
        ("get", {}, MEMBERS_READ),
        ("post", {"request": "renew"}, ORGANISERS_ACT),
        ("post", {"names": "Gran"}, ORGANISERS_ACT),
    ],
    "members/<int:member_id>/": [
        ("get", {}, MEMBERS_READ),
        *(
            ("post", {"request": each, "name": "Rob"}, ORGANISERS_ACT)
            for each in ("rename", "promote", "demote", "take_out")
        ),
        ("post", {"request": "merge", "other": "a plain name"}, ORGANISERS_ACT),
    ],
    "settings/": [
        ("get", {}, ORGANISERS_READ),
        ("post", {"request": "rename", "club_name": "Mine"}, ORGANISERS_ACT),
        ("post", {"request": "season", "name": "Mine", "starts": "2027-01-01"}, ORGANISERS_ACT),
        ("post", {"request": "drop_season"}, ORGANISERS_ACT),
        ("post", {"request": "delete"}, ORGANISERS_ACT),
    ],
}
CLUB_ROUTES = {f"clubs/<slug:club_id>/{route}": rules for route, rules in CLUB.items()}

NO_TOKEN, ANY_TOKEN, SEATED = (None, (OK,) * 3), (None, (201, 201, 401)), (OK, 403, 401)
CALCULATING = """
poker/showdown poker/deal poker/hunt poker/equity poker/pots poker/referee poker/bots/{name}/act
yahtzee/score yahtzee/advice highcard/play poker/icm poker/solve
"""
SAVING = """
poker/showdown/save poker/deal/save poker/hunt/save poker/tables yahtzee/score/save yahtzee/games highcard/play/save
poker/tournaments poker/solutions
"""  # noqa: E501
API = {
    **{f"post {route}": NO_TOKEN for route in CALCULATING.split()},
    **{f"post {route}": ANY_TOKEN for route in SAVING.split()},
    "post poker/histories/read": (None, (400,) * 3),
    "post poker/tables/{id}/moves": ("table", SEATED),
    "post poker/tables/{id}/requests": ("table", SEATED),
    "post poker/tables/{id}/rules": ("table", SEATED),
    "get poker/tournaments/{id}": ("tournament", ANYONE),
    "post poker/tournaments/{id}/join": ("tournament", (400, OK, 401)),
    "post poker/tournaments/{id}/requests": ("tournament", SEATED),
    "get poker/solutions/{id}": ("solution", ANYONE),
    "post poker/solutions/{id}/stop": ("solution", (OK, 404, 401)),
    "delete poker/solutions/{id}": ("solution", (204, 404, 401)),
    "post yahtzee/games/{id}/moves": ("yahtzee", SEATED),
    "get play/{id}": ("table", ANYONE),
    "get play/{id}/socket": ("table", (426,) * 3),
    "post play/{id}/chat": ("table", SEATED),
    "post play/{id}/chat/mute": ("table", SEATED),
    "post play/{id}/chat/spectators": ("table", SEATED),
    "post play/{id}/seat": ("table", SEATED),
    "post play/{id}/join": ("table", (400, 400, 401)),
    "post play/{id}/again": ("closed table", (201, 403, 401)),
    "post tokens": (None, (201,) * 3),
    "get saved": (None, (OK, OK, 401)),
    "get saved/{id}": ("hand", ANYONE),
    "patch saved/{id}": ("deal", (OK, 404, 401)),
    "delete saved/{id}": ("deal", (204, 404, 401)),
}


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        yield from routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def operations():
    schema = api.get_openapi_schema()
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            body = operation.get("requestBody", {}).get("content", {}).get("application/json")
            shape = body and schema["components"]["schemas"][body["schema"]["$ref"].rpartition("/")[2]]
            yield f"{method} {path.removeprefix('/api/v1/')}", shape["examples"][0] if shape else {}


def undone(send, *arguments, **options):
    """Each of the three meets the same site."""
    with transaction.atomic():
        response = send(*arguments, **options)
        body = b"".join(response.streaming_content) if response.streaming else response.content
        transaction.set_rollback(True)
    return response.status_code, body.decode(errors="replace")


@pytest.fixture
def made(owner):
    owner.force_login(User.objects.create_user("ann"))
    waiting = imports.owner(None)
    imports.receive([pasted(STARS)], ["a"], waiting)
    made = make_everything(owner)
    return made | {
        "link": f"/{imports.link_for(waiting)}/",
        "invitation": f"/{Club.objects.get().invitation}/",
    }


def test_every_route_has_a_rule():
    called = {re.sub(r"{(\w+)}", r"<\1>", f"api/v1/{name.split()[1]}") for name in API}
    assert {route for route in routes() if not route.startswith("admin/")} == {*PAGES, *CLUB_ROUTES, *called}
    assert {name for name, _ in operations()} == API.keys()


@pytest.mark.slow
def test_pages(made, owner, stranger):
    secrets = [
        key for name, address in made.items() if name != "link" for key in re.findall(r"[\w-]{22}", address)
    ]
    for route, rules in PAGES.items():
        for thing, method, sent, expected in rules:
            key = made[thing].split("/")[-2] if thing else "6"
            address = "/" + re.sub("<.*>", key, route)
            sent = sent | {"version": version(owner, made[thing])} if "version" in sent else sent
            answers = [
                undone(getattr(client, method), address, sent) for client in (owner, stranger, Client())
            ]
            assert tuple(status for status, _ in answers) == expected, (method, route)
            for _, page in answers[1:] if thing is None else ():
                assert not any(
                    secret in page for secret in [*secrets, "My opens", "hero call", "Folds the small"]
                ), route


@pytest.mark.slow
def test_a_clubs_pages(owner, stranger):
    made, member = make_club(owner, Client()), Client()
    member.post(f"/clubs/join/{Club.objects.get().invitation}/", {"name": "Cy"})
    make_club(stranger, Client())  # Being in another club opens nothing.
    club = Club.objects.get(slug=game_id(made["club"]))
    keys = {
        "club_id": club.slug,
        "night_id": made["club night"].split("/")[-2],
        "member_id": made["club member"].split("/")[-2],
    }
    ids = {"the payment": club.payments.get().pk, "a plain name": club.members.get(name="Di").pk}
    for route, rules in CLUB_ROUTES.items():
        address = "/" + re.sub(r"<\w+:(\w+)>", lambda found: keys[found[1]], route)
        for method, sent, expected in rules:
            sent = {name: ids.get(str(each), each) for name, each in sent.items()}
            answers = [
                undone(getattr(client, method), address, sent)
                for client in (owner, member, stranger, Client())
            ]
            assert tuple(status for status, _ in answers) == (*expected, 404, 404), (method, route, sent)
            assert not any(club.invitation in page for _, page in answers[1:]), route


def test_the_api_knows_only_tokens(made, owner, stranger):
    headers = [{"Authorization": f"Bearer {token_of(client)}"} for client in (owner, stranger)] + [{}]
    for name, body in operations():
        (method, route), (thing, expected) = name.split(), API[name]
        address = "/api/v1/" + route.format(id=thing and game_id(made[thing]), name="regular")
        body = body | {"version": version(owner, made[thing])} if "version" in body else body
        # All three send the owner's cookies, which must count for nothing.
        send = getattr(owner, method)
        answers = [
            undone(send, address, body, content_type="application/json", headers=each) for each in headers
        ]
        assert tuple(status for status, _ in answers) == expected, name


def test_the_admin_is_for_staff_alone(made, owner, stranger):
    addresses = [
        re.sub(r"\(\?P<.*?\)|<.*?>", "1", route).replace("^", "").replace("$", "")
        for route in routes()
        if route.startswith("admin/")
    ]
    for address in {*addresses} - {"admin/login/"}:
        for client in (owner, stranger, Client()):
            response = client.get(f"/{address}")
            assert response.status_code == 404 or response.url.startswith(("/admin/login/", "/admin/")), (
                address
            )
    assert len(addresses) > 40


def test_with_sign_in_required_a_guest_gets_nothing(made, owner, stranger, settings):
    guests, own = (
        {"Authorization": f"Bearer {token_of(stranger)}"},
        {"Authorization": f"Bearer {token_of(owner)}"},
    )
    settings.REQUIRE_SIGN_IN = True
    still_open = {
        "account/sign-in/",
        "account/sign-up/",
        "healthz",
        "favicon.ico",
        "api/v1/docs",
        "api/v1/openapi.json",
        "api/v1/",
    }
    for route in {*PAGES, *CLUB_ROUTES} - still_open:
        assert stranger.get("/" + re.sub("<.*?>", "6", route)).url.startswith("/account/sign-in/?next="), (
            route
        )
    for method, route in map(str.split, API):
        assert (
            getattr(stranger, method)("/api/v1/" + route.format(id="x", name="x"), headers=guests).status_code
            == 401
        )
    assert (owner.get(made["hand"]).status_code, Client().get("/api/v1/saved", headers=own).status_code) == (
        OK,
        OK,
    )
    assert Client().get("/healthz").status_code == OK
