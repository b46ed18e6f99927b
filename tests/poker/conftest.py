import pytest

from games.poker.engine import table as engine


@pytest.fixture
def stacked(monkeypatch):
    """The first big blind is the second player, and each deal is `stacked.cards`."""

    def shuffled(deck, source):
        return shuffled.cards.split()

    shuffled.cards = "Ah Kh Ad Kd Js 9d 7h 4c 2s"
    monkeypatch.setattr(engine, "shuffled", shuffled)
    monkeypatch.setattr(engine, "below", lambda limit, source: 0)
    return shuffled
