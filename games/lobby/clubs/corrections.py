"""What a correction changed, in words. They are stored, with the names that members had at the time."""

from collections.abc import Iterator, Mapping

from games.kit.words import ordinal, quote
from games.lobby.clubs.amounts import write_signed
from games.lobby.clubs.records import Night, Result


def write_result(result: Result, decimals: int | None = None) -> str:
    """`+33.50`, `2nd, +10` or `251 points`."""
    if result.score is not None:
        return f"{result.score:,} points"
    place = [ordinal(result.place)] if result.place else []
    return ", ".join([*place, *([] if result.net is None else [write_signed(result.net, decimals)])])


def changes(before: Night, after: Night, names: Mapping[int, str]) -> Iterator[str]:
    old = {result.member: write_result(result) for result in before.results}
    new = {result.member: write_result(result) for result in after.results}
    for member in new | old:
        if member not in old:
            yield f"{names[member]} was added, with {new[member]}."
        elif member not in new:
            yield f"{names[member]} was taken out, and had {old[member]}."
        elif old[member] != new[member]:
            yield f"{names[member]}: {old[member]} became {new[member]}."
    if before.date != after.date:
        yield f"The date was {before.date}, and became {after.date}."
    if before.title != after.title:
        yield f"The title was {quote(before.title)}."
    if before.adds_debts != after.adds_debts:
        yield "It adds to the debts." if after.adds_debts else "It no longer adds to the debts."
