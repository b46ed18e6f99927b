"""Reading settings from the environment. A value that makes no sense stops the start, and says why."""

import os
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any

import dj_database_url

_ON, _OFF = ("on", "1", "true", "yes"), ("off", "0", "false", "no")


def switch(name: str, *, usual: bool) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value and value not in _ON + _OFF:
        raise SystemExit(f"{name} must be on or off, not {value!r}.")
    return value in _ON if value else usual


def number(name: str, *, usual: int) -> int:
    value = os.environ.get(name, "").strip()
    if value and not (value.isdecimal() and int(value)):
        raise SystemExit(f"{name} must be a whole number above zero, not {value!r}.")
    return int(value or usual)


def words(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word, strict=False) for word in words(name)]
    except ValueError as error:
        raise SystemExit(f"{name} takes IP addresses or networks: {error}.") from None


def database(folder: Path) -> dict[str, Any]:
    found: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "cardsite.sqlite3"}
    if url := os.environ.get("DATABASE_URL"):
        if not url.startswith(("postgres://", "postgresql://", "sqlite://")):
            raise SystemExit("DATABASE_URL must start with postgres:// or sqlite://.")
        try:
            found = dict(dj_database_url.parse(url))
        except ValueError:  # Its message may hold the password.
            raise SystemExit(
                "DATABASE_URL cannot be read. Percent-encode any odd characters in it."
            ) from None
    if found["ENGINE"].endswith("sqlite3"):
        # Without IMMEDIATE, a transaction that reads and then writes fails at once instead of
        # waiting its turn.
        options = {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": "PRAGMA journal_mode=WAL"}
        return found | {"CONN_MAX_AGE": None, "OPTIONS": options}
    # Each thread keeps one connection, and checks it before a request so that a restart goes unnoticed.
    options = {"connect_timeout": 3, "tcp_user_timeout": 10_000, **found.get("OPTIONS", {})}
    return found | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, "OPTIONS": options}
