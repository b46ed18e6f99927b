"""The ranges that a visitor keeps by name."""

from games.kit.names import LONGEST_NAME
from games.poker.models import SavedRange

_ROOM_FOR_A_NUMBER = 5


def put(visitor: int, name: str, text: str) -> None:
    SavedRange.objects.update_or_create(visitor_id=visitor, name=name, defaults={"text": text})


def add(visitor: int, name: str, text: str) -> str:
    """Save a range unless its name is taken. Returns the text that the name has afterwards."""
    saved, _ = SavedRange.objects.get_or_create(visitor_id=visitor, name=name, defaults={"text": text})
    return saved.text


def replace(visitor: int, name: str, *, old: str, new: str) -> bool:
    """Change a range from `old` to `new`, and return whether it is `new` now. Any other text is left."""
    unchanged = SavedRange.objects.filter(visitor_id=visitor, name=name, text__in=[old, new])
    return unchanged.update(text=new) > 0


def all_of(visitor: int) -> dict[str, str]:
    return dict(SavedRange.objects.filter(visitor_id=visitor).order_by("name").values_list("name", "text"))


def delete(visitor: int, name: str) -> None:
    SavedRange.objects.filter(visitor_id=visitor, name=name).delete()


def hand_over(giver: int, taker: int) -> None:
    """Copy one visitor's ranges to another. Where a name is taken by a different range, it gets a number."""
    own = all_of(taker)
    for name, text in all_of(giver).items():
        free_name, number = name, 1
        while free_name in own and own[free_name] != text:
            number += 1
            free_name = f"{name[: LONGEST_NAME - _ROOM_FOR_A_NUMBER]} {number}"
        own[free_name] = text
        put(taker, free_name, text)
