"""What each visitor has answered in the drills of their leaks."""

from collections.abc import Iterator

from django.db import transaction

from games.poker.models import DrillCard
from games.poker.records import DrillAnswer
from games.poker.repository.locks import lock_visitors

MOST_CARDS = 1000
"""For each leak. Older answers are forgotten."""


def cards(visitor: int, leak: str) -> list[DrillAnswer]:
    """The oldest answer first."""
    theirs = DrillCard.objects.filter(visitor_id=visitor, leak=leak).order_by("turn")
    return [DrillAnswer(*row) for row in theirs.values_list("question", "is_right", "turn")]


@transaction.atomic
def record(visitor: int, leak: str, card: DrillAnswer) -> None:
    """Store an answer, unless its turn has been taken: by a double tap, or after going back."""
    lock_visitors(visitor)
    theirs = DrillCard.objects.filter(visitor_id=visitor, leak=leak)
    last = theirs.order_by("-turn").values_list("turn", flat=True).first() or 0
    if card.turn != last + 1:
        return
    DrillCard.objects.update_or_create(
        visitor_id=visitor,
        leak=leak,
        question=card.question,
        defaults={"is_right": card.is_right, "turn": card.turn},
    )
    theirs.filter(turn__lte=card.turn - MOST_CARDS).delete()


def all_of(visitor: int) -> Iterator[tuple[str, DrillAnswer]]:
    """Each with its leak."""
    theirs = DrillCard.objects.filter(visitor_id=visitor).order_by("leak", "turn")
    for leak, question, is_right, turn in theirs.values_list("leak", "question", "is_right", "turn"):
        yield leak, DrillAnswer(question, is_right, turn)


def hand_over(giver: int, taker: int) -> None:
    """Where both have drilled a leak, the giver's answers come after the taker's."""
    last: dict[str, int] = {leak: card.turn for leak, card in all_of(taker)}
    for leak, card in all_of(giver):
        last[leak] = last.get(leak, 0) + 1
        record(taker, leak, card._replace(turn=last[leak]))
    DrillCard.objects.filter(visitor_id=giver).delete()
