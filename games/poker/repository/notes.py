"""A visitor's private notes and tags."""

from collections.abc import Collection, Mapping, Sequence

from django.db import transaction

from games.poker.models import HandNote, HandTag, KeptHand, PlayerNote
from games.poker.repository.locks import lock_visitors


@transaction.atomic
def put_on_hand(number: int, visitor: int, text: str, tags: Sequence[str]) -> None:
    """Replace a hand's note and tags, if the visitor still has the hand."""
    lock_visitors(visitor)
    if not KeptHand.objects.filter(pk=number, visitor_id=visitor).exists():
        return
    HandNote.objects.filter(hand_id=number).delete()
    HandTag.objects.filter(hand_id=number).delete()
    if text:
        HandNote.objects.create(hand_id=number, text=text)
    HandTag.objects.bulk_create(HandTag(hand_id=number, visitor_id=visitor, name=name) for name in tags)


def tags_of(visitor: int) -> list[str]:
    return sorted(HandTag.objects.filter(visitor_id=visitor).values_list("name", flat=True).distinct())


def tagged(visitor: int, tag: str) -> list[int]:
    return list(HandTag.objects.filter(visitor_id=visitor, name=tag).values_list("hand_id", flat=True))


def put_on_player(visitor: int, name: str, text: str) -> None:
    """An empty text deletes the note."""
    if text:
        PlayerNote.objects.update_or_create(visitor_id=visitor, name=name, defaults={"text": text})
    else:
        PlayerNote.objects.filter(visitor_id=visitor, name=name).delete()


def on_players(visitor: int, names: Collection[str] | None = None) -> dict[str, str]:
    """By name. With no names, all of them."""
    theirs = PlayerNote.objects.filter(visitor_id=visitor).order_by("name")
    return dict((theirs if names is None else theirs.filter(name__in=names)).values_list("name", "text"))


def count_on_players(visitor: int) -> int:
    return PlayerNote.objects.filter(visitor_id=visitor).count()


def copy_to_twins(twins: Mapping[int, int], taker: int) -> None:
    """Give the hands that are the values the notes and tags of those that are the keys."""
    for number, text in HandNote.objects.filter(hand__in=twins).values_list("hand_id", "text"):
        own, _ = HandNote.objects.get_or_create(hand_id=twins[number], defaults={"text": text})
        HandNote.objects.filter(pk=own.pk).update(text=_both(own.text, text))
    tags = HandTag.objects.filter(hand__in=twins).values_list("hand_id", "name")
    HandTag.objects.bulk_create(
        [HandTag(hand_id=twins[number], visitor_id=taker, name=name) for number, name in tags],
        ignore_conflicts=True,
    )


def hand_over(giver: int, taker: int) -> None:
    """Move the notes on players. Where both have one, it gets both texts."""
    own = on_players(taker)
    for name, text in on_players(giver).items():
        put_on_player(taker, name, _both(own.get(name, ""), text))
    PlayerNote.objects.filter(visitor_id=giver).delete()


def _both(first: str, second: str) -> str:
    has_those_lines = f"\n{second}\n" in f"\n{first}\n"
    return first if has_those_lines else f"{first}\n{second}".strip()
