from typing import ClassVar

from django.db import models
from django.utils import timezone

from games.kit.names import LONGEST_NAME
from games.lobby.fields import OrderedJson
from games.lobby.models import GameManager, SavedGame, Visitor
from games.lobby.records import LONGEST_TITLE, new_id
from games.poker.records import LONGEST_TAG


class SavedDeal(SavedGame):
    """Poker's share of the saved games. `repository` gives its setup and round log their shape."""

    objects: ClassVar[GameManager] = GameManager("poker")

    class Meta:
        proxy = True


class SavedRange(models.Model):
    visitor = models.ForeignKey(Visitor, models.CASCADE, db_index=False, related_name="ranges")
    name = models.CharField(max_length=LONGEST_NAME)
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["visitor", "name"], name="one_range_a_name")]

    def __str__(self) -> str:
        return self.name


class HandSheet(models.Model):
    """A copy of what searches need of many hands. `codecs.sheets` gives it its shape."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="+")
    # Null is 1, here and below. A column that may be null is added without rewriting its table.
    format_version = models.PositiveSmallIntegerField(null=True)
    stakes = OrderedJson()
    lines = models.BinaryField()
    facts = models.BinaryField()
    choices = models.BinaryField(null=True)

    class Meta:
        # The version was added after the arrays, and SQLite would read through them all to reach it.
        indexes = [models.Index(fields=["visitor", "format_version"], name="sheet_versions")]

    def __str__(self) -> str:
        return f"Sheet {self.pk}"


class KeptHand(models.Model):
    """A played or imported hand in one visitor's collection."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, db_index=False, related_name="hands")
    saved = models.ForeignKey(SavedGame, models.SET_NULL, null=True, related_name="+")
    sheet = models.ForeignKey(HandSheet, models.SET_NULL, null=True, db_index=False, related_name="+")
    digest = models.CharField(max_length=32)
    played = models.DateTimeField(null=True)
    # Null is Hold'em.
    variant = models.CharField(max_length=10, null=True)  # noqa: DJ001
    unit = models.CharField(max_length=10)
    # The blind is in hundredths, and the pot in big blinds.
    big_blind = models.BigIntegerField()
    pot = models.FloatField()
    disputed = models.BooleanField()
    # The visitor's own seat, if they have one. `told` is whether the file itself named it.
    told = models.BooleanField()
    seat = models.PositiveSmallIntegerField(null=True)
    combo = models.PositiveSmallIntegerField(null=True)
    # Each name has a line break on both sides.
    names = models.TextField()
    # `codecs.facts` gives them their shape.
    facts = models.BinaryField()
    facts_version = models.PositiveSmallIntegerField(null=True)
    # Both are null while the facts are of version 1. `repository.updating` works them out.
    features = models.PositiveSmallIntegerField(null=True)
    choices = models.BinaryField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["visitor", "digest"], name="one_copy_a_hand")]
        indexes = [
            models.Index(fields=["sheet", "visitor"]),
            models.Index(fields=["visitor"], condition=models.Q(features=None), name="outdated_hands"),
        ]

    def __str__(self) -> str:
        return f"Hand {self.pk}"


class HandRecord(models.Model):
    """The whole of a kept hand. It is apart so that going through many hands stays quick."""

    hand = models.OneToOneField(KeptHand, models.CASCADE, primary_key=True, related_name="record")
    format_version = models.PositiveSmallIntegerField()
    packed = models.BinaryField()

    def __str__(self) -> str:
        return f"The record of hand {self.pk}"


class SharedHand(models.Model):
    """A link that lets anybody see one hand."""

    hand = models.OneToOneField(KeptHand, models.CASCADE, primary_key=True, related_name="shared")
    slug = models.CharField("address", max_length=22, unique=True, default=new_id)
    names_hidden = models.BooleanField()

    def __str__(self) -> str:
        return f"The link to hand {self.pk}"


class HandImport(models.Model):
    """One upload, and how far its reading has got. `codecs.imports` shapes its skips and its pieces."""

    slug = models.CharField("address", max_length=22, unique=True, default=new_id)
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="imports")
    format_version = models.PositiveSmallIntegerField(null=True)
    title = models.CharField(max_length=LONGEST_TITLE)
    created = models.DateTimeField("date", default=timezone.now)
    # Null until the whole upload is stored.
    found = models.PositiveIntegerField(null=True)
    added = models.PositiveIntegerField(default=0)
    known = models.PositiveIntegerField("already there", default=0)
    skipped = models.PositiveIntegerField(default=0)
    disputed = models.PositiveIntegerField(default=0)
    skips = OrderedJson(default=list)
    # The hands that do not say which player is the visitor.
    untold = models.PositiveIntegerField(default=0)
    # One name to a line.
    you = models.TextField(blank=True)
    likely_you = models.TextField(blank=True)
    # Whether the visitor has said that they are none of its players. Null is no.
    you_are_absent = models.BooleanField(null=True)
    # What is left to do beside the pieces: `naming` goes on from the hand after `named_to`.
    chore = models.CharField(max_length=10, blank=True)
    named_to = models.BigIntegerField(default=0)
    run = models.CharField(max_length=22, blank=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = "import of hands"
        verbose_name_plural = "imports of hands"

    def __str__(self) -> str:
        return self.title


class Piece(models.Model):
    """Some hands of an upload, not yet read. It goes in the transaction that stores them."""

    batch = models.ForeignKey(HandImport, models.CASCADE, related_name="pieces")
    packed = models.BinaryField()

    def __str__(self) -> str:
        return f"Piece {self.pk}"


class Holding(models.Model):
    """An imported hand stays while any import holds it."""

    batch = models.ForeignKey(HandImport, models.CASCADE, db_index=False, related_name="holdings")
    hand = models.ForeignKey(KeptHand, models.CASCADE, related_name="holdings")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["batch", "hand"], name="one_holding_a_hand")]

    def __str__(self) -> str:
        return f"Import {self.batch_id} holds hand {self.hand_id}"


class HandCopy(models.Model):
    """A hand as one source gave it. Only where sources differ are there copies; the record is their sum."""

    hand = models.ForeignKey(KeptHand, models.CASCADE, related_name="copies")
    # Null is the hand as it was played here.
    batch = models.ForeignKey(HandImport, models.CASCADE, null=True, related_name="copies")
    format_version = models.PositiveSmallIntegerField()
    packed = models.BinaryField()

    def __str__(self) -> str:
        return f"A copy of hand {self.hand_id}"


class HandNote(models.Model):
    hand = models.OneToOneField(KeptHand, models.CASCADE, primary_key=True, related_name="note")
    text = models.TextField()

    def __str__(self) -> str:
        return f"The note on hand {self.pk}"


class HandTag(models.Model):
    hand = models.ForeignKey(KeptHand, models.CASCADE, db_index=False, related_name="tags")
    # The hand's own, so that listing a visitor's tags need not go through all their hands.
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="+")
    name = models.CharField(max_length=LONGEST_TAG)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hand", "name"], name="one_tag_of_a_name")]

    def __str__(self) -> str:
        return self.name


class PlayerNote(models.Model):
    visitor = models.ForeignKey(Visitor, models.CASCADE, db_index=False, related_name="+")
    name = models.TextField()
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["visitor", "name"], name="one_note_a_player")]

    def __str__(self) -> str:
        return f"A note on {self.name}"


class DrillCard(models.Model):
    """The last answer to one question, in the drill of one leak."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, db_index=False, related_name="+")
    leak = models.CharField(max_length=50)
    # As `codecs.drills` writes it.
    question = models.CharField(max_length=50)
    is_right = models.BooleanField()
    # It counts the answers in this drill.
    turn = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["visitor", "leak", "question"], name="one_card_a_question")
        ]

    def __str__(self) -> str:
        return self.question
