"""Huge numbers, deep nesting, NUL and lone surrogates, in every field of every form and route."""

import json
import re
from html import unescape
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from django.test import Client

from games.lobby.registry import all_games
from tests.everything import make_everything, token_of
from tests.live import game_id
from tests.site.test_access import API, operations, undone

TEXTS = ["9" * 5000, str(2**63), "-1e999", "a\0b", "[" * 3000]
SURROGATE = "%ED%A0%80"
JSON = [
    "9" * 5000,
    str(2**63),
    "1e999",
    "NaN",
    '"a\\u0000b"',
    '"\\ud800"',
    "[" * 5000 + "]" * 5000,
    "[" * 200 + "]" * 200,
    '{"\\ud800": 1}',
]


def forms_on(client, address):
    """Each form's method, address and fields, with each of its buttons."""
    response = client.get(address, follow=True)
    here = response.request["PATH_INFO"]
    for tag, inside in re.findall(r"(<form[^>]*>)(.*?)</form>", response.content.decode(), re.S):
        fields, buttons = [], []
        for kind, attributes in re.findall(r"<(input|select|textarea|button)\b([^>]*)>", inside):
            if (name := re.search(r'\bname="(.*?)"', attributes)) and name[1] != "csrfmiddlewaretoken":
                given = re.search(r'\bvalue="(.*?)"', attributes)
                (buttons if kind == "button" else fields).append(
                    (name[1], unescape(given[1]) if given else "")
                )
        action = re.search(r'action="(.*?)"', tag)
        for button in dict(buttons).items() or [None]:
            yield "post" in tag, unescape(action[1]) if action else here, fields + [button] * bool(button)


@pytest.mark.slow
def test_forms(owner):
    made = make_everything(owner)
    more = [
        "/saved/",
        "/clubs/",
        "/account/sign-in/",
        "/account/sign-up/",
        "/admin/login/",
        "/poker/hands/statistics/",
        "/poker/hands/leaks/button-nothing-raise/drill/",
        "/poker/charts/drill/",
    ]
    done = set()
    for page in [*(tool.url for game in all_games() for tool in game.tools), *made.values(), *more]:
        for posts, address, fields in forms_on(owner, page):
            path, query = urlsplit(address).path, parse_qsl(urlsplit(address).query)
            for name in dict(fields):
                if (key := (re.sub(r"[\w-]{22}", "", path), name)) in done and name not in (
                    "version",
                    "seat",
                ):
                    continue
                done.add(key)
                for odd in [*TEXTS, "SURROGATE"]:
                    sent = urlencode(
                        [(each, odd if each == name else value) for each, value in fields]
                    ).replace("SURROGATE", SURROGATE)
                    if posts:
                        status, _ = undone(
                            owner.post,
                            f"{path}?{urlencode(query)}",
                            sent,
                            "application/x-www-form-urlencoded",
                        )
                    else:
                        status, _ = undone(owner.get, f"{path}?{sent}")
                    assert status < 500, (address, name)
    assert len(done) > 100


def places(value, path=()):
    yield path
    inside = (
        value.items()
        if isinstance(value, dict)
        else list(enumerate(value))[:1]
        if isinstance(value, list)
        else ()
    )
    for key, each in inside:
        yield from places(each, (*path, key))


def with_mark(value, path):
    if not path:
        return "MARK"
    copy = value.copy()
    copy[path[0]] = with_mark(value[path[0]], path[1:])
    return copy


@pytest.mark.slow
def test_routes(owner):
    made, headers = make_everything(owner), {"Authorization": f"Bearer {token_of(owner)}"}
    for name, example in operations():
        (method, route), thing = name.split(), API[name][0]
        address = "/api/v1/" + route.format(id=thing and game_id(made[thing]), name="regular")
        for path in places(example) if example else ():
            for odd in JSON:
                body = json.dumps(with_mark(example, path)).replace('"MARK"', odd)
                status, answer = undone(
                    getattr(owner, method), address, body, "application/json", headers=headers
                )
                assert status < 300 or (status == 400 and json.loads(answer)["error"]["message"]), (
                    name,
                    path,
                )


@pytest.mark.parametrize(
    "address",
    [
        "/saved/%00/",
        "/api/v1/saved/%00",
        "/poker/hands/" + "9" * 5000,
        "/poker/hands/collect/%00%ED%A0%80/",
        "/admin/lobby/savedgame/?game=%00",
    ],
)
def test_addresses(admin_client, address):
    assert admin_client.get(address).status_code in (400, 404)


def test_a_form_in_a_character_set_that_can_spell_a_lone_surrogate(db):
    body = '--b\r\nContent-Disposition: form-data; name="title"\r\n\r\n+2AA-\r\n--b--\r\n'
    response = Client().generic(
        "POST", "/yahtzee/score/?dice=11123", body, "multipart/form-data; boundary=b; charset=utf-7"
    )
    assert "+2AA-" in Client().get(response.url).content.decode()
