from contextlib import ExitStack

from games.lobby.throttling import gate


def test_a_full_gate_answers_429_leaves_pages_alone_and_reopens(api, client, monkeypatch):
    monkeypatch.setattr(gate.CALCULATIONS, "patience", 0.001)
    with ExitStack() as running:
        for _ in range(gate.CALCULATIONS.running):
            running.enter_context(gate.CALCULATIONS.turn())
        for _ in range(gate.CALCULATIONS.waiting + 1):  # A refusal must give its place back.
            refused = api.post("poker/hunt", players=2, hand="pair")
        assert (refused.status_code, refused["Retry-After"], refused.json()["error"]["code"]) == (
            429,
            "2",
            "busy",
        )
        assert client.get("/poker/shuffle/").status_code == 429
        assert client.get("/poker/showdown/").status_code == 200
    assert api.post("poker/hunt", players=2, hand="pair").status_code == 200
