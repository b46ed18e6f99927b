"""SQLite's LIKE ignores case only in ASCII. With these lookups, É is é on every database."""

import re
from typing import Any

from django.db.models import CharField, TextField, lookups


class IContains(lookups.IContains):
    def as_sqlite(self, compiler: Any, connection: Any) -> Any:
        return _in_any_case(self, "{}").as_sql(compiler, connection)


class IExact(lookups.IExact[str]):
    def as_sqlite(self, compiler: Any, connection: Any) -> Any:
        return _in_any_case(self, r"\A{}\Z").as_sql(compiler, connection)


def _in_any_case(lookup: lookups.Lookup[Any], pattern: str) -> lookups.Lookup[Any]:
    """The lookup itself where LIKE will do, since a regular expression calls Python for every row."""
    if not isinstance(lookup.rhs, str) or lookup.rhs.isascii():
        return lookup
    return lookups.IRegex(lookup.lhs, pattern.format(re.escape(lookup.rhs)))


def register() -> None:
    for field in (CharField, TextField):
        field.register_lookup(IContains)
        field.register_lookup(IExact)
