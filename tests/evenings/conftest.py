import logging
import random

import pytest

from games.highcard.live import driver
from games.kit import chance


@pytest.fixture(autouse=True)
def seeded(request, db, monkeypatch):
    """The secure source is the operating system's, so the evening's seed stands in for it."""
    luck = random.Random(f"luck {request.node.callspec.params['seed']}")
    monkeypatch.setattr(chance.os, "urandom", luck.randbytes)
    monkeypatch.setattr(driver, "SystemRandom", lambda: luck)


@pytest.fixture(autouse=True)
def no_time_passes(stopped_clock):
    """A step falls due only when the evening says so."""


@pytest.fixture(autouse=True)
def no_faults(caplog):
    """A table gets past a fault by itself, so only the log tells of one."""
    yield
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []
