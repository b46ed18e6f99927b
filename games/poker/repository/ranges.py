"""The ranges that a visitor keeps by name."""

from itertools import chain, count

from games.kit.names import LONGEST_NAME
from games.poker.models import SavedRange


def put(visitor: int, name: str, text: str) -> None:
    SavedRange.objects.update_or_create(visitor_id=visitor, name=name, defaults={"text": text})


def all_of(visitor: int) -> dict[str, str]:
    return dict(SavedRange.objects.filter(visitor_id=visitor).order_by("name").values_list("name", "text"))


def delete(visitor: int, name: str) -> None:
    SavedRange.objects.filter(visitor_id=visitor, name=name).delete()


def hand_over(giver: int, taker: int) -> None:
    """Where both have a name for different ranges, the giver's gets a number."""
    own = all_of(taker)
    for name, text in all_of(giver).items():
        names = chain([name], (f"{name[: LONGEST_NAME - 5]} {number}" for number in count(2)))
        free = next(each for each in names if own.get(each, text) == text)
        own[free] = text
        put(taker, free, text)
