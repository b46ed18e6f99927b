"""The ranges that a visitor keeps by name."""

from games.poker.models import SavedRange


def put(visitor: int, name: str, text: str) -> None:
    SavedRange.objects.update_or_create(visitor_id=visitor, name=name, defaults={"text": text})


def all_of(visitor: int) -> dict[str, str]:
    return dict(SavedRange.objects.filter(visitor_id=visitor).order_by("name").values_list("name", "text"))


def delete(visitor: int, name: str) -> None:
    SavedRange.objects.filter(visitor_id=visitor, name=name).delete()
