"""What holds for every address."""

import pytest
from django.test import Client

from games.poker.services import deals as services
from tests.conftest import Api
from tests.html import text

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "address",
    ["/saved", "/healthz", "/poker/showdown", "/poker/holdem/cash/dealtoriver/4", "/api/v1/docs", "/admin"],
)
def test_the_final_slash_is_optional(admin_client, address):
    assert [admin_client.get(address + end).status_code for end in ("", "/")] == [200, 200]


def test_a_post_keeps_its_body_with_the_slash(api):
    assert len(api.post("poker/deal/", players=4).json()["players"]) == 4


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1", "192.168.1.20:8000", "[::1]:8000"])
def test_localhost_and_any_ip_address_are_allowed(client, host):
    assert (
        f'"http://{host}/poker/showdown/' in client.get("/poker/showdown/", HTTP_HOST=host).content.decode()
    )


def test_another_name_gets_a_page_that_names_the_setting(client, settings):
    page = client.get("/", HTTP_HOST="cards.example")
    assert page.status_code == 400
    assert "CARDSITE_ALLOWED_HOSTS" in text(page)
    settings.ALLOWED_HOSTS = ["cards.example"]
    assert client.get("/", HTTP_HOST="cards.example").status_code == 200


@pytest.mark.parametrize("address", ["/poker/showdown/", "/token/", "{}rename/", "{}delete/"])
def test_a_cookie_alone_changes_nothing(owner, saved_deal, address):
    forger = Client(enforce_csrf_checks=True)
    forger.cookies = owner.cookies
    page = forger.post(address.format(saved_deal), {"title": "Forged"})
    assert page.status_code == 403
    assert "Nothing was changed" in text(page)


@pytest.mark.parametrize("address", ["/", "/nowhere", "/admin/login/", "/api/v1/docs"])
def test_the_content_security_policy_is_strict(client, address):
    policy = client.get(address)["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_a_missing_page_keeps_the_navigation(client):
    page = client.get("/nowhere")
    assert page.status_code == 404
    assert b'<nav aria-label="Site">' in page.content


def test_a_crash_is_friendly_and_gives_nothing_away(monkeypatch):
    monkeypatch.setattr(services, "deal_to_river", lambda *_: {}["secret"])
    page = Client(raise_request_exception=False).get("/poker/holdem/cash/dealtoriver/4")
    assert page.status_code == 500
    assert "We dropped the deck" in text(page)
    assert b"secret" not in page.content


@pytest.mark.parametrize(
    ("method", "route", "body", "status", "code"),
    [
        ("post", "poker/deal", "{", 400, "invalid_json"),
        ("post", "poker/deal", b"\xff\xfe\xfd", 400, "invalid_json"),
        ("post", "poker/deal", "[" * 100_000, 400, "invalid_json"),
        ("post", "poker/deal", '{"players": %s}' % ("9" * 5000), 400, "invalid_json"),
        ("post", "poker/deal", "", 400, "missing_field"),
        ("post", "poker/deal", "[]", 400, "invalid"),
        ("post", "poker/deal", '{"players": NaN}', 400, "invalid"),
        ("post", "poker/deal", '{"players": 2, "\\ud800": 1}', 400, "invalid"),
        ("post", "poker/deal", " " * 1_000_001, 413, "too_large"),
        ("put", "poker/deal", "{}", 405, "wrong_method"),
        ("post", "poker/nothing", "{}", 404, "not_found"),
        ("post", "", "{}", 405, "wrong_method"),
        ("delete", "saved/x", "", 401, "unauthorised"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_every_api_refusal_has_one_shape(api, method, route, body, status, code):
    response = api.send(method, route, body)
    error = response.json()["error"]
    assert (response.status_code, error["code"], sorted(error)) == (
        status,
        code,
        ["code", "field", "message"],
    )


def example_of(route):
    return route["curl_options"].partition("--json ")[2].strip("'")


def test_every_example_on_the_reference_page_works(api, client):
    routes = [
        route for route in client.get("/api/v1/docs").context["routes"] if "--json" in route["curl_options"]
    ]
    game = api.with_token().post("poker/deal/save", players=2).json()["id"]
    players = [{"name": "Ann"}, {"who": "friend"}]
    ids = {
        "saved": game,
        **dict.fromkeys(["yahtzee", "play"], api.post("yahtzee/games", players=players).json()["id"]),
    }
    ids["poker"] = api.post("poker/tables", players=[{"who": "person"}, {"who": "friend"}]).json()["id"]
    chatting = api.post("yahtzee/games", players=players).json()["id"]
    Api().with_token().post(f"play/{chatting}/join", name="Bo")
    opening = next(route for route in routes if route["path"].endswith("/tournaments"))
    tournament = api.send("post", "poker/tournaments", example_of(opening)).json()["id"]
    assert len(routes) >= 7
    for route in routes:
        address = route["path"].removeprefix("/api/v1/")
        game = chatting if "/chat" in address else ids.get(address.partition("/")[0])
        address = address.format(name="regular", id=tournament if "tournaments" in address else game)
        assert api.send(route["method"].lower(), address, example_of(route)).status_code == route["status"], (
            address
        )
