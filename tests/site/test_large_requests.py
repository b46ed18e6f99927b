"""One visitor's huge request must cost little."""

import json
import tracemalloc

import pytest

from cardsite.api import api as routes
from games.lobby.models import LogEntry
from games.lobby.saved import services
from games.lobby.throttling import gate


def lists_in_requests():
    schema = routes.get_openapi_schema()
    for path, operations in schema["paths"].items():
        for body in operations.get("post", {}).get("requestBody", {}).get("content", {}).values():
            shape = schema["components"]["schemas"].get(body["schema"].get("$ref", "").rpartition("/")[2], {})
            for name, field in shape.get("properties", {}).items():
                if "array" in json.dumps(field):
                    yield path.removeprefix("/api/v1/"), shape["examples"][0], name


def refusal_and_peak(api, route, body):
    text = json.dumps(body, separators=(",", ":"))
    tracemalloc.start()
    try:
        return api.send("post", route, text).json()["error"], tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("route", "example", "field"), [*lists_in_requests()], ids=lambda each: str(each)[:30]
)
def test_a_huge_list_is_refused_by_its_length(db, api, route, example, field):
    route = route.format(id="x" * 22, name="casual")
    error, peak = refusal_and_peak(api.with_token(), route, {**example, field: [None] * 50_000})
    assert (error["code"], error["field"]) == ("too_large", field)
    assert peak < 5_000_000


def test_of_many_unknown_fields_only_the_first_is_described(api):
    unknown = {f"x{number}": 0 for number in range(20_000)}
    error, peak = refusal_and_peak(api, "poker/pots", {"players": [unknown], **unknown})
    assert (error["code"], error["field"]) == ("unknown_field", "players.0.x0")
    assert peak < 8_000_000


def test_a_long_log_is_read_behind_the_gate_and_comes_whole(db, api, client, monkeypatch):
    saved = api.with_token().post("highcard/play/save", names=['"Zoë\\', "B"], seed=1).json()
    stored = [{"kind": each.kind, "seat": None, "data": each.data} for each in LogEntry.objects.all()]
    assert (saved["log"], saved["names"]) == (stored, ['"Zoë\\', "B"])

    monkeypatch.setattr(gate.CALCULATIONS, "running", 0)
    monkeypatch.setattr(gate.CALCULATIONS, "patience", 0.001)
    addresses = [f"/api/v1/saved/{saved['id']}", f"/saved/{saved['id']}/"]
    assert [client.get(each).status_code for each in addresses] == [200, 200]
    monkeypatch.setattr(services, "LONG_LOG", len(stored) - 1)
    assert [client.get(each).status_code for each in addresses] == [429, 429]
