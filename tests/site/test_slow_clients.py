"""Clients that stop sending, stop reading, or send in chunks, against a real server."""

import json
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse, IncompleteRead

import pytest

from tests.poker.histories.samples import STARS
from tests.server import Visitor, command_after, serving, wait_for

pytestmark = pytest.mark.slow

MORE_THAN_THE_THREADS = 45
FORM = "Content-Type: application/x-www-form-urlencoded"
# Two more downloads: one that no socket's buffer can hold, and one that fails part-way.
DOWNLOADS = """
import itertools, multiprocessing, os, django
multiprocessing.set_start_method("fork")
os.environ["DJANGO_SETTINGS_MODULE"] = "cardsite.settings"
django.setup()
from django.urls import path
from cardsite.urls import urlpatterns
from games.lobby.web.pages import long_download

def broken():
    yield "x" * 100_000
    raise ValueError("Ah" + "Kd")

urlpatterns += [
    path("endless", lambda request: long_download("a", "text/plain", itertools.repeat("x" * 100_000))),
    path("broken", lambda request: long_download("a", "text/plain", broken())),
]
"""
IMPATIENT = """
from cardsite import bodies, handler
bodies.PATIENCE_SECONDS = handler.READER_PATIENCE_SECONDS = 1
bodies.MOST_FROM_AN_ADDRESS = 2_000_000
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(
        tmp_path_factory.mktemp("site"), command=[*command_after(DOWNLOADS), "--no-worker"]
    ) as server:
        yield server


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    command = [*command_after(DOWNLOADS + IMPATIENT), "--no-worker"]
    with serving(tmp_path_factory.mktemp("site"), command=command) as server:
        yield server


def begin(server, request, *headers, body=b""):
    """A socket that has sent just this much."""
    client = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    client.sendall("\r\n".join([f"{request} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode() + body)
    return client


def answer_to(client):
    answer = HTTPResponse(client)
    answer.begin()
    return answer


def refusal(client):
    with client, answer_to(client) as answer:
        return answer.status, json.loads(answer.read())["error"]["code"]


def known_visitor(server):
    visitor = Visitor(server)
    visitor.token()
    return visitor


def cookies(visitor):
    return "Cookie: " + "; ".join(f"{each.name}={each.value}" for each in visitor.cookies)


def assert_can_upload_and_download(visitor):
    assert "/imports/" in visitor.post("/poker/hands/", {"text": STARS})
    assert len(json.loads(visitor.get("/account/download/"))["poker_hands"]) == 1


def chunked(server, path, pieces):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request("POST", path, iter(pieces))
        answer = connection.getresponse()
        return answer.status, json.loads(answer.read())


def test_stalled_bodies_hold_up_nobody(server):
    with ExitStack() as stalled:
        for visitor in [known_visitor(server) for _ in range(5)]:
            headers = cookies(visitor), FORM, "Content-Length: 5000000"
            stalled.enter_context(begin(server, "POST /poker/hands/", *headers, body=b"text=a"))
        for _ in range(MORE_THAN_THE_THREADS):
            stalled.enter_context(begin(server, "POST /api/v1/poker/deal", "Content-Length: 9", body=b"{"))
        assert_can_upload_and_download(known_visitor(server))


def test_stalled_downloads_hold_up_nobody_else_and_end_with_their_connections(server):
    readers = [known_visitor(server) for _ in range(MORE_THAN_THE_THREADS)]
    with ExitStack() as stalled:
        for reader in readers:
            client = stalled.enter_context(begin(server, "GET /endless", cookies(reader)))
            assert stalled.enter_context(answer_to(client)).status == 200
        assert_can_upload_and_download(known_visitor(server))
    assert_can_upload_and_download(readers[0])


def test_a_download_that_is_not_read_gives_up_its_turn(impatient):
    reader = known_visitor(impatient)
    with begin(impatient, "GET /endless", cookies(reader)) as client, answer_to(client) as answer:
        assert_can_upload_and_download(reader)
        with pytest.raises(IncompleteRead):
            answer.read()


def test_a_download_that_fails_does_not_look_whole(server):
    with pytest.raises(IncompleteRead):
        server.get("/broken")
    log = wait_for(lambda: "ValueError" in (log := server.log.read_text()) and log, 20)
    assert "AhKd" not in log


def test_a_body_that_stops_coming_is_refused(impatient):
    client = begin(impatient, "POST /api/v1/poker/deal", "Content-Length: 9", body=b"{")
    assert refusal(client) == (408, "timeout")


def test_a_body_that_is_cut_short_is_not_acted_on(server):
    visitor = known_visitor(server)
    body = f"csrfmiddlewaretoken={visitor.csrf}&title=Cut".encode()
    headers = cookies(visitor), FORM, f"Content-Length: {len(body) + 9}"
    with begin(server, "POST /poker/showdown/", *headers, body=body) as client:
        client.shutdown(socket.SHUT_WR)
        client.recv(1000)
    visitor.post("/poker/showdown/", {"title": "Whole"})
    page = visitor.get("/saved/")
    assert ("Whole" in page, "Cut" in page) == (True, False)


def test_one_address_cannot_fill_the_disk_with_unfinished_uploads(impatient):
    upload = "POST /api/v1/poker/histories/read"
    assert refusal(begin(impatient, upload, "Content-Length: 3000000", body=b"x" * 2_000_001)) == (
        429,
        "busy",
    )
    # What was held is given back.
    whole = begin(impatient, upload, "Content-Length: 1500000", body=b"x" * 1_500_000)
    assert refusal(whole) == (400, "missing_field")


def test_a_body_that_is_too_large_is_refused_before_it_ends(server):
    deal = "POST /api/v1/poker/deal"
    assert refusal(begin(server, deal, "Content-Length: 1000001")) == (413, "too_large")
    endless = begin(server, deal, "Transfer-Encoding: chunked", body=b"fffff\r\n" + b" " * 1_000_001)
    assert refusal(endless) == (413, "too_large")


def test_a_chunked_body_is_read(server):
    status, deal = chunked(server, "/api/v1/poker/deal", [b'{"play', b'ers": 3}', b" " * 500_000])
    assert (status, len(deal["players"])) == (200, 3)


def test_a_chunked_upload_has_the_larger_limit_of_its_address(server):
    part = f'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n{STARS}'.encode()
    form = part + b"\n" * 1_100_000 + b"\r\n--b--\r\n"
    headers = "Transfer-Encoding: chunked", "Content-Type: multipart/form-data; boundary=b"
    body = b"%x\r\n%b\r\n0\r\n\r\n" % (len(form), form)
    with begin(server, "POST /api/v1/poker/histories/read/", *headers, body=body) as client:
        assert [hand["id"] for hand in json.loads(answer_to(client).read())["hands"]] == ["1001"]


def test_a_content_type_that_cannot_be_read_is_refused(server):
    client = begin(server, "POST /api/v1/poker/deal", "Content-Type: a/b; c*=nonsense''%41")
    assert refusal(client) == (400, "invalid")


def test_under_a_wsgi_server_a_chunked_body_is_asked_for_its_length(client):
    chunks = {"CONTENT_LENGTH": "", "HTTP_TRANSFER_ENCODING": "chunked"}
    answer = client.post("/api/v1/poker/deal", {"players": 3}, "application/json", **chunks)
    assert (answer.status_code, answer.json()["error"]["code"]) == (411, "length_required")
