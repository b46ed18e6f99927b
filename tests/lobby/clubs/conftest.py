import logging

import pytest

from tests.lobby.clubs.club import Club
from tests.poker.conftest import stacked  # noqa: F401
from tests.poker.tournaments.conftest import time  # noqa: F401


@pytest.fixture
def club(owner):
    """Ann has started it."""
    return Club(owner)


@pytest.fixture(autouse=True)
def no_faults(caplog):
    """A game goes on past a fault in counting it, so only the log tells of one."""
    yield
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []
