from datetime import timedelta

import pytest
from django.utils import timezone

from games.lobby.live import repository
from games.lobby.push import scheduler


class Time:
    """It stands still until a test lets it pass. The scheduler then makes each step as it falls due."""

    def __init__(self):
        self.now = timezone.now()

    def passes(self, seconds):
        end = self.now + timedelta(seconds=seconds)
        while (due := repository.next_to_wake(1)) and due[0][1] <= end:
            self.now = max(self.now, due[0][1])
            scheduler.wake(*due[0])
        self.now = end


@pytest.fixture
def time(db, monkeypatch, caplog):
    passing = Time()
    monkeypatch.setattr(timezone, "now", lambda: passing.now)
    yield passing
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelname == "ERROR"] == []
