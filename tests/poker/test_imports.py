import io
import multiprocessing
import re
import tracemalloc
from unittest.mock import patch
from urllib.parse import parse_qs, urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.http import HttpResponse
from django.test import Client, RequestFactory
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from hypothesis import given
from hypothesis import strategies as st

from games.lobby.models import Run
from games.lobby.web import uploads
from games.lobby.web.uploads import takes_uploads
from games.poker.analysis.search import Order, Search
from games.poker.engine.variants import HOLDEM
from games.poker.models import HandImport, HandRecord, Holding, KeptHand, Piece
from games.poker.repository import collection, finding, sheets
from games.poker.repository import imports as repository
from games.poker.services import imports, reading
from tests.html import rows, text
from tests.poker.histories.samples import ANN, NOW, PHH, STARS, changed, log, many, zipped
from tests.poker.importing import counts, listed, upload


@pytest.fixture
def in_small_steps(monkeypatch):
    """More than five hands are left to a run, in pieces of ten."""
    monkeypatch.setattr(imports, "PIECE_HANDS", 10)
    monkeypatch.setattr(imports, "AT_ONCE_HANDS", 5)
    monkeypatch.setattr(repository, "AT_A_TIME", 10)
    monkeypatch.setattr(sheets, "HANDS_A_SHEET", 7)


def test_files_a_zip_and_pasted_text_at_once(owner):
    report = upload(owner, STARS + STARS[:300], zipped({"a.phh": PHH}), text=log(NOW)).url
    assert counts(owner, report) == (3, 0, 1)
    assert rows(owner.get(report))[1] == ["file 1.txt", "33", "It is cut off before its summary."]
    assert len(listed(owner)) == 3


def test_the_same_hands_add_nothing_but_the_same_id_may(owner, stranger):
    stars = STARS.replace("#1001", "#250000001001")
    upload(owner, stars)
    again = (
        changed(stars, "7:05:09 ET", "13:05:09 CET [2024/03/09 7:05:09 ET]")
        .replace("\n", "\r\n")
        .encode("utf-16")
    )
    assert counts(owner, upload(owner, again, stars, changed(stars, "Bo", "Cy")).url) == (1, 2, 0)
    assert counts(stranger, upload(stranger, STARS).url) == (1, 0, 0)


def test_a_hand_stays_while_another_import_holds_it(owner):
    first, second = upload(owner, many(3)).url, upload(owner, many(2, first=2)).url
    owner.post(first, {"delete": ""})
    assert (len(listed(owner)), owner.get(first).status_code) == (2, 404)
    owner.post(second, {"delete": ""})
    assert [model.objects.count() for model in (KeptHand, HandRecord, Holding, HandImport)] == [0] * 4


def test_a_run_that_ends_while_its_page_is_being_made_is_shown_whole(in_small_steps, worker, monkeypatch):
    owner, run_of = Client(), imports.run_of
    report = upload(owner, many(45)).url
    monkeypatch.setattr(imports, "run_of", lambda batch: (worker(), run_of(batch))[1])
    assert counts(owner, report) == (45, 0, 0)


def test_a_large_import_is_a_run_that_can_be_cancelled_and_resumed(in_small_steps, worker):
    owner = Client()
    report = upload(owner, many(45)).url
    imports.work(report.split("/")[-2], 0)
    assert (counts(owner, report), "Cancel" in text(owner.get(report))) == ((10, 0, 0), True)
    assert (
        owner.post(Run.objects.get().slug.join(("/runs/", "/")), {"cancel": ""}, follow=True).request[
            "PATH_INFO"
        ]
        == report
    )
    worker()
    assert "35 are waiting" in text(owner.get(report))
    owner.post(report, {"go_on": ""})
    worker()
    assert (counts(owner, report), Piece.objects.count(), Run.objects.first().status) == (
        (45, 0, 0),
        0,
        "done",
    )
    owner.post(report, {"delete": ""})
    worker()
    assert (KeptHand.objects.count(), HandImport.objects.count()) == (0, 0)


def test_a_piece_that_dies_half_stored_or_is_done_twice_counts_once(owner, in_small_steps, monkeypatch):
    report = upload(owner, many(30)).url
    batch = repository.load(report.split("/")[-2])
    with monkeypatch.context() as dying:
        dying.setattr(Holding.objects, "bulk_create", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            imports.work(batch.id, 60)
    stale = reading.next_read(batch)
    imports.work(batch.id, 60)
    repository.store(batch, stale.hands, piece=stale.number)
    assert (counts(owner, report), KeptHand.objects.count()) == ((30, 0, 0), 30)


@pytest.mark.slow
def test_other_processes_read_a_large_import_and_one_may_be_killed(owner, in_small_steps, monkeypatch):
    monkeypatch.setattr(reading, "LEAST_FOR_READERS", 1)
    monkeypatch.setattr(reading, "cores", lambda: 2)
    report = upload(owner, many(60) + STARS[:300]).url
    before = {*multiprocessing.active_children()}
    imports.work(report.split("/")[-2], 0)
    [reader, *_] = {*multiprocessing.active_children()} - before
    reader.kill()
    imports.work(report.split("/")[-2], 60)
    reading.READERS.stop()
    assert (counts(owner, report), {*multiprocessing.active_children()}) == ((60, 0, 1), before)
    assert [
        kept.hand.id
        for kept in collection.each(KeptHand.objects.first().visitor_id, Search(order=Order.OLDEST))
    ] == [*map(str, range(60))]


def test_it_asks_who_you_are_and_remembers(in_small_steps, worker):
    owner = Client()
    shown = [*NOW, f"{ANN} shows a K♥, 10♥."]
    report = upload(owner, log([entry.replace("abc4", f"x{n}") for n in range(25) for entry in shown])).url
    worker()
    assert "25 hands do not say which player you are. Ann showed your cards." in text(owner.get(report))
    assert "Choose your name" in text(owner.get("/poker/hands/"))
    assert owner.post(report, {"you": "Nobody"}).status_code == 400
    for name, net in (("Bo", "−25"), ("Ann", "+175")):
        owner.post(report, {"you": name})
        worker()
        assert f"Net{net}" in text(owner.get("/poker/hands/statistics/"))
    upload(owner, log(NOW))
    assert "26 hands" in text(owner.get("/poker/hands/", {"cards": "KTs", "result": "won"}))


def test_you_may_have_several_names(owner):
    report = upload(owner, log(NOW), changed(log(NOW), "Ann", "Annie")).url
    owner.post(report, {"you": "Ann"})
    owner.post(report, {"you": "Annie", "also": ""})
    assert len(listed(owner, result="won")) == 2
    owner.post(report, {"you": ""})
    assert listed(owner, result="won") == []


def test_an_import_is_private(owner, stranger):
    report = upload(owner, log(NOW)).url
    [hand] = listed(owner)
    for other in (stranger, Client()):
        assert [other.get(address).status_code for address in (report, hand, f"{hand}?download")] == [404] * 3
        tries = [(report, {"delete": ""}), (report, {"you": "Ann"}), (report, {}), (hand, {"share": ""})]
        assert [other.post(*each).status_code for each in tries] == [404] * 4
        assert listed(other, **{"import": report.split("/")[-2]}) == []


@pytest.mark.parametrize(("address", "limit"), [("/poker/hands/", 200), ("/api/v1/poker/histories/read", 10)])
def test_too_large_an_upload_is_refused_by_its_length_alone(db, address, limit):
    response = Client(enforce_csrf_checks=True).post(
        address, {"a": "b"}, CONTENT_LENGTH=str((limit + 1) * 2**20)
    )
    assert (response.status_code, f"limit of {limit} MB" in text(response)) == (413, True)


def test_other_routes_take_no_large_upload(owner):
    assert owner.post("/token/", {"file": SimpleUploadedFile("a", b"x" * 1_100_000)}).status_code == 413


def test_pasted_text_may_be_larger_than_other_forms(owner):
    assert counts(owner, upload(owner, text="\n" * 1_100_000 + STARS).url) == (0, 0, 1)
    assert counts(owner, upload(owner, text=STARS + "\n" * 1_100_000).url) == (1, 0, 0)


def test_a_refused_upload_leaves_nothing(owner, in_small_steps):
    response = upload(owner, many(25), zipped({f"{n}": "" for n in range(20_001)}), text="kept")
    assert (
        response.status_code,
        "20,000 files" in text(response),
        ">kept<" in response.content.decode(),
    ) == (400, True, True)
    assert (HandImport.objects.count(), Piece.objects.count()) == (0, 0)
    assert "Choose a file" in text(upload(owner))


def test_the_stateless_route(api):
    def read(**fields):
        return api.client.post("/api/v1/poker/histories/read", fields)

    answer = read(file=SimpleUploadedFile("any.name", (STARS + STARS[:300]).encode("cp1252"))).json()
    [hand] = answer["hands"]
    assert (hand["id"], hand["format"]) == ("1001", "pokerstars")
    assert hand["players"] == [
        {"name": "Bo", "net": "-0.50"},
        {"name": "Zoë", "net": "-17.00"},
        {"name": "Ann", "net": "16.00"},
    ]
    assert [(each["line"], each["reason"]) for each in answer["skipped"]] == [
        (33, "It is cut off before its summary.")
    ]
    assert read().json()["error"] == {
        "code": "missing_field",
        "message": "The field “file” is missing.",
        "field": "file",
    }
    assert read(file=SimpleUploadedFile("a", b"x"), fromat="phh").json()["error"]["code"] == "unknown_field"
    assert read(file=SimpleUploadedFile("a", b"x" * (10 * 2**20 + 1))).status_code == 413
    assert read(file=SimpleUploadedFile("a", zipped({"a": "x" * 11 * 2**20}))).status_code == 413
    assert api.post("poker/histories/read").status_code == 400


def command(*arguments):
    call_command("import", *arguments, stdout=(said := io.StringIO()), verbosity=0)
    return said.getvalue()


def test_the_command_passes_over_hidden_folders(transactional_db, tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / ".git/old.txt").write_text(many(3))
    (tmp_path / "new.txt").write_text(STARS)
    assert "Added 1 hand. 0 already there, 0 skipped." in command(tmp_path)


def test_the_command_says_if_its_import_is_deleted_meanwhile(transactional_db, tmp_path):
    (tmp_path / "a.txt").write_text(STARS)
    deleted = patch("games.poker.services.imports.work", lambda *_: HandImport.objects.all().delete() and 0)
    with deleted, pytest.raises(CommandError, match="deleted or collected"):
        command(tmp_path)


def test_the_command_gives_a_link_that_works_once(transactional_db, tmp_path):
    owner = Client()
    upload(owner, many(1))
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep/a.txt").write_text(many(3) + STARS[:300])
    (tmp_path / "b.csv").write_text(log(NOW))
    assert "Added 4 hands. 0 already there, 1 skipped." in command(tmp_path, "--you", "Ann")
    link = re.search(r"/poker/\S+", again := command(tmp_path))[0]
    assert "Added 0 hands. 4 already there" in again
    assert (owner.get(link[:-3] + "/").status_code, owner.get(link).status_code) == (404, 200)
    owner.post(link)
    assert (len(listed(owner, result="won")), KeptHand.objects.count(), Holding.objects.count()) == (4, 4, 9)
    command(tmp_path)
    assert Client().post(link).status_code == 404


def test_the_command_with_a_token(transactional_db, tmp_path, api):
    token = api.post("tokens").json()["token"]
    (path := tmp_path / "a.txt").write_text(STARS)
    assert "/poker/hands/imports/" in command(path, f"--token={token}")
    assert finding.stakes(HandImport.objects.get().visitor_id) == [(HOLDEM, "USD", 100, 1, 1)]
    for arguments, why in (([path, "--token=x"], "token is not known"), ([tmp_path / "b"], "no file at")):
        with pytest.raises(CommandError, match=why):
            command(*arguments)


def test_the_admin_sees_how_many_hands_and_can_delete_them(owner, admin_client):
    upload(owner, STARS)
    page = f"/admin/poker/handimport/{HandImport.objects.get().pk}"
    assert "file 1.txt" in text(admin_client.get("/admin/poker/handimport/"))
    assert "Zoë" not in text(admin_client.get(f"{page}/change/"))
    admin_client.post(f"{page}/delete/", {"post": "yes"})
    assert KeptHand.objects.count() == 0


FORMS = {
    "application/x-www-form-urlencoded": lambda fields: urlencode(fields).encode(),
    MULTIPART_CONTENT: lambda fields: encode_multipart(BOUNDARY, fields),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", FORMS)
def test_long_pasted_text_is_never_held_whole(owner, kind):
    body = FORMS[kind]({"text": STARS + (" " * 999 + "\n") * 20_000 + "x"})
    request = RequestFactory().generic("POST", "/", body, kind)
    request._dont_enforce_csrf_checks = True
    tracemalloc.start()
    takes_uploads(lambda request: HttpResponse())(request)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    with request.FILES["text"] as spooled:
        assert (spooled.read(len(STARS.encode())).decode(), spooled.size) == (
            STARS,
            len(STARS.encode()) + 20_000_001,
        )
    assert peak < 2_000_000


@given(st.lists(st.tuples(st.text(min_size=1, max_size=5), st.text()), max_size=5), st.integers(1, 9))
def test_a_form_is_read_the_same_wherever_its_blocks_end(fields, block):
    request = RequestFactory().generic("POST", "/", urlencode(fields), "application/x-www-form-urlencoded")
    with patch.object(uploads, "BLOCK", block):
        takes_uploads(lambda request: HttpResponse())(request)
    assert dict(request.POST.lists()) == parse_qs(urlencode(fields), keep_blank_values=True)


def test_the_upload_form_is_still_checked(db):
    forger = Client(enforce_csrf_checks=True)
    token = forger.get("/poker/hands/").cookies["csrftoken"].value
    assert upload(forger, STARS).status_code == 403
    assert upload(forger, STARS, csrfmiddlewaretoken=token).status_code == 302


def test_odd_forms(owner):
    def send(body):
        return owner.generic("POST", "/poker/hands/", body, MULTIPART_CONTENT)

    body = encode_multipart(BOUNDARY, {"files": SimpleUploadedFile("Zoë.txt", STARS.encode())})
    assert "Zoë.txt" in text(owner.get(send(body).url))
    assert counts(owner, send(body.replace("Zoë.".encode(), "Zoë.".encode("cp1252"))).url) == (0, 1, 0)
    assert send(body[:-50]).status_code == 400
    assert owner.post("/poker/hands/", {"text": [STARS] * 21}).status_code == 400
    assert "500 files" in text(upload(owner, *["x"] * 600))


def test_a_small_import_that_takes_long_goes_on_in_the_background(owner, monkeypatch):
    monkeypatch.setattr(imports, "PIECE_HANDS", 2)
    monkeypatch.setattr(imports, "AT_ONCE_SECONDS", 0)
    upload(owner, many(5))
    assert (KeptHand.objects.count(), Run.objects.get().total) == (2, 3)
