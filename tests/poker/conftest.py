import pytest

from games.kit.notation import parse_cards
from games.poker.engine.table import dealing as engine


@pytest.fixture
def stacked(monkeypatch):
    """The first big blind is the second player, and each deal is `stacked.cards`."""

    def shuffled(deck, source):
        return list(parse_cards(shuffled.cards))

    shuffled.cards = "Ah Kh Ad Kd Js 9d 7h 4c 2s"
    monkeypatch.setattr(engine, "shuffled", shuffled)
    monkeypatch.setattr(engine, "below", lambda limit, source: 0)
    return shuffled
